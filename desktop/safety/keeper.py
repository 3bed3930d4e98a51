"""Taking backups of the window's campaign now and then, off the UI thread."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from models.core.errors import MusterError
from models.store.backups import Backups
from models.store.faults import FileFault
from views import preferences

if TYPE_CHECKING:
    from desktop.window import MainWindow

_INTERVAL_MS = 10 * 60 * 1000


def backups_of(campaign: Path) -> Backups:
    return Backups(preferences.home() / "backups", campaign)


class Keeper(QObject):
    _failed = Signal(object, object)  # the campaign's Path, and the exception

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._pool = ThreadPoolExecutor(1, "backup")  # which Python waits for before it exits
        self._job: Future[None] | None = None
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.look)
        self._failed.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def start(self) -> None:
        """Now, at intervals, and whenever a campaign is closed."""
        self._window.left.connect(self._take)
        self._timer.start()
        self.look()

    def look(self) -> None:
        if document := self._window.open_document:
            if fault := document.displaced():
                document.faulted.emit(fault)
            else:
                self._take(document.path)

    def finish(self) -> None:
        if self._job:
            wait([self._job])

    def _take(self, path: Path) -> None:
        def take(backups: Backups) -> None:
            try:
                backups.take()
            except Exception as error:
                self._failed.emit(path, error)

        self._job = self._pool.submit(take, backups_of(path))

    def _report(self, path: Path, error: Exception) -> None:
        if not isinstance(error, MusterError):
            raise error
        if (document := self._window.open_document) and document.path == path:
            if isinstance(error, FileFault) and error.kind == "damaged":
                document.faulted.emit(error)
            else:
                document.refused.emit(f"no backup could be made in {backups_of(path).folder}: {error}")
