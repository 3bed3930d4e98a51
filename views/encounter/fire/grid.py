"""The grid, drawn to fit its widget."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from models.campaign.table import Table
from models.encounter.vitality import is_out
from models.houserules.hazards.fire import RULE
from models.houserules.hazards.fire.editing import Drawing
from models.houserules.hazards.fire.flames import BURNING
from models.houserules.hazards.fire.scene import Scene
from models.houserules.hazards.fire.site import Spot
from models.houserules.hazards.fire.terms import Terms
from models.houserules.switches import settings_of
from views.encounter.fire import art
from views.widgets.theme import colors

_LARGEST = 72  # pixels on a square's side


def terms_of(table: Table) -> Terms:
    return Terms.of(settings_of(table.campaign, RULE))


def drawing_of(table: Table, encounter_id: str) -> Drawing:
    return Drawing(table, terms_of(table), encounter_id)


def initials(name: str) -> str:
    """Such as "Il" for Ilsa, and "G2" for Goblin 2."""
    number = name[len(name.rstrip("0123456789")) :]
    return name[:1] + number[-2:] if number and number != name else name[:2]


class Grid(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.setAccessibleName("The fire's grid")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 90)

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self.update()

    def box(self, spot: Spot, span: int = 1) -> QRectF:
        width, height = (self.scene.site.width, self.scene.site.height) if self.scene else (1, 1)
        rim = self.fontMetrics().height()
        side = max(3, min((self.width() - rim - 2) // width, (self.height() - rim - 2) // height, _LARGEST))
        left = rim + max(0, self.width() - rim - side * width) // 2
        return QRectF(left + spot[0] * side, rim + spot[1] * side, side * span, side * span)

    def spot_at(self, point: QPointF) -> Spot:
        first = self.box((0, 0))
        return int((point.x() - first.left()) // first.width()), int((point.y() - first.top()) // first.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw(painter, self.scene)

    def draw(self, painter: QPainter, scene: Scene) -> None:
        site = scene.site
        spots = [(x, y) for y in range(site.height) for x in range(site.width)]
        for spot in spots:
            art.ground(painter, self.box(spot), site.at(spot))
        self._draw_lines(painter, site.width, site.height)
        zone = {spot for fire in scene.fires for spot in fire.danger_zone if spot in site}
        for x, y in zone:
            beside = ((x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1))
            art.danger(painter, self.box((x, y)), tuple(spot not in zone for spot in beside))
        for spot, square in site.painted():
            art.flames(painter, self.box(spot), square)
        for token in scene.tokens:
            sheet, side = scene.table.sheet(token.creature), scene.fight.encounter.side(token.figure.side)
            box, faint = self.box(token.corner, token.span), token.figure.hidden or is_out(sheet)
            art.token(painter, box, initials(sheet.creature.name), side.color, side.friendly, faint)
            if any(effect.active and effect.entry == BURNING for effect in sheet.effects):
                art.flame(painter, QRectF(box.center().x(), box.top() - 2, box.width() * 0.55, box.height() * 0.55))

    def _draw_lines(self, painter: QPainter, width: int, height: int) -> None:
        whole, rim = self.box((0, 0)).united(self.box((width - 1, height - 1))), self.fontMetrics().height()
        side = self.box((0, 0)).width()
        share = min(0.68, side * 0.8 / rim)
        for x in range(width):
            label = QRectF(whole.left() + x * side, 0, side, rim)
            art.letters(painter, label, chr(ord("A") + x), colors().dim, share, bold=False)
        for y in range(height):
            label = QRectF(whole.left() - rim, whole.top() + (y + 0.5) * side - rim / 2, rim, rim)
            art.letters(painter, label, str(y + 1), colors().dim, share, bold=False)
        painter.setPen(QPen(art.faded(colors().text, 50), 1))
        for x in range(1, width):
            painter.drawLine(self.box((x, 0)).topLeft(), self.box((x, height)).topLeft())
        for y in range(1, height):
            painter.drawLine(self.box((0, y)).topLeft(), self.box((width, y)).topLeft())
        painter.setPen(QColor(colors().dim))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(whole)
