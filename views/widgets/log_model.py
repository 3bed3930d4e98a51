"""The log, in the order of its writing. Older pages are read as the reader scrolls back, and new lines not at all."""

from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from models.core.calendar import Calendar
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
        self.fresh = 0  # how many of the last lines the latest step wrote
        self.has_older = False
        self._read = 0  # lines of the file, those left out too

    @property
    def calendar(self) -> Calendar | None:
        return self._document.campaign.calendar

    def add(self, lines: Sequence[LogLine]) -> None:
        """Lines that have just been written."""
        self._read += len(lines)
        if shown := self._shown(lines):
            self.fresh = len(shown)
            self._insert(len(self.lines), shown)

    def refresh(self) -> None:
        """Read again as much as was shown. After an undo the older rows stay, so the reader's place does too."""
        size, self.fresh = max(PAGE, self._read), 0
        page = self._document.log_page(0, size)
        old, new = self.lines, self._shown(reversed(page))
        ends = (n for n in range(min(len(old), len(new)), 0, -1) if old[n - 1] == new[-1] and old[:n] == new[-n:])
        kept = next(ends, 0)
        if kept < len(old):
            self.beginRemoveRows(ROOT, kept, len(old) - 1)
            del self.lines[kept:]
            self.endRemoveRows()
        self._read, self.has_older = len(page), len(page) == size
        self._insert(0, new[: len(new) - kept])
        if len(self.lines) < PAGE // 2:
            self.read_older()

    def read_older(self) -> None:
        lines = list[LogLine]()
        while self.has_older and len(lines) < PAGE // 2:
            page = self._document.log_page(self._read, PAGE)
            self._read += len(page)
            lines, self.has_older = self._shown(reversed(page)) + lines, len(page) == PAGE
        self._insert(0, lines)

    def _shown(self, lines: Iterable[LogLine]) -> list[LogLine]:
        return [line for line in lines if self.with_hidden or not line.hidden]

    def _insert(self, place: int, lines: list[LogLine]) -> None:
        if lines:
            self.beginInsertRows(ROOT, place, place + len(lines) - 1)
            self.lines[place:place] = lines
            self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if not index.isValid():
            return None
        line = self.lines[index.row()]
        if role == _DISPLAY:
            return line_text(line) if index.column() == TEXT else moment_text(line.time, self.calendar)
        return tooltip(line.detail or moment_text(line.time, self.calendar)) if role == _TIP else None
