"""The `gear` of a character file."""

from msgspec.structs import replace

from models.actions.items import unpacked
from models.content.items import Design, ItemKind, Use
from models.core import limits
from models.core.errors import MusterError, at
from models.core.names import choose, spellings, unknown_name
from models.exchange.fields import Fields, items
from models.exchange.lookup import Lookup
from models.gear.item import Item
from models.gear.naming import design_name
from models.gear.reading import read_item

_KEYS = ("item", "name", "use", "count", "in", "custom", "charges")
_USES = {use.value: use for use in Use} | {
    "two hands": Use.BOTH_HANDS,
    "two-handed": Use.BOTH_HANDS,
    "wielded": Use.MAIN_HAND,
    "held": Use.MAIN_HAND,
}


def read_gear(value: object, holder: str, lookup: Lookup) -> list[Item]:
    gear: list[Item] = []
    inside: dict[str, str] = {}  # the container's name, which may come later in the list
    for entry in items(value):
        fields = Fields(
            entry if isinstance(entry, dict) else {"item": entry}, _KEYS, {"quantity": "count", "qty": "count"}
        )
        found = unpacked(_read_item(fields, holder, lookup), lookup.library, lookup.table.new_id)
        gear += found
        inside |= {item.id: fields.text("in") for item in found if "in" in fields and not item.container}
    return _packed(gear, inside, lookup)


def find_among(name: str, gear: list[Item], lookup: Lookup) -> Item:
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


def _read_item(fields: Fields, holder: str, lookup: Lookup) -> Item:
    typed = fields.text("item") or fields.text("name")
    if not typed:
        raise MusterError('each piece needs `item`, as in { item = "torch", count = 5 }')
    try:
        design, bundle = read_item(typed, lookup.library)
    except MusterError:
        if not fields.flag("custom"):
            raise
        design, bundle = Design(item=lookup.invent(ItemKind, typed).id), 1
    with at(f'"{typed}"'):
        charges = lookup.library.items[design.item].charges
        return Item(
            id=lookup.table.new_id(),
            holder=holder,
            design=design,
            use=_USES[choose("use", fields.text("use", Use.CARRIED), _USES)],
            count=bundle * fields.number("count", 1, least=1),
            name=fields.text("name") if "item" in fields else "",
            charges_used=charges - fields.number("charges", charges, most=charges),
        )


def _packed(gear: list[Item], inside: dict[str, str], lookup: Lookup) -> list[Item]:
    containers = {item.id: item.container for item in gear}
    for item_id, name in inside.items():
        with at("in"):
            container = find_among(name, [item for item in gear if item.id != item_id], lookup)
            kind = lookup.library.items[container.design.item]
            if not kind.container and kind not in lookup.library.added:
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
