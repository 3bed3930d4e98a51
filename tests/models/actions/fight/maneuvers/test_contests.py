from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from models.actions.fight.maneuvers.contests import winning_chance
from models.core.words import percent
from models.encounter.checks import FACES, Check, contest_chance, contest_odds, flat


def check(bonus, **more):
    return Check(creature="", label="Grapple", bonus=flat("Bonus", bonus), **more)


def test_plus_15_against_plus_23_wins_16_and_a_half_percent_and_plus_3_never():
    assert percent(winning_chance(check(15), [check(23)])) == "16.5%"
    assert percent(sum(contest_odds(check(15), check(23)))) == "19.5%"
    assert winning_chance(check(3), [check(23)]) == 0


@pytest.mark.parametrize("bonus", [-20, -3, 0, 1, 19])
@pytest.mark.parametrize("edge", [{}, {"advantage": ("x",)}, {"disadvantage": ("x",)}])
def test_the_chance_against_one_is_that_of_an_opposed_check(bonus, edge):
    own = replace(check(bonus), **edge)
    assert winning_chance(own, [check(0)]) == contest_chance(own, check(0))


def test_one_roll_must_beat_each_of_several():
    wins = sum(own + 5 >= weak + 2 and own + 5 > strong + 7 for own, weak, strong in product(FACES, repeat=3))
    assert winning_chance(check(5), [check(2), check(7)]) == Fraction(wins, 8000)


def test_only_what_is_certain_reads_as_certain():
    assert [percent(Fraction(n, 8000)) for n in (0, 1, 7999, 8000)] == ["0%", "0.1%", "99.9%", "100%"]
