from fractions import Fraction
from itertools import product
from random import Random

import pytest

from models.core.dice_expression import parse_expression
from models.core.errors import MusterError


@pytest.mark.parametrize(
    ("text", "written", "comment", "bounds", "mean"),
    [
        ("2d6+3", "2d6+3", "", (5, 15), 10),
        ("4D6KH3 Strength", "4d6kh3", "Strength", (3, 18), Fraction(15869, 1296)),
        ("4d6dl1", "4d6kh3", "", (3, 18), Fraction(15869, 1296)),
        ("2d20kl1", "2d20kl1", "", (1, 20), Fraction(287, 40)),
        ("1d8 + 2d6 − 1 # sneak, 2d6 of it", "1d8+2d6-1", "sneak, 2d6 of it", (2, 19), Fraction(21, 2)),
        ("d%", "1d100", "", (1, 100), Fraction(101, 2)),
        ("3d6 dragon", "3d6", "dragon", (3, 18), Fraction(21, 2)),
        ("-d4+10", "-1d4+10", "", (6, 9), Fraction(15, 2)),
    ],
)
def test_an_expression_knows_its_range_and_mean(text, written, comment, bounds, mean):
    found = parse_expression(text)
    assert (str(found), found.comment, found.bounds, found.mean) == (written, comment, bounds, mean)


@pytest.mark.parametrize(("count", "sides"), [(2, 20), (3, 1), (4, 6), (5, 3)])
def test_the_mean_of_kept_dice_is_that_of_every_way_they_can_fall(count, sides):
    falls = [sorted(faces) for faces in product(range(1, sides + 1), repeat=count)]
    for kept in range(1, count + 1):
        lowest, highest = (sum(sum(fall[part]) for fall in falls) for part in (slice(kept), slice(-kept, None)))
        assert parse_expression(f"{count}d{sides}kl{kept}").mean == Fraction(lowest, len(falls))
        assert parse_expression(f"-{count}d{sides}kh{kept}").mean == -Fraction(highest, len(falls))


def test_the_dice_that_are_dropped_do_not_count():
    for seed in range(30):
        best, worst = parse_expression("4d6kh3-2d20kl1").roll(Random(seed))
        assert (best.total, worst.total) == (sum(best.faces) - min(best.faces), -min(worst.faces))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "there is no roll"),
        ("fireball", "is not a roll"),
        ("2d", "is not a roll"),
        ("2d6+", "cannot follow 2d6"),
        ("2d6 + Str", "cannot follow 2d6"),
        ("2d6 1d4", "cannot follow 2d6"),
        ("2d6 x2", "cannot follow 2d6"),
        ("4d6 kh3", "cannot follow 4d6"),
        ("0d6", "has no dice"),
        ("2d0", "has no sides"),
        ("2d6kh3", "from 1 to 2"),
        ("2d101kh1", "100 sides"),
        ("600d6+401d4", "1,000 dice"),
        ("1d99999999999", "1,000,000,000"),
        ("1+" * 300 + "1", "500 characters"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(text, cause):
    with pytest.raises(MusterError, match=cause):
        parse_expression(text)
