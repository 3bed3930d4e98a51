"""The record of every split, and who is still owed what."""

from PySide6.QtWidgets import QPlainTextEdit

from models.actions.treasure.splitting import Split, owed_text, portion_text, splits
from models.campaign.roster import STASH
from models.core.calendar import Calendar
from models.core.clock import moment_text, moment_width
from models.core.words import listed
from models.creature.creature import Creature
from views.campaign.treasure.portions import COLUMNS, portion_cells
from views.document import Document
from views.load.inventory_rows import gold_text
from views.widgets.controls import column, label
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View

_SPLITS = Column("When", 18), Column("Split"), Column("In all", 13, ">")


class SplitsPanel(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.standing = label(wrap=True)
        self.standing.setFont(font(bold=True))
        self.start = self.splits = RowsView(
            document, "Splits", _SPLITS, "Nothing is split yet. Press Split on the Stash tab."
        )
        self.portions = RowsView(document, "Who got what", COLUMNS)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The split in words")
        self.splits.selectionModel().currentRowChanged.connect(self._show_split)
        parts = (self.standing, (self.splits, 3), (self.portions, 4), (self.text, 3))
        self.setLayout(column(*parts, spacing=8, margin=10))

    def refresh(self) -> None:
        campaign = self.document.campaign
        made = splits(campaign)
        latest = {portion.who: portion for split in made for portion in split.portions}
        here = (each for each in latest.values() if each.who == STASH or campaign.find(Creature, each.who))
        debts = [f"{each.name} {owed_text(each.owed, gold_text)}" for each in here if each.owed]
        self.standing.setText(f"{listed(debts)}." if debts else "Everyone is even.")
        self.splits.set_columns((Column("When", moment_width(campaign.calendar)), *_SPLITS[1:]))
        self.splits.set_rows([_row(split, campaign.calendar) for split in reversed(made)])
        if made and not self.splits.current:
            self.splits.select_key(made[-1].id)
        for part in (self.standing, self.portions, self.text):
            part.setVisible(bool(made))
        self._show_split()

    def _show_split(self) -> None:
        portions = self.splits.current.portions if self.splits.current else ()
        self.portions.set_rows([Row(each.who, portion_cells(each, Cell(str(each.shares)))) for each in portions])
        self.text.setPlainText("\n".join(f"{portion_text(each)}." for each in portions))


def _row(split: Split, calendar: Calendar | None) -> Row:
    what = split.note or f"Among {listed(each.name for each in split.portions)}"
    return Row(split.id, (Cell(moment_text(split.time, calendar), tone="dim"), what, gold_text(split.total)), split)
