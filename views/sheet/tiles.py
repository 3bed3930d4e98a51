"""A number as a tile, which explains itself when it has the focus and rolls on Enter."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from models.actions.rolls import roll_check
from models.creature.labels import stat_label, stat_text
from models.creature.sheet import Sheet
from models.stats.abilities import ability_modifier
from views.document import Document
from views.explanation import explain_stat
from views.widgets.controls import ENTER
from views.widgets.theme import colors, font

_CHOSEN = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class NumberButton(QAbstractButton):
    def __init__(self, document: Document, key: str) -> None:
        super().__init__()
        self.document, self.key = document, key
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._explain)

    def card(self) -> QPainter:
        """A painter, with the background drawn."""
        painter, scheme = QPainter(self), colors()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(scheme.accent if self.hasFocus() or self.underMouse() else scheme.line))
        painter.setBrush(QColor(scheme.selection if self.hasFocus() else scheme.card))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        return painter

    def _explain(self) -> None:
        self.document.explain_stat(self.key)

    def _roll(self) -> None:
        sheet = self.document.sheet
        if sheet and (key := explain_stat(sheet, self.key).roll):
            self.document.act(roll_check, sheet.creature.id, key)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _CHOSEN:
            self._explain()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._roll()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._roll()


class Tile(NumberButton):
    """A star marks a number that has modifiers which count only sometimes."""

    def __init__(self, document: Document, key: str, caption: str) -> None:
        super().__init__(document, key)
        self._caption, self._number, self._aside = caption, "", ""
        self._fonts = font(0.85), font(1.35, bold=True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_sheet(self, sheet: Sheet) -> None:
        breakdown = sheet.stat(self.key)
        is_score = self.key.startswith("ability.") and not breakdown.absent
        aside = (f" {ability_modifier(breakdown.total):+}" if is_score else "") + "*" * bool(breakdown.conditional)
        text = stat_text(self.key, breakdown)
        if (text, aside) != (self.text(), self._aside):
            self._number, self._aside = text, aside
            self.setAccessibleName(f"{stat_label(sheet, self.key)} {text}")
            self.update()

    def text(self) -> str:
        """Not the button's own, a change of which would have the whole tab laid out and repainted."""
        return self._number

    def sizeHint(self) -> QSize:
        return QSize(7 * self.fontMetrics().horizontalAdvance("0"), int(2.9 * self.fontMetrics().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * self.fontMetrics().horizontalAdvance("0"), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme, (small, large) = self.card(), colors(), self._fonts
        squeeze = min(1, self.width() / (0.9 * self.sizeHint().width()))  # a large font in a small window
        painter.translate(QPointF(self.rect().center()) * (1 - squeeze))
        painter.scale(squeeze, squeeze)
        painter.setFont(large)
        width = painter.fontMetrics().horizontalAdvance(self.text())
        left = (self.width() - width - self.fontMetrics().horizontalAdvance(self._aside.rstrip("*"))) // 2
        baseline = self.height() - self.fontMetrics().height() // 2 - 1
        painter.setPen(QColor(scheme.text))
        painter.drawText(left, baseline, self.text())
        painter.setPen(QColor(scheme.dim))
        painter.setFont(self.font())
        painter.drawText(left + width, baseline, self._aside)
        painter.setFont(small)
        painter.drawText(self.rect().adjusted(-20, 4, 20, 0), Qt.AlignmentFlag.AlignHCenter, self._caption)
