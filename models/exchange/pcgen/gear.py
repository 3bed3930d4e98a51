"""Money, and where each item is in the current equipment set."""

import re
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from models.actions.items import unpacked
from models.content.items import Design, ItemKind, Slot, Use
from models.core import limits
from models.core.change import Change
from models.core.money import GP, Coins
from models.core.names import slug
from models.exchange.pcgen.draft import Draft
from models.exchange.pcgen.items import Placing, Ware, read_ware
from models.exchange.pcgen.syntax import Tags
from models.gear.item import Item
from models.gear.worth import coin_of

_USES = {
    "primary-hand": Use.MAIN_HAND, "secondary-hand": Use.OFF_HAND, "both-hands": Use.BOTH_HANDS,
    "double-weapon": Use.BOTH_HANDS, "two-weapons": Use.MAIN_HAND, "carried": Use.CARRIED, "not-carried": Use.STORED,
}  # fmt: skip
_SLOTS: dict[str, Slot] = {
    "head": "head", "eyes": "eyes", "neck": "neck", "shoulders": "shoulders", "back": "shoulders", "torso": "torso",
    "body": "body", "armor": "body", "waist": "waist", "arms": "arms", "arm": "arms", "hands": "hands", "hand": "hands",
    "fingers": "ring", "foot": "feet", "feet": "feet", "leg": "free", "clothing": "free", "shield": "free",
}  # fmt: skip
_NO_ITEM = re.compile(r"\(natural/|^(?:unarmed strike|flurry of blows)(?: \(\w+\))?$", re.I)

Path = tuple[str, ...]


class Place(NamedTuple):
    path: Path  # the set's two parts, then one for the item and one for each container that it is in
    item: str  # the slug of its name
    line: Tags


def read_gear(draft: Draft) -> list[Item]:
    places = _places(draft)
    owned = {_key(line.head): line for line in draft.document.lines("EQUIPNAME")}
    left: dict[str, Decimal] = dict.fromkeys(owned, Decimal(0))
    for line in draft.document.lines("EQUIPNAME"):
        left[_key(line.head)] += line.number("QUANTITY", 1)
    for place in places:
        if place.item not in owned:  # gear that a race or class gives is placed, and never listed as owned
            owned[place.item] = Tags(place.line.line, [("EQUIPNAME", place.line.name("VALUE"))])
    wares = _wares(draft, owned, places)
    items: dict[Path, list[Item]] = {}
    for place in places:
        if place.item in wares:
            quantity = place.line.number("QUANTITY", 1)
            around = next(iter(items.get(place.path[:-1], ())), None)
            items.setdefault(place.path, []).extend(_placed(draft, wares[place.item], quantity, place, around))
            if place.item in left:
                left[place.item] -= quantity
    gear = [item for stack in items.values() for item in stack]
    spare = [key for key in wares if left.get(key, 0) > 0]
    gear += [_item(draft, wares[key], left[key], Use.STORED, owned[key]) for key in spare]
    if spare:
        names = ", ".join(owned[key].head for key in spare)
        draft.assume(f"Owned but not in the equipment set, so stored and not carried: {names}.")
    for key in (key for key in wares if left.get(key, 0) < 0):
        text = f"{owned[key].head}: the equipment set places {-left[key].normalize():f} more than are owned"
        draft.assume(f"{text}. Its count is taken, as PCGen does.", owned[key].line)
    gear = [part for item in gear for part in unpacked(item, draft.lookup.library, draft.table.new_id)]
    return _with_money(draft, gear)


def _key(name: str) -> str:
    return slug(name.replace("+", " plus "))


def _path(text: str) -> Path:
    """Padded, so that "0.1.5" is "0.01.05" and comes before "0.1.11"."""
    return tuple(part.strip().lstrip("0").zfill(6) for part in text.split("."))


def _places(draft: Draft) -> list[Place]:
    """Those of the current set, each container before its contents."""
    lines = [Place(_path(x.text("ID")), _key(x.name("VALUE")), x) for x in draft.document.lines("EQUIPSET")]
    sets = {place.path: place.line for place in lines if len(place.path) == 2}
    current = _path(draft.document.first("CALCEQUIPSET").head)
    if current not in sets:
        current = next(iter(sets), lines[0].path[:2] if lines else ())
    for path, line in sets.items():
        listed = [f"{p.line.name('VALUE')} ({p.line.head})" for p in lines if p.item and p.path[:2] == path]
        if path != current and listed:
            draft.set_aside(f'Another equipment set, "{line.head}": {", ".join(listed)}', line.line)
    places = sorted((p for p in lines if p.item and p.path[:2] == current), key=lambda place: place.path)
    for place in places:
        if len(place.path) - 3 > limits.CONTAINER_DEPTH:
            raise place.line.error(f"containers can be {limits.CONTAINER_DEPTH} deep at most")
    return places


