"""Steps that the actions on items share: finding, splitting, merging and packing. None is an action of its own."""

from collections.abc import Mapping

from msgspec.structs import replace

from models.campaign.table import Table
from models.content.items import Design, Use
from models.core import limits
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.creature import Effect
from models.gear.inventory import Holding
from models.gear.item import Item
from models.gear.worth import coin_of


def holding_of(table: Table, item_id: str) -> Holding:
    """The item at its own size, whatever magic has done to its holder's."""
    return table.sheet(table.campaign.get(Item, item_id).holder).fitted.by_id[item_id]


def coin_design(table: Table, coin: str) -> Design:
    """Coins as an item. They are still money when their entry is retired."""
    kinds = (*table.library.items, *table.library.items.by_id.values())
    if kind := next((kind for kind in kinds if coin_of(kind) == coin), None):
        return Design(item=kind.id)
    raise MusterError(f"the compendium has no item for {coin}")


def effects_on(table: Table, item: Item) -> list[Effect]:
    return [effect for effect in table.campaign.where(Effect, "creature", item.holder) if effect.on == item.id]


def check_count(count: int, most: int = limits.NUMBER) -> None:
    if not 1 <= count <= most:
        raise MusterError(f"the count must be from 1 to {most:,}, not {count:,}")


def check_room(table: Table, holder_id: str, container_id: str, depth: int = 0) -> None:
    """Refuse a container that cannot take something which has `depth` levels inside it. Weight only warns."""
    container = holding_of(table, container_id)
    if container.item.holder != holder_id:
        raise MusterError(f"{table.creature(holder_id).name} does not have {container.name}")
    if not container.takes_contents:
        raise MusterError(f"{container.name} is not a container")
    if len(table.sheet(holder_id).fitted.around(container)) + 1 + depth > limits.CONTAINER_DEPTH:
        raise MusterError(f"containers can be {limits.CONTAINER_DEPTH} deep at most")


def parted(table: Table, item: Item, count: int) -> Change:
    """So many of a stack become a new one, which is the first record. A spell on the stack stays on both."""
    part = replace(item, id=table.new_id(), count=count)
    spells = (replace(effect, id=table.new_id(), on=part.id) for effect in effects_on(table, item) if effect.active)
    return Change("", (part, replace(item, count=item.count - count), *spells))


def merged(table: Table, item: Item) -> Change:
    """Put the item, or add it to a like stack in the same place. The stack that has it is the first record."""
    others = table.campaign.where(Item, "holder", item.holder)
    alike = (o for o in others if o.id != item.id and replace(o, id=item.id, count=item.count) == item)
    stack = next((other for other in alike if _stacks(table, other)), None) if _stacks(table, item) else None
    if not stack:
        return Change("", (item,))
    check_count(stack.count + item.count)
    before = table.campaign.find(Item, item.id)
    change = Change("", (replace(stack, count=stack.count + item.count),), (before,) if before else ())
    return change.then(rows_renamed(table, item.holder, {item.id: stack.id}))


def _stacks(table: Table, item: Item) -> bool:
    """What is in use, has charges, holds things or bears a spell is told apart from its like."""
    kind = table.library.items[item.design.item]
    if item.use not in (Use.CARRIED, Use.STORED) or kind.charges or kind.container:
        return False
    return not effects_on(table, item) and not table.campaign.where(Item, "container", item.id)


def rows_renamed(table: Table, creature_id: str, arms: Mapping[str, str | None]) -> Change:
    """The creature's attack rows name other items; a row whose item maps to None goes."""
    creature = table.creature(creature_id)
    named = ((row, arms.get(row.arm, row.arm), arms.get(row.ammunition, row.ammunition)) for row in creature.rows)
    kept = (replace(row, arm=arm, ammunition=shot) for row, arm, shot in named if arm and shot is not None)
    rows = tuple(dict.fromkeys(kept))
    return Change("", (replace(creature, rows=rows),) if rows != creature.rows else ())
