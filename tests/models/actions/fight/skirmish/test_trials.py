from itertools import pairwise
from random import Random
from statistics import mean, stdev

import pytest
from msgspec.structs import replace

from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.skirmish.mustering import prepare_battle
from models.actions.fight.skirmish.orders import SideTurn
from models.actions.fight.skirmish.trials import forces_of, usual_entrants
from models.campaign.fight import Fight
from models.campaign.skirmish import strength
from models.core.errors import MusterError
from models.encounter.trials.blows import Blow
from models.encounter.trials.forces import LONGEST_BATTLE, Assumptions, Entrant, Forces, Kind
from models.encounter.trials.trial import Trial
from models.encounter.trials.verdict import verdict_on
from models.encounter.unit import Army
from tests.battle_builders import army, changed, raised
from tests.builders import do

MELEE = Assumptions(missile_rounds=0)
ALONE = {"alone": True}


def forces(table, **keywords):
    return forces_of(table, usual_entrants(table.campaign), **keywords)


def chances(blow):
    return {amount: high - low for amount, (low, high) in zip(blow.amounts, pairwise((0, *blow.edges, 1)), strict=True)}


def kind(side, hit_points, figures=1, alone=False, breaks_at=100, **fields):
    """The lower side always goes first."""
    return Kind(
        entrant=Entrant(str(side), side, breaks_at),
        creature="",
        name="",
        alone=alone,
        hit_points=hit_points,
        hit_dice=1,
        banded=not alone,
        initiative=-100 * side,
        pools=(hit_points * (1 if alone else 5),) * figures,
        **fields,
    )


def certain(*dealing):
    """Forces whose kinds always deal so much."""
    made = Forces([each for each, _ in dealing], lambda *_: ())
    made.blows = lambda attacker, *_: (Blow((), (dealing[attacker][1],)),)
    return made


def after_a_round(made, assumptions=MELEE):
    trial = Trial(made, assumptions, Random(1))
    trial.play_round()
    return trial.standing()


def test_a_blow_has_the_chances_of_its_attack_roll_its_critical_and_its_dice():
    (blow,) = forces(raised(A=[("orc", 1)], B=[("orc", 1)])).blows(0, 1, False, False, 0, 0)
    found = chances(blow)  # +4 against AC 13, for 2d4+4, threatening on 18
    assert found[0] == pytest.approx(0.4)
    assert found[6] == pytest.approx((0.6 - 0.15 * 0.6) / 16)
    assert found[24] == pytest.approx(0.15 * 0.6 / 256)


def test_bands_lower_the_attackers_roll_and_damage_and_the_defenders_ac():
    (blow,) = forces(raised(A=[("orc", 1)], B=[("orc", 1)])).blows(0, 1, False, False, -4, -1)
    assert chances(blow)[0] == pytest.approx(0.55)  # +0 against AC 12
    assert (blow.amounts[1], blow.amounts[-1]) == (2, 16)


def test_the_flat_footed_lose_their_dex():
    made = forces(raised(A=[("orc", 1)], B=[("goblin", 1)]))
    assert [chances(made.blows(0, 1, False, flat, 0, 0)[0])[0] for flat in (False, True)] == pytest.approx([0.5, 0.45])


@pytest.mark.parametrize(
    ("target", "most"), [(("human warrior skeleton", 1), 24 - 5), (("ballista", 1, ALONE), 24 - 5)]
)
def test_reduction_and_hardness_come_off_a_blow(target, most):
    (blow,) = forces(raised(A=[("orc", 1)], B=[target])).blows(0, 1, False, False, 0, 0)
    assert blow.amounts[-1] <= most
    assert blow.amounts[1] == 1


def test_a_duel_to_the_first_hit_has_its_exact_odds():
    table = raised(A=[("orc", 1, ALONE)], B=[("orc", 1, ALONE)])
    first, second = forces(table).kinds
    made = forces(table)
    made.kinds = (replace(first, initiative=100), second)
    verdict = verdict_on(made, MELEE, 4000)
    assert verdict.chance(1) == pytest.approx(0.6 / (1 - 0.4**2), abs=verdict.margin(1))
    assert verdict.rounds.mean == pytest.approx(1 / (1 - 0.4**2), abs=0.03)


def test_a_units_damage_counts_five_times():
    assert after_a_round(certain((kind(1, 7), 7), (kind(2, 7), 0))) == [5, 0]


def test_a_hero_needs_five_killing_blows():
    assert verdict_on(certain((kind(1, 50, alone=True), 99), (kind(2, 8), 0)), MELEE, 1).rounds.mean == 5


@pytest.mark.parametrize(("reaching", "rounds"), [(1, 15), (3, 5), (5, 3)])
def test_each_member_who_reaches_a_hero_attacks(reaching, rounds):
    made = certain((kind(1, 8), 1), (kind(2, 15, alone=True), 0))
    assert verdict_on(made, replace(MELEE, reaching=reaching), 1).rounds.mean == rounds


def test_only_so_many_figures_engage_one():
    made = certain((kind(1, 8, figures=9), 1), (kind(2, 10), 0))
    assert verdict_on(made, replace(MELEE, engaging=2), 1).rounds.mean == 5


def test_concentrated_attacks_destroy_units_that_spread_ones_wound():
    made = certain((kind(1, 8, figures=2), 1), (kind(2, 2, figures=2), 0))
    assert after_a_round(made)[1] == 6
    assert after_a_round(made, replace(MELEE, concentrated=True))[1] == 5


