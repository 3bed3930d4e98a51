"""A creature's belongings as rows, each container followed by its indented contents."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

from msgspec import Struct

from models.actions.items import remove_item, set_count
from models.actions.packing import set_use
from models.content.items import Use
from models.core import limits
from models.core.money import GP
from models.core.weight import COIN, weight_text
from models.core.words import counted, decimal_text
from models.creature.sheet import Sheet
from models.gear.inventory import Holding
from models.gear.lights import reach_text, state_text
from models.gear.worth import worth
from views.document import Document
from views.load.explaining import costs_text, explain_load, explain_price, explain_weight
from views.widgets.controls import Tone
from views.widgets.rows import Cell, Column, Edit, Row

COLUMNS = (
    Column("", 1, "^"),
    Column("Item"),
    Column("Use", 10),
    Column("Count", 5, ">"),
    Column("Weight", 8, ">"),
    Column("Price", 10, ">"),
    Column("", 20, ">"),
)
NAME = 1
_INDENT = "\u2003\u2002"
_USES = tuple((use.value, use) for use in Use)
_ORDER = (Use.MAIN_HAND, Use.BOTH_HANDS, Use.OFF_HAND, Use.WORN, Use.CARRIED, Use.STORED)


class Spot(Struct, frozen=True):
    """What a row stands for: a creature, its purse, or one of its items."""

    holder: str
    item: str = ""
    purse: bool = False


def gold_text(copper: int) -> str:
    """In one unit, so that a column of prices can be compared."""
    return f"{decimal_text(Decimal(copper) / GP)} gp"


def load_tone(sheet: Sheet) -> Tone:
    place = sheet.load.bands.index(sheet.load.burden)
    return "good" if place == 0 else "warning" if place == 1 else "bad"


class InventoryRows:
    """`folded` holds the spots whose contents are hidden, and `fold` hides or shows them."""

    def __init__(self, document: Document, folded: set[Spot], fold: Callable[[Spot], None]) -> None:
        self._document, self._folded, self._fold = document, folded, fold

    def with_holder(self, sheet: Sheet) -> Iterator[Row]:
        spot, load, tone = Spot(sheet.creature.id), sheet.load, load_tone(sheet)
        most = load.burden.most
        cells = (
            self._arrow(spot),
            Cell(sheet.creature.name, tone="accent", bold=True),
            "",
            "",
            Cell(load.text, bold=True),
            Cell("" if most is None else f"of {load.measure.text(most)}", tone="dim"),
            Cell(load.burden.label, costs_text(sheet, load.burden), tone, bold=True),
        )
        if sheet.creature.role == "stash":  # it has a weight, and no limits
            weight = Cell(weight_text(sheet.inventory.weight.total), bold=True)
            yield Row(spot, (*cells[:4], weight), spot, on_activate=partial(self._fold, spot))
        else:
            yield Row(spot, cells, spot, partial(explain_load, spot.holder), partial(self._fold, spot))
        if spot not in self._folded:
            yield from self.of(sheet, depth=1)

    def of(self, sheet: Sheet, depth: int = 0) -> Iterator[Row]:
        coins, purse = sheet.creature.coins, Spot(sheet.creature.id, purse=True)
        for holding in sorted(sheet.inventory.top, key=lambda holding: _ORDER.index(holding.use)):
            yield from self._rows(sheet, holding, depth)
        if coins.count:
            numbers = (f"{coins.count:,}", weight_text(coins.count * COIN), gold_text(coins.value))
            cells = ("", f"{_INDENT * depth}Purse", Cell("carried", tone="dim"), *numbers, Cell(str(coins), tone="dim"))
            yield Row(
                purse, cells, purse, None if sheet.creature.role == "stash" else partial(explain_load, purse.holder)
            )

    def _rows(self, sheet: Sheet, holding: Holding, depth: int) -> Iterator[Row]:
        item, document = holding.item, self._document
        spot, faint = Spot(item.holder, item.id), _dim(not holding.carried)
        count = Edit(item.count, lambda count: document.act(set_count, item.id, count), (0, limits.NUMBER))
        use = Edit(holding.use, lambda use: document.act(set_use, item.id, use), choices=_USES)
        price = worth(sheet.fitted.by_id[item.id], document.library).total
        weight = weight_text(holding.weight) if holding.weight else "—"
        marks = document.table.ruleset.notes_on(item)
        cells = (
            self._arrow(spot) if holding.contents else "",
            Cell(_INDENT * depth + holding.name, f"{holding.name}\nEnter or a double click looks it up.", faint),
            Cell(holding.use, tone=_dim(not holding.in_use), edit=use),
            Cell(f"{item.count:,}", tone=_dim(item.count == 1), edit=count),
            Cell(sheet.load.measure.share(holding) or weight, weight, tone=_dim(not holding.weighs_on_holder)),
            Cell(gold_text(price) if price else "—", tone=faint, explain=partial(explain_price, item.id)),
            Cell(marks, tone="warning") if marks else _note(holding, document.campaign.now),
        )
        look_up = partial(document.open_entry, document.library.items[item.design.item])
        remove = partial(document.act, remove_item, item.id)
        yield Row(spot, cells, spot, partial(explain_weight, item.id), look_up, remove)
        for inner in () if spot in self._folded else holding.contents:
            yield from self._rows(sheet, inner, depth + 1)

    def _arrow(self, spot: Spot) -> Cell:
        folded = spot in self._folded
        return Cell("▸" if folded else "▾", "Unfold" if folded else "Fold", "dim", on_click=partial(self._fold, spot))


def _dim(faint: bool) -> Tone:
    return "dim" if faint else ""


def _note(holding: Holding, now: int) -> Cell:
    """A container's fill and search action, a light's time, or the charges left."""
    if (light := holding.gear.kind.light) and (state := state_text(holding.item, light, now)):
        if not holding.item.lit:
            return Cell(state, reach_text(light), "dim")
        return Cell(f"{state}, {light.bright or light.shadowy} ft", f"{state}: {reach_text(light)}", "accent")
    if not holding.takes_contents:
        return Cell("" if holding.charges is None else counted(holding.charges, "charge"), tone="dim")
    held, capacity, container = holding.contents_weight, holding.capacity, holding.gear.kind.container
    fill = f"holds {weight_text(held)}" if capacity is None else f"{weight_text(held, '')} of {weight_text(capacity)}"
    search = container.search if container else ""
    tip = f"{fill}\nTo find something in it: {search}" if search else fill
    if holding.overfull:
        return Cell(f"overfull: {fill}", tip, "bad")
    return Cell(", ".join(filter(None, (fill, search.removesuffix(" action")))), tip, "dim")
