import pytest

from models.actions.clock import pass_time, rest
from models.actions.creatures import change_hit_points
from models.actions.effects import add_effect, remove_effect
from models.actions.fight.attack.strike import Strike
from models.actions.fight.health.dying import Exert, FirstAid
from models.actions.fight.health.killing import CoupDeGrace
from models.actions.fight.health.wound_moves import TEMPORARY_HIT_POINTS
from models.actions.fight.health.wounds import ChangeHitPoints
from models.core.clock import DAY, HOUR, YEAR
from models.core.errors import MusterError
from models.encounter.vitality import temporary_hit_points, time_of_death
from tests.fight_builders import Arena
from tests.models.actions.fight.magic.casters import Duel


def at(arena, who, hit_points, *dice):
    arena.do(change_hit_points, who, hit_points - arena.sheet(who).hit_points_left, dice=dice)


def left(arena, who):
    return arena.sheet(who).hit_points_left


def fallen(hit_points, body="", levels="fighter 4"):
    arena = Arena()
    who = arena.character(body, levels=levels)
    at(arena, who, hit_points)
    return arena, who


@pytest.mark.parametrize(
    ("hit_points", "conditions"), [(1, set()), (0, {"disabled"}), (-9, {"dying"}), (-10, {"dead"})]
)
def test_hit_points_bring_their_condition(hit_points, conditions):
    arena, who = fallen(hit_points)
    assert arena.effects(who) == conditions


def test_the_end_of_a_rage_can_leave_a_barbarian_dying():
    arena = Arena()
    who = arena.character(levels="barbarian 4")
    arena.do(add_effect, who, "barbarian-rage")
    at(arena, who, 3)
    arena.do(pass_time, next(e.ends for e in arena.sheet(who).effects) - arena.table.campaign.now)
    assert (left(arena, who), arena.effects(who)) == (-5, {"dying", "fatigued"})


def test_a_condition_put_on_by_hand_outlasts_a_scratch_and_a_cure():
    arena, who = fallen(5)
    arena.do(add_effect, who, "unconscious")
    at(arena, who, -2)
    at(arena, who, 9)
    assert arena.effects(who) == {"unconscious"}


def test_the_dead_stay_dead_though_their_hit_points_rise():
    arena, who = fallen(-10)
    arena.do(change_hit_points, who, 20)
    arena.do(add_effect, who, "bears-endurance")
    assert (left(arena, who), "dead" in arena.effects(who)) == (-2, True)


def test_the_dying_roll_on_each_of_their_turns():
    arena, who = fallen(-3)
    arena.monster("orc")
    arena.start(flat_footed=True)
    assert left(arena, who) == -4
    arena.next_turn(10)
    assert (left(arena, who), arena.effects(who)) == (-4, {"stable", "untended"})


def test_outside_a_fight_the_dying_die_by_the_clock_at_the_right_moment():
    arena, who = fallen(-3)
    start = arena.table.campaign.now
    arena.do(pass_time, YEAR)
    assert (left(arena, who), time_of_death(arena.sheet(who))) == (-10, start + 7)


def test_any_healing_stabilizes_and_any_damage_undoes_that():
    arena, who = fallen(-6)
    at(arena, who, -3)
    assert arena.effects(who) == {"stable"}
    at(arena, who, -4)
    assert arena.effects(who) == {"dying"}


def test_one_marked_stable_by_hand_wakes_when_healed():
    arena, who = fallen(-6)
    arena.do(add_effect, who, "stable")
    assert arena.effects(who) == {"stable"}
    at(arena, who, 2)
    assert arena.effects(who) == set()


@pytest.mark.parametrize(("die", "condition"), [(14, "dying"), (15, "stable")])
def test_first_aid_is_dc_15(die, condition):
    arena, who = fallen(-3)
    arena.play(FirstAid(healer=arena.character(name="Ilsa"), patient=who), die)
    assert arena.effects(who) == {condition}


def test_the_tended_lose_nothing_and_may_wake_each_hour():
    arena, who = fallen(-6)
    at(arena, who, -5)
    arena.do(pass_time, 3 * HOUR, dice=(11, 50, 10))
    assert (left(arena, who), arena.effects(who)) == (-5, {"disabled"})
    arena.play(Exert(creature=who))
    assert (left(arena, who), arena.effects(who)) == (-6, {"dying"})


def test_the_untended_lose_a_point_an_hour_and_then_a_point_a_day_until_they_rally():
    arena, who = fallen(-1)
    arena.do(pass_time, 1 + 3 * HOUR, dice=(5, 50, 50, 5))
    assert (left(arena, who), arena.effects(who)) == (-3, {"disabled", "untended"})
    arena.do(rest)
    arena.do(pass_time, 2 * DAY, dice=(50, 5))
    assert (left(arena, who), arena.effects(who)) == (-4, {"disabled"})
    arena.do(rest)
    assert left(arena, who) == 0


def test_attacking_while_disabled_costs_a_point():
    arena, who = fallen(0)
    arena.play(Strike(attacker=who, target=arena.monster("orc")))
    arena.answer("No", 2)  # to the attack of opportunity
    assert (left(arena, who), arena.effects(who)) == (-1, {"dying"})


