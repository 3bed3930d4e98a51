"""The parts of an attack before they are added up, which is where a house rule changes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from models.stats.breakdown import Line

if TYPE_CHECKING:
    from models.creature.sheet import Sheet
    from models.creature.wielding import Wielding


class Blow(Struct, frozen=True, kw_only=True):
    to_hit: tuple[Line, ...]
    damage: tuple[Line, ...]
    steps: tuple[Line, ...]  # by which its damage dice are larger
    reload: str  # the action that reloading takes, if it keeps the weapon to one shot
    critical_dice: int = 0  # more of the weapon's own dice, on a critical
    rolls: int = 1  # for each attack, of which the best counts
    notes: tuple[str, ...] = ()


BlowPolicy = Callable[["Sheet", "Wielding", Blow], Blow]
