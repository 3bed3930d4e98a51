from fractions import Fraction

import pytest

from models.actions.creatures import edit_creature, remove_creature
from models.core.errors import MusterError
from models.houserules.campaign.skill_challenges.challenge import Challenge, winning_chance
from tests.builders import do
from tests.desk_builders import use
from tests.models.houserules.campaign.crews import listed, pair


def challenge(to_win=6):
    table, *party = pair("skill-challenges")
    table = use(table, "Begin a skill challenge", name="Council", to_win=to_win, to_lose=3, dc=11)
    return table, {"challenge": state(table).id}, party


def state(table):
    return Challenge.all(table.campaign)[0]


def roll(table, which, who, die):
    return use(table, "Roll in a skill challenge", **which, creature=who, skill="listen", dc=11, die=die)


@pytest.mark.parametrize(("to_win", "chance"), [(6, Fraction(37, 256)), (4, Fraction(22, 64))])
def test_the_chance_of_winning_at_even_odds_is_binomial(to_win, chance):
    table, which, party = challenge(to_win)
    for who in party:
        table = use(table, "Choose a skill for a challenge", **which, creature=who, skill="listen", dc=11)
    assert winning_chance(table, state(table)) == chance


def test_one_with_no_skill_sits_out_in_the_odds_until_left_out():
    table, which, (first, second) = challenge(3)
    table = use(table, "Choose a skill for a challenge", **which, creature=first, skill="listen", dc=11)
    assert winning_chance(table, state(table)) == Fraction(1, 8)
    table = use(table, "Leave someone out of a challenge", **which, creature=second)
    assert winning_chance(table, state(table)) == Fraction(1, 2)


def test_four_successes_before_three_failures_win():
    table, which, party = challenge(4)
    for who, die in zip(party * 3, (11, 10, 20, 1, 15, 12), strict=True):
        table = roll(table, which, who, die)
    assert listed(table) == [[("Council", "4 of 4  ●●●●", "2 of 3  ✕✕○", "3", "Won")], []]


def test_sitting_out_a_round_is_a_failure_and_nobody_rolls_twice():
    table, which, (first, _) = challenge()
    table = roll(table, which, first, 15)
    with pytest.raises(MusterError, match="from the list"):
        roll(table, which, first, 15)
    table = use(table, "End a challenge's round", **which)
    assert (state(table).successes, state(table).failures, state(table).round) == (1, 1, 2)
    assert state(use(table, "End a challenge's round", **which)).result == "lost"


def test_the_fallen_and_the_removed_cost_no_failures():
    table, which, (first, second) = challenge()
    table = do(do(table, edit_creature, first, "test", damage=50), remove_creature, second)
    assert state(use(table, "End a challenge's round", **which)).failures == 0
    assert winning_chance(table, state(table)) == 0
