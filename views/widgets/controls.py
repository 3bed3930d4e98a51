"""Small controls and layouts. Qt guesses at HTML and mnemonics in any text; these keep users' text as text."""

import re
from collections.abc import Callable, Iterable
from html import escape
from typing import Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from views.widgets.theme import font

Tone = Literal["", "dim", "accent", "good", "warning", "bad"]
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
STRETCH = None  # in `row` or `column`, the space left over
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # a pair gives a stretch factor
_Box = TypeVar("_Box", bound=QBoxLayout)
_LONG_WORD = re.compile(r"[^\s/-]{40,}")
_BREAK, _LETTERS_TO_A_BREAK = "\u200b", 8  # a space of no width
_LONGEST_TITLE = 120


def breakable(text: str) -> str:
    """Qt wraps a label or a tooltip only between words, and so would cut off the end of a very long one."""

    def broken(word: re.Match[str]) -> str:
        return _BREAK.join(re.findall(f".{{1,{_LETTERS_TO_A_BREAK}}}", word[0]))

    return _LONG_WORD.sub(broken, text)


def tooltip(text: str) -> str:
    return f"<qt>{escape(breakable(text)).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For a button, tab or menu, where & marks a mnemonic."""
    return text.replace("&", "&&")


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def label(text: str = "", tone: Tone = "", wrap: bool = False) -> QLabel:
    made = (_WrappedLabel if wrap else QLabel)(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("tone", tone)
    return made


class _WrappedLabel(QLabel):
    """Qt would widen the window to fit the longest word, however long."""

    def setText(self, text: str) -> None:
        """Large type is a title, which must leave room for what it heads."""
        if self.font().pointSizeF() > font(1.2).pointSizeF():
            self.setToolTip(tooltip(text) if len(text) > _LONGEST_TITLE else "")
            text = shortened(text, _LONGEST_TITLE)
        super().setText(breakable(text))

    def text(self) -> str:
        return super().text().replace(_BREAK, "")

    def minimumSizeHint(self) -> QSize:
        return self._at_most(super().minimumSizeHint(), 20)

    def sizeHint(self) -> QSize:
        return self._at_most(super().sizeHint(), 80)

    def _at_most(self, size: QSize, letters: int) -> QSize:
        return QSize(min(size.width(), letters * self.fontMetrics().averageCharWidth()), size.height())


def heading(text: str) -> QLabel:
    made = label(text, "accent")
    made.setFont(font(bold=True))
    return made


class ElidedLabel(QLabel):
    """One line that is cut short where it does not fit, and so never widens the window."""

    def __init__(self, text: str = "", tone: Tone = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("tone", tone)
        self.elide = Qt.TextElideMode.ElideRight
        self.setText(text)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), self.elide, self.contentsRect().width())
        QPainter(self).drawText(self.contentsRect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


class Button(QPushButton):
    """Qt lets Enter press only a dialog's default button."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, clicked: Callable[[], object], tip: str = "", primary: bool = False) -> QPushButton:
    made = Button(literal(text), autoDefault=False)
    made.setToolTip(tooltip(tip))
    made.setAccessibleName(tip if tip and len(text) < 3 else text)
    made.setProperty("primary", primary)
    made.clicked.connect(lambda: clicked())
    return made


def relabel(made: QPushButton, text: str) -> None:
    """Other words on a button, for a screen reader too."""
    made.setText(literal(text))
    made.setAccessibleName(text)


def run_dialog(dialog: QDialog) -> bool:
    """Gives whether it was accepted. Qt would keep it for as long as its parent."""
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def dialog_buttons(dialog: QDialog, verb: str = "OK") -> QDialogButtonBox:
    """Cancel and the verb, in the system's order. When shown, the box makes the verb the default."""
    box = QDialogButtonBox()
    box.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
    accept = box.addButton(literal(verb), QDialogButtonBox.ButtonRole.AcceptRole)
    accept.setProperty("primary", True)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


def line_edit(name: str, text: str = "", placeholder: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=placeholder)
    made.setAccessibleName(name)
    return made


def spin_box(name: str, least: int, most: int, value: int = 0) -> QSpinBox:
    """It signals when typing is done, not at each digit, so that one number is one undo step."""
    made = QSpinBox(minimum=least, maximum=most)
    made.setKeyboardTracking(False)
    made.setValue(value)
    made.setAccessibleName(name)
    return made


def combo_box(name: str, choices: Iterable[tuple[str, str]], value: str = "") -> QComboBox:
    """Each choice is its text and its value; `currentData()` gives the value."""
    made = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(12)
    made.setAccessibleName(name)
    set_choices(made, choices, value)
    return made


def set_choices(box: QComboBox, choices: Iterable[tuple[str, str]], value: str = "") -> None:
    """In place of those that it has. It shows the one with this value, or else the first."""
    box.clear()
    for text, data in choices:
        box.addItem(text, data)
    box.setCurrentIndex(max(0, box.findData(value)))


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def boxed(layout: QLayout) -> QWidget:
    """A layout as a widget, to hide, to stack or to give a size."""
    made = QWidget()
    made.setLayout(layout)
    return made


def _filled(box: _Box, parts: Iterable[Part], spacing: int, margin: int) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        child, stretch = part if isinstance(part, tuple) else (part, 0)
        if child is None:
            box.addStretch(1)
        elif isinstance(child, QLayout):
            box.addLayout(child, stretch)
        else:
            box.addWidget(child, stretch)
    return box


def tell(parent: QWidget | None, title: str, text: str) -> None:
    """A message that must be seen before going on."""
    box = QMessageBox(QMessageBox.Icon.Warning, title, "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    run_dialog(box)
