"""What the marks on the grid mean."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from models.encounter.records import Encounter
from models.houserules.hazards.fire.site import Square
from views.encounter.fire import art
from views.widgets.theme import colors, font


def _square(square: Square) -> Callable[[QPainter, QRectF], None]:
    def draw(painter: QPainter, box: QRectF) -> None:
        art.ground(painter, box, square)
        art.flames(painter, box, square)

    return draw


_PARTY, _FOES = Encounter(id="", name="").sides
_ENTRIES: dict[str, Callable[[QPainter, QRectF], None]] = {
    "Wood": _square(Square(floor="boards")),
    "Straw": _square(Square(floor="thatch")),
    "Cloth": _square(Square(floor="cloth")),
    "Hides": _square(Square(floor="hide")),
    "Stone": _square(Square(floor="masonry")),
    "Iron": _square(Square(floor="iron")),
    "Wall": _square(Square(wall="timber")),
    "Ceiling": _square(Square(ceiling="thatch")),
    "Object": _square(Square(object="furniture")),
    "Scorched": _square(Square(floor="boards", damage=6)),
    "Burning": _square(Square(floor="boards").caught()),
    "Burnt out": _square(Square(floor="boards", damage=20)),
    "Danger": art.danger,
    "Next attack": art.crosshair,
    "Friend": partial(art.token, text="", color=_PARTY.color),
    "Foe": partial(art.token, text="", color=_FOES.color, friendly=False),
}


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(font(0.9))
        self._step = self.fontMetrics().height() + 9
        self._column = self._step + max(map(self.fontMetrics().horizontalAdvance, _ENTRIES))
        self.setFixedSize(2 * self._column + 2, self._step * len(_ENTRIES) // 2 + 2)
        self.setAccessibleName("Legend")
        self.setAccessibleDescription(", ".join(_ENTRIES))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (name, draw) in enumerate(_ENTRIES.items()):
                across, down = divmod(place, len(_ENTRIES) // 2)
                box = QRectF(1 + across * self._column, 1 + down * self._step, self._step - 5, self._step - 5)
                draw(painter, box)
                painter.setFont(self.font())
                painter.setPen(QColor(colors().text))
                painter.drawText(box.adjusted(self._step, 0, self._column, 0), Qt.AlignmentFlag.AlignVCenter, name)
