"""The encounter level of a group of creatures, and how hard that is for a party."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor, log2

_USUAL_PARTY = 4
_WORDS = ((5, "overwhelming"), (3, "very hard"), (1, "hard"), (0, "a standard challenge"), (-4, "easy"))


def encounter_level(ratings: Iterable[Fraction]) -> Fraction:
    """Twice as many add 2, except that ratings below 2 simply add up. It is 0 for nobody."""
    ratings = list(ratings)
    small = sum((rating for rating in ratings if rating < 2), Fraction())
    great = [2 ** (float(rating) / 2) for rating in ratings if rating >= 2]
    if small < 2 and not great:
        return small if small < 1 else Fraction(floor(small + Fraction(1, 2)))
    return Fraction(floor(2 * log2(float(small) + sum(great)) + 0.5))


def party_level(levels: Sequence[int]) -> int:
    """The encounter level that is a standard challenge: their mean level for four, and 2 more for twice as many."""
    return max(1, floor(sum(levels) / len(levels) + 2 * log2(len(levels) / _USUAL_PARTY) + 0.5))


def difficulty(level: Fraction, levels: Sequence[int]) -> str:
    gap = level - party_level(levels)
    return next((word for least, word in _WORDS if gap >= least), "trivial")
