"""A line of text that suggests how to finish the piece of it that is being typed."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QObject, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QCompleter, QLineEdit

from models.core.names import words
from views.compendium.homebrew.vocabulary import Suggestions
from views.widgets.controls import ENTER

WHOLE = r".*"
_ACCEPTING = (*ENTER, Qt.Key.Key_Tab)
_WIDEST = 460


class CompletingLine(QLineEdit):
    """Down lists all the suggestions. With `insists`, Enter or Tab takes the best one without its being picked."""

    picked = Signal()
    suggestions_closed = Signal()

    def __init__(
        self, text: str, suggest: Callable[[], Suggestions], piece: str = WHOLE, insists: bool = False
    ) -> None:
        super().__init__(text)
        self.setCursorPosition(0)
        self._suggest = suggest
        self._piece = re.compile(f"(?:{piece})$")
        self._insists = insists
        self._known: Suggestions | None = None  # gathered once for each visit to the field
        self._shown = QStringListModel(self)
        self._completer: QCompleter | None = None  # a form has hundreds of lines, and few are typed in
        self.textEdited.connect(lambda: self._offer(everything=False))

    @property
    def popup(self) -> QAbstractItemView | None:
        """The list of suggestions, while it is open."""
        popup = self._completer.popup() if self._completer else None
        return popup if popup and popup.isVisible() else None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and not self.popup:
            self._known = None
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            popup = self.popup
            if popup and event.key() in _ACCEPTING:
                chosen = popup.currentIndex()
                popup.hide()
                if chosen.isValid():
                    self._take(chosen)
                    if event.key() != Qt.Key.Key_Tab:
                        return True
            elif not popup and event.key() == Qt.Key.Key_Down:
                self._offer(everything=True)
                return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self.suggestions_closed.emit()
        return False

    def _typed(self) -> str:
        found = self._piece.search(self.text()[: self.cursorPosition()])
        return found[0].lstrip() if found else ""

    def _offer(self, everything: bool) -> None:
        if self._known is None:
            self._known = self._suggest()
        typed = self._typed()
        found = (matches(typed, self._known) if typed else []) or (list(self._known) if everything else [])
        if not found or (not everything and [self._known[label] for label in found] == [typed]):
            if popup := self.popup:
                popup.hide()
            return
        if not self._completer:
            self._completer = self._new_completer()
        self._shown.setStringList(found)
        if popup := self._completer.popup():
            area = self.rect()
            area.setWidth(max(self.width(), min(popup.sizeHintForColumn(0) + 30, _WIDEST)))
            self._completer.complete(area)
            popup.setCurrentIndex(popup.model().index(0, 0) if self._insists or everything else QModelIndex())

    def _new_completer(self) -> QCompleter:
        completer = QCompleter(self._shown, self)
        completer.setWidget(self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.setMaxVisibleItems(10)
        completer.activated[QModelIndex].connect(self._take)  # type: ignore[index]
        if popup := completer.popup():
            popup.setAccessibleName("Suggestions")
            popup.installEventFilter(self)
        return completer

    def _take(self, index: QModelIndex) -> None:
        known, end = self._known or self._suggest(), self.cursorPosition()
        before = self.text()[: end - len(self._typed())] + known.get(index.data(), index.data())
        self.setText(before + self.text()[end:])
        self.setCursorPosition(len(before))
        self.picked.emit()


def matches(typed: str, suggestions: Suggestions) -> list[str]:
    """Those in which each typed word begins a word: first the exact one, then those that begin as was typed."""
    wanted = words(typed)
    found: list[tuple[bool, bool, bool, int, str]] = []
    for label, text in suggestions.items() if wanted else ():
        have = words(label)
        initials = ["".join(word[0] for word in have)] == wanted and len(have) > 1  # "ac", "sr"
        if initials or all(any(word.startswith(start) for word in have) for start in wanted):
            begins = " ".join(have).startswith(" ".join(wanted))
            found.append((words(text) != wanted, not (initials and len(wanted[0]) > 1), not begins, len(found), label))
    return [label for *_, label in sorted(found)]