def test_diehard_is_disabled_and_stable_below_zero():
    arena, who = fallen(-5, 'feats = ["Endurance", "Diehard"]')
    arena.do(pass_time, 20)
    assert (left(arena, who), arena.effects(who)) == (-5, {"disabled"})


def test_a_boar_fights_on_as_it_dies_and_a_zombie_is_destroyed_at_zero():
    arena = Arena()
    boar, golem = arena.monster("boar"), arena.monster("ghoul")
    at(arena, boar, -1)
    at(arena, golem, 0)
    arena.do(pass_time, 2)
    assert (left(arena, boar), arena.sheet(boar).has("has:out"), arena.effects(golem)) == (-3, False, {"dead"})


def test_nonlethal_damage_staggers_then_fells_and_heals_by_level_each_full_hour():
    arena, who = fallen(8)
    arena.do(pass_time, HOUR - 1)
    arena.do(change_hit_points, who, -8, nonlethal=True)
    assert arena.effects(who) == {"staggered"}
    arena.do(change_hit_points, who, -1, nonlethal=True)
    arena.do(pass_time, HOUR - 1)
    assert arena.effects(who) == {"unconscious"}
    arena.do(pass_time, 1)
    assert (arena.table.creature(who).nonlethal, arena.effects(who)) == (5, set())


def test_a_troll_regenerates_on_its_turn_and_by_the_clock_but_not_its_burns():
    arena = Arena()
    troll = arena.monster("troll")
    arena.play(ChangeHitPoints(targets=(troll,), amount=-30, type="weapon"))
    arena.play(ChangeHitPoints(targets=(troll,), amount=-4, type="fire"))
    arena.do(pass_time, 2)
    arena.start(flat_footed=True)
    arena.next_turn()
    assert (arena.table.creature(troll).nonlethal, arena.damage(troll)) == (10, 4)


def test_fast_healing_cures_nonlethal_damage_first():
    arena = Arena()
    imp = arena.monster("imp")
    arena.do(change_hit_points, imp, -6)
    arena.do(change_hit_points, imp, -3, nonlethal=True)
    arena.do(pass_time, 3)
    assert (arena.table.creature(imp).nonlethal, arena.damage(imp)) == (0, 3)


def test_temporary_hit_points_are_rolled_lost_first_and_never_healed():
    arena = Arena()
    who = arena.character(levels="fighter 4")
    arena.do(add_effect, who, "aid", 3, dice=(8,))
    arena.do(change_hit_points, who, -4)
    arena.do(change_hit_points, who, 4)
    assert (temporary_hit_points(arena.sheet(who)), arena.damage(who)) == (7, 0)
    arena.do(change_hit_points, who, -9)
    assert (temporary_hit_points(arena.sheet(who)), arena.damage(who)) == (0, 2)


def test_temporary_hit_points_add_up_only_from_different_sources_and_go_with_their_effect():
    arena = Arena()
    who = arena.character(levels="fighter 4")
    arena.do(add_effect, who, "aid", 5, dice=(1,))
    arena.do(add_effect, who, "aid", 3, dice=(1,))
    arena.do(TEMPORARY_HIT_POINTS.perform, {"target": who, "dice": "10"})
    arena.do(change_hit_points, who, -5)
    assert temporary_hit_points(arena.sheet(who)) == 11
    arena.do(remove_effect, arena.sheet(who).effects[-1].id)
    assert (temporary_hit_points(arena.sheet(who)), arena.damage(who)) == (1, 0)


def test_typed_massive_damage_in_a_fight_is_dealt_and_then_asked_about():
    arena = Arena()
    who = arena.character(levels="fighter 12")
    arena.start().do(change_hit_points, who, -49)
    assert arena.prompt is None
    arena.do(change_hit_points, who, 49)
    arena.do(change_hit_points, who, -50)
    arena.answer("Yes", 1)
    assert (arena.damage(who), arena.effects(who)) == (50, {"dead"})


def test_a_coup_de_grace_is_a_critical_and_then_a_save_with_odds_that_match_enumeration():
    deaths = 0
    arena = Arena()
    who, ogre = arena.character('gear = ["dagger"]'), arena.monster("ogre")
    coup = CoupDeGrace(attacker=who, target=ogre)
    with pytest.raises(MusterError, match="not helpless"):
        arena.play(coup)
    arena.do(add_effect, ogre, "helpless")
    asleep = arena.table
    for dice in ((a, b, save) for a in range(1, 5) for b in range(1, 5) for save in range(1, 21)):
        arena.table = asleep
        arena.play(coup, *dice)
        deaths += "dead" in arena.effects(ogre)
    assert 0 < deaths == coup.chance(asleep) * 320


def test_one_who_is_held_can_be_given_a_coup_de_grace_with_a_sneak_attack():
    table = Duel("hold person")
    rogue = table.character('gear = [{ item = "dagger", use = "main hand" }]', levels="rogue 3")
    table.cast(bugbear := table.monster("bugbear"), dice=(1,))
    table.play(CoupDeGrace(attacker=rogue, target=bugbear), 1, 1, 1, 1, 2)
    assert (table.damage(bugbear), "dead" in table.effects(bugbear)) == (4, True)
