"""Exporting the campaign's homebrew as a pack."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from models.campaign.records import Homebrew
from models.core.errors import MusterError
from models.core.words import counted
from models.exchange.packs.writing import write_pack
from views.document import Document

_FILES = "Packs (*.toml);;All files (*)"


def export_pack(document: Document, parent: QWidget | None) -> None:
    title = "Export homebrew"
    if not document.campaign.all(Homebrew):
        document.refused.emit("this campaign has no homebrew yet; make or copy an entry in the Compendium first")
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
        document.refused.emit(f"nothing was exported. {error}")
    else:
        document.told.emit(f"Wrote {counted(written, 'entry', 'entries')} to {path}.")
