"""Improving an item that someone has, for the difference in price. SRD, "Adding New Abilities"."""

from msgspec.structs import replace

from models.content.items import ItemKind
from models.content.library import Library
from models.gear.gear import Gear, is_as_built
from models.gear.outfitter import Outfitter
from models.gear.price import cost


def improvement_price(before: Gear, after: Gear, library: Library) -> int:
    return max(0, cost(after, library).price.total - cost(before, library).price.total)


def improvement_objection(before: Gear, after: Gear, outfitter: Outfitter) -> str | None:
    """Why the one cannot become the other. Magic can be added; what an item is and how it was made cannot change."""
    if is_stronger_kind(before.kind, after.kind):
        return None
    if before.is_finished and not is_as_built(before.kind):
        return f"{before.kind.name} is a finished magic item, and takes nothing more"
    if _make(before) != _make(after):
        return "an item keeps the size, material and workmanship that it was made with, and only gains magic"
    pairs = list(zip(before.parts, after.parts, strict=False))
    if len(before.parts) > len(after.parts) or any(_loses_magic(*pair) for pair in pairs):
        return "an item cannot lose the magic that it has"
    if cost(after, outfitter.library).price.total <= cost(before, outfitter.library).price.total:
        return "the design adds nothing to the item"
    return next(filter(None, (outfitter.rules.upgrade_objection(*pair) for pair in pairs)), None)


def is_stronger_kind(before: ItemKind, after: ItemKind) -> bool:
    """Whether two entries are one magic item at two strengths, as two rings of protection are."""

    def shape(kind: ItemKind) -> tuple[object, ...]:
        given = [replace(modifier, value=0) for modifier in kind.modifiers]
        return kind.slot, kind.category, given, kind.tags, kind.magic and kind.magic.spells

    plain = before.magic and before.modifiers and not (before.built_on or after.built_on)
    return bool(plain) and shape(before) == shape(after) and after.price > before.price


def _make(gear: Gear) -> tuple[object, ...]:
    """A shield's bash is left out, as it can be made a weapon at any time."""
    parts = [(part.ordinary.id, part.material, part.masterwork) for part in ([gear] if gear.is_shield else gear.parts)]
    return gear.size, gear.design.strength, gear.design.barding, parts


def _loses_magic(before: Gear, after: Gear) -> bool:
    """A property may give way to a dearer one that is made with the same spell, as flaming to flaming burst."""
    gained = [found for found, choice in after.properties if (found, choice) not in before.properties]
    lost = [found for found, choice in before.properties if (found, choice) not in after.properties]
    return after.enhancement < before.enhancement or not all(
        any(
            (new.bonus, new.price) > (old.bonus, old.price) and new.magic.spells[:1] == old.magic.spells[:1]
            for new in gained
        )
        for old in lost
    )
