from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.maneuvers.grapple import Grapple
from models.actions.fight.maneuvers.wrestling import Crush, Escape
from models.actions.fight.order.board import leave
from models.actions.fight.setup.ending import Ending, end_fight
from models.actions.fight.setup.staging import remove_figures
from models.campaign.records import RuleState
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.creature import AttackRow
from tests.fight_builders import Arena
from tests.maneuver_builders import badges, fighter, item_of, offered, outlook, share_of_rolls, use_move

NIMBLE = "abilities = { str = 14, dex = 16 }"


def brawl(**other):
    arena = Arena()
    bren, orm = fighter(arena, more=NIMBLE), fighter(arena, "Orm", side="foes", **other)
    return arena, bren, orm


def grappled(**other):
    arena, bren, orm = brawl(**other)
    third = fighter(arena, "Tam", side="foes", hand="dagger", levels="rogue 3")
    use_move(arena.start(), "Grapple", bren, 15, 15, 5, 1, target=orm)
    if arena.prompt:
        arena.answer("No", 15, 15, 5, 1)
    return arena, bren, orm, third


def swing(arena, attacker, target, **more):
    return swings(arena.table, Strike(attacker=attacker, target=target, **more))[0]


def test_a_hold_makes_both_grapple_and_deals_unarmed_damage():
    arena, bren, orm, _ = grappled()
    assert arena.effects(bren) == arena.effects(orm) == {"grappling"}
    assert arena.table.creature(orm).nonlethal == 1 + 2
    assert "holds Orm" in badges(arena, bren)
    assert "held by Bren" in badges(arena, orm)


def test_the_odds_of_a_grapple_are_those_of_every_way_that_the_dice_fall():
    arena, bren, orm = brawl()
    deed = Grapple(actor=bren, target=orm)
    held = share_of_rolls(arena.start(), deed, 2, lambda change: "fails" not in change.label, before=[20])
    touched = share_of_rolls(arena, deed, 1, lambda change: any("a hit" in line.text for line in change.log))
    assert deed.chance(arena.table) == touched * held == Fraction(17, 20) * Fraction(247, 400)


def test_the_odds_count_the_attack_of_opportunity_that_gets_through_damage_reduction():
    arena = Arena()
    bren, orm = fighter(arena, levels="barbarian 10"), fighter(arena, "Orm", side="foes", hand="light mace")
    deed = Grapple(actor=bren, target=orm)
    hit, critical = Fraction(15, 20), Fraction(1, 20) * Fraction(15, 20)
    wounds = (hit - critical) * Fraction(4, 6) + critical * Fraction(35, 36)
    assert deed.chance(arena.start().table) == deed.attempt(arena.table).chance * (1 - wounds)
    assert "It provokes Orm, who hits 75%" in outlook(arena, "Grapple", bren, target=orm)


def test_damage_from_the_attack_of_opportunity_ends_the_attempt():
    arena, bren, orm = brawl(hand="longsword")
    use_move(arena.start(), "Grapple", bren, target=orm)
    assert arena.answer("Yes", 15, 4).label == "Bren fails to grapple Orm"
    assert (arena.damage(bren), arena.effects(orm)) == (4, set())


def test_improved_grapple_provokes_nothing():
    arena = Arena()
    bren = fighter(arena, more=NIMBLE, feats=["Improved Unarmed Strike", "Improved Grapple"])
    orm = fighter(arena, "Orm", side="foes", hand="longsword")
    attempt = Grapple(actor=bren, target=orm).attempt(arena.start().table)
    assert (attempt.provokes, attempt.own.bonus.total) == (False, 10)


@pytest.mark.parametrize(("foe", "why"), [("cloud giant", "two or more sizes"), ("shadow", "not subject")])
def test_some_foes_cannot_be_held(foe, why):
    arena = Arena()
    bren, other = fighter(arena), arena.monster(foe)
    with pytest.raises(MusterError, match=why):
        use_move(arena.start(), "Grapple", bren, target=other)


def test_dex_is_kept_against_the_other_grappler_only():
    arena, bren, orm, tam = grappled()
    assert (swing(arena, orm, bren).check.dc.total, swing(arena, tam, bren).check.dc.total) == (13, 10)
    assert [extra.label for extra in swing(arena, tam, bren).attack.extra] == ["sneak attack"]


def test_an_attack_in_a_grapple_is_at_minus_4_and_needs_a_light_weapon():
    arena, bren, orm, _ = grappled(hand="longsword", gear=[("dagger", "carried")])
    assert swing(arena, orm, bren, row=AttackRow(item_of(arena, orm, "dagger").id)).check.bonus.total == 0
    arena.play(Strike(attacker=orm, target=bren), 19)
    assert arena.damage(bren) == 0
    assert "only with a light weapon" in arena.log[-1]


def test_lethal_damage_in_a_grapple_takes_minus_4():
    arena, bren, orm, _ = grappled()
    assert Crush(actor=bren, target=orm, lethal=True, attack=2).attempt(arena.table).own.bonus.total == 6 - 4 - 5
    use_move(arena, "Damage in a grapple", bren, 20, 1, 3, lethal=True)
    assert arena.damage(orm) == 5


def test_a_pin_helps_others_and_runs_out_after_a_round():
    arena, bren, orm, tam = grappled()
    use_move(arena, "Pin", bren, 20, 1)
    assert swing(arena, bren, orm).check.dc.total - swing(arena, tam, orm).check.dc.total == 4
    assert {"Escape"} == offered(arena, orm).keys() & {"Escape", "Pin", "Damage in a grapple", "Trip"}
    for _ in range(3):
        assert "pinned" in arena.effects(orm)
        arena.next_turn()
    assert arena.effects(orm) == {"grappling"}


