"""Drawing a row of the board."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from views.encounter.board_model import COLUMNS, BoardModel
from views.encounter.figure_line import HIT_POINTS, INITIATIVE, NAME, SIDE, STATE, FigureLine, Health
from views.widgets.lettering import ONE_LINE, lettering
from views.widgets.rows import Index
from views.widgets.theme import DARK, colors, font

_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_ELIDE, _NO_PEN = Qt.TextElideMode.ElideRight, Qt.PenStyle.NoPen
_SMOOTH = QPainter.RenderHint.Antialiasing
_MARGIN, _PILL_PAD, _BAR = 4, 6, 6  # pixels
_BAR_SHARE = 0.45  # of its cell's width


class BoardDelegate(QStyledItemDelegate):
    def __init__(self, model: BoardModel) -> None:
        super().__init__(model)
        self._model = model
        self.begin_painting()

    def begin_painting(self) -> None:
        self._scheme = colors()
        self._plain, self._bold, self._small = map(lettering, (font(), font(bold=True), font(0.88)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, column, scheme = self._model.line(index.row()), index.column(), self._scheme
        cell, state = option.rect, option.state
        painter.setRenderHint(_SMOOTH)
        if state & _SELECTED:
            painter.fillRect(cell, scheme.selection)
            if state & _FOCUSED and column != NAME:
                painter.fillRect(cell.left(), cell.bottom() - 1, cell.width(), 2, scheme.accent)
        area = cell.adjusted(_MARGIN, 0, -_MARGIN, 0)
        if column == STATE:
            self._marks(painter, area, line)
            return
        if column == INITIATIVE and line.acting:
            self._pointer(painter, cell)
        elif column == SIDE:
            area = self._side(painter, area, line)
        elif column == HIT_POINTS and line.health:
            area = self._bar(painter, area, line.health)
        leading = line.acting and column in (INITIATIVE, NAME)
        letters = self._bold if leading else self._plain
        painter.setFont(letters.font)
        painter.setPen(scheme.accent if leading else scheme.dim if line.faded or column == SIDE else scheme.text)
        elide = Qt.TextElideMode.ElideMiddle if column == NAME else _ELIDE  # a name's number tells it from its kind
        text = letters.elided(line.text(column), elide, area.width())
        painter.drawText(area, ONE_LINE[COLUMNS[column].align], text)
        if line.faded and column == NAME:
            middle = area.center().y() + 1
            painter.fillRect(area.left(), middle, letters.width(text), 1, scheme.dim)

    def _pointer(self, painter: QPainter, cell: QRect) -> None:
        x, y = cell.left() + 7, cell.center().y() + 1
        painter.setPen(_NO_PEN)
        painter.setBrush(QColor(self._scheme.accent))
        painter.drawPolygon([QPointF(x, y - 6), QPointF(x + 10, y), QPointF(x, y + 6)])

    def _side(self, painter: QPainter, area: QRect, line: FigureLine) -> QRect:
        """A disc for the players' friends, and a diamond for the rest."""
        color = QColor(line.side.color if QColor.isValidColorName(line.side.color) else self._scheme.dim)
        color = color.lighter(135) if self._scheme is DARK else color
        color.setAlpha(90 if line.faded else 255)
        painter.setPen(_NO_PEN)
        painter.setBrush(color)
        x, y = area.left() + 5, area.center().y() + 1
        if line.side.friendly:
            painter.drawEllipse(QPointF(x, y), 4.5, 4.5)
        else:
            painter.drawPolygon([QPointF(x - 5, y), QPointF(x, y - 5), QPointF(x + 5, y), QPointF(x, y + 5)])
        return area.adjusted(15, 0, 0, 0)

    def _bar(self, painter: QPainter, area: QRect, health: Health) -> QRect:
        """Nonlethal damage grays the end of what is left, and temporary hit points follow it."""
        scheme, left = self._scheme, max(0, health.left)
        track = QRectF(area.left(), area.center().y() - _BAR / 2 + 1, area.width() * _BAR_SHARE, _BAR)
        point = track.width() / max(1, health.most, left + health.temporary)
        share = left / max(1, health.most)
        fill = scheme.good if share > 0.5 else scheme.warning if share > 0.25 else scheme.bad
        painter.setPen(_NO_PEN)
        painter.setBrush(QColor(scheme.line))
        painter.drawRoundedRect(track, 3, 3)
        for color, points in (
            (scheme.text, (left + health.temporary) * bool(health.temporary)),
            (scheme.dim, left),
            (fill, max(0, left - health.nonlethal)),
        ):
            if points:
                painter.setBrush(QColor(color))
                painter.drawRoundedRect(QRectF(track.left(), track.top(), max(2.0, points * point), _BAR), 3, 3)
        return area.adjusted(int(track.width()) + 7, 0, 0, 0)

    def _marks(self, painter: QPainter, area: QRect, line: FigureLine) -> None:
        """As many as fit, and the number of the rest."""
        letters, x = self._small, area.left()
        painter.setFont(letters.font)
        for place, (text, tone) in enumerate(line.marks):
            rest = len(line.marks) - place - 1
            room = area.right() - x - 2 * _PILL_PAD - (letters.width(f"+{rest}") + 20 if rest else 0)
            if counting := place > 0 and letters.width(text) > room:
                text, tone = f"+{rest + 1}", "dim"
            else:
                text = letters.elided(text, _ELIDE, room + 1)
            ink = QColor(self._scheme.dim if line.faded and tone != "bad" else getattr(self._scheme, tone or "text"))
            pill = QRectF(x, area.top() + 3, letters.width(text) + 2 * _PILL_PAD, area.height() - 6)
            painter.setPen(ink)
            painter.drawText(pill, ONE_LINE["^"], text)
            ink.setAlpha(24)
            painter.setPen(_NO_PEN)
            painter.setBrush(ink)
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
            if counting:
                return
            x += int(pill.width()) + _MARGIN
