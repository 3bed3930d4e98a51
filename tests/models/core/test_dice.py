from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.core import limits
from models.core.dice import Dice, parse_dice
from models.core.errors import MusterError


@given(st.builds(Dice, st.integers(1, 20), st.integers(2, 100), st.integers(-20, 20)))
def test_dice_read_back_and_roll_within_their_range(dice):
    assert parse_dice(str(dice)) == dice
    assert dice.count <= dice.roll(Random(1)).total - dice.bonus <= dice.count * dice.sides


@pytest.mark.parametrize(("text", "dice"), [("d%", Dice(1, 100)), ("2D6 − 1", Dice(2, 6, -1)), ("4", Dice(0, 0, 4))])
def test_dice_are_read_as_people_write_them(text, dice):
    assert parse_dice(text) == dice


@pytest.mark.parametrize("text", ["", "d", "2d0", "2d6+", "two"])
def test_what_is_no_roll_is_refused(text):
    with pytest.raises(MusterError, match="not a roll"):
        parse_dice(text)


def test_a_roll_has_a_most_dice_whether_typed_or_multiplied():
    most = parse_dice(f"{limits.DICE_IN_A_ROLL}d6")
    with pytest.raises(MusterError, match="1,000 dice"):
        parse_dice(f"{limits.DICE_IN_A_ROLL + 1}d6")
    with pytest.raises(MusterError, match="1,000 dice"):
        most.times(2).roll(Random(1))
