"""What the players know of an item, and the sheet that follows from that."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from models.content.items import Design, ItemKind, Part
from models.creature.rules import Rulebook
from models.creature.sheet import Sheet
from models.gear.gear import Gear
from models.gear.inventory import stack_label
from models.gear.item import ON_CARD, SECRET, Item
from models.gear.secret import Secret


def is_cursed(gear: Gear) -> bool:
    """Whether the compendium lists it as cursed, so that its very name would tell."""
    return gear.kind.category == "cursed item"


def plain_name(gear: Gear) -> str:
    """The noun of its name: "Cloak of resistance +2" is a cloak, and "Winged boots" are boots."""
    if gear.ordinary.weapon or gear.ordinary.armor or gear.ordinary.ammunition:
        return gear.ordinary.name
    head = re.split(r" of | \(|,| [+-]\d", gear.kind.name)[0]
    return (head.split() or ["Item"])[-1].capitalize()


def known_name(item: Item, gear: Gear, rulebook: Rulebook) -> str:
    seen, kind = as_seen(item, gear)
    return seen.name or (kind.name if kind else rulebook.outfitter.gear(seen.design, gear.size).name)


def known_label(item: Item, gear: Gear, rulebook: Rulebook) -> str:
    """For a line of the log that the players may read."""
    return stack_label(known_name(item, gear, rulebook) if item.mark(SECRET) else item.name or gear.name, item.count)


def with_notes(sheet: Sheet, note: Callable[[Item], str]) -> Sheet:
    """For print: what there is to say of an item goes into the sheet's notes, and onto the item for its card."""
    lines = [f"{holding.name}: {text}" for holding in sheet.fitted if (text := note(holding.item))]
    notes = "\n".join(filter(None, (sheet.creature.notes, *lines)))
    items = (
        item.marked(**{ON_CARD: "; ".join(filter(None, (item.mark(ON_CARD), note(item))))}) for item in sheet.items
    )
    return sheet.but(replace(sheet.creature, notes=notes), items) if lines else sheet


def as_known(sheet: Sheet) -> Sheet:
    """Each item that keeps a secret gives way to what it seems to be, and the numbers follow."""
    if not any(item.mark(SECRET) for each in (sheet, sheet.master) if each for item in each.items):
        return sheet
    seen = [as_seen(item, sheet.fitted.by_id[item.id].gear) for item in sheet.items]
    book, kinds = sheet.rulebook, [kind for _, kind in seen if kind]
    book = Rulebook(book.library.extended(kinds), book.outfitter.rules, book.rules) if kinds else book
    master = as_known(sheet.master) if sheet.master else None
    known = Sheet(sheet.creature, (item for item, _ in seen), sheet.effects, book, sheet.situation, master)
    return with_notes(known, _known_curse)


def _known_curse(item: Item) -> str:
    secret = Secret.of(item)
    return f"cursed ({secret.curse})" if secret.curse and secret.curse_known else ""


def as_seen(item: Item, gear: Gear) -> tuple[Item, ItemKind | None]:
    """The item that the players think it is; and an entry for that, if the compendium has none."""
    secret = Secret.of(item)
    if not secret.unidentified and secret.hides_curse and secret.passes_for:
        return replace(item, design=replace(secret.passes_for, size=item.design.size), name="", charges_used=0), None
    if not (secret.unidentified or (secret.hides_curse and is_cursed(gear))):
        return item, None
    item, plain = replace(item, name=secret.plain_name, charges_used=0, marks=()), gear.ordinary
    if not plain.magic:
        design = replace(gear.design, enhancement=0, other_enhancement=0, properties=(), masterwork=gear.masterwork)
        design = replace(design, value=0)  # an unappraised gem passes for an average one of its kind
        if design.other and gear.other:
            other = replace(design.other, properties=(), masterwork=gear.other.masterwork)
            alike = (
                plain.weapon and not plain.armor and other == Part(material=design.material, masterwork=gear.masterwork)
            )
            design = replace(design, other=None if alike else other)
        return replace(item, design=design), None
    kind = ItemKind(
        id=f"unidentified-{item.id}",
        name=secret.plain_name or plain_name(gear),
        weight=plain.weight,
        sized=plain.sized,
        slot=plain.slot,
        weapon=plain.weapon,
        armor=plain.armor,
        ammunition=plain.ammunition,
        container=plain.container,  # what it holds cannot be hidden from whoever packs it
    )
    return replace(item, design=Design(item=kind.id, size=item.design.size)), kind
