"""Opening the form for an entry, new or old."""

from itertools import count
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.actions.homebrew import copy_of, namesake, original_of
from models.content.entry import Entry
from models.content.kinds import KINDS
from models.content.pack import entry_fields
from views.compendium.homebrew.dialog import EntryDialog
from views.compendium.homebrew.draft import Draft
from views.document import Document
from views.widgets.controls import run_dialog
from views.widgets.picker import Choice, pick


def new_homebrew(document: Document, parent: QWidget) -> None:
    """Ask for the kind first, and afterward show the entry, where it can be added to a creature."""
    kinds = [Choice(kind.singular.title(), kind.type) for kind in sorted(KINDS, key=lambda kind: kind.singular)]
    if (entry_type := pick(parent, "New homebrew", kinds)) and (saved := new_entry(document, parent, entry_type)):
        document.open_entry(saved)


def new_entry(document: Document, parent: QWidget | None, entry_type: type[Entry]) -> Entry | None:
    """The entry as it was saved; None if it was not."""
    draft = Draft(document.table, entry_type)
    return _run(document, parent, f"New {draft.kind.singular}", draft, {})


def edit_entry(document: Document, parent: QWidget | None, entry: Entry, copy: bool = False) -> Entry | None:
    """Change the entry for this campaign, even a shipped one; or with `copy`, begin a new one from it."""
    table = document.table
    entry = table.library.shelf(type(entry)).by_id.get(entry.id, entry)
    if not copy:
        title = f"Edit {entry.name}" + (", for this campaign only" if original_of(table, entry) else "")
        return _run(document, parent, title, Draft(table, type(entry), entry), entry_fields(entry))
    twins = (copy_of(entry, f"{entry.name} {number}") for number in count(2))
    twin = next(twin for twin in twins if not namesake(table, replace(twin, id=table.library.unused_id(twin.name))))
    return _run(document, parent, f"Copy {entry.name}", Draft(table, type(entry)), entry_fields(twin))


def _run(document: Document, parent: QWidget | None, title: str, draft: Draft, fields: dict[str, Any]) -> Entry | None:
    dialog = EntryDialog(parent, draft, fields, document.creature_id, lambda e: document.apply(draft.saved, e))
    dialog.setWindowTitle(title)
    saved = run_dialog(dialog)
    return document.library.shelf(draft.kind.type)[draft.entry.id] if saved and draft.entry else None
