"""Wearing, wielding, packing and handing over items. The item as it ends up is each change's first record."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from models.actions.creatures import sized
from models.actions.ledger import take_coins
from models.actions.stacks import (
    check_count,
    check_room,
    coin_design,
    effects_on,
    holding_of,
    merged,
    parted,
    rows_renamed,
)
from models.actions.steps import in_one_step, led_by
from models.campaign.table import Table
from models.content.items import HANDS, Use
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import Coins
from models.core.words import listed
from models.gear.dropping import Drop
from models.gear.inventory import stack_label
from models.gear.item import Item
from models.gear.secret import Secret
from models.gear.uses import in_the_way, needs_both_hands, places


def set_use(table: Table, item_id: str, use: Use, count: int | None = None) -> Change:
    """Whatever is in its way is put away. Of a stack of daggers or rings, one is taken. It leaves its container,
    unless it is already carried or stored along with that."""
    holding = holding_of(table, item_id)
    item, sheet = holding.item, table.sheet(holding.item.holder)
    if item.broken and (use in HANDS or use is Use.WORN):
        raise MusterError(f"{holding.name} is broken; mend it first")
    if use in HANDS and needs_both_hands(holding.gear, sheet.body.size):
        use = Use.BOTH_HANDS
    if count is None:
        count = 1 if places(holding.gear, use) and not holding.gear.ordinary.ammunition else item.count
    check_count(count, item.count)
    label = f"{sheet.creature.name}: {stack_label(holding.name, count)} {use}"
    if use is holding.use:
        return Change(label)
    rivals = in_the_way(sheet.fitted, holding.gear, use, item_id)
    change = _relocated(table, item, count, use=use, container=None, dropped=None)
    put_away = (partial(merged, item=replace(rival.item, use=Use.CARRIED)) for rival in rivals)
    return replace(change.then(in_one_step(table.after(change), "", put_away)), label=label)


def split_stack(table: Table, item_id: str, count: int) -> Change:
    """So many become a stack of their own, which is not in use. Any contents stay with the rest."""
    holding = holding_of(table, item_id)
    if holding.item.count == 1:
        raise MusterError(f"{holding.name} is a single item")
    check_count(count, holding.item.count - 1)
    change = parted(table, holding.item, count)
    part = replace(change.put[0], use=Use.CARRIED) if holding.in_use else change.put[0]
    return Change(f"Split {holding.label}", (part, *change.put[1:]))


def move_item(
    table: Table, item_id: str, holder_id: str, container: str | None = None, count: int | None = None
) -> Change:
    """To a creature, or into a container of that creature's, with its contents and the spells on them."""
    holding = holding_of(table, item_id)
    item, count = holding.item, holding.item.count if count is None else count
    check_count(count, item.count)
    giver, receiver = table.creature(item.holder), table.creature(holder_id)
    if container:
        if container == item_id or (count == item.count and any(h.item.id == container for h in holding.walk())):
            raise MusterError(f"{holding.name} cannot go inside itself")
        check_room(table, holder_id, container, holding.depth if count == item.count else 0)
    what = stack_label(holding.name, count)
    use = item.use if (item.holder, item.container) == (holder_id, container) else Use.CARRIED
    change = _relocated(table, item, count, holder=holder_id, container=container, use=use)
    if giver is receiver:
        where = f"into {holding_of(table, container).name}" if container else "out"
        return replace(change, label=f"{giver.name} moves {what} {where}")
    text = f"{giver.name} gives {what} to {receiver.name}"
    return replace(change, label=text, log=table.log(f"{text}.", hidden=Secret.of(item).hides_anything))


def stash_coins(table: Table, creature_id: str, coins: Coins, container: str | None = None) -> Change:
    """Coins leave the purse and become items: inside a container, or with none, stored."""
    if container:
        check_room(table, creature_id, container)
    use = Use.CARRIED if container else Use.STORED
    stacks = [
        Item(id=table.new_id(), holder=creature_id, design=coin_design(table, coin), count=count, use=use)
        for coin, count in coins.by_coin().items()
        if count
    ]
    where = f"in {holding_of(table, container).name}" if container else "stored"
    taken = take_coins(table, creature_id, coins, "puts away", where)
    stashed = in_one_step(table, taken.label, (partial(merged, item=replace(s, container=container)) for s in stacks))
    return stashed.then(taken)


def store_drops(table: Table, creature_id: str, drops: Iterable[Drop]) -> Change:
    """Store what `what_to_drop` names, as one step."""
    drops = tuple(drops)
    steps = (
        partial(stash_coins, creature_id=creature_id, coins=Coins(**{drop.coin: drop.count}))
        if drop.coin
        else partial(set_use, item_id=drop.item, use=Use.STORED, count=drop.count)
        for drop in drops
    )
    name = table.creature(creature_id).name
    log = table.log(f"{name} sets down {listed(drop.label for drop in drops)}.") if drops else ()
    return replace(in_one_step(table, f"{name} lightens the load", steps), log=log)


def _relocated(table: Table, item: Item, count: int, **place: object) -> Change:
    """`count` of the stack in a new place, where they join a like stack if there is one."""
    change = Change("")
    if count < item.count:
        change = parted(table, item, count)
        table = table.after(change)
        item = table.campaign.get(Item, change.put[0].id)
    moved = replace(item, **place)
    if moved.holder != item.holder:
        handed = _handed_over(table, item, moved.holder)
        change, table = change.then(handed), table.after(handed)
        moved = replace(table.campaign.get(Item, item.id), **place)
    last = merged(table, moved)
    if not change and last.put == (item,):
        return change
    return led_by(last.put[0].id, change.then(last))


def _handed_over(table: Table, item: Item, holder_id: str) -> Change:
    """Everything keeps the size that it was made in. The giver's attack rows for it go."""
    size, items = table.sheet(item.holder).body.size, [inner.item for inner in holding_of(table, item.id).walk()]
    moved = (replace(inner, holder=holder_id, design=sized(inner.design, size, table.library)) for inner in items)
    effects = (replace(effect, creature=holder_id) for inner in items for effect in effects_on(table, inner))
    return Change("", (*moved, *effects)).then(rows_renamed(table, item.holder, dict.fromkeys(i.id for i in items)))
