"""What the rules about magic items share."""

from collections.abc import Callable

from msgspec.structs import replace

from models.creature.sheet import Sheet
from models.gear.inventory import Holding
from models.gear.item import ON_CARD, Item


def is_magic(holding: Holding) -> bool:
    gear = holding.gear
    return bool(gear.kind.magic or gear.enhancement or gear.design.other_enhancement or gear.properties)


def with_notes(sheet: Sheet, note: Callable[[Item], str]) -> Sheet:
    """For print: what there is to say of an item goes into the sheet's notes, and onto the item for its card."""
    lines = [f"{holding.name}: {text}" for holding in sheet.fitted if (text := note(holding.item))]
    notes = "\n".join(filter(None, (sheet.creature.notes, *lines)))
    items = (
        item.marked(**{ON_CARD: "; ".join(filter(None, (item.mark(ON_CARD), note(item))))}) for item in sheet.items
    )
    return sheet.but(replace(sheet.creature, notes=notes), items) if lines else sheet
