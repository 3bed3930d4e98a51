import pytest

from models.actions.clock import fight, rest
from models.actions.fight.health.afflictions import slay
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.play import Deed
from models.actions.pools import spend
from models.actions.spells import prepare
from models.core.errors import MusterError
from models.creature.repertoire import Version
from models.encounter.vitality import temporary_hit_points
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.resource_builders import action, arena_with, badges, caster, casts, edit, end, left, ready, run, spent_levels


class Slay(Deed, frozen=True):
    kind = "test/slay"
    creature: str

    def play(self, play):
        slay(play, self.creature)
        return ""


def spends(arena, who, count, choosing=False):
    run(arena, "Give milestones", actor=who, count=count)
    run(arena, "Spend milestones", actor=who, count=count, choosing=choosing)


def fighter(settings=None, levels="fighter 10"):
    arena = arena_with("milestones", settings)
    return arena, arena.character(levels=levels)


def wound_to(arena, who, hit_points):
    arena.play(ChangeHitPoints(targets=(who,), amount=hit_points - arena.sheet(who).hit_points_left))


@pytest.mark.parametrize(("fights", "expected"), [(2, [0, 1, 1, 2]), (1, [1, 2, 3, 4])])
def test_fights_earn_milestones(fights, expected):
    arena, who = fighter({"fights": fights})
    seen = []
    for _ in range(4):
        arena.do(fight)
        seen.append(left(arena, who, "Milestones"))
    arena.do(rest)
    assert (seen, left(arena, who, "Milestones")) == (expected, expected[-1])


@pytest.mark.parametrize("ticked", [True, False])
def test_a_fight_on_the_table_counts_once_and_only_if_its_offer_is_taken(ticked):
    arena, who = fighter({"fights": 1})
    arena.monster("orc")
    end(arena.start(), ticked)
    assert left(arena, who, "Milestones") == ticked


def test_at_tenth_level_and_minus_twelve_one_milestone_leaves_minus_two_and_alive():
    arena, who = fighter()
    wound_to(arena, who, -12)
    assert "dead" in arena.effects(who)
    spends(arena, who, 1)
    assert (arena.sheet(who).hit_points_left, "dead" in arena.effects(who)) == (-2, False)


def test_a_killing_blow_asks_and_the_character_never_dies():
    arena, who = fighter()
    wound_to(arena, who, 20)
    run(arena, "Give milestones", actor=who, count=2)
    assert badges(arena, who) == ["2 milestones"]
    wound_to(arena, who, -12)
    assert arena.prompt.options == ("Spend 1: -2 hp", "Spend 2: 8 hp", "No")
    arena.answer()
    assert (arena.sheet(who).hit_points_left, left(arena, who, "Milestones")) == (-2, 1)
    assert not any("dead" in line for line in arena.log)


def test_a_blow_from_full_health_can_be_survived():
    arena, who = fighter(levels="fighter 3")
    run(arena, "Give milestones", actor=who, count=1)
    wound_to(arena, who, -2)
    arena.answer("Spend 1: 1 hp")
    assert (arena.sheet(who).hit_points_left, arena.effects(who)) == (1, set())


@pytest.mark.parametrize("hit_points", [1, -13])
def test_nothing_is_asked_if_the_blow_leaves_one_standing_or_past_saving(hit_points):
    arena, who = fighter(levels="fighter 3")
    run(arena, "Give milestones", actor=who, count=1)
    wound_to(arena, who, hit_points)
    assert (arena.prompt, left(arena, who, "Milestones")) == (None, 1)


def test_milestones_do_not_undo_a_death_that_was_not_by_wounds():
    arena, who = fighter()
    arena.play(Slay(creature=who))
    with pytest.raises(MusterError, match="not of lost hit points"):
        spends(arena, who, 1)


def test_each_restores_a_point_of_each_ability_and_no_more_than_was_lost():
    arena, who = fighter()
    edit(arena, who, damage=5, ability_damage={"str": 3, "wis": 1})
    spends(arena, who, 2)
    assert (arena.damage(who), arena.table.creature(who).ability_damage) == (0, {"str": 1})
    assert temporary_hit_points(arena.sheet(who)) == 0


