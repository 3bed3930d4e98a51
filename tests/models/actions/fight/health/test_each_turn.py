import pytest

from models.actions.creatures import change_hit_points
from models.actions.effects import add_effect, remove_effect
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.each_turn import attach
from models.actions.fight.magic.casting import UseItem
from models.actions.fight.parts import parts
from models.campaign.routine import Target
from models.encounter.vitality import can_act
from tests.fight_builders import Arena
from tests.maneuver_builders import item_of


def under(*entries, level=0, body=""):
    """The next turn is that of a fighter who has these effects."""
    arena = Arena()
    arena.monster("orc")
    who = arena.character(body, levels="fighter 6")
    arena.start()
    for entry in entries:
        arena.do(add_effect, who, entry, level)
    return arena, who


def badges(arena, who):
    return [text for badge in parts(arena.table).badges for text in badge(arena.table, arena.figure(who))]


@pytest.mark.parametrize(
    ("die", "does"), [(10, "attacks the caster"), (11, "acts freely"), (71, "attacks the nearest")]
)
def test_the_confused_roll_for_what_they_do(die, does):
    arena, who = under("confused")
    arena.next_turn()
    arena.answer("", die)
    assert (arena.acting, does in badges(arena, who)) == (who, True)


def test_the_held_save_each_turn_and_an_unknown_dc_is_asked_for_once():
    arena, who = under("hold-person", level=9)
    assert not can_act(arena.sheet(who))
    arena.next_turn()
    arena.answer(15, 12)
    arena.next_turn()
    arena.next_turn()
    assert "DC 15" in arena.prompt.text
    arena.answer("", 13)
    assert arena.effects(who) == set()


@pytest.mark.parametrize(("dice", "damage", "effects"), [((2, 5), 5, {"burning"}), ((19,), 0, set())])
def test_one_on_fire_saves_or_burns(dice, damage, effects):
    arena, who = under("burning")
    arena.next_turn()
    arena.answer("", *dice)
    assert (arena.damage(who), arena.effects(who)) == (damage, effects)


def test_bleeding_asks_nothing_and_ends_with_healing():
    arena, who = under("bleeding", level=2)
    arena.next_turn()
    arena.do(change_hit_points, who, 1)
    assert (arena.prompt, arena.damage(who), arena.effects(who)) == (None, 1, set())


def test_a_stinking_cloud_nauseates_on_a_failed_save():
    arena, who = under("in-a-stinking-cloud")
    arena.next_turn()
    arena.answer(16, 2, 3)
    assert "a move action only" in badges(arena, who)


def test_the_gm_attaches_a_reminder_and_a_save_to_any_effect():
    arena, who = under("entangled")
    arena.do(attach, arena.sheet(who).effects[0].id, "The vines tighten", "ref", 12)
    arena.next_turn()
    assert "Bren: The vines tighten" in arena.log
    arena.answer("", 12)
    assert arena.effects(who) == set()


@pytest.mark.parametrize(
    ("causes", "worse"),
    [
        (("doom", "shaken"), "frightened"),
        (("doom", "cause-fear"), "panicked"),
        (("touch-of-fatigue", "fatigued"), "exhausted"),
    ],
)
def test_fear_and_fatigue_mount_up_while_both_causes_last(causes, worse):
    arena, who = under(*causes)
    assert arena.effects(who) == {*causes, worse}
    arena.do(remove_effect, arena.sheet(who).effects[0].id)
    assert arena.effects(who) == {causes[1]}


def test_the_stunned_drop_their_weapon_and_keep_their_shield():
    gear = 'gear = [{ item = "longsword", use = "main hand" }, { item = "heavy steel shield", use = "worn" }]'
    arena, who = under("stunned", body=gear)
    assert "Bren drops Longsword." in arena.log
    assert [holding.gear.is_shield for holding in arena.sheet(who).fitted if holding.in_use] == [True]


@pytest.mark.parametrize("entry", ["slow", "staggered", "disabled"])
def test_one_action_allows_no_full_attack(entry):
    arena, who = under(entry)
    assert len(swings(arena.table, Strike(attacker=who, target=arena.acting, full=True))) == 1
    assert "one action only" in badges(arena, who)


def test_an_overload_under_strength_load_leaves_no_actions():
    arena = Arena("strength-load")
    who = arena.character('gear = [{ item = "ladder", count = 6 }]')
    assert "no actions" in badges(arena, who)


def test_fear_from_a_second_caster_mounts_up_on_the_first():
    arena = Arena()
    who = arena.character()
    for name in ("Ilsa", "Dagna"):
        wizard = arena.character('gear = ["scroll of cause fear"]', name=name, levels="wizard 1")
        arena.play(UseItem(item=arena.sheet(wizard).items[0].id, targets=(Target(who),)), 20)
    assert arena.effects(who) == {"shaken", "frightened"}


@pytest.mark.parametrize(
    ("castings", "worst"),
    [
        ([(0, "cause fear"), (0, "cause fear")], set()),
        ([(0, "cause fear"), (0, "scare")], {"frightened"}),
        ([(0, "cause fear"), (1, "cause fear"), (1, "cause fear")], {"frightened"}),
        ([(0, "cause fear"), (1, "cause fear"), (2, "cause fear")], {"panicked"}),
    ],
)
def test_each_cause_of_being_shaken_counts_once(castings, worst):
    arena = Arena()
    who = arena.character(levels="fighter 1")
    gear = 'gear = [{ item = "scroll of cause fear", count = 2 }, "scroll of scare"]'
    wizards = [arena.character(gear, name=name, levels="wizard 3") for name in ("Ilsa", "Dagna", "Tam")]
    for wizard, spell in castings:
        arena.play(UseItem(item=item_of(arena, wizards[wizard], spell).id, targets=(Target(who),)), 20)
    assert arena.effects(who) == {"shaken", *worst}
