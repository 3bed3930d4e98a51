"""Text that changes with every edit or turn."""

from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from views.widgets.controls import ElidedLabel, Tone


class LiveLine(QWidget):
    """Its label is outside any layout: new text in one would have the whole window laid out, and its tab repainted."""

    def __init__(self, tone: Tone = "", font: QFont | None = None) -> None:
        super().__init__()
        self.label = ElidedLabel(tone=tone)
        self.label.setParent(self)
        if font:
            self.label.setFont(font)
        self.setFixedHeight(self.label.fontMetrics().height())
        self.setText, self.text = self.label.setText, self.label.text

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.resize(event.size())


class LiveLines(QWidget):
    """As `LiveLine`, for text that wraps. The window is laid out again only when the number of lines changes."""

    def __init__(self, wrapping: QLabel) -> None:
        super().__init__()
        self.label, self.text = wrapping, wrapping.text
        wrapping.setParent(self)
        self._fit()

    def setText(self, text: str) -> None:
        self.label.setText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self.label.heightForWidth(self.width()))
        self.label.resize(self.size())
