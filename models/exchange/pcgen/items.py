"""What one line of equipment is: a design of Muster's, or a placeholder with the file's figures."""

from decimal import Decimal
from typing import Any, NamedTuple

from msgspec.structs import replace

from models.content.items import VALUABLES, Container, Design, ItemKind, Slot
from models.core import limits
from models.core.money import GP
from models.core.names import words
from models.core.weight import POUND
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.item_modifiers import Made, customized
from models.exchange.pcgen.item_names import find_item
from models.exchange.pcgen.syntax import Tags, read_number, tidy
from models.gear.outfitter import is_fitted
from models.stats.size import Size

_SIZES = {size.value[0].upper(): size for size in Size}
_NOTABLE_POUNDS = Decimal("0.5")
_MOST_SUMMARY = 1000


class Ware(NamedTuple):
    design: Design
    bundle: int = 1
    name: str = ""  # its owner's own for it
    charges_used: int = 0


class Placing(NamedTuple):
    """What the equipment set tells of an item."""

    slot: Slot = ""
    holds: bool = False
    note: str = ""


def read_ware(draft: Draft, line: Tags, placing: Placing) -> Ware:
    custom, name = line.inside("CUSTOMIZATION"), line.head
    fields = (field.partition("=") for field in custom.text("DATA").split("$"))
    data = {key.strip().upper(): value.strip() for key, _, value in fields}
    base, library = custom.name("BASEITEM") or name, draft.library
    holder = library.items.match(base.partition("(")[0])
    if holder and holder.stores_spell and "SPELLNAME" in data.get("EQMOD", "").upper():
        found: tuple[Design, int] | None = Design(item=holder.id), 1
    else:
        found = find_item(base, library) or find_item(tidy(f"{base} {placing.note}"), library)
    design, bundle = found or (Design(item=""), 1)
    made = customized(draft, design, data.get("EQMOD", ""), data.get("ALTEQMOD", ""), line.line)
    kind = library.items[made.design.item]
    if not found or (kind.stores_spell and not made.design.spell):
        # An item made by hand in PCGen is the SRD's own if it has both its name and its price.
        same = find_item(name, library) if base != name else None
        if same and library.items[same[0].item].price == _figure(line, "COST"):
            return Ware(*same)
        return Ware(Design(item=_placeholder(draft, line, placing, data, made, None).id))
    design = _fitted(made.design, kind, _SIZES.get(data.get("SIZE", "").upper()[:1]))
    if kind.category in VALUABLES and _figure(line, "COST") not in (0, kind.price):
        design = replace(design, value=min(int(_figure(line, "COST") * GP), limits.NUMBER))
    if kind.built_on and kind.magic:  # a specific item, whose own modifiers PCGen lists again
        if design.enhancement > kind.built_on.enhancement or not {*design.properties} <= {*kind.built_on.properties}:
            draft.set_aside(f"{name} has the modifiers {tidy(data.get('EQMOD', ''))}", line.line)
        design = Design(item=design.item, size=design.size)
    if made.bonuses:
        return Ware(Design(item=_placeholder(draft, line, placing, data, made, design).id, size=design.size), bundle)
    if made.unread:
        draft.set_aside(f"{name} has {', '.join(made.unread)}", line.line)
    if (special := data.get("SPROP", "")) and not special.startswith("("):  # PCGen's own are in brackets
        draft.asides.append(f"{name}: {special}")
    _compare_weight(draft, line, design, bundle)
    used = 0 if made.charges is None else max(0, kind.charges - made.charges)
    return Ware(design, bundle, name if _is_own_name(name, base, kind) else "", used)


def _compare_weight(draft: Draft, line: Tags, design: Design, bundle: int) -> None:
    ours = Decimal(draft.table.rulebook.outfitter.gear(design).weight * bundle) / POUND
    theirs = _figure(line, "WT")
    if line.text("WT") and abs(ours - theirs) >= _NOTABLE_POUNDS:
        draft.differ(f"{line.head} weighs {float(ours):g} lb here, and {float(theirs):g} in PCGen.", line.line)


def _fitted(design: Design, kind: ItemKind, size: Size | None) -> Design:
    """In PCGen an item is Medium unless it says otherwise, whoever owns it."""
    return replace(design, size=(size or design.size or Size.MEDIUM) if is_fitted(kind) else None)


def _is_own_name(name: str, base: str, kind: ItemKind) -> bool:
    """Such as "Oakcleaver". "+1 light shield" and "Longsword (Masterwork)" only describe the item."""
    if kind.category == "tool" and {*words(base)} - {*words(kind.name), "blank", "wizards", *Size}:
        return True  # "Musical Instrument (Lute)"
    noun = base.partition("(")[0].strip().lower()
    return noun not in name.lower() and kind.name.lower() not in name.lower()


def _figure(line: Tags, tag: str) -> Decimal:
    """PCGen itself ignores these when it loads a file, so an odd one is no error."""
    return max(Decimal(0), round(read_number(line.text(tag)) or Decimal(0), 4))


def _placeholder(
    draft: Draft, line: Tags, placing: Placing, data: dict[str, str], made: Made, design: Design | None
) -> ItemKind:
    """`design` is what it is apart from its bonuses, if Muster has that."""
    told = made.unread if design or made.bonuses else (data.get("EQMOD", "").replace("|", " "),)
    fields: dict[str, Any] = {
        "price": _figure(line, "COST"),
        "weight": _figure(line, "WT"),
        "modifiers": made.bonuses,
        "slot": placing.slot or ("free" if made.bonuses else ""),
        "container": Container() if placing.holds else None,
        "summary": " ".join(" ".join((data.get("SPROP", ""), *told)).split())[:_MOST_SUMMARY],
    }
    if design:
        kind = draft.library.items[design.item]
        fields |= {"category": kind.category, "slot": kind.slot or placing.slot, "container": kind.container}
        if kind.weapon or kind.armor:
            fields |= {"built_on": replace(kind.built_on or design, size=None), "slot": kind.slot}
        fields |= {"modifiers": (*kind.modifiers, *made.bonuses) if not fields.get("built_on") else made.bonuses}
    elif made.charges:
        fields["charges"] = made.charges
    taken = draft.library.items.match(line.head)
    name = tidy(f"Custom {line.head}") if taken and taken not in draft.library.added else line.head
    kept = "with its price, weight and bonuses" if made.bonuses else "with its price and weight"
    return draft.placeholder(ItemKind, name, line.line, kept, **fields)
