from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.order.initiative import set_initiative
from models.actions.fight.setup import forecasting
from models.actions.fight.setup.forecasting import forecast
from models.actions.fight.setup.staging import add_monsters
from models.actions.spells import fill_class
from models.core.change import Change
from models.encounter.cures import cures
from models.encounter.forecast import End, Prospect, total
from tests.builders import sheet_of
from tests.fight_builders import Arena

WISE = 'alignment = "neutral good"\nabilities = { wis = 16 }\n'


def expected(arena, attacker, target):
    made = swings(arena.table, Strike(attacker=attacker, target=target, full=True))
    return sum(swing.expected_damage for swing in made)


def prospect(hit_points, damage, schedule=(), mending=0, burst=0):
    return Prospect(
        key="",
        name="",
        hit_points=(("", Fraction(hit_points)),),
        taken=(("", Fraction(damage)),),
        mending=(("", Fraction(mending)),),
        cures=tuple(("", Fraction(first)) for first in schedule[:1]),
        schedule=tuple(map(Fraction, schedule)),
        burst=("", Fraction(burst)),
    )


@pytest.mark.parametrize(
    ("found", "rounds", "end"),
    [
        (prospect(30, 10), 3, End.OUTPACED),
        (prospect(31, 10), 4, End.OUTPACED),
        (prospect(30, 10, [5] * 50), 5, End.OUTPACED),
        (prospect(30, 10, [10, 10]), 5, End.RUNS_OUT),
        (prospect(30, 30, [99] * 9), 1, End.BETWEEN_HEALS),
        (prospect(30, 10, [10, 10], burst=30), 5, End.BETWEEN_HEALS),
        (prospect(30, 5, mending=5), None, End.NONE),
        (prospect(0, 0), None, End.NONE),
    ],
)
def test_the_round_of_falling_and_the_end_that_threatens(found, rounds, end):
    assert (found.rounds, found.end) == (rounds, end)


def test_damage_is_the_exact_mean_of_full_attacks_spread_over_the_foes():
    arena = Arena()
    bare, armored = arena.character(), arena.character('gear = ["full plate"]', name="Ada")
    troll = arena.monster("troll")
    party, foes = forecast(arena.table, arena.encounter)
    each = [expected(arena, troll, who) for who in (bare, armored)]
    assert [total(member.taken) for member in party.members] == [each[0] / 2, each[1] / 2]
    assert total(party.whole.taken) == sum(each) / 2
    assert (total(foes.whole.hit_points), foes.members[0].healing, foes.whole.rounds) == (63, 5, None)
    assert [total(member.taken) for member in forecast(arena.table, arena.encounter, True)[0].members] == each


def test_alike_creatures_are_weighed_once_and_eight_at_most_gang_up(monkeypatch):
    arena, asked = Arena(), []
    hero = arena.character()
    arena.do(add_monsters, arena.encounter, arena.table.library.creatures.find("orc"), 200)
    monkeypatch.setattr(forecasting, "swings", lambda *given: asked.append(given) or swings(*given))
    party, foes = forecast(arena.table, arena.encounter, focused=True)
    one = expected(arena, arena.fight.creatures[1], hero)
    assert (len(asked), len(foes.members)) == (2, 200)
    assert (total(party.whole.taken), total(party.members[0].taken)) == (200 * one, 8 * one)


def test_the_fallen_are_left_out_and_nobody_counts_as_flat_footed():
    arena = Arena()
    arena.character("abilities = { dex = 18 }")
    arena.monster("orc")
    alone = total(forecast(arena.table, arena.encounter)[0].whole.taken)
    other = arena.monster("ogre")
    arena.do(set_initiative, [arena.figure(other).id], 30)
    arena.start(flat_footed=True).play(ChangeHitPoints(targets=(other,), amount=-45))
    assert total(forecast(arena.table, arena.encounter)[0].whole.taken) == alone


def test_a_good_clerics_slots_all_count_as_cures_but_for_the_domain_slots():
    arena = Arena()
    cleric = arena.character(WISE, levels="cleric 3")
    arena.do(fill_class, cleric, "cleric")
    by_points = {}
    for cure in cures(arena.sheet(cleric)):
        by_points[cure.points] = by_points.get(cure.points, 0) + cure.uses
    assert by_points == {1: 4, Fraction(15, 2): 3, 12: 2}


def test_a_wand_counts_only_for_one_who_can_use_it_and_a_potion_for_anyone():
    gear = 'gear = ["wand of cure light wounds", "2 potions of cure moderate wounds"]'
    assert [(cure.points, cure.uses) for cure in cures(sheet_of(gear))] == [(12, 2)]
    assert (Fraction(11, 2), 50) in [
        (cure.points, cure.uses) for cure in cures(sheet_of(WISE + gear, levels="cleric 1"))
    ]


def test_a_side_heals_by_each_healers_best_cure_until_none_is_left():
    arena = Arena()
    arena.character('gear = ["potion of cure light wounds", "potion of cure moderate wounds"]')
    arena.character('gear = ["potion of cure light wounds"]', name="Ada")
    arena.monster("orc")
    party = forecast(arena.table, arena.encounter)[0]
    assert party.whole.schedule == (Fraction(35, 2), Fraction(11, 2))
    assert (total(party.stock), sum(member.healing for member in party.members)) == (23, Fraction(35, 2))


def test_a_forecast_made_in_the_surprise_round_counts_full_attacks():
    arena = Arena()
    arena.monster("troll")
    bren = arena.character(levels="fighter 5")
    arena.do(lambda table: Change("", (replace(arena.figure(bren), surprised=True),)))
    before = forecast(arena.table, arena.encounter)
    assert forecast(arena.start(flat_footed=True).table, arena.encounter) == before
