"""SRD, "Smashing an Object": what sets a wall, a gate or a siege engine apart from a creature."""

from models.creature.sheet import Sheet

HARDNESS = "special.hardness"
ADAMANTINE_HARDNESS = 20
ENERGY_DIVISORS = {"electricity": 2, "fire": 2, "cold": 4}  # SRD, "Energy Attacks"


def is_object(sheet: Sheet) -> bool:
    """An animated object is a creature, and has only its hardness."""
    return sheet.has("has:object")


def is_inert(sheet: Sheet) -> bool:
    """It takes no turns. An engine takes its crew's."""
    return is_object(sheet) and not sheet.has("has:engine")


def hardness(sheet: Sheet, counts_as: frozenset[str] = frozenset()) -> int:
    found = max(0, sheet.stat(HARDNESS).total)
    return 0 if "adamantine" in counts_as and found < ADAMANTINE_HARDNESS else found


def divisor(sheet: Sheet, damage_type: str, missile: bool) -> int:
    """What damage is divided by before hardness. A siege engine's shot is no `missile`."""
    return ENERGY_DIVISORS.get(damage_type, 2 if missile else 1) if is_object(sheet) else 1
