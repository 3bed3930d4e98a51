"""The preview that comes before every import."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QSplitter, QWidget

from models.campaign.roster import regulars
from models.core.errors import MusterError
from models.core.words import capitalized, counted
from models.exchange.importing.batch import Batch, Origin, Reading, name_of
from models.exchange.importing.imported import Wishes
from models.exchange.text import decode
from views.document import Document
from views.exchange.preview import Preview, Previewer
from views.exchange.reading_panel import ReadingPanel, tally
from views.exchange.source_view import SourceView
from views.widgets.controls import button, column, dialog_buttons, label, row
from views.widgets.forms import sentence
from views.widgets.keys import ImportKey
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import resize_pane
from views.widgets.work import Work

_FILES = (Column("File", 30), Column("What it is", 36), Column("To look at"))
_LINE = re.compile(r"\b(?:line|row) ([0-9]{1,7})\b")
_PAUSE_MS, _MOST_FILES_IN_VIEW, _MOST_SHOWN = 250, 5, 500_000  # the last in characters; Qt lays text out slowly
_ADVICE = "Paste or type a stat block, a character file, or rows from a spreadsheet with their header."


class ImportDialog(QDialog):
    """With no document it is for a new campaign. One origin that is text can be edited, and is read as it is typed.

    `submit` says whether it imported the batch, and may raise MusterError.
    """

    def __init__(
        self,
        parent: QWidget | None,
        document: Document | None,
        origins: Sequence[Origin],
        submit: Callable[[Batch], bool],
    ) -> None:
        super().__init__(parent)
        self._submit, self._previewer = submit, Previewer(document.path if document else None)
        self._wanted = [(origin, Wishes()) for origin in origins]
        self._pasting = len(origins) == 1 and isinstance(origins[0], str)
        self._is_new = document is None
        self.preview: Preview | None = None  # once it is up to date
        self.setWindowTitle("Paste a stat block or table" if self._pasting else f"Import {_named(origins)}")
        self.files = RowsView(None, "Files", _FILES)
        self.source = SourceView("The text to import" if self._pasting else "The file's text", self._pasting)
        self.panel = ReadingPanel([(each.name, each.id) for each in regulars(document.campaign)] if document else [])
        self.work, self.status = Work("Reading", self), label(tone="dim", wrap=True)
        self.leave_out = button("Leave out", self._leave_out, "Do not import the selected file")
        buttons = dialog_buttons(self, "Import" if document else "Import into a new campaign…")
        self.import_button = next(each for each in buttons.buttons() if each.property("primary"))
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._arrange(buttons)
        if self._pasting:
            self.source.setPlainText(str(origins[0]))
            self.source.textChanged.connect(self._typed)
        self._pause.timeout.connect(self._read)
        self.files.selectionModel().currentChanged.connect(self._show_current)
        self.panel.wished.connect(self._wish)
        self.panel.line_chosen.connect(self.source.mark_line)
        ImportKey.ACCEPT.bind(self, self.accept)
        ImportKey.ENLARGE.bind(self, partial(self._resize_pane, 1))
        ImportKey.SHRINK.bind(self, partial(self._resize_pane, -1))
        self.panel.show_nothing("Reading…")
        self._read()

    def _arrange(self, buttons: QWidget) -> None:
        sides = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=12)
        sides.addWidget(self.source)
        sides.addWidget(self.panel)
        sides.setSizes([440, 620])
        policy = self.work.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that nothing jumps at each keystroke
        self.work.setSizePolicy(policy)
        bottom = row(self.leave_out, (self.status, 1), buttons, spacing=10)
        self.setLayout(column(self.files, (sides, 1), column(self.work, bottom, spacing=2), spacing=8, margin=12))
        for part in (self.files, self.leave_out):
            part.setVisible(len(self._wanted) > 1)
        self.files.fit_rows(min(len(self._wanted), _MOST_FILES_IN_VIEW))
        self.resize(1100, 640)
        (self.source if self._pasting else self.files if len(self._wanted) > 1 else self.panel.remarks).setFocus()

    def _resize_pane(self, steps: int) -> None:
        """The one with the keyboard. From the list of files or a button, that is what was read."""
        resize_pane(self.source if self.source.hasFocus() else self.panel, steps)

    def run(self) -> bool:
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted

    def accept(self) -> None:
        if not (self.preview and self.import_button.isEnabled()):
            return
        try:
            if self._submit(self.preview.batch):
                super().accept()
        except MusterError as error:
            self._refuse(str(error))

    def done(self, result: int) -> None:
        self._drop_work()
        super().done(result)

    # Reading

    def _drop_work(self) -> None:
        self._pause.stop()
        self.preview = None
        self.import_button.setEnabled(False)
        self.work.drop()

    def _typed(self) -> None:
        self._drop_work()
        self.source.mark_line(0)
        self._pause.start()

    def _read(self) -> None:
        self._drop_work()
        if self._pasting:
            text = decode(self.source.toPlainText().replace("\0", "").encode("utf-8-sig", "replace"))
            self._wanted = [(text, self._wanted[0][1])]
            if not text.strip():
                self.panel.show_nothing("Nothing to read yet", _ADVICE)
                self._say("")
                return
        self.work.start(partial(self._previewer.preview, tuple(self._wanted)), self._show, self._refuse)

    def _wish(self, wishes: Wishes) -> None:
        self._wanted[self._current] = self._wanted[self._current][0], wishes
        self._read()

    def _leave_out(self) -> None:
        if len(self._wanted) > 1 and self.preview:
            del self._wanted[self._current]
            self.leave_out.setEnabled(len(self._wanted) > 1)
            self._read()

    # Showing it

    @property
    def _current(self) -> int:
        return next((n for n, (origin, _) in enumerate(self._wanted) if origin == self.files.current), 0)

    def _show(self, preview: Preview) -> None:
        batch = preview.batch
        chosen = self.files.current
        self.files.set_rows([self._file_row(reading) for reading in batch.readings])
        if all(reading.origin != chosen for reading in batch.readings):
            self.files.select_key((batch.failed or batch.readings)[0].origin)
        self.preview = preview
        self._show_current()
        self.import_button.setEnabled(not batch.failed and bool(batch.change))
        if batch.failed:
            advice = f"{counted(len(batch.failed), 'file')} cannot be read, and an import is all or nothing."
            self._say(advice if len(self._wanted) > 1 else "")
        elif not batch.change:
            self._say("The campaign has all of this already.")
        else:
            self._say("Nothing is added until you import" + ("." if self._is_new else ", and Undo takes it all back."))

    def _file_row(self, reading: Reading) -> Row:
        name = Cell(reading.name, reading.place)
        if imported := reading.imported:
            cells = (name, Cell(capitalized(imported.what)), Cell(tally(imported.remarks), tone="warning"))
        else:
            cells = (name, Cell("⚠ Cannot be imported", tone="bad"), Cell(reading.error, tone="bad"))
        return Row(reading.origin, cells, reading.origin, on_delete=self._leave_out)

    def _show_current(self) -> None:
        if not self.preview:
            return
        reading = self.preview.batch.readings[self._current]
        if not self._pasting:
            self.source.setVisible(bool(reading.text))
            if self.source.toPlainText() != (text := reading.text[:_MOST_SHOWN]):
                self.source.setPlainText(text)
        self.panel.show_reading(reading, self._wanted[self._current][1], self.preview.glances)
        line = _LINE.search(reading.error)
        self.source.mark_line(int(line[1]) if line else 0, scroll=not self._pasting)

    def _refuse(self, message: str) -> None:
        self._say(f"⚠ Nothing was imported. {sentence(message)}", "bad")

    def _say(self, text: str, tone: str = "dim") -> None:
        self.status.setText(text)
        self.status.setProperty("tone", tone)
        self.status.style().polish(self.status)


def _named(origins: Sequence[Origin]) -> str:
    return name_of(origins[0]) if len(origins) == 1 else counted(len(origins), "file")
