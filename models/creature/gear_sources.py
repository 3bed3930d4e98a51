"""What a creature's gear gives it, and why an item gives nothing at present."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.content.entry import Benefits
from models.core.words import listed
from models.creature.melding import WILD, Melded
from models.creature.sources import Source, expanded
from models.gear.gear import Gear
from models.gear.inventory import Holding, Inventory
from models.stats.modifier import BonusType, Modifier, Op

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def gear_sources(sheet: Sheet) -> Iterator[Source]:
    fitted = sheet.fitted
    if not isinstance(fitted, Melded):
        yield from _of_inventory(sheet, fitted)
        return
    reason = "melded into the form"
    yield from (replace(source, reason=reason) for source in _of_inventory(sheet, fitted.before) if not source.reason)
    for holding in fitted.before.protection:
        gear = holding.gear
        bonus = (gear.armor.bonus if gear.armor else 0) + gear.enhancement
        given = Benefits(modifiers=(Modifier("ac", BonusType.SHIELD if gear.is_shield else BonusType.ARMOR, bonus),))
        wild = sheet.form and WILD in sheet.form.entry.tags and any(WILD in p.tags for p, _ in gear.properties)
        yield Source(holding.name, given, "item", reason="" if wild else reason)


def _of_inventory(sheet: Sheet, inventory: Inventory) -> Iterator[Source]:
    crowded, level = crowded_out(sheet), max(1, sheet.level)
    for holding in inventory:
        gear, kind, in_use = holding.gear, holding.gear.kind, holding.in_use
        wielded = (gear.weapon is not None and gear.armor is None) or gear.ordinary.ammunition
        if holding.item.broken or not holding.carried or not (in_use or kind.works_carried or kind.slot or wielded):
            continue
        reason = crowded.get(holding.item.id, "")
        if not in_use and not kind.works_carried:
            reason = "not in hand" if wielded else "not worn"
        elif (kind.slot and holding.in_hand and not gear.weapon and not gear.armor) or (
            gear.armor and holding not in inventory.protection
        ):
            reason = "not worn"
        caster_level = kind.magic.caster_level if kind.magic else 0
        # What a shield or a suit of armor does to attacks, it does to all of them.
        source = Source(holding.name, kind, "item", {"caster_level": caster_level}, reason=reason, item=holding.item.id)
        source = replace(source, on=holding.item.id) if wielded else source
        yield from expanded(sheet, source, kind, level)
        if gear.ordinary is not kind:
            yield replace(source, gives=gear.ordinary)
        if gear.other and gear.armor:
            yield from _of_make(gear.other, replace(source, on=holding.item.id))
        elif gear.other and gear.design.other:
            yield from _of_make(gear.other, replace(source, end="other"))
            source = replace(source, end="first")
        if gear.properties or gear.material:
            yield from _of_make(gear, source)


def _of_make(gear: Gear, source: Source) -> Iterator[Source]:
    for found, choice in gear.properties:
        yield replace(source, name=found.name.removesuffix(" (armor)"), gives=found, choice=choice)
    if material := gear.material:
        if not gear.armor:
            yield replace(source, name=material.name, gives=material)
        elif reduction := material.reduction.get(gear.form):
            yield replace(
                source, gives=Benefits(modifiers=(Modifier("dr.none", BonusType.UNTYPED, reduction, Op.FLOOR),))
            )


def crowded_out(sheet: Sheet) -> dict[str, str]:
    """The worn items for which the body has no place left, and why. The costliest keep their places."""
    wearing: dict[str, list[Holding]] = {}
    for holding in sheet.fitted.in_use:
        slot = holding.gear.kind.slot
        if slot not in ("", "free") and holding.gear.kind.magic and not holding.gear.armor:
            wearing.setdefault(slot, []).append(holding)
    crowded = {}
    for place, worn in wearing.items():
        worn.sort(key=lambda holding: -holding.gear.kind.price)
        further = place == "ring" and any(holding.gear.has_tag("third-ring") for holding in sheet.fitted.in_use)
        places = (2 if place == "ring" else 1) + further
        for holding in worn[places:]:
            crowded[holding.item.id] = f"the {place} slot is taken by {listed(h.name for h in worn[:places])}"
    return crowded
