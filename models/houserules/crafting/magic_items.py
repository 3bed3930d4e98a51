"""What the rules about magic items share."""

from collections.abc import Callable

from msgspec.structs import replace

from models.creature.sheet import Sheet
from models.gear.inventory import Holding
from models.gear.item import Item


def is_magic(holding: Holding) -> bool:
    gear = holding.gear
    return bool(gear.kind.magic or gear.enhancement or gear.design.other_enhancement or gear.properties)


def with_notes(sheet: Sheet, note: Callable[[Item], str]) -> Sheet:
    """The sheet with a line in its notes for each item of which there is something to say."""
    lines = [f"{holding.name}: {text}" for holding in sheet.fitted if (text := note(holding.item))]
    notes = "\n".join(filter(None, (sheet.creature.notes, *lines)))
    return sheet.updated(replace(sheet.creature, notes=notes)) if lines else sheet
