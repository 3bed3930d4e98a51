"""The table that shows a RowsModel, and gives its cells their keys and clicks."""

from collections.abc import Hashable, Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QTableView,
    QWidget,
)

from views.document import Document
from views.widgets.cell_delegate import CellDelegate
from views.widgets.controls import ENTER
from views.widgets.rows import Column, Index, Row, RowsModel
from views.widgets.theme import colors

_WIDE, _ROOMY = 13, 24  # digits: a column that can give way, and what a column of width 0 would like


class RowsView(QTableView):
    """`name` is its accessible name, and `empty` what it says while it has no rows."""

    def __init__(self, document: Document | None, name: str, columns: Sequence[Column], empty: str = "") -> None:
        super().__init__()
        self.document = document
        self.empty = empty
        self.rows = RowsModel(columns, self)
        self._refreshing = False
        self.setModel(self.rows)
        self._delegate = CellDelegate(self.rows, self)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        triggers = QTableView.EditTrigger
        self.setEditTriggers(
            triggers.DoubleClicked | triggers.SelectedClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed
        )
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self._size_columns()
        self.clicked.connect(self._on_click)
        self.doubleClicked.connect(self._on_double_click)

    @property
    def current(self) -> Any:
        """The `value` of the current row; None if there is no such row."""
        index = self.currentIndex()
        return self.rows.rows[index.row()].value if index.isValid() else None

    def set_columns(self, columns: Sequence[Column]) -> None:
        """The rows stay if only the widths differ."""
        if list(columns) == self.rows.columns:
            return
        if [(c.title, c.align) for c in columns] == [(c.title, c.align) for c in self.rows.columns]:
            self.rows.columns = list(columns)
        else:
            self.rows.set_columns(columns)
        self._size_columns()

    def set_rows(self, rows: Sequence[Row]) -> None:
        index = self.currentIndex()
        key = self.rows.rows[index.row()].key if index.isValid() else None
        self._refreshing = True
        try:
            self.rows.set_rows(rows)
            now = self.currentIndex()
            if key is not None and (not now.isValid() or rows[now.row()].key != key):
                self.select_key(key, index.column())  # a row that moved is still the selected one
        finally:
            self._refreshing = False

    def select_key(self, key: Hashable, column: int = 0) -> None:
        if (number := next((n for n, row in enumerate(self.rows.rows) if row.key == key), None)) is not None:
            self.setCurrentIndex(self.rows.index(number, column))

    def enables(self, *controls: QWidget) -> None:
        """Keep controls that act on the current row enabled only while there is one."""

        def follow() -> None:
            for control in controls:
                control.setEnabled(self.current is not None)

        self.selectionModel().currentChanged.connect(follow)
        self.rows.rowsRemoved.connect(follow)
        follow()

    def fit_rows(self, count: int) -> None:
        """Be exactly as tall as so many rows."""
        header = 0 if self.horizontalHeader().isHidden() else self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(header + count * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth() + 2)

    def _size_columns(self) -> None:
        header, digit = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.setMinimumSectionSize(2 * digit)
        header.setVisible(any(column.title for column in self.rows.columns))
        for number, column in enumerate(self.rows.columns):
            header.setSectionResizeMode(
                number, QHeaderView.ResizeMode.Fixed if column.width else QHeaderView.ResizeMode.Stretch
            )
        self._share_width()

    def _share_width(self) -> None:
        """In a narrow table or a large font, wide columns give up to a third, so that names can still be read."""
        metrics, columns = self.fontMetrics(), self.rows.columns
        digit = metrics.horizontalAdvance("0")
        widths = {
            n: max(c.width * digit, metrics.horizontalAdvance(c.title)) + 12 for n, c in enumerate(columns) if c.width
        }
        spare = {n: widths[n] // 3 for n in widths if columns[n].width >= _WIDE}
        wanted = sum(widths.values()) + _ROOMY * digit * (len(widths) < len(columns))
        lacking = min(max(wanted - self.viewport().width(), 0), sum(spare.values()))
        for number, width in widths.items():
            given = lacking * spare[number] // sum(spare.values()) if number in spare else 0
            self.horizontalHeader().resizeSection(number, width - given)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _explain(self, index: Index) -> None:
        if self.document and index.isValid() and not self._refreshing:
            explainer = self.rows.cell(index).explain or self.rows.rows[index.row()].explain
            if explainer:
                self.document.explain(explainer)

    def _on_click(self, index: QModelIndex) -> None:
        if index.row() < len(self.rows.rows) and (on_click := self.rows.cell(index).on_click):
            on_click()

    def _on_double_click(self, index: QModelIndex) -> None:
        cell = self.rows.cell(index)
        if not (cell.edit or cell.on_click) and (on_activate := self.rows.rows[index.row()].on_activate):
            on_activate()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self._explain(current)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._refreshing = True  # Qt makes the first row current on gaining focus, which is no choice of the user's
        super().focusInEvent(event)
        self._refreshing = False
        if event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
            Qt.FocusReason.MouseFocusReason,
        ):
            self._explain(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), event.key()
        if not index.isValid() or self.state() is QTableView.State.EditingState:
            super().keyPressEvent(event)
            return
        cell, row = self.rows.cell(index), self.rows.rows[index.row()]
        tick = next((c for c in row.cells if not isinstance(c, str) and c.on_check), None)
        if key in (*ENTER, Qt.Key.Key_Space) and cell.on_click:
            cell.on_click()
        elif key == Qt.Key.Key_Space and not cell.on_check and tick and tick.on_check:
            tick.on_check(not tick.checked)
        elif key in ENTER and cell.edit:
            self.edit(index)
        elif key in ENTER and row.on_activate:
            row.on_activate()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and row.on_delete:
            row.on_delete()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._delegate.begin_painting()
        super().paintEvent(event)
        if not self.rows.rows and self.empty:
            painter = QPainter(self.viewport())
            painter.setPen(QColor(colors().dim))
            area = self.viewport().rect().adjusted(12, 4, -12, -4)
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty)
