"""How much Materia a creature holds, which other rules also take as its worth."""

from collections.abc import Sequence
from fractions import Fraction

from models.houserules.rule import Settings

_YIELDS = (6, 12, 18, 24, 36, 48, 72, 96, 144, 192, 280, 380, 580, 760, 1160, 1540, 2400, 3000, 4600, 6200)


def materia_yield(rating: Fraction, settings: Settings) -> int:
    """In gold pieces. A rule that asks has the settings `low-yield` and `high-yield`."""
    low, growth = int(settings["low-yield"]), int(settings["high-yield"])
    return int(rating * low) if rating < 1 else continued(_YIELDS, int(rating), growth)


def continued(figures: Sequence[int], place: int, growth: int) -> int:
    """The figure at a place counted from 1. Past the last, each is `growth` times the one two before it."""
    steps = max(0, place - len(figures) + 1) // 2
    return int(figures[place - 2 * steps - 1] * growth**steps)
