"""Typing Markdown, which is stored at each pause and on leaving."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit

from models.core.markup import LINK, SECRET_MARK
from views.widgets.theme import colors

_PAUSE = 1500  # milliseconds
_LINE_END = re.compile("\r\n?|[\u2028\u2029]")
_BOLD = re.compile(r"^#{1,6} .*|\*\*[^*]+\*\*")
_PICTURE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")


def qt_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _shared_start(one: str, other: str) -> str:
    differing = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return one[: next(differing, len(other))]


class MarkdownEditor(QPlainTextEdit):
    """`store` is given the text, and returns None if it was refused, as `Document.act` does.

    Call `show_text` at each refresh, and `flush` before turning to another text. Ctrl+Z takes back what is not yet
    stored, and then goes on through the campaign's own steps.
    """

    def __init__(self, name: str, store: Callable[[str], object], placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.document().setDocumentMargin(10)
        self._store, self._stored, self._storing = store, "", False
        self._highlighter = _Highlighter(self.document())
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self.pause.timeout.connect(self.flush)
        self.textChanged.connect(self.pause.start)

    @property
    def unsaved(self) -> bool:
        return self.toPlainText() != self._stored

    def show_text(self, text: str) -> None:
        """The text as it is stored now. Typing that is not yet stored is never replaced."""
        if self.unsaved or self._storing:
            return
        text = _LINE_END.sub("\n", text).replace("\N{NO-BREAK SPACE}", " ")  # as Qt would give it back
        if text != self._stored:
            self._replace(text)
            self._stored = self.toPlainText()
            self.document().clearUndoRedoStacks()

    def start_over(self, text: str) -> None:
        """Another text altogether."""
        self.setPlainText(text)
        self._stored = self.toPlainText()

    def flush(self) -> bool:
        """Store what has been typed. False if that was refused."""
        self.pause.stop()
        if self.unsaved and not self._storing:
            text, self._storing = self.toPlainText(), True
            try:
                if self._store(text) is None:
                    return False
            finally:
                self._storing = False
            self._stored = text
            self.document().clearUndoRedoStacks()  # or two histories would hold the same typing
        return True

    def mark_secret(self) -> None:
        """Make the selection, or else the paragraph, a passage for the GM alone; or an open one again."""
        cursor = self.textCursor()
        if not cursor.hasSelection():
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        text = cursor.selectedText()
        bare = text.replace(SECRET_MARK, "")
        if text.startswith(SECRET_MARK) and text.endswith(SECRET_MARK):
            cursor.insertText(bare)
        else:
            cursor.insertText(f"{SECRET_MARK}{bare}{' ' * bare.endswith('%')}{SECRET_MARK}")
            cursor.movePosition(QTextCursor.MoveOperation.Left, n=0 if bare else len(SECRET_MARK))
        self.setTextCursor(cursor)
        self.setFocus()

    def _replace(self, text: str) -> None:
        """Only what differs, so that the view stays where it is and an undo leaves the cursor at its place."""
        old = self._stored
        head = _shared_start(old, text)
        tail = _shared_start(old[len(head) :][::-1], text[len(head) :][::-1])
        cursor = self.textCursor()
        cursor.setPosition(qt_length(head))
        cursor.setPosition(qt_length(old) - qt_length(tail), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(text[len(head) : len(text) - len(tail)])
        self.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.matches(QKeySequence.StandardKey.Undo):
            self.pause.stop()  # storing now would leave nothing to redo

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            self.flush()

    def hideEvent(self, event: QHideEvent) -> None:
        self.flush()
        super().hideEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():
            self._highlighter.rehighlight()


class _Highlighter(QSyntaxHighlighter):
    """A line's state is 1 if it ends inside a secret."""

    def highlightBlock(self, text: str) -> None:
        scheme = colors()
        bold, link, dim, shade = (QTextCharFormat() for _ in range(4))
        bold.setFontWeight(QFont.Weight.Bold)
        link.setForeground(QColor(scheme.accent))
        dim.setForeground(QColor(scheme.dim))
        shade.setBackground(QColor(scheme.selection))
        secret, start = self.previousBlockState() == 1, 0
        for number, part in enumerate(text.split(SECRET_MARK)):
            secret ^= number > 0
            if secret:
                self.setFormat(max(0, start - len(SECRET_MARK)), qt_length(part) + (4 if number else 2), shade)
            start += qt_length(part) + len(SECRET_MARK)
        self.setCurrentBlockState(int(secret))
        for pattern, look in ((_BOLD, bold), (LINK, link), (_PICTURE, dim)):
            for found in pattern.finditer(text):
                start = qt_length(text[: found.start()])
                merged = self.format(start)
                merged.merge(look)
                self.setFormat(start, qt_length(found[0]), merged)