def test_only_missiles_count_before_contact():
    made = certain((kind(1, 3), 99), (kind(2, 3, shoots=True), 1))
    assert [verdict_on(made, Assumptions(missile_rounds=rounds), 1).wins for rounds in (2, 3)] == [{1: 1}, {2: 1}]


def test_an_engine_shoots_when_it_is_loaded_and_a_wall_takes_no_part():
    table = raised(A=[("ballista", 1, ALONE), ("masonry wall", 1, ALONE)], B=[("orc", 1)])
    assert [(each.name, each.shoots_every) for each in forces(table).kinds] == [("Ballista", 3), ("Orc", 1)]
    made = certain((kind(1, 9, alone=True, fights=False, shoots=True, shoots_every=3), 9), (kind(2, 1), 0))
    assert verdict_on(made, MELEE, 1).rounds.mean == 13


def test_an_army_that_breaks_saves_the_rest_of_its_troops():
    verdict = verdict_on(certain((kind(1, 8), 9), (kind(2, 8, figures=4, breaks_at=50), 0)), MELEE, 1)
    assert (verdict.wins, [lost.mean for _, lost in verdict.losses]) == ({1: 1}, [0, 10])
    assert verdict.strength[2] == (20, 15, 10)


def test_healing_that_matches_the_damage_leaves_it_undecided():
    verdict = verdict_on(certain((kind(1, 8), 2), (kind(2, 8, mending=2), 0)), MELEE, 1)
    assert (verdict.wins, verdict.rounds.mean) == ({None: 1}, LONGEST_BATTLE)


def test_present_wounds_count_unless_they_are_left_out():
    table = raised(A=[("orc", 1, {"lost": 12})], B=[("orc", 1)])
    assert [forces(table, wounded=wounded).kinds[0].pools for wounded in (True, False)] == [(13,), (25,)]


def test_friendly_armies_are_one_side_and_one_side_is_no_battle():
    table = raised(A=[("orc", 1)], B=[("orc", 1)], C=[("orc", 1)], Empty=[])
    table = changed(changed(table, army(table, "A"), friendly=True), army(table, "C"), friendly=True)
    entrants = usual_entrants(table.campaign)
    assert [each.side for each in entrants] == [1, 2, 1]
    with pytest.raises(MusterError, match="two sides"):
        forces_of(table, entrants[::2])


def test_a_seed_gives_one_verdict_and_stopping_gives_none():
    made = forces(raised(A=[("orc", 2)], B=[("gnoll", 2)], C=[("wolf", 1)]))
    assumptions = Assumptions(by_side=True)
    assert (
        verdict_on(made, assumptions, 50) == verdict_on(made, assumptions, 50) != verdict_on(made, assumptions, 50, 1)
    )
    assert verdict_on(made, assumptions, 50, go_on=lambda done: done < 20) is None


def test_a_side_that_always_won_still_has_a_margin():
    verdict = verdict_on(certain((kind(1, 7), 7), (kind(2, 7), 0)), MELEE, 1000)
    assert (verdict.chance(1), verdict.margin(1)) == (1, pytest.approx(0.0038, abs=0.0001))


def at_the_table(table, seed):
    """The rounds that the battle takes, and whether the first army wins."""
    armies = [each.id for each in table.campaign.all(Army)]
    prepared = prepare_battle(table, "Test", armies)
    table = table.after(prepared)
    table.dice = Random(seed)
    table = do(table, perform, StartFight(encounter=prepared.put[0].id))
    while True:
        rounds = Fight.now(table.campaign).encounter.round
        table = do(table, perform, SideTurn())
        left = strength(table, Fight.now(table.campaign))
        if not all(left.values()):
            return rounds, left[armies[0]] > 0


def test_trials_come_out_as_battles_at_the_table_do():
    table = raised(A=[("bugbear", 1), ("ogre", 1, ALONE)], B=[("gnoll", 2)])
    lengths, wins = zip(*(at_the_table(table, seed) for seed in range(20)), strict=True)
    verdict = verdict_on(forces(table), replace(MELEE, engaging=9), 2000)
    assert verdict.rounds.mean == pytest.approx(mean(lengths), abs=3 * stdev(lengths) / 20**0.5)
    assert verdict.chance(1) == pytest.approx(mean(wins), abs=3 * stdev(wins) / 20**0.5)


def test_an_engine_is_no_troop():
    made = forces(raised(A=[("dwarf", 1), ("ballista", 2, ALONE)], B=[("orc", 1)]))
    assert [(each.troops, each.number) for each in made.kinds] == [(5, 5), (0, 2), (5, 5)]
    assert verdict_on(made, MELEE, 5).strength[1][0] == 5


def test_an_engine_is_abandoned_with_its_last_troop_and_one_with_no_troops_is_fought_until_it_falls():
    engine = kind(2, 1000, alone=True, engine=True)
    crewed = verdict_on(certain((kind(1, 8), 9), (kind(2, 8), 0), (engine, 0)), replace(MELEE, concentrated=True), 1)
    assert (crewed.wins, [lost.mean for _, lost in crewed.losses]) == ({1: 1}, [0, 5, 0])
    alone = verdict_on(certain((kind(1, 8, alone=True), 9), (kind(2, 27, alone=True, engine=True), 0)), MELEE, 1)
    assert (alone.rounds.mean, alone.losses[1][1].mean, set(alone.strength[2])) == (3, 1, {0})
