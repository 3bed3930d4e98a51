"""The `gear` of a character file."""

from typing import Any

from msgspec.structs import replace

from models.content.items import Design, ItemKind, Use
from models.content.library import Library
from models.core import limits
from models.core.errors import MusterError, at
from models.core.names import choose, spellings, unknown_name
from models.exchange.characters.bookkeeping import Bookkeeping
from models.exchange.fields import Fields, as_table, items, pairs
from models.exchange.lookup import Lookup
from models.exchange.plain_fields import converted, plain, read_plain
from models.gear.item import SECRET, Item
from models.gear.naming import design_name
from models.gear.outfitter import is_fitted
from models.gear.reading import read_item
from models.stats.size import Size

PLAIN_OF_ITEM = ("charges_used", "lit", "goes_out", "burn_left", "damage", "broken", "dropped")
_KEYS = ("item", "name", "use", "count", "in", "custom", "charges", "design", "marks", *PLAIN_OF_ITEM)
_USES = {use.value: use for use in Use} | {
    "two hands": Use.BOTH_HANDS,
    "two-handed": Use.BOTH_HANDS,
    "wielded": Use.MAIN_HAND,
    "held": Use.MAIN_HAND,
}


class GearList:
    """The items of a file, and the name that each line goes by. The second of two alike is "Backpack #2"."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self.items: list[Item] = []
        self._lines: dict[str, list[Item]] = {}

    def add(self, name: str, item: Item) -> None:
        self.items.append(item)
        self._lines.setdefault(name, []).append(item)

    def find(self, name: str, but: str = "") -> Item:
        stem, _, place = name.rpartition(" #")
        if place.isdecimal() and len(place) < 9 and 0 < int(place) <= len(self._lines.get(stem, ())):
            return self._lines[stem][int(place) - 1]
        exact = next((item for item in self._lines.get(name, ()) if item.id != but), None)
        return exact or _find_among(name, [item for item in self.items if item.id != but], self._lookup)

    def names(self) -> dict[str, str]:
        """By id, what `find` knows each item by."""
        return {
            item.id: f"{name} #{place}" if len(alike) > 1 or " #" in name else name
            for name, alike in self._lines.items()
            for place, item in enumerate(alike, 1)
        }

    def ids(self) -> dict[str, list[str]]:
        return {name: [item.id for item in alike] for name, alike in self._lines.items()}


def read_gear(value: object, holder: str, size: Size, lookup: Lookup, books: Bookkeeping) -> GearList:
    """Gear is fitted to an owner of this size."""
    gear = GearList(lookup)
    inside: dict[str, str] = {}  # the container's name, which may come later in the list
    for entry in items(value):
        fields = Fields(as_table(entry, "item"), _KEYS, {"quantity": "count", "qty": "count"})
        name = fields.text("name") or fields.text("item")
        item = _read_item(fields, books.id_of("gear", name) or lookup.table.new_id(), holder, size, lookup)
        found = [item] if "design" in fields else _unpacked(item, size, lookup)
        for each in found:
            gear.add(name if each is item else "", each)
        inside |= {each.id: fields.text("in") for each in found if "in" in fields and not each.container}
    gear.items = _packed(gear, inside, lookup, books.written)
    return gear


def fitted_to(size: Size, design: Design, library: Library) -> Design:
    return replace(design, size=size) if not design.size and is_fitted(library.items[design.item]) else design


def _unpacked(item: Item, size: Size, lookup: Lookup) -> list[Item]:
    """The item; or a kit's contents, fitted to their owner."""
    if not lookup.library.items[item.design.item].contents:
        return [item]
    from models.actions.items import unpacked  # showing a file with no kit has no need of these actions

    contents = unpacked(item, lookup.library, lookup.table.new_id)
    return [replace(each, design=fitted_to(size, each.design, lookup.library)) for each in contents]


def _find_among(name: str, gear: list[Item], lookup: Lookup) -> Item:
    """The item of a list that a name means: by its own name, its whole design, or the kind of item that it is."""
    if own := next((item for item in gear if item.name and spellings(item.name)[0] == spellings(name)[0]), None):
        return own
    try:
        design, _ = read_item(name, lookup.library)
    except MusterError:
        design = Design(item="")
    alike = [item for item in gear if item.design.item == design.item]
    alike = alike or [item for item in gear if item.design.item.startswith(f"{'-'.join(name.lower().split())}-")]
    if alike:
        return next((item for item in alike if item.design == design), alike[0])
    raise unknown_name(
        "item in this gear", name, (item.name or design_name(item.design, lookup.library) for item in gear)
    )


def _read_item(fields: Fields, item_id: str, holder: str, size: Size, lookup: Lookup) -> Item:
    typed = fields.text("item") or fields.text("name")
    by_design = "design" in fields and "item" not in fields
    design, bundle = (Design(item=""), 1) if by_design else _named_design(typed, fields.flag("custom"), lookup)
    design = design if by_design else fitted_to(size, design, lookup.library)
    with at(f'"{typed}"'):
        if "design" in fields:
            with fields.field("design") as given:
                design = _amended(design, given)
        charges = lookup.library.items[design.item].charges
        item = Item(
            id=item_id,
            holder=holder,
            design=design,
            use=_USES[choose("use", fields.text("use", Use.CARRIED), _USES)],
            count=bundle * fields.number("count", 1, least=1),
            name=fields.text("name") if "item" in fields or by_design else "",
            charges_used=charges - fields.number("charges", charges, most=charges),
        )
        with fields.field("marks") as marks:
            item = replace(item, marks=tuple(converted(dict(pairs(marks)), dict[str, str]).items()))
            _check_secret(item)
        return replace(item, **read_plain(fields, Item, PLAIN_OF_ITEM))


def _named_design(typed: str, custom: bool, lookup: Lookup) -> tuple[Design, int]:
    if not typed:
        raise MusterError('each piece needs `item`, as in { item = "torch", count = 5 }')
    try:
        return read_item(typed, lookup.library)
    except MusterError:
        if not custom:
            raise
        return Design(item=lookup.invent(ItemKind, typed).id), 1


def _amended(design: Design, given: object) -> Design:
    """With what its name cannot say. A size of "none" is that of whoever has it."""
    changes = {choose("key", key, Design.__struct_fields__): value for key, value in pairs(given)}
    cleared = {key: None for key in ("size", "other", "spell_level") if changes.get(key) == "none"}
    amended: Design = converted(plain(design) | changes | cleared, Design)
    if not amended.item:
        raise MusterError("needs the id of its `item`")
    return amended


def _check_secret(item: Item) -> None:
    if item.mark(SECRET):
        from models.gear.secret import Secret

        converted(converted(item.mark(SECRET), dict[str, Any]), Secret)


def _packed(listed: GearList, inside: dict[str, str], lookup: Lookup, written: bool) -> list[Item]:
    gear = listed.items
    containers = {item.id: item.container for item in gear}
    for item_id, name in inside.items():
        with at("in"):
            container = listed.find(name, but=item_id)
            kind = lookup.library.items[container.design.item]
            if not (kind.container or written or kind in lookup.library.added):
                raise MusterError(f'"{name}" is not a container')
            containers[item_id] = container.id
    for item in gear:
        around: list[str] = []
        while outer := containers[around[-1] if around else item.id]:
            if outer in around or outer == item.id:
                raise MusterError(f'"{inside.get(item.id, item.design.item)}" would be inside itself')
            around.append(outer)
            if len(around) > limits.CONTAINER_DEPTH:
                raise MusterError(f"containers can be {limits.CONTAINER_DEPTH} deep at most")
    return [replace(item, container=containers[item.id]) for item in gear]
