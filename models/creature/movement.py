"""Speed and the check penalty: what armor and load cost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.creature.modifiers import Subject
from models.stats.breakdown import ABSENT, NOT_NEGATIVE, Breakdown, Line, resolve
from models.stats.modifier import BonusType, Op

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

SQUARE = 5


def carry_strength(sheet: Sheet, _: str) -> Breakdown:
    strength = sheet.score("str")
    if strength is None:
        return ABSENT
    return resolve([Line("Strength", BonusType.BASE, strength), *sheet.lines("carry_strength"), NOT_NEGATIVE])


def reduced(speed: int) -> int:
    """SRD, "Armor and Encumbrance for Other Base Speeds": two thirds, rounded up to a square."""
    return -(-2 * speed // (3 * SQUARE)) * SQUARE


def speed(sheet: Sheet, mode: str) -> Breakdown:
    """Bonuses come first, then armor or load reduces the sum, then conditions halve what is left."""
    body = sheet.body
    natural = next((feet for own, feet in body.speeds.items() if own == mode), 0) if mode else body.speed
    targets = (f"speed.{mode}", "speed.*") if mode else ("speed",)
    lines = sheet.lines(*targets, subject=Subject(normal_speed=0))
    # What gives a speed outright is a rival base, to which bonuses then add.
    given = [line for line in lines if line.op is Op.FLOOR and not line.reason and not line.when]
    base = max([Line(body.name, BonusType.BASE, natural), *given], key=lambda line: line.value)
    if not base.value:
        return ABSENT if mode else resolve([base])
    lines = sheet.lines(*targets, subject=Subject(normal_speed=base.value + _added(lines)))
    lines = [replace(base, type=BonusType.BASE, op=Op.ADD), *(line for line in lines if line not in given)]
    # A speed that magic gives, as fly does, is stated with what armor and load do to it.
    found = resolve([*lines, *_hindrances(sheet, max(0, _added(lines)), slowed=not mode or base not in given)])
    whole = max(0, found.total) // SQUARE * SQUARE
    return found.plus("Whole squares", whole - found.total)


def _added(lines: list[Line]) -> int:
    return resolve(line for line in lines if line.op is Op.ADD).total


def _hindrances(sheet: Sheet, unhindered: int, slowed: bool) -> list[Line]:
    burden = sheet.load.burden
    causes = [h.name for h in sheet.inventory.suits[:1] if h.gear.armor and h.gear.armor.kind != "light"]
    causes += [burden.label] if burden.slows else []
    lines = [Line(cause, BonusType.UNTYPED, reduced(unhindered) - unhindered) for cause in causes if slowed]
    if sheet.has("has:steady"):
        lines = [line.lost("armor and load do not slow this creature") for line in lines]
    lines[1:] = [line.lost("armor and load do not slow twice") for line in lines[1:]]
    return lines + (
        [] if burden.most_speed is None else [Line(burden.label, BonusType.UNTYPED, burden.most_speed, Op.CAP)]
    )


def is_slowed(sheet: Sheet) -> bool:
    """By armor or by its load."""
    return any(line.value < 0 and not line.reason for line in _hindrances(sheet, 6 * SQUARE, slowed=True))


def check_penalty(sheet: Sheet, _: str) -> Breakdown:
    """SRD, "Carrying Capacity": the worse of armor and load, never both."""
    burden = sheet.load.burden
    worn = [
        Line(holding.name, BonusType.UNTYPED, holding.gear.armor.check_penalty)
        for holding in sheet.inventory.protection
        if holding.gear.armor
    ]
    load = Line(burden.label, BonusType.UNTYPED, burden.check_penalty)
    if load.value < sum(line.value for line in worn):
        worn = [line.lost("the load's penalty is worse, and the two do not add") for line in worn]
    else:
        load = load.lost("the armor's penalty is as bad, and the two do not add")
    return resolve([*worn, load, *sheet.lines("check_penalty"), Line("Never a bonus", BonusType.UNTYPED, 0, Op.CAP)])
