"""The GM's word on how each type of Materia counts toward a new job, and on the item's quirk."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from models.core.words import capitalized
from models.crafting.rules import Recipe
from models.houserules.crafting.materia.jobs import FACTORS, MATERIA, payment, payment_text, suggested
from models.houserules.crafting.materia.stocks import Stock, gp
from views.document import Document
from views.widgets.controls import column, label, line_edit, row
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.workshop.rule_panels.payment import Payment

_COLUMNS = (Column("Materia"), Column("Has", 9, ">"), Column("Counts", 11), Column("Suggested"))
_MOST_ROWS = 3


class MateriaPayment(Payment):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._due: tuple[str, Recipe] | None = None
        self._factors: dict[str, int] = {}  # only those that the GM has set
        self.stocks = RowsView(None, "How each type of Materia counts", _COLUMNS)
        self.stocks.setToolTip("Click a cell under Counts, or press F2 on it, to change it.")
        self.outlook = label(wrap=True)
        self.quirk = line_edit("Quirk", placeholder="None, or such as: smells of brimstone")
        self.quirk.setMaxLength(200)
        self.setLayout(column(self.stocks, self.outlook, row(label("Quirk"), (self.quirk, 1))))

    def show_due(self, crafter_id: str, recipe: Recipe) -> None:
        if self._due and self._due[1].design != recipe.design:
            self._factors = {}
        self._due, table = (crafter_id, recipe), self._document.table
        typed = [stock for stock in Stock.of(table.campaign, crafter_id) if stock.essence.name]
        self.stocks.set_rows([self._row(stock, recipe) for stock in typed])
        self.stocks.fit_rows(min(len(typed), _MOST_ROWS))
        self.stocks.setVisible(bool(typed))
        due = recipe.resources.get(MATERIA, 0)
        self.outlook.setText(payment_text(payment(table, crafter_id, recipe.design, due, self._factors)))

    def choices(self) -> Any:
        return {"factors": dict(self._factors), "quirk": " ".join(self.quirk.text().split())}

    def _row(self, stock: Stock, recipe: Recipe) -> Row:
        name, (advice, tag) = stock.essence.name, suggested(self._document.table, stock.essence, recipe.design)
        factor = self._factors.get(name, advice)
        edit = Edit(factor, partial(self._count, name), choices=[(text, times) for times, text in FACTORS.items()])
        why = Cell(f"{FACTORS[advice]}, for {tag}" if tag else "No match", tone="dim")
        return Row(
            stock.id, [capitalized(name), gp(stock.amount), Cell(FACTORS[factor], tone="accent", edit=edit), why]
        )

    def _count(self, name: str, factor: int) -> None:
        self._factors[name] = factor
        if self._due:
            self.show_due(*self._due)
