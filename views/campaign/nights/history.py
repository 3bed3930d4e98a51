"""What has changed on a character since a game night began."""

from itertools import groupby

from PySide6.QtWidgets import QCheckBox

from models.campaign.chronicle import GameNight
from models.campaign.nights.history import Difference, characters, compared, snapshot_at
from views.document import Document
from views.widgets.controls import column, combo_box, row, set_choices
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View

_COLUMNS = (Column("What"), Column("Then", 15, ">"), Column("Now", 15, ">"), Column("Change", 11, ">"))


class HistoryPanel(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._night_id, self._who = "", document.creature_id
        self.who, self.everything = combo_box("Whose history", ()), QCheckBox("Show what is the same, too")
        self.changes = RowsView(None, "What has changed", _COLUMNS)
        self.who.activated.connect(self._choose)
        self.everything.toggled.connect(self.refresh)
        document.selected.connect(self._follow_selection)
        self.setLayout(column(row((self.who, 1), self.everything, spacing=12), (self.changes, 1), margin=6))

    def show_night(self, night_id: str) -> None:
        if night_id != self._night_id:
            self._night_id = night_id
            self._follow()

    def _follow_selection(self) -> None:
        self._who = self.document.creature_id
        self._follow()

    def _choose(self) -> None:
        self._who = self.who.currentData()
        self.refresh()

    def refresh(self) -> None:
        set_choices(self.who, ((name, who) for who, name in characters(self.document.table).items()), self._who)
        found, self.changes.empty = self._differences(self.who.currentData() or "", self.who.currentText())
        rows = []
        for section, alike in groupby(found, lambda each: each.section):
            rows += [Row(section, [Cell(section, tone="accent", bold=True)]), *map(_row, alike)]
        self.changes.set_rows(rows)
        self.changes.viewport().update()

    def _differences(self, creature_id: str, name: str) -> tuple[list[Difference], str]:
        """And what to say if there are none."""
        table, night = self.document.table, self.document.campaign.find(GameNight, self._night_id)
        if not (night and creature_id):
            return [], "Make a character on the Party page. Their history starts with the next game night."
        if not (then := snapshot_at(table, night, creature_id)):
            return [], f"{name} was not in the party when this night began."
        if not (now := snapshot_at(table, None, creature_id)):
            return [each._replace(now="") for each in compared(then, then)], ""
        found = [each for each in compared(then, now) if each.change or self.everything.isChecked()]
        return found, f"Nothing has changed on {name} since this night began."


def _row(found: Difference) -> Row:
    cells = (
        Cell(f"  {found.label}"),
        Cell(found.then, found.then, "dim"),
        Cell(found.now, found.now),
        Cell(found.change, bold=True),
    )
    return Row((found.section, found.key), cells)
