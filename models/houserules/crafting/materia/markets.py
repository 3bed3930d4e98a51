"""Settlements, and the Materia that they have for sale."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.ledger import pay
from models.campaign.desk import Heading, Line, Listing, Number, OneOf, Option, RuleAction, Text, Values
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import DAY, span_text
from models.core.errors import MusterError
from models.core.money import GP, money_text
from models.houserules.crafting.materia.stocks import AMOUNT, UNTYPED, gp, move
from models.houserules.fields import creature_field, one_of
from models.houserules.rule import Settings
from models.houserules.state import State

GP_LIMITS = {
    "thorp": 40, "hamlet": 100, "village": 200, "small town": 800, "large town": 3_000, "small city": 15_000,
    "large city": 40_000, "metropolis": 100_000,
}  # fmt: skip


class Settlement(State, frozen=True, kw_only=True):
    kind = "materia/settlement"
    name: str
    size: str
    own_limit: int = 0  # in place of the usual one for its size
    percent: int = 100  # of its worth, which is what Materia costs here
    sold: int = 0  # gold pieces, since it was last fully stocked
    first_sale: int = 0  # when the first of those was

    @property
    def limit(self) -> int:
        return self.own_limit or GP_LIMITS[self.size]

    def restocks(self, settings: Settings) -> int:
        return self.first_sale + int(settings["restock"]) * DAY

    def at(self, now: int, settings: Settings) -> "Settlement":
        return replace(self, sold=0, first_sale=now) if not self.sold or now >= self.restocks(settings) else self

    def for_sale(self, settings: Settings) -> int:
        return max(0, self.limit * int(settings["stock"]) // 100 - self.sold)

    def price(self, gold: int) -> int:
        return gold * GP * self.percent // 100


def put_settlement(
    table: Table, name: str, size: str, own_limit: int = 0, percent: int = 100, settlement: str = ""
) -> Change:
    """Add one, or change the one given."""
    if not name:
        raise MusterError("a settlement needs a name")
    campaign = table.campaign
    before = Settlement.get(campaign, settlement) if settlement else Settlement(id=table.new_id(), name=name, size=size)
    made = replace(before, name=name, size=size, own_limit=own_limit, percent=percent)
    log = table.log(f"{name}, a {size} with a limit of {made.limit:,} gp, sells Materia at {percent}% of its worth.")
    return Change(f"{'Change' if settlement else 'Add'} {name}", (made.record(campaign),), log=log)


def remove_settlement(table: Table, settlement: str) -> Change:
    found = Settlement.get(table.campaign, settlement)
    log = table.log(f"{found.name} sells no more Materia.")
    return Change(f"Remove {found.name}", deleted=(found.record(table.campaign),), log=log)


def buy(settings: Settings, table: Table, settlement: str, buyer: str, gold: int) -> Change:
    found = Settlement.get(table.campaign, settlement).at(table.campaign.now, settings)
    if gold > found.for_sale(settings):
        raise MusterError(f"{found.name} has only {found.for_sale(settings):,} gp of Materia for sale")
    paid = pay(table, buyer, found.price(gold), f"for Materia in {found.name}")
    gained = move(table, buyer, UNTYPED, gold * GP, f"bought in {found.name}")
    sold = replace(found, sold=found.sold + gold).record(table.campaign)
    return Change(f"{table.creature(buyer).name} buys Materia", (sold,)).then(paid).then(gained)


def _outlook(settings: Settings, table: Table, settlement: str, buyer: str, gold: int) -> str:
    found, creature = Settlement.get(table.campaign, settlement).at(table.campaign.now, settings), table.creature(buyer)
    return (
        f"It costs {gp(found.price(gold))}, and {creature.name} has {money_text(creature.coins.value)}. "
        f"{found.name} has {found.for_sale(settings):,} gp of Materia for sale."
    )


def _lines(settings: Settings, table: Table) -> Iterator[Line]:
    now = table.campaign.now
    for each in (settlement.at(now, settings) for settlement in Settlement.all(table.campaign)):
        restock = f"in {span_text(each.restocks(settings) - now)}" if each.sold else ""
        figures = (f"{each.limit:,} gp", f"{each.for_sale(settings):,} gp", f"{each.percent}%", restock)
        yield Line(each.id, (each.name, each.size, *figures), {"settlement": each.id})


def _options(table: Table, _: Values) -> Iterator[Option]:
    return (Option(settlement.id, settlement.name) for settlement in Settlement.all(table.campaign))


def _fields(table: Table, settlement: str) -> Values:
    found = Settlement.get(table.campaign, settlement)
    return {"name": found.name, "size": found.size, "own_limit": found.own_limit, "percent": found.percent}


def listing(settings: Settings) -> Listing:
    which = OneOf("settlement", "Settlement", _options, "there are no settlements yet")
    terms = (
        Text("name", "Name"),
        one_of("size", "Size", {size: f"{size}: {limit:,} gp" for size, limit in GP_LIMITS.items()}),
        Number("own_limit", "Gp limit", unit="gp", zero="As its size"),
        Number("percent", "Price", 100, 1, 10_000, "%"),
    )
    about = "Its stock of Materia follows its gp limit. A price of 200% is 2 gp for 1."
    figures = (Heading(title, width, ">") for title, width in (("Gp limit", 10), ("For sale", 10), ("Price", 6)))
    return Listing(
        "Settlements",
        (Heading("Settlement"), Heading("Size", 10), *figures, Heading("Restocks", 14, ">")),
        partial(_lines, settings),
        "Add a settlement, and the party can buy Materia there.",
        (
            RuleAction(
                "Buy Materia",
                "Materia that is bought has no type.",
                (which, creature_field("buyer", "Buyer"), AMOUNT),
                partial(buy, settings),
                partial(_outlook, settings),
                "Buy",
            ),
            RuleAction("Add a settlement", about, terms, put_settlement, button="Add"),
            RuleAction(
                "Change a settlement", about, (replace(which, fills=_fields), *terms), put_settlement, button="Change"
            ),
            RuleAction(
                "Remove a settlement", "What was bought there stays.", (which,), remove_settlement, button="Remove"
            ),
        ),
        "Markets",
    )
