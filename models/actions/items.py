"""Getting, editing and parting with items. A change that gets or edits an item has it as its first record."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from models.actions.creatures import sized
from models.actions.ledger import pay, receive
from models.actions.packing import set_use
from models.actions.stacks import check_count, check_room, effects_on, holding_of, merged, rows_renamed
from models.actions.steps import in_one_step, led_by
from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.items import Design, ItemKind, Use
from models.content.library import Library
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import Coins
from models.creature.proficiency import knows_armor
from models.creature.sheet import Sheet
from models.gear.gear import Gear
from models.gear.inventory import stack_label
from models.gear.item import Item
from models.gear.legality import check_design
from models.gear.outfitter import is_fitted
from models.gear.price import cost
from models.gear.secret import Secret
from models.gear.uses import in_the_way, usual_use
from models.gear.worth import coin_of


def give_item(
    table: Table,
    holder_id: str,
    design: Design,
    count: int = 1,
    use: Use | None = None,
    container: str | None = None,
    reason: str = "",
) -> Change:
    """With no `use`, it takes its `first_use`. With a `reason` it is the GM's grant, and its design may be illegal."""
    sheet, reason = table.sheet(holder_id), reason.strip()
    check_count(count)
    if not reason:
        check_design(design, table.rulebook.outfitter)
    gear = gear_for(sheet, design)
    use = Use.CARRIED if container else use or first_use(sheet, gear, count)
    resting = use if use is Use.STORED else Use.CARRIED
    whole = Item(id=table.new_id(), holder=holder_id, design=design, count=count, use=resting, container=container)
    pieces = unpacked(whole, table.library, table.new_id)
    items = [replace(item, design=sized(item.design, sheet.body.size, sheet.library)) for item in pieces]
    if container:
        check_room(table, holder_id, container, depth=int(items[-1].container != container))
    if use is resting:
        change = in_one_step(table, "", (partial(merged, item=item) for item in items))
    else:
        change = Change("", tuple(items))
        change = led_by(items[0].id, change.then(set_use(table.after(change), items[0].id, use)))
    text = f"{sheet.creature.name} gets {stack_label(gear.name, count)}"
    return replace(change, label=text, log=table.log(f"{text} (granted: {reason})." if reason else f"{text}."))


def buy_item(
    table: Table,
    holder_id: str,
    design: Design,
    count: int = 1,
    use: Use | None = None,
    container: str | None = None,
    price: int | None = None,
) -> Change:
    """Pay `price` copper pieces for the lot; by default, the market price at the buyer's size."""
    got = give_item(table, holder_id, design, count, use, container)
    sheet = table.sheet(holder_id)
    gear = gear_for(sheet, design)
    label = stack_label(gear.name, count)
    price = cost(gear, table.library).price.total * count if price is None else price
    paid = pay(table.after(got), holder_id, price, f"for {label}")
    return replace(got.then(paid), label=f"{sheet.creature.name} buys {label}", log=paid.log or got.log)


def give_name_alone(
    table: Table, holder_id: str, name: str, count: int = 1, use: Use | None = None, container: str | None = None
) -> Change:
    """An item that the compendium lacks becomes an entry of the campaign's own, to be filled in later."""
    if not (name := " ".join(name.split())):
        raise MusterError("an item needs a name")
    known = table.library.items.match(name)
    kind = known or ItemKind(name=name, id=table.library.unused_id(name))
    entry = Change("", () if known else (Homebrew.of(kind),))
    return give_item(table.after(entry), holder_id, Design(item=kind.id), count, use, container).then(entry)


def gear_for(sheet: Sheet, design: Design) -> Gear:
    """The design as it would be made for this creature."""
    return sheet.rulebook.outfitter.gear(sized(design, sheet.body.size, sheet.library), sheet.body.size)


def first_use(sheet: Sheet, gear: Gear, count: int = 1) -> Use:
    """A new item is put on or taken in hand if it fits, nothing is in its way, and any armor is of a known kind."""
    use = usual_use(gear, sheet.body.size)
    if sheet.creature.role == "stash":
        return Use.CARRIED
    suitable = count == 1 and gear.size is sheet.body.size and (not gear.armor or knows_armor(sheet, gear))
    return use if suitable and not in_the_way(sheet.fitted, gear, use) else Use.CARRIED


