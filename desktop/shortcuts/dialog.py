"""The list of shortcuts, narrowed by typing."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QWidget

from desktop.shortcuts.listing import Shortcut
from views.widgets.controls import STRETCH, button, column, label, line_edit, row
from views.widgets.keys import spoken
from views.widgets.picker import ListKeys
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_HINT = "Tab and Shift+Tab reach every control, and Esc closes a dialog."


class ShortcutsDialog(QDialog):
    def __init__(self, parent: QWidget, shortcuts: Sequence[Shortcut]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        self._shortcuts = shortcuts
        self.search = line_edit("Search", placeholder="Type a place, a key or what it does: fight, ctrl+p, buy")
        columns = (Column("Where", 23), Column("Keys", 21), Column("What they do"))
        self.list = RowsView(None, "Shortcuts", columns, "Nothing matches.")
        foot = row(label(_HINT, "dim"), STRETCH, button("Close", self.accept))
        self.setLayout(column(self.search, (self.list, 1), foot, spacing=8, margin=12))
        self.resize(100 * self.fontMetrics().horizontalAdvance("0"), parent.height() - 80)
        self.search.textChanged.connect(self._filter)
        ListKeys(self.search, self.list)
        self._filter("")

    def _filter(self, typed: str) -> None:
        rows, place = list[Row](), ""
        for each in self._shortcuts:
            if all(word in spoken(" ".join(each)).lower() for word in typed.lower().split()):
                heading, place = each.place * (each.place != place), each.place
                cells = Cell(heading, tone="accent", bold=True), Cell(spoken(each.keys), bold=True)
                rows.append(Row(each, [*cells, each.does.rstrip("…")], each))
        self.list.set_rows(rows)
