from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.core.dice import Dice, parse_dice
from models.stats.odds import average_damage, critical_chance, hit_chance
from models.stats.size import resized


@given(st.integers(-10, 30), st.integers(0, 45), st.integers(2, 20))
def test_chances_agree_with_counting_faces(bonus, armor_class, threat):
    hits = [face for face in range(2, 21) if face == 20 or face + bonus >= armor_class]
    assert hit_chance(bonus, armor_class) == Fraction(len(hits), 20)
    assert critical_chance(bonus, armor_class, threat) == Fraction(sum(f >= threat for f in hits) * len(hits), 400)


@given(st.integers(0, 4), st.integers(1, 8), st.integers(-20, 5))
def test_average_damage_agrees_with_counting_rolls_of_at_least_one(count, sides, bonus):
    rolls = [max(1, sum(faces) + bonus) for faces in product(range(1, sides + 1), repeat=count)]
    assert average_damage(Dice(count, sides, bonus)) == Fraction(sum(rolls), len(rolls))


@pytest.mark.parametrize(
    "row",
    [
        *("1d3 1 1d4", "1d4 1d2 1d6", "1d6 1d3 1d8", "1d8 1d4 2d6", "1d10 1d6 2d8"),
        *("1d12 1d8 3d6", "2d4 1d4 2d6", "2d6 1d8 3d6", "2d8 1d10 3d8", "2d10 2d6 4d8"),
    ],
)
def test_dice_follow_the_table_of_tiny_and_large_weapons(row):
    medium, *expected = row.split()
    assert [str(resized(parse_dice(medium), steps)) for steps in (-2, 1)] == expected
