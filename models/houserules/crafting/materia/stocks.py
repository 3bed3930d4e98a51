"""Each creature's Materia, by type, and the ledger of its movements. Amounts are copper pieces."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from models.actions.steps import in_one_step
from models.campaign.campaign import Campaign
from models.campaign.desk import Heading, Line, Listing, Number, OneOf, Option, RuleAction, Text, Values
from models.campaign.roster import is_active
from models.campaign.table import Table
from models.core import limits
from models.core.change import Change
from models.core.clock import moment_text
from models.core.errors import MusterError
from models.core.money import GP, copper
from models.core.names import words
from models.core.words import capitalized, decimal_text
from models.houserules.fields import creature_field
from models.houserules.rule import Settings
from models.houserules.state import State

_LEDGER_LINES = 200
AMOUNT = Number("gold", "Materia", 100, least=1, unit="gp")


class Essence(Struct, frozen=True):
    """A type of Materia: what it came from, and the tags by which Muster tells what it suits."""

    name: str = ""  # none, for what was bought or reclaimed
    tags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name or "untyped"

    @classmethod
    def named(cls, name: str) -> "Essence":
        return cls() if name.lower() == "untyped" else cls(name.lower(), tuple(words(name)))


UNTYPED = Essence()


class Stock(State, frozen=True, kw_only=True):
    kind = "materia/stock"
    essence: Essence = UNTYPED
    amount: int = 0


class Movement(State, frozen=True, kw_only=True):
    kind = "materia/movement"
    time: int
    essence: str
    amount: int  # negative if spent
    reason: str = ""


def gp(amount: int) -> str:
    return f"{decimal_text(Decimal(amount) / GP)} gp"


def stock_of(campaign: Campaign, owner: str, name: str) -> Stock | None:
    return next((stock for stock in Stock.of(campaign, owner) if stock.essence.name == name), None)


def move(table: Table, owner: str, essence: Essence, amount: int, reason: str) -> Change:
    """The one way in which Materia comes and goes."""
    campaign, name = table.campaign, table.creature(owner).name
    stock = stock_of(campaign, owner, essence.name) or Stock(id=table.new_id(), owner=owner, essence=essence)
    what, left = f"{gp(abs(amount))} of {essence} Materia", stock.amount + amount
    if left < 0:
        raise MusterError(f"{name} has {gp(stock.amount)} of {essence} Materia, and this takes {gp(-amount)}")
    if left > limits.NUMBER * GP:
        raise MusterError(f"a stock of Materia can be {limits.NUMBER:,} gp at most")
    text = f"{name} {'parts with' if amount < 0 else 'gains'} {what}"
    if not amount:
        return Change(text)
    entry = Movement(
        id=table.new_id(), owner=owner, time=campaign.now, essence=essence.name, amount=amount, reason=reason
    )
    kept = (replace(stock, amount=left).record(campaign),) if left else ()
    log = table.log(f"{text} ({reason})." if reason else f"{text}.")
    return Change(text, (entry.record(campaign), *kept), () if left else (stock.record(campaign),), log)


def grant(table: Table, owner: str, gold: int, essence: str = "", reason: str = "") -> Change:
    return move(table, owner, Essence.named(essence), gold * GP, reason)


def take(table: Table, stock: str, gold: int, reason: str = "") -> Change:
    found = Stock.get(table.campaign, stock)
    return move(table, found.owner, found.essence, -(gold * GP or found.amount), reason)


def hand_over(table: Table, stock: str, receiver: str, gold: int) -> Change:
    found = Stock.get(table.campaign, stock)
    giver, taker, amount = table.creature(found.owner), table.creature(receiver), gold * GP or found.amount
    if giver is taker:
        raise MusterError(f"{giver.name} already has this Materia")
    steps = (
        partial(move, owner=giver.id, essence=found.essence, amount=-amount, reason=f"to {taker.name}"),
        partial(move, owner=taker.id, essence=found.essence, amount=amount, reason=f"from {giver.name}"),
    )
    return in_one_step(table, f"{giver.name} hands Materia to {taker.name}", steps)


def component_cost(table: Table, spell: str, settings: Settings) -> int:
    entry = table.library.spells[spell]
    return copper(entry.material_cost) + entry.xp_cost * int(settings["xp-rate"]) * GP


def pay_for_spell(settings: Settings, table: Table, stock: str, spell: str) -> Change:
    found, reason = Stock.get(table.campaign, stock), f"to cast {table.library.spells[spell].name}"
    return move(table, found.owner, found.essence, -component_cost(table, spell, settings), reason)


def _stock_options(table: Table, _: Values) -> Iterator[Option]:
    for stock in Stock.all(table.campaign):
        if is_active(table.campaign, owner := table.creature(stock.owner)):
            yield Option(stock.id, f"{owner.name}: {stock.essence}, {gp(stock.amount)}")


def _costly_spells(settings: Settings, table: Table, _: Values) -> Iterator[Option]:
    costly = (spell for spell in table.library.spells if spell.material_cost or spell.xp_cost)
    return (Option(spell.id, f"{spell.name}: {gp(component_cost(table, spell.id, settings))}") for spell in costly)


def _stock_lines(table: Table) -> Iterator[Line]:
    for stock in sorted(Stock.all(table.campaign), key=lambda stock: (stock.owner, stock.essence.name)):
        essence, holder = stock.essence, table.creature(stock.owner).name
        cells = (holder, capitalized(str(essence)), ", ".join(essence.tags), gp(stock.amount))
        yield Line(stock.id, cells, {"stock": stock.id, "owner": stock.owner})


def _ledger_lines(table: Table) -> Iterator[Line]:
    for entry in Movement.all(table.campaign)[::-1][:_LEDGER_LINES]:
        who, amount = table.creature(entry.owner).name, "+" * (entry.amount > 0) + gp(entry.amount)
        when = moment_text(entry.time, table.campaign.calendar)
        yield Line(entry.id, (when, who, entry.essence or "untyped", entry.reason, amount))


def listings(settings: Settings) -> tuple[Listing, ...]:
    stock = OneOf("stock", "Stock", _stock_options, "nobody has any Materia")
    some, reason = Number("gold", "Materia", unit="gp", zero="All of it"), Text("reason", "Reason")
    essence = Text("essence", "Type", "None, or such as: fire, troll blood")
    actions = [
        RuleAction(
            "Hand over Materia",
            "It keeps its type.",
            (stock, creature_field("receiver", "Receiver"), some),
            hand_over,
            button="Hand over",
        ),
        RuleAction(
            "Add Materia",
            "For treasure and gifts. The words of its type are the tags by which Muster suggests what it suits.",
            (creature_field("owner", "Receiver"), AMOUNT, essence, reason),
            grant,
            button="Add",
        ),
        RuleAction("Remove Materia", "For what is lost, sold or stolen.", (stock, some, reason), take, button="Remove"),
    ]
    if settings["components"]:
        spell = OneOf("spell", "Spell", partial(_costly_spells, settings))
        about = "Materia of any type pays for one casting's costly components and XP."
        pay = partial(pay_for_spell, settings)
        actions.append(RuleAction("Pay for a spell with Materia", about, (stock, spell), pay, button="Pay for a spell"))
    return (
        Listing(
            "Stocks",
            (Heading("Holder", 20), Heading("Type"), Heading("Tags"), Heading("Worth", 11, ">")),
            _stock_lines,
            "Nobody has any Materia. Harvest it, buy it, take an item apart, or add some.",
            tuple(actions),
            "Stocks",
        ),
        Listing(
            "Ledger",
            (
                Heading("When", 21),
                Heading("Who", 14),
                Heading("Type", 16),
                Heading("Reason"),
                Heading("Change", 11, ">"),
            ),
            _ledger_lines,
            "Each movement of Materia is listed here.",
            group="Stocks",
        ),
    )
