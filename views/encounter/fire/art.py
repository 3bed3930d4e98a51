"""How each thing on the grid is drawn. Everything has a shape or a pattern of its own, as well as a color."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QPen

from models.houserules.hazards.fire.materials import Material
from models.houserules.hazards.fire.site import Square
from views.widgets.theme import DARK, colors, font

_TINTS = {
    "wood": ("#e3c497", "#6e5436"),
    "straw": ("#eedf8e", "#776c2c"),
    "cloth": ("#e3c3d3", "#6b4659"),
    "hide": ("#cdb2a0", "#5e4a3e"),
    "stone": ("#cfcfcd", "#55585e"),
    "iron": ("#aebccb", "#46586b"),
}  # in light and in dark
# In a square of side 1.
_STROKES = {
    "wood": ((0, 0.33, 1, 0.33), (0, 0.66, 1, 0.66), (0.3, 0, 0.3, 0.33), (0.7, 0.66, 0.7, 1)),
    "straw": ((0.15, 0.45, 0.3, 0.1), (0.45, 0.45, 0.6, 0.1), (0.4, 0.9, 0.55, 0.55), (0.7, 0.9, 0.85, 0.55)),
    "cloth": ((0, 0, 1, 1), (0, 1, 1, 0), (0.5, 0, 1, 0.5), (0, 0.5, 0.5, 1), (0.5, 0, 0, 0.5), (1, 0.5, 0.5, 1)),
    "hide": ((0.2, 0.3, 0.4, 0.3), (0.6, 0.5, 0.8, 0.5), (0.25, 0.75, 0.45, 0.75)),
    "stone": ((0, 0.5, 1, 0.5), (0.5, 0, 0.5, 0.5), (0.25, 0.5, 0.25, 1), (0.75, 0.5, 0.75, 1)),
    "iron": ((0.2, 0.2, 0.8, 0.2), (0.8, 0.2, 0.8, 0.8), (0.8, 0.8, 0.2, 0.8), (0.2, 0.8, 0.2, 0.2)),
}
_SOOT, _EMBER = "#1d1815", "#e2571e"


def faded(color: str, alpha: int) -> QColor:
    made = QColor(color)
    made.setAlpha(alpha)
    return made


def _point(box: QRectF, x: float, y: float) -> QPointF:
    return QPointF(box.left() + x * box.width(), box.top() + y * box.height())


def _inset(box: QRectF, share: float) -> QRectF:
    margin = box.width() * share
    return box.adjusted(margin, margin, -margin, -margin)


def _tint(material: Material) -> QColor:
    return QColor(_TINTS[material.substance][colors() is DARK])


def _strokes(painter: QPainter, box: QRectF, lines: tuple[tuple[float, ...], ...], pen: QPen) -> None:
    painter.setPen(pen)
    painter.drawLines([QLineF(_point(box, *line[:2]), _point(box, *line[2:])) for line in lines])


def letters(painter: QPainter, box: QRectF, text: str, color: str, share: float, bold: bool = True) -> None:
    sized = font(bold=bold)
    sized.setPixelSize(max(7, round(box.height() * share)))
    painter.setFont(sized)
    painter.setPen(QColor(color))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def ground(painter: QPainter, box: QRectF, square: Square) -> None:
    """A wall is dark and framed, and a ceiling is a turned-down corner."""
    layers, ink = square.layers, colors().text
    shown = layers.get("wall") or layers.get("floor")
    if square.burnt_out and (not shown or shown.burns):
        painter.fillRect(box, QColor("#4a4542" if colors() is not DARK else "#111113"))
        _strokes(painter, box, ((0.3, 0.3, 0.7, 0.7), (0.3, 0.7, 0.7, 0.3)), QPen(QColor("#948d87"), 1.5))
        return
    painter.fillRect(box, _tint(shown).darker(150 if square.wall else 100) if shown else QColor(colors().card))
    if shown:
        _strokes(painter, box, _STROKES[shown.substance], QPen(faded(ink, 46), 1))
    if square.wall:
        painter.setPen(QPen(faded(ink, 150), 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box.adjusted(1, 1, -1, -1))
    if (ceiling := layers.get("ceiling")) and not (square.burnt_out and ceiling.burns):
        painter.setPen(QPen(faded(ink, 130), 1))
        painter.setBrush(_tint(ceiling))
        painter.drawPolygon([_point(box, 0.68, 0), _point(box, 1, 0), _point(box, 1, 0.32)])
    if square.damage and (fuel := square.fuel):
        _scorch(painter, box, square.damage / fuel.hit_points, square.burning)
    if contents := square.contents:
        painter.setPen(QPen(faded(ink, 200), 1.2))
        painter.setBrush(_tint(contents).lighter(108))
        painter.drawRoundedRect(_inset(box, 0.22), 2, 2)
        letters(painter, box, contents.name[0], ink, 0.38)


def _scorch(painter: QPainter, box: QRectF, lost: float, burning: bool) -> None:
    """Soot spreads until half the hit points are gone, and a bar shows those that are left."""
    painter.setPen(Qt.PenStyle.NoPen)
    if burning:
        painter.fillRect(box, faded("#7a1c08", 205))
    else:
        painter.setBrush(faded(_SOOT, 130))
        painter.drawEllipse(_inset(box, 0.36 - 0.6 * min(lost, 0.5)))
    bar = QRectF(_point(box, 0.08, 0.87), _point(box, 0.92, 0.95))
    painter.fillRect(bar.adjusted(-1, -1, 1, 1), faded(_SOOT, 200))
    painter.fillRect(bar.adjusted(0, 0, -bar.width() * min(lost, 1), 0), QColor("#ffd68a"))


def flame(painter: QPainter, box: QRectF) -> None:
    for top, bottom, part in (
        ("#ff9d2e", _EMBER, box),
        ("#fff3b8", "#ffc93c", QRectF(_point(box, 0.25, 0.4), _point(box, 0.75, 0.91))),
    ):
        path = QPainterPath(_point(part, 0.5, 0.84))
        for curve in (
            (0.16, 0.84, 0.12, 0.52, 0.31, 0.32),
            (0.32, 0.42, 0.36, 0.46, 0.39, 0.46),
            (0.38, 0.28, 0.44, 0.16, 0.56, 0.06),
            (0.56, 0.3, 0.8, 0.38, 0.8, 0.58),
            (0.8, 0.74, 0.68, 0.84, 0.5, 0.84),
        ):
            path.cubicTo(_point(part, *curve[:2]), _point(part, *curve[2:4]), _point(part, *curve[4:]))
        glow = QLinearGradient(part.topLeft(), part.bottomLeft())
        glow.setColorAt(0, QColor(top))
        glow.setColorAt(1, QColor(bottom))
        painter.fillPath(path, QBrush(glow))


def flames(painter: QPainter, box: QRectF, square: Square) -> None:
    if square.object_alight:
        flame(painter, QRectF(_point(box, 0.45, -0.02), _point(box, 1.02, 0.6)))
    if square.burning:
        flame(painter, box)


def danger(painter: QPainter, box: QRectF, edges: tuple[bool, ...] = (True,) * 4) -> None:
    """`edges` are the left, top, right and bottom of the danger distance."""
    painter.fillRect(box, faded(_EMBER, 30))
    sides = ((0, 0, 0, 1), (0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1))
    if drawn := tuple(side for side, edge in zip(sides, edges, strict=True) if edge):
        _strokes(painter, box, drawn, QPen(QColor(colors().bad), 2, Qt.PenStyle.DotLine))


def token(painter: QPainter, box: QRectF, text: str, color: str, friendly: bool = True, faint: bool = False) -> None:
    """Friends are round and foes are square."""
    disc = _inset(box, 0.11)
    painter.setOpacity(0.5 if faint else 1)
    painter.setPen(QPen(QColor("white"), 1.5))
    painter.setBrush(QColor(color or "#77736d"))
    radius = disc.width() * (0.5 if friendly else 0.2)
    painter.drawRoundedRect(disc, radius, radius)
    letters(painter, box, text, "white", 0.36)
    painter.setOpacity(1)


def crosshair(painter: QPainter, box: QRectF) -> None:
    corners = tuple(
        line
        for x, y, across, down in ((0.06, 0.06, 1, 1), (0.94, 0.06, -1, 1), (0.06, 0.94, 1, -1), (0.94, 0.94, -1, -1))
        for line in ((x, y, x + 0.22 * across, y), (x, y, x, y + 0.22 * down))
    )
    _strokes(painter, box, corners, QPen(QColor(colors().card), 4.5))
    _strokes(painter, box, corners, QPen(QColor(colors().bad), 2.5))
