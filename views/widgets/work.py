"""Slow work, off the UI thread."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressBar, QWidget

from models.core.errors import MusterError

_POOL = ThreadPoolExecutor(1, "work")


@contextmanager
def waiting() -> Iterator[None]:
    """The busy pointer, for work that needs the window's own sheets and so cannot leave its thread."""
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


class Work(QProgressBar):
    """A progress bar that shows while its work runs. New work replaces the old, whose result is dropped.

    The work must touch no widget, and no Sheet that the window uses: a sheet computes lazily, on one thread.
    """

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent, minimum=0, maximum=0, textVisible=False)
        self.setAccessibleName(name)
        self.setMaximumHeight(6)
        self.hide()
        self._job: tuple[Future[Any], Callable[[Any], object], Callable[[str], object]] | None = None
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, work: Callable[[], Any], done: Callable[[Any], object], refused: Callable[[str], object]) -> None:
        if self._job:
            self._job[0].cancel()
        self._job = _POOL.submit(work), done, refused
        self.show()
        self._timer.start()

    def _poll(self) -> None:
        if not self._job or not self._job[0].done():
            return
        (future, done, refused), self._job = self._job, None
        self._timer.stop()
        self.hide()
        try:
            result = future.result()
        except MusterError as error:
            refused(str(error))
        else:
            done(result)
