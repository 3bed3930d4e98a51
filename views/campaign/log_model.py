"""The log, newest first. Pages are read as the reader scrolls to them."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor

from models.core.change import LogLine
from models.core.clock import moment_text
from views.document import Document
from views.widgets.controls import tooltip
from views.widgets.rows import ROOT, Index
from views.widgets.theme import colors

PAGE = 100
_DISPLAY, _TIP, _COLOR = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.ForegroundRole


class LogModel(QAbstractTableModel):
    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._lines: list[LogLine] = []
        self._more = False

    def refresh(self) -> None:
        """Read again as much as was shown. The rows stay, so the reader's place does too."""
        size, had = max(PAGE, len(self._lines)), len(self._lines)
        lines = self._document.log_page(0, size)
        self._more = False
        if len(lines) < had:
            self.beginRemoveRows(ROOT, len(lines), had - 1)
            self._lines = self._lines[: len(lines)]
            self.endRemoveRows()
        if (kept := lines[:had]) != self._lines:
            self._lines = kept
            self.dataChanged.emit(self.index(0, 0), self.index(len(kept) - 1, 1))
        self._append(lines[had:])
        self._more = len(lines) == size

    def canFetchMore(self, parent: Index) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        if self.canFetchMore(parent):
            self._more = False
            lines = self._document.log_page(len(self._lines), PAGE)
            self._append(lines)
            self._more = len(lines) == PAGE

    def _append(self, lines: list[LogLine]) -> None:
        if lines:
            self.beginInsertRows(ROOT, len(self._lines), len(self._lines) + len(lines) - 1)
            self._lines += lines
            self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if not index.isValid():
            return None
        line = self._lines[index.row()]
        if role == _DISPLAY:
            return line.text if index.column() else moment_text(line.time)
        if role == _COLOR and not index.column():
            return QColor(colors().dim)
        return tooltip(line.text) if role == _TIP else None
