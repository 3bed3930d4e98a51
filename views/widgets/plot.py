"""A plot of lines, which differ in stroke and marker as well as in color."""

from collections.abc import Sequence
from itertools import count
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from views.widgets.theme import DARK, colors, font

_MOST_GRID_LINES = 5
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MIDDLE = Qt.AlignmentFlag.AlignCenter
_STROKES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DotLine)
_CORNERS = ((), ((-4, -4), (4, -4), (4, 4), (-4, 4)), ((0, -5), (5, 4), (-5, 4)), ((0, -5), (5, 0), (0, 5), (-5, 0)))


class Series(Struct, frozen=True):
    name: str
    points: Sequence[tuple[int, float]]  # from left to right, none below 0
    color: str = ""  # "#rrggbb"; the first line is otherwise in the accent, and the rest in the color of text
    tagged: bool = False  # its name stands beside its last point, and not in the key


def _step(span: float, most: int, least: float) -> float:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in so many steps."""
    sizes = (figure * 10.0**power for power in count(-1) for figure in (1, 2, 5))
    return next(size for size in sizes if size >= least and span / size <= most)


class Plot(QWidget):
    """Whoever fills it gives its figures in words too, as its accessible description."""

    def __init__(self, name: str, across: str, up: str, x_step: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumHeight(7 * self.fontMetrics().height())
        self._across, self._up, self._x_step = across, up, x_step
        self.series: Sequence[Series] = ()

    def show_lines(self, series: Sequence[Series], description: str) -> None:
        self.series = [each for each in series if each.points]
        self.setAccessibleDescription(description)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (points := [point for each in self.series for point in each.points]):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(0.9))
            line, most = painter.fontMetrics().height(), max(1, *(y for _, y in points))
            left = 1.7 * line + max(1.5 * line, painter.fontMetrics().horizontalAdvance(f"{2 * most:,.0f}"))
            area = QRectF(self.rect()).adjusted(left, self._draw_key(painter, left) + 0.5 * line, -line, -2.3 * line)
            step = _step(most, max(2, min(_MOST_GRID_LINES, int(area.height() / line / 1.2))), 0.5)
            first, top = min(x for x, _ in points), ceil(most / step) * step
            span = max(1, max(x for x, _ in points) - first)
            room = max(1, int(area.width() / line / 2))
            ticks = range(first, first + span + 1, self._x_step or int(_step(span, room, 1)))

            def at(x: float, y: float) -> QPointF:
                return QPointF(area.left() + area.width() * (x - first) / span, area.bottom() - area.height() * y / top)

            levels = (number * step for number in range(round(top / step) + 1))
            self._draw_axes(painter, area, {x: at(x, 0).x() for x in ticks}, {y: at(0, y).y() for y in levels})
            tags: list[QRectF] = []
            for place, each in enumerate(self.series):
                marked = [
                    at(x, y) for x, y in each.points if x in ticks or (not self._x_step and len(each.points) < room)
                ]
                _draw_line(painter, [at(*point) for point in each.points], marked, each, place)
                if each.tagged:
                    tags.append(_draw_tag(painter, area, at(*each.points[-1]), each.name, tags))

    def _draw_key(self, painter: QPainter, left: float) -> float:
        """Gives where it ends, as it may take several rows."""
        metrics = painter.fontMetrics()
        line = metrics.height()
        x, y = left, 0.6 * line
        for place, each in enumerate(self.series):
            if each.tagged:
                continue
            name = metrics.elidedText(each.name, Qt.TextElideMode.ElideRight, int(self.width() - left - 3 * line))
            width = 2.4 * line + metrics.horizontalAdvance(name)
            if x > left and x + width > self.width():
                x, y = left, y + line
            _draw_line(painter, [QPointF(x, y), QPointF(x + 2 * line, y)], [QPointF(x + line, y)], each, place)
            painter.setPen(QColor(colors().text))
            painter.drawText(QPointF(x + 2.4 * line, y + 0.3 * line), name)
            x += width + line
        return y + 0.5 * line

    def _draw_axes(self, painter: QPainter, area: QRectF, xs: dict[int, float], ys: dict[float, float]) -> None:
        line = painter.fontMetrics().height()
        painter.fillRect(area, QColor(colors().card))
        for value, y in ys.items():
            painter.setPen(QColor(colors().line))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(QColor(colors().dim))
            painter.drawText(QRectF(0, y - line, area.left() - 7, 2 * line), _RIGHT, f"{value:,.12g}")
        for number, x in xs.items():
            painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 3))
            painter.drawText(QRectF(x - 2 * line, area.bottom() + 4, 4 * line, line), _MIDDLE, f"{number:,}")
        painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
        painter.drawText(QRectF(area.left(), self.height() - line, area.width(), line), _MIDDLE, self._across)
        painter.save()
        painter.rotate(-90)
        painter.drawText(QRectF(-self.height(), 0, self.height(), line), _MIDDLE, self._up)
        painter.restore()


def _draw_tag(painter: QPainter, area: QRectF, point: QPointF, name: str, others: list[QRectF]) -> QRectF:
    """At the right or the left of its point, on the nearest line that the others leave free."""
    metrics = painter.fontMetrics()
    name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(area.width() / 4))
    width, line = metrics.horizontalAdvance(name), metrics.height()
    steps = sorted(range(-len(others), len(others) + 1), key=abs)
    places = [
        QRectF(x, point.y() + (step - 0.5) * line, width, line)
        for step in steps
        for x in (point.x() + 10, point.x() - 10 - width)
    ]
    room = area.adjusted(0, -line / 2 - 1, line, line / 2 + 1)
    free = (
        each for each in places if room.contains(each) and not any(map(each.adjusted(0, 1, 0, -1).intersects, others))
    )
    place = next(free, places[0])
    painter.setPen(QColor(colors().text))
    painter.drawText(place, _MIDDLE | Qt.TextFlag.TextDontClip, name)
    return place


def _draw_line(painter: QPainter, points: list[QPointF], marked: list[QPointF], series: Series, place: int) -> None:
    """The first is solid with round dots, the second dashed with open squares, and so on."""
    color = QColor(colors().text if place else colors().accent)
    if QColor.isValidColorName(series.color):
        color = QColor(series.color).lighter(150 if colors() is DARK else 100)
    painter.setPen(QPen(color, 1.6 if place else 2.2, _STROKES[place % len(_STROKES)]))
    painter.drawPolyline(QPolygonF(points))
    painter.setPen(QPen(color, 1.2))
    corners = _CORNERS[(place + place // len(_STROKES)) % len(_CORNERS)]
    painter.setBrush(QColor(colors().card) if corners else color)
    for point in marked:
        if corners:
            painter.drawPolygon(QPolygonF([point + QPointF(*corner) for corner in corners]))
        else:
            painter.drawEllipse(point, 2.6, 2.6)
