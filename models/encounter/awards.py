"""What a defeated creature is worth in XP. The SRD has no table for it; this is common practice, as a formula."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

_OUT_OF_RANGE = 8  # challenge ratings above or below a character's level


class Worth(NamedTuple):
    points: int  # before they are divided among the party
    remark: str = ""


XpAward = Callable[[int, Fraction], Worth]  # from a character's level and a creature's challenge rating


def usual_award(level: int, rating: Fraction) -> Worth:
    if rating < 1:
        whole = usual_award(level, Fraction(1))
        return Worth(_rounded(whole.points * rating), whole.remark)
    level = max(3, level)
    gap = int(rating) - level
    if gap <= -_OUT_OF_RANGE:
        return Worth(0, "too weak to give any")
    if gap % 2 == 0:
        factor = Fraction(2) ** (gap // 2)
    elif gap > 0:
        factor = (Fraction(4, 3) if level == 4 else Fraction(3, 2)) * 2 ** (gap // 2)
    else:
        factor = Fraction(2, 3) * Fraction(2) ** ((gap + 1) // 2)
    points = _rounded(300 * level * factor)
    remark = "so far above their level that the GM decides" if gap >= _OUT_OF_RANGE else ""
    return Worth(min(points, 300) if rating == 1 else points, remark)


def _rounded(points: Fraction) -> int:
    return int(points + Fraction(1, 2))