def test_escaping_a_pin_leaves_the_grapple_to_escape():
    arena, bren, orm, _ = grappled()
    use_move(arena, "Pin", bren, 20, 1)
    assert use_move(arena, "Escape", orm, 20, 1).label == "Orm escapes the pin"
    assert use_move(arena, "Escape", orm, 20, 1, artfully=True).label == "Orm escapes the grapple"
    assert arena.effects(bren) == arena.effects(orm) == set()


def test_one_who_joins_needs_no_touch_can_break_a_pin_and_must_be_escaped_too():
    arena, bren, orm, tam = grappled()
    use_move(arena, "Pin", bren, 20, 1)
    use_move(arena, "Grapple", tam, 20, 1, 1, target=bren)
    use_move(arena, "Break a pin", tam, 20, 1)
    assert arena.effects(orm) == {"grappling"}
    assert len(Escape(actor=bren, target=orm).attempt(arena.table).against) == 2
    assert use_move(arena, "Escape", bren, 10, 1, 20).label.startswith("Bren fails")


def test_moving_a_pinned_foe_alone_has_plus_4_and_a_release_ends_the_grapple():
    arena, bren, orm, _ = grappled()
    use_move(arena, "Pin", bren, 20, 1)
    assert "Grapple +10 against Grapple +4" in outlook(arena, "Move the grapple", bren)
    assert use_move(arena, "Move the grapple", bren, 20, 1).label == "Bren moves the grapple up to 15 ft"
    use_move(arena, "Release", bren)
    assert arena.effects(bren) == arena.effects(orm) == set()


def test_a_grappler_can_use_the_opponents_light_weapon_without_taking_it():
    arena, bren, orm, _ = grappled(hand="dagger")
    use_move(arena, "Use the opponent's weapon", bren, 20, 1, 15, 3)
    assert (arena.damage(orm), item_of(arena, orm, "dagger").use) == (5, "main hand")


def test_a_grapple_ends_when_one_falls():
    arena, bren, orm, _ = grappled()
    arena.play(ChangeHitPoints(targets=(orm,), amount=-30))
    assert "grappling" not in arena.effects(bren) | arena.effects(orm)


@pytest.mark.parametrize("action", [leave, remove_figures])
def test_a_grapple_ends_when_the_holder_leaves(action):
    arena = Arena()
    bear, bren = arena.monster("brown bear"), fighter(arena)
    use_move(arena.start(), "Grapple", bear, 15, 15, 1, target=bren)
    assert arena.effects(bren) == {"grappling"}
    arena.do(action, [arena.figure(bear).id])
    assert arena.effects(bren) == set()


def test_a_player_is_asked_for_each_of_their_own_dice():
    arena, bren, _ = brawl()
    bear = arena.monster("black bear")
    arena.start(flat_footed=True).do(lambda table: Change("", (replace(table.campaign.info, own_dice=True),)))
    use_move(arena, "Grapple", bren, target=bear)
    assert arena.prompt.text.startswith("Bren, Touch attack +6")
    arena.answer(12)
    assert arena.prompt.text.startswith("Bren, Grapple +6")
    arena.answer(20)
    assert arena.answer(3).label == "Bren grapples Black bear"


def test_the_end_of_the_fight_leaves_nothing_behind():
    arena, bren, orm, _ = grappled()
    arena.do(end_fight, Ending())
    assert arena.effects(bren) == arena.effects(orm) == set()
    assert not arena.table.campaign.where(RuleState, "rule", "maneuvers")


def test_improved_grab_holds_after_a_hit_and_each_check_won_deals_that_attacks_damage():
    arena = Arena()
    bear, bren = arena.monster("brown bear"), fighter(arena, levels="fighter 10")
    arena.start().play(Strike(attacker=bear, target=bren), 15, 1)
    arena.answer(arena.prompt.options[0], 15, 1)
    assert (arena.damage(bren), arena.effects(bren)) == (9, {"grappling"})
    use_move(arena, "Damage in a grapple", bear, 15, 1, 2)
    assert arena.damage(bren) == 9 + 10


def test_a_hold_with_one_limb_is_at_minus_20_and_leaves_the_holder_free():
    arena = Arena()
    bear, bren = arena.monster("brown bear"), fighter(arena)
    arena.start().play(Strike(attacker=bear, target=bren), 15, 1)
    arena.answer(arena.prompt.options[1], 20, 1)
    assert (arena.effects(bear), arena.effects(bren)) == (set(), {"grappling"})
    assert Escape(actor=bren, target=bear).attempt(arena.table).against[0].bonus.total == 16 - 20


@pytest.mark.parametrize(("name", "grabs"), [("leopard", False), ("choker", True), ("owlbear", True)])
def test_improved_grab_needs_a_smaller_foe_unless_the_entry_says_otherwise(name, grabs):
    arena = Arena()
    monster, bren = arena.monster(name), fighter(arena)
    arena.start().play(Strike(attacker=monster, target=bren), 15, 1)
    assert bool(arena.prompt) == grabs


def test_a_grab_that_takes_two_hits_follows_them_when_they_are_rolled_one_at_a_time():
    arena = Arena()
    mound, bren = arena.monster("shambling mound"), fighter(arena, levels="fighter 10")
    arena.start().play(Strike(attacker=mound, target=bren, full=True, most=1), 15, 1, 1)
    assert not arena.prompt
    arena.play(Strike(attacker=mound, target=bren, full=True, skip=1), 15, 1, 1)
    assert arena.prompt.options[0].startswith("Grapple")


def test_a_hold_constricts():
    arena = Arena()
    choker, bren = arena.monster("choker"), fighter(arena)
    arena.start().play(Strike(attacker=choker, target=bren), 15, 1)
    arena.answer("", 20, 1, 2)
    assert arena.damage(bren) == (1 + 3) + (2 + 3)
