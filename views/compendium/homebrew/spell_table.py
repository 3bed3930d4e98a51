"""A class's spells a day, or spells known: a row for each class level and a column for each spell level."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTableView

from models.core.words import ordinal
from views.compendium.homebrew.base import SPACING, Editor, field_label, row_of
from views.compendium.homebrew.scalars import Choices
from views.widgets.controls import ENTER

_SPELL_LEVELS = 10
_CLASS_LEVELS = 20
_ROWS_IN_SIGHT = 10
_NONE = ("-", "–", "—", " ")


class SpellGrid(QTableView):
    """Typed as a table is read: a digit fills a cell and moves on. F2 takes a longer number."""

    def __init__(self, rows: Sequence[str]) -> None:
        super().__init__()
        self.cells = QStandardItemModel(max(_CLASS_LEVELS, len(rows)), _SPELL_LEVELS, self)
        self.cells.setHorizontalHeaderLabels(["0", *map(ordinal, range(1, _SPELL_LEVELS))])
        self.setModel(self.cells)
        self.fill(rows)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        height = self.fontMetrics().height() + SPACING
        self.verticalHeader().setMinimumSectionSize(height)
        self.verticalHeader().setDefaultSectionSize(height)
        self.setFixedHeight(_ROWS_IN_SIGHT * height + self.horizontalHeader().sizeHint().height() + SPACING)
        self.setCurrentIndex(self.cells.index(0, 0))

    def rows(self) -> list[str]:
        rows = []
        for row in range(self.cells.rowCount()):
            cells = [str(self.cells.index(row, column).data() or "").strip() or "-" for column in range(_SPELL_LEVELS)]
            while len(cells) > 1 and cells[-1] == "-":
                cells.pop()
            rows.append(" ".join(cells))
        while rows and rows[-1] == "-":
            rows.pop()
        return rows

    def fill(self, rows: Sequence[str], top: int = 0, left: int = 0) -> None:
        for row, text in enumerate(rows[: self.cells.rowCount() - top], top):
            cells = text.split()
            for column in range(left, _SPELL_LEVELS):
                self._put(row, column, cells[column - left] if column - left < len(cells) else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        if self.state() is QAbstractItemView.State.EditingState:  # Enter, passed on by the cell's editor
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.fill(QApplication.clipboard().text().splitlines(), row, column)
        elif event.text() in _NONE or event.text().isdecimal():
            self._put(row, column, event.text())
            self._go(row, column + 1)
        elif event.key() == Qt.Key.Key_Delete:
            self._put(row, column, "")
        elif event.key() == Qt.Key.Key_Backspace:
            self._go(row, column - 1)
            self._put(row, self.currentIndex().column(), "")
        elif event.key() in ENTER:
            self._go(row + 1, 0)
        else:
            super().keyPressEvent(event)

    def _put(self, row: int, column: int, text: str) -> None:
        cell = QStandardItem("" if text in _NONE else text)
        cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
        self.cells.setItem(row, column, cell)

    def _go(self, row: int, column: int) -> None:
        if (index := self.cells.index(row, column)).isValid():
            self.setCurrentIndex(index)


class SpellTableEditor(Editor):
    wide = True

    def __init__(self, rows: Sequence[str], label: str, others: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.grid = SpellGrid(rows)
        self._rows, self._first = list(rows), self.grid.rows()
        self._others = list(others.values())
        self.copy_from = Choices()
        self.copy_from.setAccessibleName(f"{label}: copy from a class")
        self.copy_from.addItems(["Copy from a class", *others])
        heading = row_of(self.column)
        heading.addWidget(field_label(label))
        heading.addWidget(self.copy_from)
        heading.addStretch()
        self.column.addWidget(self.grid)
        self.setFocusProxy(self.grid)
        self.copy_from.activated.connect(self._copy)
        self.grid.cells.dataChanged.connect(self.changed)

    def value(self) -> list[str]:
        return self._rows if (rows := self.grid.rows()) == self._first else rows

    def _copy(self, place: int) -> None:
        if place:
            self.grid.fill([*self._others[place - 1], *[""] * self.grid.cells.rowCount()])
