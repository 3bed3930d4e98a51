"""Expected damage against armor class, as two lines that differ in stroke and marker as well as in color."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from views.widgets.theme import colors, font

_STEPS = (0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
_MOST_GRID_LINES = 5
_AC_STEP = 5
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class DamagePlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Plot of expected damage against armor class")
        self.setMinimumHeight(9 * self.fontMetrics().height())
        self._armor_classes = range(0)
        self._now: Sequence[float] = ()
        self._design: Sequence[float] = ()

    def show_lines(self, armor_classes: range, now: Sequence[float], design: Sequence[float]) -> None:
        self._armor_classes, self._now, self._design = armor_classes, now, design
        points = list(zip(armor_classes, now, design, strict=True))[::_AC_STEP]
        self.setAccessibleDescription(
            "; ".join(f"AC {ac}: {a:.1f} now, {b:.1f} with the design" for ac, a, b in points)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if len(self._armor_classes) < 2:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font(0.9))
            line = painter.fontMetrics().height()
            area = QRectF(self.rect()).adjusted(3.2 * line, 1.6 * line, -line, -2.3 * line)
            most = max(*self._now, *self._design, 1)
            step = next((step for step in _STEPS if most / step <= _MOST_GRID_LINES), most / _MOST_GRID_LINES)
            top = ceil(most / step) * step
            self._draw_axes(painter, area, step, top)
            for place, (name, values) in enumerate((("Now", self._now), ("With the design", self._design))):
                heights = (area.bottom() - area.height() * value / top for value in values)
                points = [QPointF(self._x(area, ac), y) for ac, y in zip(self._armor_classes, heights, strict=True)]
                _draw_line(painter, points, points[::_AC_STEP], bool(place))
                key = QPointF(area.left() + place * 5.5 * line, 0.6 * line)
                _draw_line(painter, [key, key + QPointF(2 * line, 0)], [key + QPointF(line, 0)], bool(place))
                painter.setPen(QColor(colors().text))
                painter.drawText(key + QPointF(2.4 * line, 0.3 * line), name)

    def _x(self, area: QRectF, armor_class: int) -> float:
        return area.left() + area.width() * (armor_class - self._armor_classes[0]) / (len(self._armor_classes) - 1)

    def _draw_axes(self, painter: QPainter, area: QRectF, step: float, top: float) -> None:
        line, middle = painter.fontMetrics().height(), Qt.AlignmentFlag.AlignCenter
        painter.fillRect(area, QColor(colors().card))
        for number in range(round(top / step) + 1):
            y = area.bottom() - area.height() * number * step / top
            painter.setPen(QColor(colors().line))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(QColor(colors().dim))
            painter.drawText(QRectF(0, y - line, area.left() - 7, 2 * line), _RIGHT, f"{number * step:.4g}")
        for armor_class in self._armor_classes[::_AC_STEP]:
            x = self._x(area, armor_class)
            painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 3))
            painter.drawText(QRectF(x - line, area.bottom() + 4, 2 * line, line), middle, str(armor_class))
        painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
        painter.drawText(QRectF(area.left(), self.height() - line, area.width(), line), middle, "Target's AC")
        painter.save()
        painter.rotate(-90)
        painter.drawText(QRectF(-self.height(), 0, self.height(), line), middle, "Damage a round")
        painter.restore()


def _draw_line(painter: QPainter, points: list[QPointF], marked: list[QPointF], design: bool) -> None:
    """The design is solid with round dots, and the present dashed with open squares."""
    color = QColor(colors().accent if design else colors().text)
    painter.setPen(QPen(color, 2.2 if design else 1.4, Qt.PenStyle.SolidLine if design else Qt.PenStyle.DashLine))
    painter.drawPolyline(QPolygonF(points))
    painter.setPen(QPen(color, 1.2))
    painter.setBrush(color if design else QColor(colors().card))
    for point in marked:
        if design:
            painter.drawEllipse(point, 2.6, 2.6)
        else:
            painter.drawRect(QRectF(point.x() - 4, point.y() - 4, 8, 8))
