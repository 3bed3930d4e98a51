"""Importing in the main window, where there may be no campaign yet. Imported when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.campaign.records import Info
from models.exchange.importing.batch import Batch, Origin, unpacked
from models.exchange.text import is_campaign_file
from views.exchange.import_dialog import ImportDialog
from views.exchange.importing import apply_batch, ask_files, ask_folder, import_into

if TYPE_CHECKING:
    from desktop.window import MainWindow


def import_files(window: MainWindow) -> None:
    bring_in(window, ask_files(window.open_document, window))


def import_folder(window: MainWindow) -> None:
    bring_in(window, ask_folder(window.open_document, window))


def bring_in(window: MainWindow, origins: Sequence[Origin]) -> None:
    """With no campaign open, a campaign's file is opened, and anything else makes a new one."""
    if window.open_document:
        import_into(window.document, window, origins)
    elif len(origins) == 1 and isinstance(origins[0], Path) and is_campaign_file(origins[0]):
        window.open_campaign(origins[0])
    elif origins:
        ImportDialog(window, None, unpacked(origins), partial(_into_new_campaign, window)).run()


def _into_new_campaign(window: MainWindow, batch: Batch) -> bool:
    """It is named after its file, unless what is imported names it."""
    if not window.open_document:
        window.new_campaign()
    if not (document := window.open_document):
        return False
    name = document.campaign.info.name
    put = (replace(r, name=name) if isinstance(r, Info) and r.name == Info().name else r for r in batch.change.put)
    return apply_batch(document, replace(batch, change=replace(batch.change, put=tuple(put))))
