"""A cell drawn as a bar in an army's color, under its own text."""

from collections.abc import Hashable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from views.widgets.rows import Index
from views.widgets.rows_view import RowsView
from views.widgets.theme import colors

_TRACK, _FILL = 36, 120  # alphas, pale enough for the text to be read in either theme
_CORNER = 3


class Meter(NamedTuple):
    color: str
    left: int
    whole: int


class MeterDelegate(QStyledItemDelegate):
    """It takes over one column of the view. `meters` are by the rows' keys."""

    def __init__(self, view: RowsView, column: int) -> None:
        super().__init__(view)
        self._rows = view.rows
        self.meters: dict[Hashable, Meter] = {}
        view.setItemDelegateForColumn(column, self)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        track = QRectF(option.rect.adjusted(4, 3, -4, -3))
        painter.save()
        if meter := self.meters.get(self._rows.rows[index.row()].key):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for alpha, share in ((_TRACK, 1), (_FILL, min(1, meter.left / max(1, meter.whole)))):
                color = QColor(meter.color or colors().dim)
                color.setAlpha(alpha)
                painter.setBrush(color)
                painter.drawRoundedRect(track.adjusted(0, 0, (share - 1) * track.width(), 0), _CORNER, _CORNER)
        painter.setPen(QColor(colors().text))
        painter.drawText(track, Qt.AlignmentFlag.AlignCenter, self._rows.cell(index).text)
        painter.restore()
