"""The editor of a note's text: it completes links, and takes pictures."""

import re
from collections.abc import Callable
from functools import partial
from heapq import nsmallest
from pathlib import Path

from PySide6.QtCore import QMimeData, QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QFileDialog, QListView

from models.actions.journal.directory import Directory, Target, name_key
from models.actions.journal.links import Draft, draft_of, link_to
from models.actions.journal.notes import write_note
from models.campaign.chronicle import Link, Note
from models.core.blob import Blob
from models.core.errors import MusterError
from models.core.markup import LINK, linkable
from views.campaign.journal.pictures import picture_blob, read_picture
from views.document import Document
from views.widgets.controls import ENTER
from views.widgets.markdown_editor import MarkdownEditor, qt_length

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]{0,80})$")
_REST_OF_LINK = re.compile(r"[^\[\]|]*(?=\]\]|\|[^\[\]]*\]\])")
_POPUP_KEYS = (*ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape)
_MOST_OFFERED = 30
_HINT = "Write in Markdown. [[ begins a link, and %%two percent signs%% enclose a passage for the GM alone."


class NoteEditor(MarkdownEditor):
    followed = Signal(str)  # the name in a link that was clicked with Ctrl held
    finished = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__("The note's text", self._write, _HINT)
        self._game = document  # `document` is the editor's own
        self._note: Note | None = None
        self.links: tuple[Link, ...] = ()  # what the names in the text mean
        self._pictures: list[Blob] = []  # not yet stored
        self._names: list[tuple[str, Target]] = []  # all that a link can reach, while one is being typed
        self._offered: list[Target] = []
        self._offers, self.popup = QStringListModel(self), QListView()
        self.popup.setAccessibleName("Things to link to")
        self.popup.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._completer = QCompleter(self._offers, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setPopup(self.popup)
        self._completer.setWidget(self)
        self._completer.activated[QModelIndex].connect(self._complete)  # type: ignore[index]  # an overload
        document.closed.connect(self.flush)

    def show_note(self, directory: Directory, note: Note) -> None:
        draft = draft_of(directory, note)
        if self._note is None or self._note.id != note.id:
            self.start_over(draft.text)
        self._note = note
        if not self.unsaved:
            self.links = draft.links
            self.show_text(draft.text)

    def _write(self, text: str) -> object:
        if self._note is None:
            return None
        change = self._game.act(write_note, self._note, Draft(text, self.links), self._pictures)
        if change is not None:
            self.links, self._pictures = self._game.campaign.get(Note, self._note.id).links, []
        return change

    # Links

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.popup.isVisible() and event.key() in _POPUP_KEYS:
            event.ignore()  # the completer takes it
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)
            if event.text() or self.popup.isVisible():
                self._offer()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return not self.popup.isVisible() and super().focusNextPrevChild(forward)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            before, after = self._around_cursor()
            for link in LINK.finditer(before + after):
                if link.start() < len(before) < link.end():
                    self.followed.emit(link[1].strip())

    def _around_cursor(self) -> tuple[str, str]:
        """The paragraph before the cursor, and after it."""
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        before = cursor.selectedText()
        return before, cursor.block().text()[len(before) :]

    def _offer(self) -> None:
        if not (begun := _OPEN_LINK.search(self._around_cursor()[0])):
            self._names = []
            self.popup.hide()
            return
        if not (self._names and self.popup.isVisible()):
            self._names = [(f"-{name_key(target.name)}", target) for target in Directory(self._game.table)]
        self._offered = _matching(self._names, begun[1])
        self._offers.setStringList([f"{target.name}  ·  {target.kind}" for target in self._offered])
        if not self._offered:
            self.popup.hide()
            return
        area = self.cursorRect()
        area.setWidth(48 * self.fontMetrics().horizontalAdvance("0"))
        self._completer.complete(area)
        self.popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _complete(self, index: QModelIndex) -> None:
        before, after = self._around_cursor()
        if not (begun := _OPEN_LINK.search(before)):
            return
        in_use = {name_key(link[1]) for link in LINK.finditer(self.toPlainText())}
        rest = _REST_OF_LINK.match(after)
        others = [link for link in self.links if name_key(link.written) in in_use]
        link = link_to(self._offered[index.row()], others)
        self.links = (link, *others)
        cursor = self.textCursor()
        place = cursor.position()
        cursor.setPosition(place - qt_length(begun[1]))
        cursor.setPosition(place + qt_length(rest[0] if rest else ""), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(link.written if rest else f"{link.written}]]")
        self.setTextCursor(cursor)

    # Pictures

    def choose_picture(self) -> None:
        kinds = "Pictures (*.png *.jpg *.jpeg *.gif *.webp *.bmp);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Add a picture", str(self._game.path.parent), kinds)[0]:
            self._add_file(Path(name))
        self.setFocus()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or source.hasUrls() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """A spreadsheet copies a picture of its cells beside their text; a browser, a picture's address beside it."""
        if files := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            for path in files:
                self._add_file(path)
        elif source.hasImage() and (source.hasUrls() or not source.hasText()):
            self._add_picture("Picture", partial(picture_blob, source.imageData()))
        else:
            super().insertFromMimeData(source)

    def _add_file(self, path: Path) -> None:
        self._add_picture(path.stem, partial(read_picture, path))

    def _add_picture(self, caption: str, read: Callable[[], Blob]) -> None:
        try:
            picture = read()
        except MusterError as error:
            self._game.refused.emit(str(error))
            return
        self._pictures.append(picture)
        line_break = "\n" if self._around_cursor()[0] else ""
        self.insertPlainText(f"{line_break}![{linkable(caption)}]({picture.id})\n")
        self.flush()


def _matching(names: list[tuple[str, Target]], typed: str) -> list[Target]:
    """Those with a word that begins with each typed one: the very name first, then names that begin so."""
    whole = f"-{name_key(typed)}"
    parts = [f"-{part}" for part in whole.split("-")[1:]]
    found = (each for each in names if all(part in each[0] for part in parts))
    best = nsmallest(_MOST_OFFERED, found, key=lambda each: (each[0] != whole, not each[0].startswith(whole)))
    return [target for _, target in best]