def _wares(draft: Draft, owned: dict[str, Tags], places: list[Place]) -> dict[str, Ware]:
    containers, wares = {place.path[:-1] for place in places}, {}
    for key, line in owned.items():
        if _NO_ITEM.search(line.head):
            _skip_natural_weapon(draft, line)
            continue
        own = [place for place in places if place.item == key]
        notes = [note for each in (line, *(place.line for place in own)) if (note := each.text("NOTE"))]
        draft.asides += [f"{line.head}: {note}" for note in dict.fromkeys(notes)]
        slot = next((_SLOTS[slug(p.line.head)] for p in own if len(p.path) == 3 and slug(p.line.head) in _SLOTS), None)
        holds = any(place.path in containers for place in own)
        wares[key] = read_ware(draft, line, Placing(slot or "", holds, next(iter(notes), "")))
    return wares


def _skip_natural_weapon(draft: Draft, line: Tags) -> None:
    """A race gives its own, unless it is a placeholder."""
    if "/" in line.head and draft.creature.race not in (*draft.library.races.by_id, *draft.library.creatures.by_id):
        draft.set_aside(line.head, line.line)
    else:
        draft.bookkeeping.append(line.head)


def _item(draft: Draft, ware: Ware, quantity: Decimal, use: Use, line: Tags) -> Item:
    count = ceil(quantity * ware.bundle)
    if count > limits.NUMBER:
        raise line.error(f"a count can be {limits.NUMBER:,} at most")
    return Item(
        id=draft.table.new_id(),
        holder=draft.creature.id,
        design=ware.design,
        use=use,
        count=count,
        name=ware.name,
        charges_used=ware.charges_used,
    )


def _placed(draft: Draft, ware: Ware, quantity: Decimal, place: Place, around: Item | None) -> list[Item]:
    kinds, location = draft.lookup.library.items, slug(place.line.head)
    item = _item(draft, ware, quantity, Use.CARRIED, place.line)
    if not item.count:
        return []
    if around and kinds[around.design.item].weapon:  # ammunition in its launcher
        return [replace(item, container=around.container, use=Use.STORED if around.use is Use.STORED else item.use)]
    if around:
        return [replace(item, container=around.id)]
    use = _USES.get(location) or _use_when_equipped(kinds[ware.design.item], location)
    if _bears_itself(kinds[ware.design.item]):
        use = Use.STORED
    if use in (Use.CARRIED, Use.STORED) or item.count == 1:
        return [replace(item, use=use)]
    other = Use.OFF_HAND if location == "two-weapons" else Use.WORN if location == "fingers" else Use.CARRIED
    return [replace(item, use=use, count=1), replace(item, id=draft.table.new_id(), use=other, count=item.count - 1)]


def _bears_itself(kind: ItemKind) -> bool:
    """In PCGen a horse or a cart is equipped as a container whose load is not its owner's."""
    return (kind.category == "transport" and kind.container is not None) or (
        kind.category == "mount gear" and not kind.weight
    )


def _use_when_equipped(kind: ItemKind, location: str) -> Use:
    is_worn = kind.slot or kind.armor or location in _SLOTS or (kind.modifiers and not kind.works_carried)
    return Use.WORN if is_worn and (kind.armor or not kind.weapon or location in _SLOTS) else Use.CARRIED


def _with_money(draft: Draft, gear: list[Item]) -> list[Item]:
    """Loose coins go to the purse. So does PCGen's money, which weighs nothing, unless it would be a burden."""
    kinds, purse, kept = draft.lookup.library.items, Coins(), []
    containers = {item.container for item in gear}
    for item in gear:
        coin = coin_of(kinds[item.design.item])
        if coin and not item.container and item.use is not Use.STORED and item.id not in containers:
            purse += Coins(**{coin: item.count})
        else:
            kept.append(item)
    line = draft.document.first("MONEY")
    gold = line.number("MONEY", least=-limits.NUMBER)
    if gold < 0:
        draft.set_aside(f"A debt of {-gold:,} gp", line.line)
    money = Coins.worth(max(0, round(gold * GP)))
    if money.count and _burden(draft, kept, purse + money) != _burden(draft, kept, purse):
        draft.assume(f"Money weighs nothing in PCGen. Here {money} would add to the load, so it is stored.", line.line)
        designs = {coin: Design(item=kind.id) for kind in kinds if (coin := coin_of(kind))}
        counts = [(designs[coin], count) for coin, count in money.by_coin().items() if count]
        kept += [_item(draft, Ware(design), Decimal(count), Use.STORED, line) for design, count in counts]
    elif money.count:
        purse += money
        draft.differ(f"The {money} in the purse count toward the weight carried, as in PCGen they do not.", line.line)
    draft.set(coins=purse)
    return kept


def _burden(draft: Draft, gear: list[Item], coins: Coins) -> str:
    records = (*draft.lookup.homebrew, replace(draft.creature, coins=coins), *gear)
    return draft.table.after(Change("", records)).sheet(draft.creature.id).load.burden.name
