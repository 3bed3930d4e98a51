"""Craft checks: what one achieves, and the exact odds of a run of them."""

from collections import deque
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import ceil

from msgspec import Struct

from models.core.clock import DAY, WEEK
from models.crafting.job import Check, Method, Part

RAISE = 10
RUINOUS_MARGIN = 5
MOST_EXACT = 20_000  # points of check result; a longer work is reckoned at its average pace


class Odds(Struct, frozen=True):
    success: Fraction  # of each check
    ruin: Fraction
    rounds: Fraction | None  # expected until the part is done; None if no check can succeed
    ruined: Fraction = Fraction(0)  # the expected cost of ruined materials


def check_for(part: Part, method: Method, modifier: int, face: int) -> Check:
    return Check(face, modifier, part.dc + RAISE * method.raised, method.daily, method.take_ten)


def result(check: Check) -> int:
    return check.face + check.modifier


def progress(check: Check) -> int:
    """Result x DC, in silver pieces for a week and in copper for a day."""
    return result(check) * _unit(check) if result(check) >= check.dc else 0


def ruins(check: Check) -> bool:
    return check.dc - result(check) >= RUINOUS_MARGIN


def rounds_taken(check: Check, needed: int) -> int:
    """Double the progress needed takes half the time, triple a third, and so on."""
    return max(1, (DAY if check.daily else WEEK) // max(1, progress(check) // needed))


def parts_left(parts: Iterable[Part], made: int) -> list[tuple[Part, int]]:
    """Each unfinished part with the progress that it still needs."""
    left = []
    for part in parts:
        if made < part.price:
            left.append((part, part.price - made))
        made = max(0, made - part.price)
    return left


@lru_cache(maxsize=1024)
def odds(part: Part, method: Method, modifier: int, needed: int | None = None) -> Odds:
    needed = part.price if needed is None else needed
    checks = [check_for(part, method, modifier, face) for face in ([10] if method.take_ten else range(1, 21))]
    success = Fraction(sum(progress(check) > 0 for check in checks), len(checks))
    ruin = Fraction(sum(map(ruins, checks)), len(checks))
    if not success:
        return Odds(success, ruin, None)
    ruined = _expected(checks, needed, lambda check, _: ruins(check)) * (part.materials // 2) if ruin else Fraction(0)
    return Odds(success, ruin, _expected(checks, needed, rounds_taken), ruined)


def _unit(check: Check) -> int:
    return check.dc * (1 if check.daily else 10)


def _expected(checks: list[Check], needed: int, spent: Callable[[Check, int], int]) -> Fraction:
    """The expected sum of `spent` over the checks, all equally likely, that it takes to make so much progress."""
    unit, results = _unit(checks[0]), [result(check) for check in checks if progress(check)]
    points, best = ceil(Fraction(needed, unit)), max(results)
    usual = sum(spent(check, best * unit) for check in checks)  # while no check can end the work early
    if points > MOST_EXACT:
        return Fraction(usual * points, sum(results))
    # Each success divides by len(results) once, so at this scale every value is a whole number.
    scale = len(results) ** (points // min(results) + 1)
    ahead = deque([0] * best, maxlen=best)  # ahead[n]: what is still to come after n + 1 more points
    for made in reversed(range(points)):
        now = usual if points - made > best else sum(spent(check, needed - made * unit) for check in checks)
        ahead.appendleft((now * scale + sum(ahead[gain - 1] for gain in results)) // len(results))
    return Fraction(ahead[0], scale)
