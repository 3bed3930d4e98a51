"""The Journal tab: the notes to choose from, beside the one that is open."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QStackedWidget

from models.actions.journal.directory import Directory
from models.actions.journal.notes import add_note
from models.actions.journal.search import MOST_FOUND, find_notes, tag_counts
from models.campaign.chronicle import Note
from models.core.words import counted
from views.campaign.journal.note_list import NoteList
from views.campaign.journal.note_panel import NotePanel
from views.document import Document
from views.widgets.controls import ElidedLabel, boxed, button, column, combo_box, label, line_edit, row, set_choices
from views.widgets.picker import ListKeys
from views.widgets.view import View

_EMPTY = "The journal is empty. Choose “New note”, and write of a place, a person or a plot.\nType [[ to link them."


class JournalTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.search = line_edit("Search the journal", placeholder="Search titles, tags and text")
        self.search.setClearButtonEnabled(True)
        self.tag = combo_box("Tag to show", ())
        self.panel = NotePanel(document)
        self.list = NoteList(document, lambda: self.panel.set_editing(True))
        self.count = ElidedLabel(tone="dim")
        self.new_button = button("New note", self.new_note)
        self._empty = label(_EMPTY, "dim", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self.panel)
        side = boxed(column(self.search, self.tag, (self.list, 1), row((self.count, 1), self.new_button)))
        side.setFixedWidth(30 * self.fontMetrics().horizontalAdvance("0"))
        self.setLayout(row(side, (self._stack, 1), spacing=10, margin=10))
        self._listing = False  # while the list's selection moves by no choice of the user's
        self._seen = document.campaign
        self.search.textChanged.connect(self._filter)
        ListKeys(self.search, self.list, (Qt.Key.Key_Up, Qt.Key.Key_Down))
        self.tag.currentIndexChanged.connect(self._filter)
        self.list.selectionModel().currentRowChanged.connect(self._choose)

    def new_note(self) -> None:
        if self.panel.flush() and (change := self.document.act(add_note)):
            self.open_note(change.put[0].id)
            self.panel.title.setFocus()
            self.panel.title.selectAll()

    def open_note(self, note_id: str) -> None:
        """A search or a tag that would keep it off the list is cleared."""
        if not any(each.key == note_id for each in self.list.rows.rows):
            with QSignalBlocker(self.search), QSignalBlocker(self.tag):
                self.search.clear()
                self.tag.setCurrentIndex(0)
            self._fill_list()
        self._open(note_id)
        (self.panel.editor if self.panel.editing else self.list).setFocus()

    def print_handout(self) -> None:
        if self.document.campaign.find(Note, self.panel.note_id):
            self.panel.print_handout()
        else:
            self.document.refused.emit("the journal has no note to print")

    def refresh(self) -> None:
        campaign, wanted = self.document.campaign, self.panel.note_id
        changed = [note for note in campaign.all(Note) if self._seen.find(Note, note.id) is not note]
        self._seen = campaign
        self._fill_tags()
        self._fill_list()
        if self.panel.editor.unsaved and not campaign.find(Note, wanted):
            return  # storing the typing brings the note back
        if len(changed) == 1 and not self.panel.editor.unsaved:  # so that what undo has changed is in view
            wanted = changed[0].id
        others = (self.list.current, *(each.value for each in self.list.rows.rows[:1]))
        self._show(next(filter(None, (campaign.find(Note, key) for key in (wanted, *others))), None))

    def _fill_tags(self) -> None:
        tags = ((f"{tag} ({count:,})", tag) for tag, count in tag_counts(self.document.campaign).items())
        with QSignalBlocker(self.tag):
            set_choices(self.tag, (("All tags", ""), *tags), self.tag.currentData())

    def _fill_list(self) -> None:
        typed = self.search.text().strip()
        found = find_notes(Directory(self.document.table), typed, self.tag.currentData() or "")
        self.list.empty = "No note matches." if typed else "No notes yet."
        self._listing = True
        self.list.show_found(found)
        self._listing = False
        capped = typed and len(found) == MOST_FOUND
        self.count.setText(f"The best {MOST_FOUND}" if capped else counted(len(found), "note"))

    def _filter(self) -> None:
        self._fill_list()
        if listed := [str(each.key) for each in self.list.rows.rows]:
            stays = self.panel.note_id in listed and not self.search.text().strip()
            self._open(self.panel.note_id if stays else listed[0])

    def _choose(self) -> None:
        if not self._listing and self.list.current and self.list.current != self.panel.note_id:
            self._open(self.list.current)

    def _open(self, note_id: str) -> None:
        stored = self.panel.flush()
        self._show(self.document.campaign.find(Note, note_id if stored else self.panel.note_id))

    def _show(self, note: Note | None) -> None:
        self._stack.setCurrentWidget(self.panel if note else self._empty)
        self._empty.setText("" if self.search.text() else _EMPTY)
        if note:
            self.panel.show_note(note)
            self._listing = True
            self.list.select_key(note.id)
            self._listing = False
