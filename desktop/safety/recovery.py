"""The ways forward when a campaign's file cannot be opened or written."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from desktop.safety.keeper import Keeper, backups_of
from desktop.safety.restore_dialog import choose_backup
from desktop.window import MainWindow, ask_new_path
from models.core.errors import MusterError
from models.store.campaign_file import copy_campaign
from models.store.faults import Fault, FileFault
from views.document import Document
from views.widgets.controls import run_dialog, shortened, tell

Ways = dict[str, Callable[[], bool]]  # by the text of its button; each says whether it settled the matter

_AGAIN, _COPY, _RESTORE = "Try again", "Save a copy…", "Restore a backup…"
_ADVICE: dict[Fault, str] = {
    "unwritable": "Mend that and try again, or carry on in a copy somewhere else.",
    "in use": "Try again when the other program has let go of it, or carry on in a copy.",
    "removed": "This window still has the whole campaign. Save a copy to carry on, under the old name if you like.",
    "replaced": "Save a copy to carry on with the campaign that this window has. If you open the file as it now is, "
    "this window's version is set aside among the backups.",
    "damaged": "Save a copy of the campaign that this window has, or restore a backup.",
}


class Recovery:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._asking = False
        self.keeper = Keeper(window)

    def cannot_open(self, path: Path, error: MusterError) -> None:
        kind = error.kind if isinstance(error, FileFault) else None
        ways: Ways = {}
        if kind in ("in use", "unwritable"):
            ways = {_AGAIN: partial(self._open, path), _COPY: partial(self._open_copy, path)}
        elif backups_of(path).listed():
            ways = {_RESTORE: partial(self.restore, path)}
        advice = "\n\nMuster has no backup of it, and has not changed it." if kind == "damaged" and not ways else ""
        self._ask("Cannot open the campaign", f"{error}.{advice}", ways, "Cancel" if ways else "OK")

    def offer(self, document: Document, fault: FileFault) -> None:
        """For the open campaign. A change that is waiting is stored, kept in a copy, or knowingly given up."""
        if self._asking or document is not self._window.open_document:
            return
        ways: Ways = {}
        if document.unsaved and fault.kind in ("unwritable", "in use", "removed"):
            ways[_AGAIN] = partial(self._try_again, document)
        ways[_COPY] = partial(self._move, document)
        if QApplication.activeModalWidget() is None:  # a form that is open belongs to this version
            if fault.kind == "replaced":
                ways["Open it as it now is"] = partial(self._reopen, document.path)
            if fault.kind in ("damaged", "removed") and backups_of(document.path).listed():
                ways[_RESTORE] = partial(self.restore, document.path)
        waiting = f"“{shortened(document.unsaved.label, 80)}” is not saved yet. " if document.unsaved else ""
        text = f"{fault}.\n\n{waiting}{_ADVICE[fault.kind]}"
        self._ask("Cannot save the campaign", text, ways, "Give up the change" if waiting else "Cancel")
        document.unsaved = None

    def keep_before_closing(self, document: Document) -> None:
        """The window has what its file has not."""
        why = f"{document.displaced() or f'{document.path} could not take your last change'}."
        try:
            document.save_copy(kept := backups_of(document.path).place_to_keep())
        except MusterError as error:
            text = f"{why}\n\nThis window's version could not be set aside either: {error}."
            self._ask("Cannot save the campaign", text, {_COPY: partial(self._save_copy, document)}, "Close without it")
        else:
            if not self._asking:
                tell(self._window, "A copy was kept", f"{why}\n\nThis window's version is set aside as {kept}")

    def restore(self, path: Path) -> bool:
        self.keeper.finish()
        if not (backup := choose_backup(self._window, backups := backups_of(path))):
            return False
        # Closing takes a backup, whose thinning could remove the one that was chosen.
        self._window.blockSignals(True)
        try:
            self._window.close_campaign()
        finally:
            self._window.blockSignals(False)
        self.keeper.finish()
        try:
            backups.restore(backup)
        except MusterError as error:
            tell(self._window, "Cannot restore the backup", f"{error}.")
        return self._open(path)

    def _ask(self, title: str, text: str, ways: Ways, refusal: str) -> None:
        """Until one of the ways works, or all are refused."""
        was_asking, self._asking, failure = self._asking, True, ""
        try:
            while way := ways.get(self._choice(title, text + failure, list(ways), refusal)):
                try:
                    if way():
                        return
                except MusterError as error:
                    failure = f"\n\nThat did not work: {error}."
        finally:
            self._asking = was_asking

    def _choice(self, title: str, text: str, choices: list[str], refusal: str) -> str:
        box = QMessageBox(QMessageBox.Icon.Warning, title, "", parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        buttons = [box.addButton(choice, QMessageBox.ButtonRole.ActionRole) for choice in choices]
        buttons.append(box.addButton(refusal, QMessageBox.ButtonRole.RejectRole))
        box.setDefaultButton(buttons[0])
        run_dialog(box)
        return next((choice for choice, each in zip(choices, buttons, strict=False) if each is box.clickedButton()), "")

    def _try_again(self, document: Document) -> bool:
        document.store_unsaved()
        document.told.emit("Saved.")
        return True

    def _open(self, path: Path) -> bool:
        self._window.open_campaign(path)
        return True

    def _reopen(self, path: Path) -> bool:
        self._window.close_campaign()
        return self._open(path)

    def _open_copy(self, path: Path) -> bool:
        if copy := self._place_for_copy(path):
            copy_campaign(path, copy)
            self._open(copy)
        return copy is not None

    def _save_copy(self, document: Document) -> bool:
        if copy := self._place_for_copy(document.path):
            document.save_copy(copy)
        return copy is not None

    def _move(self, document: Document) -> bool:
        if copy := self._place_for_copy(document.path):
            self._window.move_campaign(copy)
            document.store_unsaved()
            document.told.emit(f"The campaign is now {copy}.")
        return copy is not None

    def _place_for_copy(self, path: Path) -> Path | None:
        start = path.with_name(f"{path.stem} copy.muster") if path.exists() else path
        return ask_new_path(self._window, "Save a copy", start)
