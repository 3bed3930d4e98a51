"""The grid as the GM works on it: a cursor, and strokes by the mouse or the keyboard."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from models.houserules.hazards.fire.scene import Scene
from models.houserules.hazards.fire.site import Spot
from views.encounter.fire import art
from views.encounter.fire.grid import Grid
from views.widgets.controls import ENTER
from views.widgets.theme import colors

_ARROWS: dict[int, Spot] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(Grid):
    """A drag marks the squares that it crosses. With Shift, a drag or the arrows mark a rectangle."""

    moved = Signal()
    stroked = Signal(object)  # of spots, in the order in which they were marked
    erased = Signal(object)
    typed = Signal(str)  # a digit or a bracket

    def __init__(self) -> None:
        super().__init__()
        self.spot: Spot = (0, 0)
        self.dragged = False  # whether the last stroke was drawn freehand
        self._anchor: Spot | None = None
        self._trail: list[Spot] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_scene(self, scene: Scene) -> None:
        super().show_scene(scene)
        self.spot, self._anchor = self._within(self.spot), self._anchor and self._within(self._anchor)

    @property
    def marked(self) -> list[Spot]:
        if not self._anchor:
            return self._trail or [self.spot]
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(self._anchor, self.spot, strict=True))
        return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]

    def draw(self, painter: QPainter, scene: Scene) -> None:
        super().draw(painter, scene)
        for target in {target for fire in scene.fires for target in scene.targets(fire)}:
            aimed = scene.token_of(target.creature)
            art.crosshair(painter, self.box(target.spot, aimed.span if aimed else 1))
        for spot in set(self.marked) if self._anchor or self._trail else ():
            painter.fillRect(self.box(spot), art.faded(colors().accent, 90))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for color, width in ((colors().card, 5), (colors().text, 2.5)) if self.hasFocus() else ((colors().dim, 1.5),):
            painter.setPen(QPen(QColor(color), width))
            painter.drawRect(self.box(self.spot))

    def _within(self, spot: Spot) -> Spot:
        width, height = (self.scene.site.width, self.scene.site.height) if self.scene else (1, 1)
        return min(max(spot[0], 0), width - 1), min(max(spot[1], 0), height - 1)

    def _go(self, spot: Spot) -> None:
        self.spot = self._within(spot)
        self.update()
        self.moved.emit()

    def _take_marked(self) -> list[Spot]:
        self.dragged = bool(self._trail and not self._anchor)
        marked, self._anchor, self._trail = self.marked, None, []
        self.update()
        return marked

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(event.key()):
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._anchor = (self._anchor or self.spot) if extends else None
            self._go((self.spot[0] + step[0], self.spot[1] + step[1]))
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            self.stroked.emit(self._take_marked())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.erased.emit(self._take_marked())
        elif event.key() == Qt.Key.Key_Escape and (self._anchor or self._trail):
            self._take_marked()
        elif event.text() and event.text() in "123456789[]":
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position())
        if self.scene and spot in self.scene.site:
            self._anchor = spot if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else None
            self._trail = [spot]
            self._go(spot)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A quick drag skips no square."""
        goal = self._within(self.spot_at(event.position()))
        while self._trail and (last := self._trail[-1]) != goal:
            across, down = ((to > at) - (to < at) for at, to in zip(last, goal, strict=True))
            self._trail.append((last[0] + across, last[1] + down))
            self._go(self._trail[-1])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._trail:
            (self.erased if event.button() == Qt.MouseButton.RightButton else self.stroked).emit(self._take_marked())
