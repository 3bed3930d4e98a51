"""Dice. Every roll takes its source of chance as an argument, so that a test can seed it."""

import re
from functools import lru_cache
from random import Random

from msgspec import Struct

from models.core import limits
from models.core.errors import MusterError

_DICE = re.compile(r"(?:(\d{0,9})d(\d{1,9}|%))?(?:((?:^|[+-])\d{1,9}))?")


class Dice(Struct, frozen=True):
    """So many dice of one kind, and a flat bonus. With no dice it is the bonus alone."""

    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        dice = f"{self.count}d{self.sides}" if self.sides > 1 else str(self.count)
        return f"{dice}{self.bonus:+}" if self.bonus else dice

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus)

    def times(self, number: int) -> "Dice":
        return Dice(self.count * number, self.sides, self.bonus * number)

    def roll(self, chance: Random) -> "Roll":
        _check_count(self.count)
        return Roll(self, tuple(chance.randint(1, self.sides) for _ in range(self.count)))


class Roll(Struct, frozen=True):
    dice: Dice
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces) + self.dice.bonus

    def __str__(self) -> str:
        return f"{self.total} ({self.dice}: {', '.join(map(str, self.faces))})" if self.faces else str(self.total)


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    match = _DICE.fullmatch("".join(text.lower().replace("−", "-").replace("–", "-").split()))
    sides = match and (100 if match[2] == "%" else int(match[2] or 0))
    if not match or not match[0] or (match[2] and not sides):
        raise MusterError(f'"{text}" is not a roll; write it like "2d6+3"')
    count = int(match[1] or 1) if sides else 0
    _check_count(count)
    return Dice(count, sides or 0, int(match[3] or 0))


def _check_count(count: int) -> None:
    if count > limits.DICE_IN_A_ROLL:
        raise MusterError(f"a roll can have {limits.DICE_IN_A_ROLL:,} dice at most")
