"""A user at the keyboard of a form."""

import re

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

_KEYS = {
    "\t": Qt.Key.Key_Tab,
    "\n": Qt.Key.Key_Return,
    "↓": Qt.Key.Key_Down,
    "⎋": Qt.Key.Key_Escape,
    "\b": Qt.Key.Key_Backspace,
}


class Typist:
    """Keys go where a real one would: to an open list of suggestions, or else to whatever has the focus."""

    def __init__(self, qtbot, dialog):
        self.dialog = dialog
        self.strokes = 0
        dialog.activateWindow()
        qtbot.waitUntil(dialog.isActiveWindow)

    def type(self, text):
        for key in text:
            QTest.keyClick(QApplication.activePopupWidget() or self.dialog.focusWidget(), _KEYS.get(key, key))
            self.strokes += 1
        return self

    def tab_to(self, name):
        """Tab on until the control so named has the focus."""
        self.pause()
        for _ in range(200):
            self.type("\t")
            widget = self.dialog.focusWidget()
            if name in (widget.accessibleName(), isinstance(widget, QAbstractButton) and widget.text()):
                return self
        raise AssertionError(f"Tab never reaches {name}")

    def press(self, name):
        return self.tab_to(name).type(" ")

    def paste(self, text):
        QApplication.clipboard().setText(text)
        QTest.keyClick(self.dialog.focusWidget(), Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
        return self

    def pause(self):
        """What the form does when typing stops."""
        self.dialog.refresh()
        return self

    def save(self):
        QTest.keyClick(self.dialog.focusWidget(), Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)

    def sees(self, view):
        return re.sub(r"\s+", " ", view.toPlainText())
