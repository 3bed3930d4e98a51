"""Choosing the backup to go back to."""

from pathlib import Path

from PySide6.QtWidgets import QListWidget, QWidget

from models.core.errors import MusterError
from models.store.backups import Backup, Backups
from models.store.campaign_file import last_step, read_campaign
from views.widgets.controls import shortened, tell
from views.widgets.forms import FormDialog

_TITLE = "Restore a backup"


def choose_backup(parent: QWidget, backups: Backups) -> Path | None:
    if not (listed := backups.listed()):
        when = "Muster takes one every ten minutes while it changes, and when you close it."
        tell(parent, _TITLE, f"This campaign has no backups yet. {when}")
        return None
    rows = QListWidget()
    rows.setAccessibleName("Backups")
    rows.setSpacing(3)
    rows.addItems([_described(backup) for backup in listed])
    rows.setCurrentRow(next((row for row, backup in enumerate(listed) if not backup.kept), 0))

    def chosen() -> Path:
        return listed[rows.currentRow()].path

    hint = (
        f"The present file is set aside in this list, so you can come back to it. The backups are in {backups.folder}"
    )
    dialog = FormDialog(parent, _TITLE, [], lambda: read_campaign(chosen()), "Restore", hint)
    dialog.form.addRow(rows)
    dialog.resize(100 * dialog.fontMetrics().averageCharWidth(), 400)
    rows.itemDoubleClicked.connect(dialog.accept)
    rows.setFocus()
    return chosen() if dialog.run() else None


def _described(backup: Backup) -> str:
    try:
        step = last_step(backup.path)
        state = f"after “{shortened(step, 50)}”" if step else ""
    except MusterError:
        state = "damaged"
    parts = f"{backup.taken.astimezone():%a %d %b %Y, %H:%M}", "set aside" if backup.kept else "", state
    return "  ·  ".join(filter(None, parts))
