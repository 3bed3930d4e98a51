"""Lighting torches and lanterns, putting them out, and burning them down by the clock."""

from functools import partial

from msgspec.structs import replace

from models.actions.events import TimeReached
from models.actions.items import remove_item
from models.actions.stacks import holding_of, parted
from models.actions.steps import in_one_step
from models.campaign.records import Deadline
from models.campaign.table import Table
from models.content.casing import lowered
from models.content.items import Use
from models.core.change import Change
from models.core.clock import MINUTE, span_text
from models.core.errors import MusterError
from models.core.words import uncapitalized
from models.gear.inventory import Holding
from models.gear.item import Item
from models.gear.lights import reach_text, rounds_left


def light(table: Table, item_id: str) -> Change:
    """One of a stack is lit, and leaves its container. An empty lamp is filled from what its holder has."""
    holding = holding_of(table, item_id)
    item, source, name = holding.item, holding.gear.kind.light, table.creature(holding.item.holder).name
    if not source or item.lit:
        raise MusterError(f"{holding.name} {'is already lit' if source else 'gives no light'}")
    now, filled = table.campaign.now, Change("")
    left = rounds_left(item, source, now)
    if left == 0:
        filled, left = _fuel_spent(table, holding, source.fuel), source.minutes * MINUTE
    split = parted(table, item, 1) if item.count > 1 else Change("", (item,))
    use = (Use.CARRIED if holding.carried else Use.STORED) if item.container else item.use
    ends = None if left is None else now + left
    lit = replace(split.put[0], lit=True, goes_out=ends, burn_left=0, container=None, use=use)
    label = f"{name} {'fills and lights' if filled else 'lights'} {_the(holding)}"
    text = f"{label}: {reach_text(source)}{f', for {span_text(left)}' if left else ''}."
    return replace(Change(label, (lit, *split.put[1:])).then(filled), log=table.log(text))


def put_out(table: Table, item_id: str) -> Change:
    """It keeps what it has not burnt."""
    holding = holding_of(table, item_id)
    item = holding.item
    if not item.lit:
        raise MusterError(f"{holding.name} is not lit")
    left = 0 if item.goes_out is None else max(1, item.goes_out - table.campaign.now)
    label = f"{table.creature(item.holder).name} puts out {_the(holding)}"
    log = table.log(f"{label}, with {span_text(left)} left." if left else f"{label}.")
    return Change(label, (replace(item, lit=False, goes_out=None, burn_left=left),), log=log)


def light_or_put_out(table: Table, item_id: str) -> Change:
    return (put_out if table.campaign.get(Item, item_id).lit else light)(table, item_id)


def burn_out_those_due(table: Table, _: TimeReached) -> Change:
    lit, now = table.campaign.where(Item, "lit", True), table.campaign.now
    due = (item for item in lit if item.goes_out is not None and item.goes_out <= now)
    return in_one_step(table, "", (partial(_burn_out, item_id=item.id) for item in due))


def _burn_out(table: Table, item_id: str) -> Change:
    """A lamp is left empty, and a torch is gone. Either leaves a notice, as a deadline that has rung does."""
    holding = holding_of(table, item_id)
    item, source = holding.item, holding.gear.kind.light
    text = f"{table.creature(item.holder).name}'s {_named(holding)} goes out"
    notice = Deadline(id=table.new_id(), name=text, due=table.campaign.now, stops=False)
    used_up = source and source.minutes and not source.fuel
    spent = remove_item(table, item_id) if used_up else Change("", (replace(item, lit=False, goes_out=None),))
    return replace(spent.then(Change("", (notice,))), log=table.log(f"{text}."))


def _fuel_spent(table: Table, lamp: Holding, fuel_id: str) -> Change:
    sheet = table.sheet(lamp.item.holder)
    at_hand = (h for h in sheet.fitted if h.item.design.item == fuel_id and (h.carried or not lamp.carried))
    if not (flask := next(at_hand, None)):
        fuel = lowered(table.library.items[fuel_id].name, table.library)
        raise MusterError(f"{sheet.creature.name} carries no {fuel} for {_the(lamp)}")
    return remove_item(table, flask.item.id, 1)


def _named(holding: Holding) -> str:
    return holding.item.name or uncapitalized(holding.name)


def _the(holding: Holding) -> str:
    return holding.item.name or f"the {_named(holding)}"
