"""One note, to read or to write in."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from models.actions.journal.directory import Directory
from models.actions.journal.links import follow
from models.actions.journal.notes import LONGEST_TITLE, add_note, hide_note, remove_note, rename_note, tag_note
from models.campaign.chronicle import Note
from models.content.entry import Entry
from views.campaign.journal.editor import NoteEditor
from views.campaign.journal.mentions import Mentions
from views.campaign.journal.note_list import GM_ONLY
from views.document import Document
from views.widgets.controls import STRETCH, button, column, line_edit, relabel, row, tooltip
from views.widgets.forms import FormDialog
from views.widgets.lazy import load
from views.widgets.markdown_view import MarkdownView
from views.widgets.theme import font


class NotePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._directory = document, Directory(document.table)
        self.note_id = ""
        self.title = line_edit("The note's title")
        self.title.setFont(font(1.2, bold=True))
        self.title.setMaxLength(LONGEST_TITLE)
        self.tags = line_edit("The note's tags", placeholder="Tags, with commas between")
        self.hidden = QCheckBox(GM_ONLY)
        self.hidden.setToolTip(tooltip("A note for the GM alone is never printed as a handout."))
        self.mode_button = button("Edit", lambda: self.set_editing(not self.editing), primary=True)
        self.mode_button.setMinimumWidth(10 * self.fontMetrics().horizontalAdvance("0"))
        self.reader = MarkdownView("The note", lambda key: document.table.blob(key), self._leads, "Nothing yet.")
        self.editor = NoteEditor(document)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.reader)
        self._stack.addWidget(self.editor)
        self.mentions = Mentions(document, most=6)
        self.picture_button = button("Picture…", self.editor.choose_picture, "Or drop or paste one into the text.")
        self.secret_button = button("GM passage", self.editor.mark_secret, "Keep the selected words off handouts.")
        self.print_button = button("Print handout…", self.print_handout, "Without the GM's passages.")
        self.remove_button = button("Remove", self._remove)
        foot = row(self.picture_button, self.secret_button, STRETCH, self.print_button, self.remove_button)
        head = row((self.title, 1), self.mode_button), row((self.tags, 1), self.hidden)
        self.setLayout(column(*head, (self._stack, 1), self.mentions, foot))
        self._connect()
        self._show_mode(editing=False)

    def _connect(self) -> None:
        self.title.editingFinished.connect(self._store_fields)
        self.title.returnPressed.connect(self._focus_text)
        self.tags.editingFinished.connect(self._store_fields)
        self.hidden.clicked.connect(self._hide)
        self.reader.followed.connect(self.follow_link)
        self.editor.followed.connect(self.follow_link)
        self.editor.finished.connect(partial(self.set_editing, False))
        self._document.closed.connect(self._store_fields)

    @property
    def editing(self) -> bool:
        return self._stack.currentWidget() is self.editor

    def set_editing(self, editing: bool) -> None:
        if self.editor.flush():
            self._show_mode(editing)
            self.show_note(self._document.campaign.get(Note, self.note_id))
            self._focus_text()

    def flush(self) -> bool:
        """Store all that has been typed. False if the text was refused, and so must stay in view."""
        self._store_fields()
        return self.editor.flush()

    def show_note(self, note: Note) -> None:
        another, self.note_id = note.id != self.note_id, note.id
        if self._directory.table is not self._document.table:
            self._directory = Directory(self._document.table)
        for field, text in ((self.title, note.title), (self.tags, ", ".join(note.tags))):
            if (another or not field.isModified()) and field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        self.hidden.setChecked(note.hidden)
        self.editor.show_note(self._directory, note)
        if another:
            self._show_mode(editing=not note.body)
            self.reader.verticalScrollBar().setValue(0)
        if not self.editing:
            self.reader.show_text(self.editor.toPlainText())
        self.mentions.show_for(note)

    def follow_link(self, name: str) -> None:
        if not self.flush():
            return
        if not (target := follow(self._directory, name, self.editor.links)):
            self._offer_note(name)
        elif isinstance(target.thing, Entry):
            self._document.open_entry(target.thing)
        else:
            self._document.record_opened.emit(target.thing)

    def print_handout(self) -> None:
        if not self.flush():
            return
        note = self._document.campaign.get(Note, self.note_id)
        if note.hidden:
            self._document.refused.emit(f"{note.title} is for the GM alone; untick “{GM_ONLY}” to hand it out")
        else:
            load("preview.handout_dialog.print_handout")(self._document, self, note.title, self.editor.toPlainText())

    def _offer_note(self, name: str) -> None:
        made: list[object] = []
        hint = f"Nothing in the campaign or the compendium is called “{name}”."

        def make() -> None:
            made.append(self._document.apply(add_note, name).put[0])

        if FormDialog(self, "A link to nothing", [], make, "Make that note", hint).run():
            self._document.record_opened.emit(made[0])

    def _focus_text(self) -> None:
        (self.editor if self.editing else self.reader).setFocus()

    def _leads(self, name: str) -> bool:
        return follow(self._directory, name, self.editor.links) is not None

    def _show_mode(self, editing: bool) -> None:
        self._stack.setCurrentWidget(self.editor if editing else self.reader)
        relabel(self.mode_button, "Read" if editing else "Edit")
        self.picture_button.setVisible(editing)
        self.secret_button.setVisible(editing)

    def _store_fields(self) -> None:
        for field, action in ((self.title, rename_note), (self.tags, tag_note)):
            if field.isModified():
                field.setModified(False)
                change = self._document.act(action, self.note_id, field.text())
                if not change and (note := self._document.campaign.find(Note, self.note_id)):
                    self.show_note(note)

    def _hide(self, hidden: bool) -> None:
        self._document.act(hide_note, self.note_id, hidden)

    def _remove(self) -> None:
        if self.flush():
            self._document.act(remove_note, self.note_id)
