"""A creature's portrait. It is read from the file only when another one is to be shown."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from models.campaign.table import Table
from models.creature.creature import Creature
from views.widgets.theme import colors


class Portrait(QWidget):
    """A square cut from the picture, nearer its top, where a face is. With no picture it says `empty`."""

    def __init__(self, side: int, empty: str = "") -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self.setAccessibleName("Portrait")
        self.picture = QPixmap()
        self._blob, self._empty = "", empty

    def show_creature(self, table: Table, creature: Creature | None) -> None:
        blob = creature.portrait if creature else ""
        if blob == self._blob:
            return
        self._blob, self.picture = blob, QPixmap()
        if blob and self.picture.loadFromData(table.blob(blob)):
            width, height = self.picture.width(), self.picture.height()
            side, pixels = min(width, height), round(self.width() * self.devicePixelRatioF())
            square = self.picture.copy((width - side) // 2, (height - side) // 4, side, side)
            self.picture = square.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, frame, area = QPainter(self), QPainterPath(), QRectF(self.rect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        frame.addRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        if self.picture.isNull():
            painter.setPen(QColor(colors().dim))
            painter.drawText(
                area.adjusted(6, 6, -6, -6), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._empty
            )
        else:
            painter.setClipPath(frame)
            painter.drawPixmap(self.rect(), self.picture)
            painter.setClipping(False)
        painter.setPen(QColor(colors().line))
        painter.drawPath(frame)
