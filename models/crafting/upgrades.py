"""Which item can be turned into which. SRD, "Adding New Abilities"."""

from itertools import zip_longest

from msgspec.structs import replace

from models.content.items import Design, ItemKind, Part, Property
from models.gear.gear import Gear
from models.gear.outfitter import Outfitter
from models.gear.price import cost


def can_be_upgraded(gear: Gear, outfitter: Outfitter) -> bool:
    if gear.form == "other":
        return bool(gear.kind.magic and gear.kind.magic.feat and not (gear.kind.charges or gear.kind.consumable))
    fine = gear.masterwork or gear.enhancement or not outfitter.rules.magic_is_masterwork(gear.ordinary)
    return bool(fine) and not gear.kind.magic


def upgrade_objection(before: Gear, after: Gear, outfitter: Outfitter) -> str | None:
    if not cost(after, outfitter.library).craft:
        return "only magic can be added to a finished item"
    wondrous = before.kind.magic and not before.kind.built_on
    if reason := _of_wondrous(before.kind, after.kind) if wondrous else _of_arms(before, after, outfitter):
        return reason
    if cost(after, outfitter.library).price.total <= cost(before, outfitter.library).price.total:
        return "an upgrade must add to the item's price"
    pairs = () if wondrous else zip(before.parts, after.parts, strict=False)
    return next(filter(None, (outfitter.rules.upgrade_objection(*pair) for pair in pairs)), None)


def _of_wondrous(before: ItemKind, after: ItemKind) -> str | None:
    if before.charges or before.consumable:
        return "an item that is used up cannot be upgraded"
    same_form = before.magic and after.magic and (before.slot, before.magic.feat) == (after.slot, after.magic.feat)
    if not (same_form and _powers(before) and _powers(before) <= _powers(after)):
        return f"{after.name} is not the same item with more to it"
    return None


def _powers(kind: ItemKind) -> set[object]:
    bonuses = ((modifier.target, modifier.type) for modifier in kind.modifiers)
    return {*bonuses, *kind.casts, *(kind.magic.spells if kind.magic else ())}


def _of_arms(before: Gear, after: Gear, outfitter: Outfitter) -> str | None:
    if before.is_specific:
        return f"{before.kind.name} is a finished magic item, and takes nothing more"
    if before.form == "other" or _make(before) != _make(after):
        return "an upgrade cannot change what the item is, its size or its material"
    if not before.masterwork and not before.enhancement and outfitter.rules.magic_is_masterwork(before.ordinary):
        return "only a masterwork item can take magic"
    if after.enhancement < before.enhancement or after.design.other_enhancement < before.design.other_enhancement:
        return "an upgrade cannot lower an enhancement bonus"
    for had, has in zip_longest(*([part.properties for part in gear.parts] for gear in (before, after)), fillvalue=()):
        added = [found for found, choice in has if (found, choice) not in had]
        for found, choice in had:
            if (found, choice) not in has and not any(_betters(new, found) for new in added):
                return f"an upgrade cannot take {found.name.lower()} away"
    return None


def _make(gear: Gear) -> Design:
    own = gear.design
    make = Design(item=gear.ordinary.id, size=gear.size, material=own.material, spikes=own.spikes)
    make = replace(make, other=Part(material=own.other.material if own.other else "" if gear.armor else own.material))
    return replace(make, strength=own.strength, barding=own.barding, options=own.options)


def _betters(new: Property, old: Property) -> bool:
    """A dearer property from the same spells grows out of the cheaper: flaming burst out of flaming."""
    return (new.bonus, new.price) > (old.bonus, old.price) and bool({*new.magic.spells} & {*old.magic.spells})
