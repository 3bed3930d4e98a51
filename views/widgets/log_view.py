"""The log as a widget: in order, wrapped, and with each roll's breakdown in the side panel."""

import re
from itertools import groupby

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from models.campaign.table import Table
from models.core.calendar import Calendar
from models.core.change import Change, LogLine
from models.core.clock import moment_text, moment_width
from models.stats.breakdown import Breakdown, Line
from models.stats.modifier import BonusType
from views.document import Document
from views.explanation import Explanation, Section
from views.widgets.controls import ElidedLabel, breakable, column, heading, row
from views.widgets.log_model import TEXT, WHEN, LogModel, line_text
from views.widgets.rows import Index
from views.widgets.theme import colors

_PART = re.compile(r"\s*([-+]?[0-9]{1,15})\s+(\S.*)")
_EMPTY = "Rolls, spells and payments are written here."
_WRAPPED = Qt.TextFlag.TextWordWrap
_ACROSS, _DOWN = 6, 3  # pixels around a line's text
_BAR = 2  # pixels, beside the lines of the latest step
_NARROW = 49  # digits beside the time; a narrower log leaves the time to the side panel


def explain_line(line: LogLine, calendar: Calendar | None = None) -> Explanation:
    """In a detail, "+3 Dex" is a part of a sum. Other lines head the parts after them, or are notes."""
    sections, words = [], list[str]()
    for are_parts, texts in groupby(line.detail.splitlines(), lambda text: bool(_PART.fullmatch(text))):
        if not are_parts:
            words = list(texts)
            continue
        parts = tuple(Line(m[2], BonusType.UNTYPED, int(m[1])) for m in map(_PART.fullmatch, texts) if m)
        sections.append(Section(Breakdown(0, notes=tuple(words[:-1]))))
        sections.append(Section(Breakdown(sum(part.value for part in parts), parts), "".join(words[-1:])))
        words = []
    sections.append(Section(Breakdown(0, notes=tuple(words))))
    text = line.text + "\nHidden from the players." * line.hidden
    return Explanation(moment_text(line.time, calendar), sections=tuple(sections), text=text)


class _Delegate(QStyledItemDelegate):
    """Draws the text exactly as `_LogTable` measures it."""

    def __init__(self, model: LogModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, scheme, view = self._model.lines[index.row()], colors(), option.widget
        if isinstance(view, QTableView) and view.selectionModel().isSelected(index):
            painter.fillRect(option.rect, scheme.selection)
        is_text = index.column() == TEXT
        if is_text and index.row() >= len(self._model.lines) - self._model.fresh:
            painter.fillRect(option.rect.adjusted(0, 0, _BAR - option.rect.width(), 0), scheme.accent)
        painter.setPen(scheme.text if is_text else scheme.dim)
        area = option.rect.adjusted(_ACROSS, _DOWN, -_ACROSS, 0)
        text = breakable(line_text(line)) if is_text else moment_text(line.time, self._model.calendar)
        painter.drawText(area, _WRAPPED if is_text else 0, text)


class _LogTable(QTableView):
    """Only new rows are measured, unless the width changes. It keeps to the end until the reader scrolls back."""

    def __init__(self, model: LogModel) -> None:
        super().__init__(showGrid=False)
        self._model = model
        self._following, self._placing = True, False
        self.setModel(model)
        self.setItemDelegate(_Delegate(model))
        self.setAccessibleName("Log")
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or its coming would wrap lines anew
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        model.rowsInserted.connect(self._make_room)
        self.verticalScrollBar().valueChanged.connect(self._on_scrolled)

    def updateGeometries(self) -> None:
        placing, self._placing = self._placing, True
        super().updateGeometries()
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        self._placing = placing

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The keyboard starts from the last line, where Qt would start from the first."""
        if not self.currentIndex().isValid() and event.reason() is not Qt.FocusReason.MouseFocusReason:
            self.setCurrentIndex(self._model.index(self._model.rowCount() - 1, TEXT))
        super().focusInEvent(event)

    def _on_scrolled(self, value: int) -> None:
        if not self._placing:
            self._following = value == self.verticalScrollBar().maximum()
            if not value and not self._following:
                self._model.read_older()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_width()

    def share_width(self) -> None:
        digit, width = self.fontMetrics().horizontalAdvance("0"), self.viewport().width()
        digits = moment_width(self._model.calendar)
        when = digits * digit + 2 * _ACROSS if width >= (_NARROW + digits) * digit else 0
        self.setColumnHidden(WHEN, not when)
        if self.columnWidth(TEXT) != width - when:
            self.setColumnWidth(WHEN, when)
            self.setColumnWidth(TEXT, width - when)
            self._measure(0, self._model.rowCount() - 1)

    def _make_room(self, _: QModelIndex, first: int, last: int) -> None:
        height, bar = self._measure(first, last), self.verticalScrollBar()
        self.updateGeometries()
        self.viewport().update()
        if first == 0 and not self._following:  # one who is reading older lines keeps their place
            bar.setValue(bar.value() + height)

    def _measure(self, first: int, last: int) -> int:
        metrics, room = self.fontMetrics(), QRect(0, 0, max(1, self.columnWidth(TEXT) - 2 * _ACROSS), 0)
        texts = (breakable(line_text(line)) for line in self._model.lines[first : last + 1])
        heights = [metrics.boundingRect(room, _WRAPPED, text).height() + 2 * _DOWN for text in texts]
        for number, height in enumerate(heights, first):
            self.setRowHeight(number, height)
        return sum(heights)


class LogView(QWidget):
    """With its own heading. It follows the document, and does no work while hidden."""

    def __init__(self, document: Document, headed: bool = True) -> None:
        """Without a heading, its owner finds a place for `with_hidden`."""
        super().__init__()
        self.document = document
        self._stale = True
        self._read_at: Table | None = None
        self.model = LogModel(document, self)
        self._calendar = self.model.calendar
        self.table = _LogTable(self.model)
        self.empty = ElidedLabel(tone="dim")
        self.with_hidden = QCheckBox("Hidden lines")
        self.with_hidden.setToolTip("Untick it before the players look")
        self.with_hidden.setChecked(True)
        head = [row(heading("Log"), (self.empty, 1), self.with_hidden)] if headed else []
        self.setLayout(column(*head, (self.table, 1), spacing=4))
        document.changed.connect(self._follow)
        self.with_hidden.toggled.connect(self._read)
        self.table.selectionModel().currentRowChanged.connect(self._explain)
        self.table.clicked.connect(self._explain)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._read()
        super().showEvent(event)

    def _follow(self, change: Change) -> None:
        if self._calendar != self.model.calendar:
            self._calendar = self.model.calendar
            self.table.share_width()
            self.table.viewport().update()
        if self._stale or not self.isVisible():
            self._stale = True
        elif self._read_at is self.document.table:  # this very change brought it into view
            return
        elif change.log:
            self.model.add(change.log)
            self.empty.setText("" if self.model.lines else _EMPTY)
        elif self.document.redo_label is not None:  # an undo, which takes its step's lines away
            self._read()

    def _read(self) -> None:
        self._stale = True  # the current row may move, which is no choice of the user's
        self.model.with_hidden = self.with_hidden.isChecked()
        self.model.refresh()
        self._stale, self._read_at = False, self.document.table
        self.empty.setText("" if self.model.lines else _EMPTY)

    def _explain(self, index: QModelIndex) -> None:
        if index.isValid() and not self._stale:
            line = self.model.lines[index.row()]
            model = self.model
            self.document.explain(lambda _: explain_line(line, model.calendar) if line in model.lines else None)
