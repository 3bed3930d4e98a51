"""Defenses that run down, and what is left of each."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.content.magic import Lasting, Ward
from models.core.dice import parse_dice
from models.creature.creature import Effect
from models.stats.formula import evaluate
from models.stats.modifier import Op

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

_UNITS = {"weapons": "point", "energy": "point", "attacks": "image", "spells": "spell level"}


def charged(effect: Effect, ward: Ward, dice: Random) -> Effect:
    """As it starts."""
    rolled = parse_dice(ward.dice).roll(dice).total if ward.dice else 0
    return replace(effect, left=_capacity(effect, ward, rolled), unit=_UNITS[ward.stops])


def unit_of(entry: Lasting) -> str:
    return _UNITS[entry.ward.stops] if entry.ward else ""


def _capacity(effect: Effect, ward: Ward, rolled: int) -> int:
    level = max(1, effect.level)
    amount = rolled + (ward.bonus if isinstance(ward.bonus, int) else evaluate(ward.bonus, lambda _: level))
    return max(1, min(amount, ward.most or amount))


def wards(sheet: Sheet, stops: str) -> list[tuple[Effect, int]]:
    """Those of one sort that are working, each with what it has left, the strongest first."""
    found = []
    for effect in sheet.effects_at_work:
        ward = sheet.library.lasting(effect.entry).ward
        if ward and ward.stops == stops:
            least = parse_dice(ward.dice).count if ward.dice else 0  # for one that is assumed, and was never rolled
            found.append((effect, _capacity(effect, ward, least) if effect.left is None else effect.left))
    return sorted(found, key=lambda pair: -pair[1])


def energy_wards(sheet: Sheet, energy: str) -> list[tuple[Effect, int]]:
    """One with no options to choose from absorbs any energy."""

    def absorbs(effect: Effect) -> bool:
        return (effect.choice or next(iter(sheet.library.lasting(effect.entry).options), energy)) == energy

    return [(effect, left) for effect, left in wards(sheet, "energy") if absorbs(effect)]


def worn_down(entry: Lasting, effect: Effect) -> Lasting:
    """With 4 points left, stoneskin is damage reduction 4."""
    if entry.ward is None or effect.left is None:
        return entry
    capped = (replace(m, value=f"min({effect.left}, {m.value})") if m.op is Op.FLOOR else m for m in entry.modifiers)
    return replace(entry, modifiers=tuple(capped))
