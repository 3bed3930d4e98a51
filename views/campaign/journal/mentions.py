"""A line of the notes that link to something."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from models.actions.journal.directory import Directory, Thing
from models.actions.journal.links import mentions
from models.campaign.chronicle import Note
from views.document import Document
from views.widgets.controls import shortened
from views.widgets.picker import Choice, pick


class Mentions(QLabel):
    """Hidden while there are none. Past the `most` that it names, a link lists them all."""

    def __init__(self, document: Document, most: int) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.setAccessibleName("Notes that mention it")
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setProperty("tone", "dim")
        self._document, self._most = document, most
        self.notes: list[Note] = []
        self.linkActivated.connect(self._open)

    def show_for(self, thing: Thing) -> None:
        self.notes = mentions(Directory(self._document.table), thing)
        named = enumerate(self.notes[: self._most])
        links = [f'<a href="{number}">{escape(shortened(note.title, 30))}</a>' for number, note in named]
        more = f' and <a href="all">{len(self.notes) - len(links):,} more</a>' * (len(self.notes) > len(links))
        self.setText(f"Mentioned in {', '.join(links)}{more}")
        self.setVisible(bool(self.notes))

    def _open(self, link: str) -> None:
        choices = [Choice(note.title, note, ", ".join(note.tags)) for note in self.notes]
        if note := pick(self, "Mentioned in", choices) if link == "all" else self.notes[int(link)]:
            self._document.record_opened.emit(note)
