"""Keys that both a command and the field being typed in have a use for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from views.widgets.controls import ENTER
from views.widgets.view import FIELDS

if TYPE_CHECKING:
    from desktop.window import MainWindow


class Typing(QObject):
    """Shares the commands' keys with the field that has the focus, which would keep Ctrl+Z and Ctrl+E to itself.

    Undo and redo are the field's only while its typing is the last thing that happened.
    """

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._typed = window, False
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._watch)

    def forget(self) -> None:
        self._typed = False

    def _watch(self) -> None:
        self.forget()
        if isinstance(field := QApplication.focusWidget(), FIELDS):
            field.installEventFilter(self)  # Qt keeps it once, however often it is installed

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() is QEvent.Type.KeyPress and event.text():
            self._typed = event.key() not in ENTER
        if event.type() is not QEvent.Type.ShortcutOverride:
            return False
        if event.matches(QKeySequence.StandardKey.Undo):
            return not (self._typed and _can_undo(watched))
        if event.matches(QKeySequence.StandardKey.Redo):
            return not self._typed
        pressed = QKeySequence(event.keyCombination())
        return any(pressed in action.shortcuts() for action in self._window.commands)


def _can_undo(field: QObject) -> bool:
    if isinstance(field, QPlainTextEdit):
        return field.document().isUndoAvailable()
    line = field if isinstance(field, QLineEdit) else field.findChild(QLineEdit)
    return bool(line and line.isUndoAvailable())