def unpacked(item: Item, library: Library, new_id: Callable[[], str]) -> list[Item]:
    """The item; or, for a kit, its contents as real items, inside the first of them if that is a container."""
    contents = library.items[item.design.item].contents
    if not contents:
        return [item]
    designs = (Design(item=i, size=item.design.size if is_fitted(library.items[i]) else None) for i in contents)
    first, *rest = (
        replace(item, id=new_id(), design=design, count=contents[design.item] * item.count, name="")
        for design in designs
    )
    if not library.items[first.design.item].container:
        return [first, *rest]
    return [first, *(replace(inner, container=first.id, use=Use.CARRIED) for inner in rest)]


def set_count(table: Table, item_id: str, count: int) -> Change:
    """A count of 0 removes the item."""
    if count == 0:
        return remove_item(table, item_id)
    check_count(count)
    return _edited(table, item_id, f"count {count:,}", count=count)


def rename_item(table: Table, item_id: str, name: str) -> Change:
    """An empty name gives it back the name of its design."""
    name = " ".join(name.split())
    return _edited(table, item_id, "name", name="" if name == holding_of(table, item_id).gear.name else name)


def set_charges(table: Table, item_id: str, left: int) -> Change:
    holding = holding_of(table, item_id)
    most = holding.gear.kind.charges
    if not most:
        raise MusterError(f"{holding.name} has no charges")
    if not 0 <= left <= most:
        raise MusterError(f"{holding.name} can have from 0 to {most:,} charges")
    return _edited(table, item_id, "charges", charges_used=most - left)


def remove_item(table: Table, item_id: str, count: int | None = None) -> Change:
    """The whole stack goes with its contents, the effects on them and the attack rows that name them."""
    holding = holding_of(table, item_id)
    item, count = holding.item, holding.item.count if count is None else count
    check_count(count, item.count)
    text = f"{table.creature(item.holder).name} parts with {stack_label(holding.name, count)}"
    hidden = Secret.of(item).hides_anything
    if count < item.count:
        return Change(text, (replace(item, count=item.count - count),), log=table.log(f"{text}.", hidden=hidden))
    gone = [inner.item for inner in holding.walk()][::-1]
    effects = (effect for inner in gone for effect in effects_on(table, inner))
    log = table.log(f"{text} and its contents." if holding.contents else f"{text}.", hidden=hidden)
    change = Change(text, deleted=(*effects, *gone), log=log)
    return change.then(rows_renamed(table, item.holder, dict.fromkeys(inner.id for inner in gone)))


def sell_item(table: Table, item_id: str, count: int | None = None, price: int | None = None) -> Change:
    """For `price` copper pieces, by default the usual one. The seller keeps what a container held."""
    holding = holding_of(table, item_id)
    item, count = holding.item, holding.item.count if count is None else count
    check_count(count, item.count)
    if price is None and (coin := coin_of(holding.gear.kind)):
        coins = Coins(**{coin: count})
    else:
        coins = Coins.worth(table.ruleset.sale_price(holding, table.library, count) if price is None else price)
    use = Use.STORED if item.use is Use.STORED else Use.CARRIED
    kept = [replace(i.item, container=item.container, use=use) for i in holding.contents if count == item.count]
    label = stack_label(holding.name, count)
    steps = (
        *(partial(merged, item=inner) for inner in kept),
        partial(remove_item, item_id=item_id, count=count),
        partial(receive, creature_id=item.holder, coins=coins, reason=f"for {label}"),
    )
    change = in_one_step(table, f"{table.creature(item.holder).name} sells {label}", steps)
    hidden = Secret.of(item).hides_anything
    return replace(change, log=tuple(replace(line, hidden=line.hidden or hidden) for line in change.log[-1:]))


def _edited(table: Table, item_id: str, what: str, **fields: object) -> Change:
    holding = holding_of(table, item_id)
    item = replace(holding.item, **fields)
    return Change(f"{holding.name}: {what}", (item,) if item != holding.item else ())
