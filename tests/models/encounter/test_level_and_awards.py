from fractions import Fraction

import pytest

from models.encounter.awards import usual_award
from models.encounter.level import difficulty, encounter_level, party_level


@pytest.mark.parametrize(
    ("level", "rating", "points"),
    [
        *((1, "1/2", 150), (1, 1, 300), (1, 2, 600), (3, 4, 1350), (4, 5, 1600), (5, 4, 1000), (5, 5, 1500)),
        *((7, 1, 263), (9, 1, 0), (10, 12, 6000), (20, 20, 6000), (4, 1, 300), (4, 7, 3200), (9, "1/2", 0)),
    ],
)
def test_an_award_follows_level_and_challenge_rating(level, rating, points):
    assert usual_award(level, Fraction(rating)).points == points


def test_an_award_far_above_a_characters_level_is_left_to_the_gm():
    assert [bool(usual_award(5, Fraction(rating)).remark) for rating in (12, 13)] == [False, True]


@pytest.mark.parametrize(
    ("ratings", "level"),
    [
        *(("5 5", 7), ("3 3 3", 6), ("3 3 3 3", 7), ("7 5", 8), ("1 1 1 1", 4), ("1/2 1/2 1/2 1/2", 2)),
        *(("1/3", "1/3"), ("1/4 1/4", "1/2"), ("1 1/2", 2), ("1 1/4", 1), ("", 0)),
    ],
)
def test_the_encounter_level_of_a_mix(ratings, level):
    assert encounter_level(map(Fraction, ratings.split())) == Fraction(level)


def test_one_creatures_level_is_its_challenge_rating():
    assert all(encounter_level([Fraction(rating)]) == rating for rating in range(1, 60))


def test_the_partys_level_is_standard_for_four_and_numbers_count():
    assert [party_level([6] * number) for number in (2, 4, 8)] == [4, 6, 8]
    words = [difficulty(Fraction(level), [6] * 4) for level in (1, 5, 6, 7, 9, 11)]
    assert words == ["trivial", "easy", "a standard challenge", "hard", "very hard", "overwhelming"]
