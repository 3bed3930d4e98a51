"""Magic items under Materia: taking them apart, selling them, and what they remember."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.clock import pass_time
from models.actions.items import remove_item
from models.actions.stacks import holding_of
from models.campaign.desk import Heading, Line, Listing, RuleAction, Text
from models.campaign.table import Table
from models.content.library import Library
from models.core.change import Change
from models.core.clock import HOUR
from models.core.errors import MusterError
from models.creature.disguise import with_notes
from models.creature.sheet import Sheet
from models.gear.inventory import Holding
from models.gear.item import Item
from models.gear.price import AMMUNITION_LOT
from models.gear.worth import sale_price, worth
from models.houserules.crafting.materia.stocks import UNTYPED, gp, move
from models.houserules.fields import MAGIC_ITEM, holdings
from models.houserules.rule import Settings


def selling_price(settings: Settings, holding: Holding, library: Library, count: int | None = None) -> int:
    if not holding.gear.is_magic:
        return sale_price(holding, library, count)
    return worth(holding, library, count).total * int(settings["sale"]) // 100


def reclaimed(settings: Settings, holding: Holding, library: Library) -> int:
    """From one of a stack; but ammunition, which is enchanted by the lot, is taken apart by the lot."""
    return worth(holding, library, _lot(holding)).total * int(settings["reclaim"]) // 100


def _lot(holding: Holding) -> int:
    return min(holding.item.count, AMMUNITION_LOT) if holding.gear.ordinary.ammunition else 1


def take_apart(settings: Settings, table: Table, item: str) -> Change:
    holding = holding_of(table, item)
    holder, amount = table.creature(holding.item.holder), reclaimed(settings, holding, table.library)
    if not holding.gear.is_magic or not amount:
        raise MusterError(f"{holding.name} would yield no Materia")
    if holding.contents:
        raise MusterError(f"empty {holding.name} before it is taken apart")
    gone = replace(remove_item(table, item, _lot(holding)), label=f"{holder.name} takes {holding.name} apart", log=())
    gained = move(table, holder.id, UNTYPED, amount, f"from taking {holding.name} apart")
    return gone.then(gained).then(pass_time(table, HOUR))


def set_quirk(table: Table, item: str, quirk: str) -> Change:
    holding = holding_of(table, item)
    if quirk == holding.item.mark("quirk"):
        return Change("")
    log = table.log(f"{holding.name} has a quirk: {quirk}" if quirk else f"{holding.name} loses its quirk.")
    return Change(f"{holding.name}: quirk", (holding.item.marked(quirk=quirk),), log=log)


def story(item: Item) -> str:
    made_from = item.mark("made_from")
    return "; ".join(filter(None, (made_from and f"made from {made_from}", item.mark("quirk"))))


def with_stories(sheet: Sheet) -> Sheet:
    return with_notes(sheet, story)


def _outlook(settings: Settings, table: Table, item: str) -> str:
    holding = holding_of(table, item)
    amount = reclaimed(settings, holding, table.library)
    price = selling_price(settings, holding, table.library, _lot(holding))
    return f"It yields {gp(amount)} of untyped Materia. Sold, it would bring {gp(price)}."


def _lines(settings: Settings, table: Table) -> Iterator[Line]:
    for holder, holding in holdings(table):
        if holding.gear.is_magic:
            amount = gp(reclaimed(settings, holding, table.library))
            yield Line(
                holding.item.id, (holding.label, holder.name, story(holding.item), amount), {"item": holding.item.id}
            )


def listing(settings: Settings) -> Listing:
    with_quirk = replace(MAGIC_ITEM, fills=lambda table, item: {"quirk": table.campaign.get(Item, item).mark("quirk")})
    return Listing(
        "Magic items",
        (Heading("Item"), Heading("Holder", 14), Heading("Made from, and quirk"), Heading("Yields", 11, ">")),
        partial(_lines, settings),
        "Nobody has a magic item.",
        (
            RuleAction(
                "Take a magic item apart",
                "It takes an hour and destroys the item. Its holder gets the Materia.",
                (MAGIC_ITEM,),
                partial(take_apart, settings),
                partial(_outlook, settings),
                "Take apart",
            ),
            RuleAction(
                "Give a magic item a quirk",
                "It is printed with its holder's sheet. Leave it empty to take the quirk away.",
                (with_quirk, Text("quirk", "Quirk", "Such as: smells of brimstone")),
                set_quirk,
                button="Quirk",
            ),
        ),
        "Items",
    )
