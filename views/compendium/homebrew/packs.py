"""Importing and exporting the campaign's homebrew as a pack."""

from collections import Counter
from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QPlainTextEdit, QWidget

from models.campaign.records import Homebrew
from models.content.kinds import kind_of
from models.core.errors import MusterError
from models.core.words import counted, listed
from models.exchange.pack_file import PackImport, read_pack_file, write_pack
from views.document import Document
from views.widgets.controls import STRETCH, button, column, label, row, tell
from views.widgets.forms import sentence

_FILES = "Packs (*.toml);;All files (*)"


class Report(QDialog):
    """What was done, with any number of notes."""

    def __init__(self, parent: QWidget | None, title: str, text: str, notes: tuple[str, ...] = ()) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.text = label(text, wrap=True)
        self.notes = QPlainTextEdit("\n".join(f"• {note}" for note in notes), readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("Notes")
        done = button("OK", self.accept, primary=True)
        self.setLayout(column(self.text, (self.notes, 1), row(STRETCH, done), spacing=10, margin=14))
        self.notes.setVisible(bool(notes))
        self.setMinimumWidth((80 if notes else 55) * self.fontMetrics().averageCharWidth())
        done.setDefault(True)
        done.setFocus()

    def run(self) -> None:
        self.exec()
        self.deleteLater()


def import_pack(document: Document, parent: QWidget | None) -> None:
    if not (name := QFileDialog.getOpenFileName(parent, "Import a pack", str(document.path.parent), _FILES)[0]):
        return
    try:
        pack = read_pack_file(document.table, Path(name))
        document.apply(lambda _: pack.change)
    except MusterError as error:
        tell(parent, "Import a pack", f"Nothing was imported.\n\n{error}")
    else:
        Report(parent, "Import a pack", _outcome(pack), pack.notes).run()


def export_pack(document: Document, parent: QWidget | None) -> None:
    title = "Export homebrew"
    if not document.campaign.all(Homebrew):
        Report(parent, title, "This campaign has no homebrew yet. Make or copy an entry in the Compendium first.").run()
        return
    start = document.path.with_name(f"{document.path.stem} homebrew.toml")
    if not (name := QFileDialog.getSaveFileName(parent, title, str(start), _FILES)[0]):
        return
    path = Path(name)
    # The file dialog has asked before replacing only the name as it was typed.
    if not path.suffix and not path.with_suffix(".toml").exists():
        path = path.with_suffix(".toml")
    try:
        if path.resolve() == document.path.resolve():
            raise MusterError(f"{path.name} is the campaign itself; give the pack another name")
        written = write_pack(document.table, path)
    except MusterError as error:
        tell(parent, title, sentence(f"nothing was exported. {error}"))
    else:
        Report(parent, title, f"Wrote {counted(written, 'entry', 'entries')} to {path}.").run()


def _outcome(pack: PackImport) -> str:
    if not pack.change:
        return "The campaign already has everything in this pack."
    kinds = Counter(kind_of(type(entry)) for entry in pack.entries)
    what = listed(counted(number, kind.singular, kind.plural) for kind, number in kinds.items())
    return f"Imported {what or 'the pack'}. Undo takes it all back."
