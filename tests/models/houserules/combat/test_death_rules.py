import pytest

from models.actions.clock import pass_time
from models.actions.creatures import change_hit_points, edit_creature
from models.actions.fight.health.raising import RaiseDead
from models.actions.fight.health.wound_moves import Afflict
from models.actions.fight.magic.casting import UseItem
from models.campaign.routine import Target
from models.core.errors import MusterError
from models.houserules.combat.near_death.falling import care_for
from models.houserules.switches import find_rule, switch_rule
from tests.fight_builders import Arena


def at(arena, who, hit_points, *dice, **how):
    arena.do(change_hit_points, who, hit_points - arena.sheet(who).hit_points_left, dice=dice, **how)


def hero():
    arena = Arena("near-death")
    who = arena.character(levels="fighter 6")
    arena.do(edit_creature, who, "hit points", rolls=(10,) * 6)
    assert arena.sheet(who).hit_points_left == 60
    return arena, who


def rounds_left(arena, who):
    return {e.entry: e.ends - arena.table.campaign.now for e in arena.sheet(who).effects if e.active}


def read_scroll(arena, spell, who, *dice):
    wizard = arena.character(f'gear = ["scroll of {spell}"]', name="Ilsa", levels="wizard 17")
    arena.play(UseItem(item=arena.sheet(wizard).items[0].id, targets=(Target(who),)), *dice)


@pytest.mark.parametrize(("con", "dead_at"), [(16, -16), (8, -10)])
def test_death_comes_at_minus_con_or_minus_ten(con, dead_at):
    arena = Arena("constitution-death")
    who = arena.character(f"abilities = {{ con = {con} }}")
    at(arena, who, dead_at + 1)
    assert arena.effects(who) == {"dying"}
    at(arena, who, dead_at)
    assert arena.effects(who) == {"dead"}


def test_the_two_rules_exclude_each_other():
    with pytest.raises(MusterError, match=r"(?i)near.death"):
        Arena("near-death").do(switch_rule, find_rule("constitution-death"), True)


@pytest.mark.parametrize(("die", "fate"), [(9, "dead"), (10, "near-death")])
def test_with_60_hit_points_the_save_comes_at_minus_30(die, fate):
    arena, who = hero()
    at(arena, who, -29)
    assert arena.effects(who) == {"half-dead"}
    arena.do(pass_time, 50, dice=(die,))
    assert (arena.sheet(who).hit_points_left, arena.effects(who)) == (-30, {fate})


def test_any_damage_kills_one_who_is_near_death_even_after_some_healing():
    arena, who = hero()
    at(arena, who, -30, 20)
    at(arena, who, -2)
    at(arena, who, -3)
    assert arena.effects(who) == {"dead"}


def test_only_magical_healing_stops_the_loss():
    arena, who = hero()
    at(arena, who, -9)
    at(arena, who, -8, magical=False)
    assert arena.effects(who) == {"half-dead"}
    at(arena, who, -7)
    assert arena.effects(who) == {"half-dead-but-stable"}


def test_three_rounds_of_care_stop_the_loss():
    arena, who = hero()
    at(arena, who, -5)
    arena.do(care_for, arena.character(name="Ilsa"), who)
    arena.do(pass_time, 20)
    assert (arena.sheet(who).hit_points_left, arena.effects(who)) == (-7, {"half-dead-but-stable"})


def test_the_half_dead_wake_above_zero_stunned_and_then_nauseated():
    arena, who = hero()
    at(arena, who, -5)
    at(arena, who, 0)
    assert arena.sheet(who).has("has:out")
    at(arena, who, 1)
    assert rounds_left(arena, who) == {"stunned": 3, "nauseated": 6}


def test_dropping_again_restarts_the_longer_count():
    arena, who = hero()
    at(arena, who, -30, 20)
    at(arena, who, 5)
    arena.do(pass_time, 15)
    at(arena, who, -1)
    at(arena, who, 5)
    assert rounds_left(arena, who) == {"stunned": 10, "nauseated": 20}


@pytest.mark.parametrize(("die", "hit_points"), [(20, 60 - 19), (1, -19)])
def test_finger_of_death_deals_its_damage_and_on_a_failure_from_zero(die, hit_points):
    arena, who = hero()
    read_scroll(arena, "finger of death", who, die, 2, 2, 2)
    assert (arena.sheet(who).hit_points_left, "dead" in arena.effects(who)) == (hit_points, False)


def test_a_death_effect_with_no_damage_deals_3d6_and_its_caster_level():
    arena, who = hero()
    read_scroll(arena, "wail of the banshee", who, 1, 1, 1, 1)
    assert arena.sheet(who).hit_points_left == -20


@pytest.mark.parametrize(("die", "effects"), [(1, {"petrified"}), (20, set())])
def test_petrification_takes_two_failed_saves_a_round_apart(die, effects):
    arena, who = hero()
    read_scroll(arena, "flesh to stone", who, 1)
    assert arena.effects(who) == {"slow"}
    arena.do(pass_time, 1, dice=(die,))
    assert arena.effects(who) == effects


def test_the_raised_lose_no_level_start_near_death_and_have_a_price():
    arena, who = hero()
    arena.play(Afflict(creature=who, loss="slay"))
    arena.play(RaiseDead(creature=who, spell="raise-dead"))
    arena.answer("Hostile guardians")
    assert (arena.sheet(who).hit_points_left, arena.effects(who)) == (-30, {"near-death"})
    assert any("spell level 9" in line for line in arena.log)


def test_turning_the_rule_off_and_on_again_kills_nobody():
    arena, who = hero()
    at(arena, who, -30, 20)
    arena.do(switch_rule, find_rule("near-death"), False)
    assert arena.effects(who) == {"dead"}
    arena.do(switch_rule, find_rule("near-death"), True, dice=(1,))
    assert arena.effects(who) == {"near-death"}
