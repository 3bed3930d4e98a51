"""One creature's load: what it costs, the bar, and what to drop."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.packing import store_drops
from models.core.weight import weight_text
from models.creature.sheet import Sheet
from models.gear.dropping import Relief, what_to_drop
from models.gear.load import Measure
from views.document import Document
from views.load.explaining import costs_text, explain_load
from views.load.inventory_rows import load_tone
from views.load.load_bar import LoadBar
from views.widgets.controls import ElidedLabel, column, row
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font


class LoadSummary(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._sheet: Sheet | None = None
        self.state, self.costs, self.bar = ElidedLabel(), ElidedLabel(tone="dim"), LoadBar()
        self.state.setFont(font(bold=True))
        self.drops = RowsView(document, "What to drop", [Column("", 29), Column(""), Column("", 10, "^")])
        self.setLayout(column(row(self.state, (self.costs, 1), spacing=10), self.bar, self.drops, spacing=4))

    def show_sheet(self, sheet: Sheet) -> None:
        if sheet is self._sheet:
            return
        self._sheet, load = sheet, sheet.load
        self.state.setText(f"{sheet.creature.name} carries {load.text}: {load.burden.label.lower()}")
        self.costs.setText(costs_text(sheet, load.burden))
        self.bar.show_load(load, load_tone(sheet))
        reliefs = what_to_drop(sheet.inventory, sheet.creature.coins, load, sheet.library)
        self.drops.set_rows([self._row(sheet.creature.id, relief, load.measure) for relief in reliefs])
        self.drops.fit_rows(len(reliefs))
        self.drops.setVisible(bool(reliefs))

    def _row(self, creature_id: str, relief: Relief, measure: Measure) -> Row:
        store = partial(self._document.act, store_drops, creature_id, relief.drops)
        listing = "\n".join(f"{drop.label}: {weight_text(drop.weight)}" for drop in relief.drops)
        cells = (
            Cell(f"For {relief.band.name}, drop {measure.text(relief.excess)}", tone="dim"),
            Cell(", ".join(drop.label for drop in relief.drops), listing),
            Cell("Store these", tone="accent", bold=True, on_click=store),
        )
        return Row(relief.band, cells, relief, partial(explain_load, creature_id), store)
