"""The user's folder of rules: choosing it, remembering it, and reading it off the UI thread."""

import sys
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from models.content.rules_text.book import Book
from models.content.rules_text.folder import read_folder
from models.content.search import Index
from models.core.errors import MusterError
from models.core.words import counted
from views import preferences
from views.compendium.entry_bar import menu_button
from views.widgets.controls import ElidedLabel, row, tooltip
from views.widgets.work import Work

RULES_FOLDER = "rules-folder"
_SWITCH_SECONDS = 0.0001


class _Reading:
    """What the two threads share."""

    def __init__(self) -> None:
        self.progress = (0, 0)
        self.wanted = True

    def run(self, folder: Path) -> tuple[Book, Index]:
        # A repaint calls into Python hundreds of times, and would wait the usual 5 ms for this thread at each.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            book = read_folder(folder, self._advance)
            return book, Index(book.sections)
        finally:
            sys.setswitchinterval(usual)

    def give_up(self) -> None:
        self.wanted = False

    def _advance(self, done: int, total: int) -> None:
        if not self.wanted:
            raise MusterError("the reading was stopped")
        self.progress = done, total


class RulesFolder(QWidget):
    """A line that tells how the folder stands. `button` has its commands, for the page to place."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.book, self.index = Book(), Index()
        self._reading = _Reading()
        self.status = ElidedLabel(tone="dim")
        self.work = Work("Reading the rules")
        self.work.setFixedWidth(16 * self.fontMetrics().height() // 2)
        self.setLayout(row(self.work, (self.status, 1)))
        self.button = menu_button("Rules text")
        menu = self.button.menu()
        menu.addAction("&Choose a folder…", self._choose)
        self._needing_folder = [
            menu.addAction("&Read it again", self._recall),
            menu.addAction("&Forget it", self.forget),
        ]
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._show_progress)
        self._recall()

    def read(self, folder: Path) -> None:
        """The folder is remembered once it has been read. If it cannot be, the present one stays."""
        self._reading.give_up()
        reading = self._reading = _Reading()
        self.destroyed.connect(reading.give_up)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(reading.give_up)
        self.work.start(lambda: reading.run(folder), lambda result: self._take(folder, *result), self._refuse)
        self._ticker.start()
        self._say(f"Reading {folder.name}…")

    def forget(self) -> None:
        self._reading.give_up()
        preferences.remember(RULES_FOLDER, "")
        self.book, self.index = Book(), Index()
        self._recall()
        self.changed.emit()

    def _recall(self) -> None:
        if folder := preferences.recall(RULES_FOLDER):
            self.read(Path(folder))
        else:
            self._say("To read the full rules here, choose a folder of them under Rules text.")

    def _choose(self) -> None:
        title, start = "Choose a folder of Markdown or HTML", preferences.recall(RULES_FOLDER, str(Path.home()))
        if name := QFileDialog.getExistingDirectory(self, title, start):
            self.read(Path(name))

    def _show_progress(self) -> None:
        done, total = self._reading.progress
        self.work.setMaximum(total)
        self.work.setValue(done)
        if not self.work.busy:
            self._ticker.stop()

    def _take(self, folder: Path, book: Book, index: Index) -> None:
        if not self._reading.wanted:
            return
        self.book, self.index = book, index
        preferences.remember(RULES_FOLDER, str(folder.absolute()))
        text = f"{counted(len(book.sections), 'section')} of rules from {folder.name}."
        self._say(
            text + (f" {counted(len(book.skipped), 'file')} not read: {book.skipped[0]}." if book.skipped else "")
        )
        self.status.setToolTip(tooltip("\n".join((str(folder), *book.skipped[:20]))))
        self.changed.emit()

    def _refuse(self, cause: str) -> None:
        if self._reading.wanted:
            self._say(f"⚠ No rules were read: {cause}.")

    def _say(self, text: str) -> None:
        self.status.setText(text)
        for action in self._needing_folder:
            action.setEnabled(self.work.busy or bool(preferences.recall(RULES_FOLDER)))
