"""Armor class, and what touch attacks and being flat-footed leave of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.creature.hands import hands_tags
from models.creature.modifiers import Subject
from models.creature.sources import NO_ARMOR
from models.gear.inventory import Holding
from models.stats.breakdown import Breakdown, Line, resolve
from models.stats.modifier import BonusType, Op

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

BASE = Line("Base", BonusType.BASE, 10)
_IGNORED_BY_TOUCH = frozenset(map(BonusType, ("armor", "shield", "natural", "natural increase", "natural enhancement")))

DexLimit = tuple[int, str]  # the most Dex that counts, and why no more does


def armor_class(sheet: Sheet, variant: str) -> Breakdown:
    burden = sheet.load.burden
    lines = [
        *sheet.rulebook.rules.armor(sheet),
        Line(f"{sheet.whole_size.title()} size", BonusType.SIZE, sheet.whole_size.modifier),
        Line("Natural armor", BonusType.NATURAL, sheet.body.natural_armor),
        Line(burden.label, BonusType.UNTYPED, burden.ac_penalty),
        *sheet.lines("ac", f"ac.{variant}", subject=Subject(tags=hands_tags(sheet))),
    ]
    if reason := _why_dex_is_lost(sheet, caught_flat_footed=variant == "flat_footed"):
        nimble = (BonusType.ABILITY, BonusType.DODGE)
        lines = [line.lost(reason) if line.type in nimble and line.value > 0 else line for line in lines]
    if sheet.has("has:insubstantial"):
        lines = [line.lost("worthless without a solid body") if _is_material(line) else line for line in lines]
    if variant == "touch":
        lines = [_against_touch(line, sheet.has("vs:incorporeal")) for line in lines]
    return resolve(lines)


def _why_dex_is_lost(sheet: Sheet, caught_flat_footed: bool) -> str:
    if sheet.has("has:loses-dex"):
        names = (source.name for source in sheet.sources_in_force if "loses-dex" in source.gives.tags)
        return f"lost while {next(names, 'unable to react').lower()}"
    if sheet.load.burden.loses_dex:
        return f"lost while {sheet.load.burden.name}"
    flat_footed = caught_flat_footed or sheet.has("has:flat-footed")
    return "lost while flat-footed" if flat_footed and not sheet.has("has:uncanny-dodge") else ""


def _is_material(line: Line) -> bool:
    return line.type in _IGNORED_BY_TOUCH and line.op is Op.ADD and not line.force


def _against_touch(line: Line, incorporeal: bool) -> Line:
    if line.type not in _IGNORED_BY_TOUCH or line.op is not Op.ADD or (line.force and incorporeal):
        return line
    if line.force and not line.reason and not line.when:
        return replace(line, when="against incorporeal touch attacks")
    return line.lost("a touch attack need not get through it")


def srd_armor(sheet: Sheet) -> list[Line]:
    limits = [
        (most, f"{holding.name} limits Dex to {most:+}")
        for holding in sheet.inventory.protection
        if (most := _max_dex(sheet, holding)) is not None
    ]
    return [BASE, *protection_lines(sheet, listed_bonus), *dex_lines(sheet, limits)]


def listed_bonus(holding: Holding) -> int:
    return holding.gear.armor.bonus if holding.gear.armor else 0


def protection_lines(sheet: Sheet, bonus_of: Callable[[Holding], int]) -> Iterator[Line]:
    """A line for each suit and shield in use: the bonus that the policy gives it, and its enhancement."""
    for holding in sheet.inventory.suits + sheet.inventory.shields:
        bonus_type = BonusType.SHIELD if holding.gear.is_shield else BonusType.ARMOR
        stilled = sheet.suppression.of_item(holding)
        own = Line(holding.name, BonusType.ENHANCEMENT, holding.gear.enhancement, reason=stilled)
        enhancement = resolve([own, *_enhancements(sheet, holding.item.id)])
        spells = "".join(f", {part.source.lower()}" for part in enhancement.parts if part.source != holding.name)
        ghostly = holding.gear.has_tag("ghost-touch-armor") and not stilled
        yield Line(holding.name + spells, bonus_type, bonus_of(holding) + enhancement.total, force=ghostly)
        yield from enhancement.suppressed
    yield from (replace(line, type=BonusType.ARMOR) for line in _enhancements(sheet, NO_ARMOR))


def _enhancements(sheet: Sheet, item_id: str) -> list[Line]:
    """Only what lies on this very item: an enhancement that names no item is for weapons."""
    everywhere = sheet.lines("enhancement")
    return [line for line in sheet.lines("enhancement", subject=Subject(item_id)) if line not in everywhere]


def dex_lines(sheet: Sheet, limits: list[DexLimit]) -> list[Line]:
    """Dex as far as the lowest limit and the load allow, with the rest shown as lost."""
    dex, burden = sheet.modifier("dex"), sheet.load.burden
    if burden.max_dex is not None:
        limits = [*limits, (burden.max_dex, f"a {burden.name} load limits Dex to {burden.max_dex:+}")]
    most, reason = min(limits, default=(dex, ""))
    counted = min(dex, max(0, most))
    beyond = [Line("Dex", BonusType.ABILITY, dex - counted).lost(reason)] if dex > counted else []
    return [Line("Dex", BonusType.ABILITY, counted), *beyond]


def _max_dex(sheet: Sheet, holding: Holding) -> int | None:
    armor = holding.gear.armor
    if not armor or armor.max_dex is None:
        return None
    return resolve([Line(holding.name, BonusType.BASE, armor.max_dex), *sheet.lines("max_dex")]).total
