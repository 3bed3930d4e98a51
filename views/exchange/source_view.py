"""The text being imported, with its lines numbered as the remarks number them."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from views.widgets.theme import colors

_PADDING = 6


class SourceView(QPlainTextEdit):
    def __init__(self, name: str, editable: bool) -> None:
        super().__init__(readOnly=not editable, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance("0"))
        self._numbers = _LineNumbers(self)
        self.blockCountChanged.connect(self._fit_numbers)
        self.updateRequest.connect(lambda *_: self._numbers.update())
        self._fit_numbers()

    @property
    def marked_line(self) -> int:
        return next((mark.cursor.blockNumber() + 1 for mark in self.extraSelections()), 0)

    def mark_line(self, line: int, scroll: bool = True) -> None:
        """Line 0 is none."""
        block = self.document().findBlockByNumber(line - 1)
        if not line or not block.isValid():
            self.setExtraSelections([])
            return
        mark, cursor = QTextEdit.ExtraSelection(), QTextCursor(block)
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        mark.cursor = cursor
        mark.format.setBackground(QColor(colors().selection))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([mark])
        if scroll:
            self.setTextCursor(QTextCursor(block))
            self.centerCursor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_numbers()

    def _fit_numbers(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0" * max(2, len(str(self.blockCount())))) + 2 * _PADDING
        self.setViewportMargins(width, 0, 0, 0)
        inside = self.contentsRect()
        self._numbers.setGeometry(inside.left(), inside.top(), width, inside.height())


class _LineNumbers(QWidget):
    def __init__(self, view: SourceView) -> None:
        super().__init__(view)
        self._view = view

    def paintEvent(self, event: QPaintEvent) -> None:
        view, painter, marked = self._view, QPainter(self), self._view.marked_line
        painter.fillRect(self.rect(), QColor(colors().stripe))
        block = view.firstVisibleBlock()
        while block.isValid():
            top = round(view.blockBoundingGeometry(block).translated(view.contentOffset()).top())
            if top > self.height():
                break
            number = block.blockNumber() + 1
            painter.setPen(QColor(colors().accent if number == marked else colors().dim))
            area = QRect(0, top, self.width() - _PADDING, self.fontMetrics().height())
            painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(number))
            block = block.next()
