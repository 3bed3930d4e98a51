"""Each side's mean strength, round by round."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from views.widgets.theme import DARK, colors

_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SAMPLE = 26  # the length of a line in the legend


class Curve(Struct, frozen=True):
    name: str
    color: str
    values: tuple[float, ...]


class StrengthPlot(QWidget):
    """Its lines differ in their dashes as well as in color."""

    def __init__(self) -> None:
        super().__init__()
        self.curves: Sequence[Curve] = ()
        self.setAccessibleName("Troops standing, by round")
        self.setMinimumHeight(9 * self.fontMetrics().height())

    def show_curves(self, curves: Sequence[Curve]) -> None:
        self.curves = curves
        self.setAccessibleDescription("; ".join(f"{c.name}: {c.values[0]:.0f} to {c.values[-1]:.0f}" for c in curves))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.curves:
            return
        painter, line = QPainter(self), self.fontMetrics().height()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        most, rounds = max(max(curve.values) for curve in self.curves), max(1, len(self.curves[0].values) - 1)
        area = QRectF(self.rect()).adjusted(2.6 * line, 1.8 * line, -line, -1.4 * line)

        def point(number: int, troops: float) -> QPointF:
            return QPointF(area.left() + area.width() * number / rounds, area.bottom() - area.height() * troops / most)

        for troops in range(0, int(most) + 1, _step(most, 4)):
            y = point(0, troops).y()
            painter.setPen(QColor(colors().line))
            painter.drawLine(point(0, troops), point(rounds, troops))
            painter.setPen(QColor(colors().dim))
            painter.drawText(QRectF(0, y - line / 2, area.left() - 6, line), _RIGHT, str(troops))
        for number in range(0, rounds + 1, _step(rounds, 12)):
            under = QRectF(point(number, 0).x() - 2 * line, area.bottom() + 3, 4 * line, line)
            painter.drawText(under, Qt.AlignmentFlag.AlignCenter, str(number))
        x, room = area.left(), int(area.width() / len(self.curves)) - _SAMPLE - 20
        for place, curve in enumerate(self.curves):
            color = QColor(curve.color or colors().accent).lighter(140 if colors() is DARK else 100)
            painter.setPen(QPen(color, 2.2, _DASHES[place % len(_DASHES)]))
            painter.drawPolyline([point(number, troops) for number, troops in enumerate(curve.values)])
            painter.drawLine(QPointF(x, 0.6 * line), QPointF(x + _SAMPLE, 0.6 * line))
            name = self.fontMetrics().elidedText(curve.name, Qt.TextElideMode.ElideRight, room)
            painter.setPen(QColor(colors().text))
            painter.drawText(QPointF(x + _SAMPLE + 6, 0.9 * line), name)
            x += _SAMPLE + 20 + self.fontMetrics().horizontalAdvance(name)


def _step(most: float, marks: int) -> int:
    """The least round number that needs no more marks than so many."""
    steps: list[int] = [step * 10**power for power in range(9) for step in (1, 2, 5)]
    return next(step for step in steps if step * marks >= most)
