"""Putting a loot list's items in their places: in containers, in hand, and on like stacks."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from models.actions.items import unpacked
from models.actions.stacks import check_count
from models.campaign.roster import STASH
from models.campaign.table import Table
from models.content.items import Design, Use
from models.core import limits
from models.core.errors import MusterError
from models.core.names import slug
from models.creature.creature import Effect
from models.exchange.tables.grid import Grid, Row
from models.gear.item import Item
from models.gear.legality import check_design
from models.gear.uses import in_the_way

_MOST_STACKS = 10_000
_AT_REST = (Use.CARRIED, Use.STORED)
_NUMBERED = re.compile(r"(.+) #([1-9][0-9]{0,5})")


class Lot(NamedTuple):
    row: Row
    name: str  # by which other rows name it as their container
    item: Item  # with no id yet


def stowed(table: Table, grid: Grid, lots: list[Lot]) -> list[Item]:
    """The records to put. The actions would do this one item at a time, which is too slow for a long list."""
    ids = [table.new_id() for _ in lots]
    containers = _containers(table, grid, lots, ids)
    holding = set(containers.values())
    _report_illegal(table, grid, lots)
    items: list[Item] = []
    for lot, item_id in zip(lots, ids, strict=True):
        item = replace(lot.item, id=item_id, container=containers.get(item_id), use=_use(table, grid, lot))
        items += [item] if item_id in holding else unpacked(item, table.library, table.new_id)
    stacks = _stacked(table, items)
    grid.limit(len(stacks), _MOST_STACKS, "separate stacks")
    return stacks


def _report_illegal(table: Table, grid: Grid, lots: list[Lot]) -> None:
    """What the GM lists is given, as a grant is."""
    first: dict[Design, Lot] = {lot.item.design: lot for lot in reversed(lots)}
    for design, lot in first.items():
        try:
            check_design(design, table.rulebook.outfitter)
        except MusterError as error:
            grid.remark("differs", f'"{lot.name}" is kept, though the rules do not allow it: {error}', lot.row.line)


def _use(table: Table, grid: Grid, lot: Lot) -> Use:
    item = lot.item
    if item.use in _AT_REST:
        return item.use
    if item.holder == STASH or lot.row.text("container"):
        return Use.CARRIED
    if in_the_way(table.sheet(item.holder).fitted, table.rulebook.outfitter.gear(item.design), item.use):
        grid.remark("assumed", f'"{lot.name}" is only carried, as something else is in its place.', lot.row.line)
        return Use.CARRIED
    return item.use


def _containers(table: Table, grid: Grid, lots: list[Lot], ids: list[str]) -> dict[str, str]:
    """Each item's container: the holder's row of that name, the nearest above if there are several, or one it has."""
    named: dict[tuple[str, str], list[str]] = {}
    for lot, item_id in zip(lots, ids, strict=True):
        named.setdefault((lot.item.holder, slug(lot.name)), []).append(item_id)
    owned = {
        (holder, slug(each.name)): each.item.id
        for holder in {lot.item.holder for lot in lots}
        for each in table.sheet(holder).fitted
        if each.takes_contents
    }
    found: dict[str, str] = {}
    above: dict[tuple[str, str], str] = {}
    for lot, item_id in zip(lots, ids, strict=True):
        if name := grid.name(lot.row, "container"):
            key, numbered = (lot.item.holder, slug(name)), _NUMBERED.fullmatch(name)
            alike = named.get(key, [])[:1]
            if numbered and not alike:
                alike = named.get((key[0], slug(numbered[1])), [])[int(numbered[2]) - 1 : int(numbered[2])]
            if container := above.get(key) or next((each for each in alike if each != item_id), owned.get(key)):
                found[item_id] = container
            else:
                grid.remark("assumed", f'There is no "{name}" to put things in, so they are loose.', lot.row.line)
        above[lot.item.holder, slug(lot.name)] = item_id
    outer = {item.id: item.container for item in table.campaign.all(Item) if item.container} | found
    holding = set(found.values())
    for lot, item_id in zip(lots, ids, strict=True):
        kit = item_id not in holding and table.library.items[lot.item.design.item].contents
        inner = unpacked(lot.item, table.library, table.new_id) if kit else ()
        depth, place = int(any(each.container for each in inner)), item_id
        while place in outer:
            depth, place = depth + 1, outer[place]
            if depth > limits.CONTAINER_DEPTH:
                with grid.at(lot.row, "container"):
                    raise MusterError(f"would be inside itself, or more than {limits.CONTAINER_DEPTH} containers deep")
    return found


def _stacked(table: Table, items: list[Item]) -> list[Item]:
    """What is in use, has charges, holds things or bears a spell is told apart from its like."""
    had = table.campaign.all(Item)
    apart = {item.container for item in (*had, *items)} | {effect.on for effect in table.campaign.all(Effect)}

    def likeness(item: Item) -> Item:
        kind = table.library.items[item.design.item]
        alone = item.id in apart or item.use not in _AT_REST or kind.charges or kind.container
        return item if alone else replace(item, id="", count=1)

    stacks, changed = {likeness(item): item for item in had}, {}
    for item in items:
        stack = stacks.get(key := likeness(item))
        stacks[key] = changed[key] = replace(stack, count=stack.count + item.count) if stack else item
        check_count(stacks[key].count)
    return list(changed.values())
