"""The ways into the preview, and what follows it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from models.exchange.importing.batch import Batch, Origin, unpacked
from models.exchange.importing.formats import SUFFIXES
from views.document import Document
from views.exchange.import_dialog import ImportDialog
from views.preferences import recall, remember

FOLDER = "exchange-folder"  # the preference: where files last came from or went


def usual_folder(document: Document | None) -> Path:
    last = recall(FOLDER)
    return Path(last) if last and Path(last).is_dir() else document.path.parent if document else Path.home()


def ask_files(document: Document | None, parent: QWidget | None) -> list[Path]:
    patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, ".muster"))
    kinds = f"All that Muster can import ({patterns});;All files (*)"
    paths = [
        Path(name) for name in QFileDialog.getOpenFileNames(parent, "Import", str(usual_folder(document)), kinds)[0]
    ]
    if paths:
        remember(FOLDER, str(paths[0].parent))
    return paths


def ask_folder(document: Document | None, parent: QWidget | None) -> list[Path]:
    name = QFileDialog.getExistingDirectory(parent, "Import a folder", str(usual_folder(document)))
    return [Path(name)] if name else []


def import_files(document: Document, parent: QWidget | None) -> None:
    import_into(document, parent, ask_files(document, parent))


def import_into(document: Document, parent: QWidget | None, origins: Sequence[Origin]) -> None:
    if any(isinstance(origin, Path) and origin.resolve() == document.path.resolve() for origin in origins):
        document.refused.emit("a campaign cannot be imported into itself")
    elif origins:
        ImportDialog(parent, document, unpacked(origins), partial(apply_batch, document)).run()


def apply_batch(document: Document, batch: Batch) -> bool:
    """As one undo step; and then turn to the first creature that it brought."""
    document.apply(lambda _: batch.change)
    if batch.creatures:
        document.select(batch.creatures[0])
        if document.creature_id == batch.creatures[0]:
            document.page_wanted.emit("Party")
    return True
