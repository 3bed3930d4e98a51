"""A button that wears its key, so that the keys are learned by using the mouse."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent

from views.widgets.controls import Button, relabel, tooltip
from views.widgets.theme import colors, font

_PAD, _GAP, _CAP_PAD = 7, 5, 4  # pixels
_TICK = "✓ "


class KeyButton(Button):
    """A click leaves the keyboard where it was. A checked one shows a tick as well as its color."""

    def __init__(
        self, text: str, key: str, clicked: Callable[[], object], tip: str = "", primary: bool = False
    ) -> None:
        super().__init__(autoDefault=False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._primary, self._cap_font = primary, font(0.8)
        self.words, self.key = "", ""
        self.relabel(text, key, tip)
        self.clicked.connect(lambda: clicked())

    def relabel(self, text: str, key: str, tip: str = "") -> None:
        self.setToolTip(tooltip(tip))
        if (text, key) != (self.words, self.key):
            self.words, self.key = text, key
            relabel(self, text)
            self.setAccessibleDescription(f"Key: {key}" if key else "")
            self.updateGeometry()
            self.update()

    def set_on(self, on: bool) -> None:
        self.setCheckable(True)
        if on != self.isChecked():
            self.setChecked(on)
            self.updateGeometry()

    def nextCheckState(self) -> None:
        """Its owner says whether it is on."""

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self._shown()) + 2 * _PAD + self._cap_width() + 1, metrics.height() + 9)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), self._cap_width() + 5 * _PAD), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scheme, enabled = QPainter(self), colors(), self.isEnabled()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        filled = self._primary and enabled
        ground = scheme.selection if self.isChecked() or self.isDown() else scheme.card if enabled else scheme.window
        edge = scheme.accent if filled or self.isChecked() or (enabled and self.underMouse()) else scheme.line
        painter.setPen(QColor(scheme.text if self.hasFocus() else edge))
        painter.setBrush(QColor(scheme.accent if filled else ground))
        whole = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.drawRoundedRect(whole, 4, 4)
        ink = QColor(scheme.on_accent if filled else scheme.text if enabled else scheme.dim)
        area = whole.adjusted(_PAD, 0, -_PAD - self._cap_width() + 2, 0)
        painter.setPen(ink)
        text = self.fontMetrics().elidedText(self._shown(), Qt.TextElideMode.ElideRight, int(area.width()))
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
        if self.key:
            width = self._cap_width() - _GAP
            cap = QRectF(whole.right() - _PAD + 2 - width, whole.top() + 5, width, whole.height() - 10)
            painter.setFont(self._cap_font)
            painter.setPen(ink if filled else QColor(scheme.dim))
            painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, self.key)
            ink.setAlpha(28)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            painter.drawRoundedRect(cap, 3, 3)

    def _shown(self) -> str:
        return _TICK * self.isChecked() + self.words

    def _cap_width(self) -> int:
        return QFontMetrics(self._cap_font).horizontalAdvance(self.key) + 2 * _CAP_PAD + _GAP if self.key else 0