@pytest.mark.parametrize(("share", "count", "regained"), [("quarter", 1, 0), ("quarter", 2, 1), ("third", 1, 1)])
def test_of_three_rages_one_milestone_restores_none_and_two_restore_one(share, count, regained):
    arena, who = fighter({"share": share}, "barbarian 8")
    arena.do(spend, who, "pool.rage", 3)
    spends(arena, who, count)
    assert left(arena, who, "Rage") == regained


def test_of_four_slots_with_one_left_two_milestones_leave_three():
    arena = arena_with("milestones")
    who = caster(arena, "cleric 2", "bless")
    edit(arena, who, abilities={"wis": 20})  # 2 first-level slots and 2 for Wis, with no domain chosen
    for _ in range(3):
        arena.do(prepare, who, "cleric", Version("bless"))
    casts(arena, who, *["bless"] * 3)
    run(arena, "Give milestones", actor=who, count=2)
    assert "2 1st-level" in action(arena, "Spend milestones").foresee(
        arena.table, {"actor": who, "count": 2, "choosing": False}
    )
    run(arena, "Spend milestones", actor=who, count=2, choosing=False)
    assert len(ready(arena, who)) == 3


def test_the_player_chooses_which_spell_comes_back_even_a_lower_one():
    arena = arena_with("milestones")
    who = caster(arena, "wizard 7", "mage-armor", "shield", "blur", "web")
    casts(arena, who, "mage-armor", "shield", "blur", "web")
    spends(arena, who, 1, choosing=True)
    arena.answer("Shield (1st-level wizard slot)")
    assert "2nd-level slot" in arena.prompt.text
    arena.answer("Mage Armor (1st-level wizard slot)")
    assert (arena.prompt, ready(arena, who)) == (None, ["mage-armor", "shield"])


@pytest.mark.parametrize(("spells", "choice"), [("prepared", "Shield"), ("known", "Bless")])
def test_by_a_setting_a_slot_comes_back_with_another_spell(spells, choice):
    arena = arena_with("milestones", {"spells": spells})
    own = ("wizard 4", "mage-armor", "shield") if spells == "prepared" else ("cleric 4", "divine-favor", "sanctuary")
    who = caster(arena, *own)
    casts(arena, who, own[1])
    spends(arena, who, 1, choosing=True)
    arena.answer(choice)
    assert ready(arena, who) == sorted([choice.lower(), own[2]])


def test_by_a_setting_level_in_spell_levels_comes_back():
    arena = arena_with("milestones", {"slots": "level"})
    who = caster(arena, "sorcerer 5", "mage-armor", "blur")
    casts(arena, who, "blur", "blur", "blur", "mage-armor", "mage-armor")
    spends(arena, who, 1)
    assert spent_levels(arena, who) == [1, 2]


def test_by_a_setting_things_go_above_their_maximum_until_a_rest():
    arena = arena_with("milestones", {"above-maximum": True})
    grusk, mira = arena.character(levels="barbarian 8"), caster(arena, "wizard 4", *["mage-armor"] * 4)
    edit(arena, grusk, damage=6)
    spends(arena, grusk, 2)
    spends(arena, mira, 1)
    assert (temporary_hit_points(arena.sheet(grusk)), left(arena, grusk, "Rage"), len(ready(arena, mira))) == (10, 4, 5)
    arena.do(rest)
    assert (left(arena, grusk, "Rage"), len(ready(arena, mira))) == (3, 4)


def test_turning_the_rule_off_and_on_keeps_the_milestones():
    arena, who = fighter()
    run(arena, "Give milestones", actor=who, count=2)
    arena.do(switch_rule, RULES["milestones"], False)
    arena.do(rest)
    assert not arena.sheet(who).pools
    arena.do(switch_rule, RULES["milestones"], True)
    assert left(arena, who, "Milestones") == 2


def test_under_near_death_one_who_has_made_the_save_can_spend_but_not_against_a_blow():
    arena, who = fighter()
    arena.do(switch_rule, RULES["near-death"], True)
    depth = -arena.sheet(who).hit_points_left
    arena.play(ChangeHitPoints(targets=(who,), amount=2 * depth), 20)
    spends(arena, who, 1)
    assert (arena.sheet(who).hit_points_left, arena.effects(who)) == (depth + 10, {"near-death"})
    run(arena, "Give milestones", actor=who, count=5)
    arena.play(ChangeHitPoints(targets=(who,), amount=-1))
    assert (arena.prompt, arena.effects(who)) == (None, {"dead"})
