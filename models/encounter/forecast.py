"""How long a side or a creature lasts under steady damage, and which of three ends threatens it."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from math import ceil

from msgspec import Struct

Part = tuple[str, Fraction]  # a source, and what it adds to a number


class End(StrEnum):
    NONE = "none"
    RUNS_OUT = "healing runs out"
    BETWEEN_HEALS = "killed between heals"
    OUTPACED = "damage outpaces healing"


def total(parts: Sequence[Part]) -> Fraction:
    return sum((value for _, value in parts), Fraction())


class Prospect(Struct, frozen=True, kw_only=True):
    """Of a side, or of a creature."""

    key: str
    name: str
    hit_points: tuple[Part, ...]
    taken: tuple[Part, ...]  # expected in a round, by attacker
    mending: tuple[Part, ...] = ()  # fast healing and regeneration, each round
    cures: tuple[Part, ...] = ()  # in the first round, by healer
    schedule: tuple[Fraction, ...] = ()  # what the cures give in each round, until there are none
    burst: Part = ("", Fraction())  # the most that one foe deals in a round in which all its attacks hit

    @property
    def healing(self) -> Fraction:
        return total(self.mending) + total(self.cures)

    @property
    def rounds(self) -> int | None:
        """The round in which it falls; None if it never does. Healing comes between rounds, and none is wasted."""
        left, damage, mending = total(self.hit_points), total(self.taken), total(self.mending)
        if left <= damage:
            return 1 if damage else None
        if damage <= mending:
            return None
        left -= damage
        for number, cured in enumerate(self.schedule, 2):
            if (left := left + cured + mending - damage) <= 0:
                return number
        return len(self.schedule) + 1 + ceil(left / (damage - mending))

    @property
    def end(self) -> End:
        damage = total(self.taken)
        if damage and max(damage, self.burst[1]) >= total(self.hit_points):
            return End.BETWEEN_HEALS
        if damage > self.healing:
            return End.OUTPACED
        return End.RUNS_OUT if damage > total(self.mending) else End.NONE


class SideForecast(Struct, frozen=True):
    whole: Prospect
    members: tuple[Prospect, ...]
    stock: tuple[Part, ...]  # all the healing that is left, by healer and cure
