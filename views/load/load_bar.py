"""A bar of what is carried, against the limit of each band of load."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from models.gear.load import Load
from views.widgets.theme import colors, font

_THICKNESS = 10


class LoadBar(QWidget):
    """Every band is as wide as the next, so that each has room for its name."""

    def __init__(self) -> None:
        super().__init__()
        self.load: Load | None = None
        self._tone = "good"
        self.setAccessibleName("Load")
        self.setFixedHeight(_THICKNESS + self.fontMetrics().height() + 4)

    def show_load(self, load: Load, tone: str) -> None:
        self.load, self._tone = load, tone
        self.setAccessibleDescription("; ".join(text for text, _ in self.segments()))
        self.update()

    def segments(self) -> list[tuple[str, float]]:
        """Each band's words, and how full it is. The last has no end, and is full once it is reached."""
        if not self.load:
            return []
        found, floor, amount = [], 0, self.load.amount
        for band in self.load.bands:
            if band.most is None:
                repeats = any(other.name == band.name for other in self.load.bands[:-1])
                found.append(("beyond" if repeats else band.name, float(band is self.load.burden)))
            else:
                full = min(1.0, max(0.0, (amount - floor) / max(1, band.most - floor)))
                found.append((f"{band.name} to {self.load.measure.text(band.most)}", full))
                floor = band.most
        return found

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.load:
            return
        painter, scheme, segments = QPainter(self), colors(), self.segments()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        width = self.width() / (len(segments) - 0.5)
        for place, (text, full) in enumerate(segments):
            left, present = place * width, self.load.bands[place] is self.load.burden
            span = min(width - 3, self.width() - left)
            painter.setPen(Qt.PenStyle.NoPen)
            for color, share in ((scheme.line, 1.0), (getattr(scheme, self._tone), full)):
                painter.setBrush(QColor(color))
                painter.drawRoundedRect(QRectF(left, 0, span * share, _THICKNESS), 3, 3)
            painter.setFont(font(0.9, bold=present))
            painter.setPen(QColor(scheme.text if present else scheme.dim))
            words = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(span))
            painter.drawText(QRectF(left, _THICKNESS + 2, span, self.height()), Qt.AlignmentFlag.AlignRight, words)
