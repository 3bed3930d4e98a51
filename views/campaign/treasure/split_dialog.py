"""Claiming items and setting shares, with what each would get."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from models.actions.treasure.splitting import FUND, Terms, claim_value, claimable, plan_split, split_stash
from models.actions.treasure.stash import stashed
from models.campaign.roster import STASH, party, regulars
from models.core.errors import MusterError
from models.gear.inventory import Holding
from views.campaign.treasure.portions import COLUMNS, portion_cells
from views.document import Document
from views.load.inventory_rows import gold_text
from views.widgets.controls import STRETCH, ElidedLabel, column, combo_box, label, line_edit, row
from views.widgets.forms import FormDialog
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font

_CLAIMS = Column("Item"), Column("Counts as", 11, ">"), Column("Claimed by", 20, "^")
_MOST_SHARES, _MOST_ROWS = 99, 7


class SplitDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent, "Split the loot", [], self._split, "Split")
        self._document, members = document, party(document.campaign)
        others = (each for each in regulars(document.campaign) if each.role != "troop" and each.standing == "active")
        self._names = {each.id: each.name for each in members} | {STASH: FUND}
        self._names |= {each.id: each.name for each in others if not each.master}
        self._shares = dict.fromkeys(self._names, 0) | {each.id: 1 for each in members}
        self._claims: dict[str, str] = {}
        self.items = RowsView(None, "Claims", _CLAIMS, "The stash has no items to claim.")
        self.portions = RowsView(None, "Shares", COLUMNS)
        self.portions.fit_rows(min(_MOST_ROWS, len(self._names)))
        self.valued = combo_box("Claims count at", (("what they sell for", ""), ("the market price", "market")))
        self.valued.setMinimumContentsLength(18)
        self.pay_in, self.carry = QCheckBox("Pay in for too great a claim"), QCheckBox("Count old debts")
        self.carry.setChecked(True)
        self.note, self.total = line_edit("Note", placeholder="What it was from"), ElidedLabel()
        self.total.setFont(font(bold=True))
        terms = row(label("Claims count at"), self.valued, STRETCH, self.pay_in, self.carry, spacing=10)
        self.form.addRow(column((self.items, 1), terms, self.total, self.portions, row(label("Note"), self.note)))
        for changed in (self.valued.currentIndexChanged, self.pay_in.toggled, self.carry.toggled):
            changed.connect(self._show)
        self.resize(130 * self.fontMetrics().averageCharWidth(), 38 * self.fontMetrics().height())
        self._show()

    @property
    def terms(self) -> Terms:
        at_market = bool(self.valued.currentData())
        return Terms(dict(self._shares), dict(self._claims), at_market, self.pay_in.isChecked(), self.carry.isChecked())

    def _show(self) -> None:
        table = self._document.table
        self.items.set_rows([self._claim_row(holding) for holding in claimable(table)])
        try:
            portions = {portion.who: portion for portion in plan_split(table, self.terms)}
        except MusterError:
            portions = {}
        claimed = sum(portion.claimed for portion in portions.values())
        text = f"To split: {stashed(table)[0]} in coins, and {gold_text(claimed)} in claims."
        self.total.setText(text if portions else "Give somebody a share.")
        rows = []
        for who, name in self._names.items():
            edit = Edit(self._shares[who], partial(self._set_shares, who), (0, _MOST_SHARES))
            shares = Cell(str(self._shares[who]), "Type a number of shares", "accent", bold=True, edit=edit)
            cells = portion_cells(portions[who], shares) if who in portions else (Cell(name, tone="dim"), shares)
            rows.append(Row(who, cells, who, on_activate=partial(_edit, self.portions, 1)))
        self.portions.set_rows(rows)

    def _claim_row(self, holding: Holding) -> Row:
        item_id, names = holding.item.id, {"": "Nobody"} | {w: name for w, name in self._names.items() if w != STASH}
        taker = self._claims.get(item_id, "")
        edit = Edit(taker, partial(self._claim, item_id), choices=[(name, who) for who, name in names.items()])
        by = Cell(f"{names[taker]} ▾", "Click or press Enter to choose", "accent" if taker else "dim", edit=edit)
        value = gold_text(claim_value(self._document.table, holding, bool(self.valued.currentData())))
        name = holding.unpriced_label + " and its contents" * bool(holding.contents)
        return Row(item_id, (name, value, by), item_id, on_activate=partial(_edit, self.items, 2))

    def _claim(self, item_id: str, who: str) -> None:
        self._claims = {key: taker for key, taker in (self._claims | {item_id: who}).items() if taker}
        self._show()

    def _set_shares(self, who: str, shares: int) -> None:
        self._shares[who] = shares
        self._show()

    def _split(self) -> None:
        self._document.apply(split_stash, self.terms, self.note.text())


def _edit(table: RowsView, place: int) -> None:
    table.setCurrentIndex(table.currentIndex().siblingAtColumn(place))
    table.edit(table.currentIndex())


def ask_split(document: Document, parent: QWidget) -> None:
    SplitDialog(document, parent).run()
