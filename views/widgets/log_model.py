"""The log, newest first. Pages are read as the reader scrolls to them, and new lines are not read at all."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from models.core.change import LogLine
from models.core.clock import moment_text
from views.document import Document
from views.widgets.controls import tooltip
from views.widgets.rows import ROOT, Index

PAGE = 100
WHEN, TEXT = range(2)
_DISPLAY, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole


def line_text(line: LogLine) -> str:
    return f"[hidden] {line.text}" if line.hidden else line.text


class LogModel(QAbstractTableModel):
    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.lines: list[LogLine] = []
        self.with_hidden = True  # `refresh` after changing it
        self._read = 0  # lines of the file, those left out too
        self._more = False

    def add(self, lines: Sequence[LogLine]) -> None:
        """Lines that have just been written, in the order of their writing."""
        self._read += len(lines)
        self._insert(0, self._shown(reversed(lines)))

    def refresh(self) -> None:
        """Read again as much as was shown. After an undo the older rows stay, so the reader's place does too."""
        size, self._more = max(PAGE, self._read), False
        page = self._document.log_page(0, size)
        old, new = self.lines, self._shown(page)
        starts = (n for n, line in enumerate(old) if new and line == new[0] and old[n:] == new[: len(old) - n])
        if gone := next(starts, len(old)):
            self.beginRemoveRows(ROOT, 0, gone - 1)
            del self.lines[:gone]
            self.endRemoveRows()
        self._insert(len(self.lines), new[len(self.lines) :])
        self._read, self._more = len(page), len(page) == size
        if len(self.lines) < PAGE // 2:
            self.fetchMore(ROOT)

    def canFetchMore(self, parent: Index) -> bool:
        return self._more and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        if not self.canFetchMore(parent):
            return
        lines, more, self._more = list[LogLine](), True, False
        while more and len(lines) < PAGE // 2:
            page = self._document.log_page(self._read, PAGE)
            self._read += len(page)
            lines, more = lines + self._shown(page), len(page) == PAGE
        self._insert(len(self.lines), lines)
        self._more = more

    def _shown(self, lines: Iterable[LogLine]) -> list[LogLine]:
        return [line for line in lines if self.with_hidden or not line.hidden]

    def _insert(self, place: int, lines: list[LogLine]) -> None:
        if lines:
            more, self._more = self._more, False  # a view may ask for more while it hears of these
            self.beginInsertRows(ROOT, place, place + len(lines) - 1)
            self.lines[place:place] = lines
            self.endInsertRows()
            self._more = more

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if not index.isValid():
            return None
        line = self.lines[index.row()]
        if role == _DISPLAY:
            return line_text(line) if index.column() == TEXT else moment_text(line.time)
        return tooltip(line.detail or moment_text(line.time)) if role == _TIP else None
