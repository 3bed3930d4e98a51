"""Slow work, off the UI thread."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from random import Random
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from models.actions.settle import settle
from models.actions.steps import Action
from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.houserules.switches import table_for
from views.document import Document
from views.widgets.controls import STRETCH, button, column, label, row

_POOL = ThreadPoolExecutor(1, "work")
_PATIENCE_SECONDS = 0.15  # work that is done sooner shows no dialog
_SWITCH_SECONDS = 0.0005


def table_apart(campaign: Campaign, dice: Random | None = None) -> Table:
    """For another thread. It shares the records, which never change, and no sheet or index, which are made lazily."""
    return table_for(Campaign(campaign), dice)


def _giving_way(work: Callable[[], Any]) -> Any:
    """A repaint calls into Python hundreds of times, and would wait the usual 5 ms for this thread at each."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        return work()
    finally:
        sys.setswitchinterval(usual)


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

    The work must touch no widget, and not the window's table: it makes one with `table_apart`.
    """

    ended = Signal()  # however it came out, and before that is told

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
        self.drop()
        self._job = _POOL.submit(_giving_way, work), done, refused
        self.show()
        self._timer.start()

    def finish_within(self, seconds: float) -> bool:
        """Wait so long for it at most; whether it has ended."""
        if self._job and wait([self._job[0]], seconds).done:
            self._poll()
        return not self.busy

    def drop(self) -> None:
        """Work that has begun runs on, and nobody hears of it."""
        if self._job:
            self._job[0].cancel()
        self._job = None
        self._timer.stop()
        self.hide()

    def _poll(self) -> None:
        if not self._job or not self._job[0].done():
            return
        future, done, refused = self._job
        self.drop()
        self.ended.emit()
        try:
            result = future.result()
        except MusterError as error:
            refused(str(error))
        else:
            done(result)


class _Progress(QDialog):
    """It keeps the user from changing the campaign that is being worked on."""

    def __init__(self, parent: QWidget, doing: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(doing)
        self.outcome: Change | str = "stopped, and nothing has changed"
        self.work = Work(doing)
        buttons = row(STRETCH, button("Stop", self.reject))
        self.setLayout(column(label(f"{doing}…", wrap=True), self.work, buttons, spacing=10, margin=14))
        self.setMinimumWidth(50 * self.fontMetrics().averageCharWidth())

    def run(self, work: Callable[[], Change]) -> Change:
        self.work.start(work, self._finish, self._finish)
        self.work.ended.connect(self.accept)
        if not self.work.finish_within(_PATIENCE_SECONDS):
            self.exec()
        self.work.drop()
        self.deleteLater()
        if isinstance(self.outcome, str):
            raise MusterError(self.outcome)
        return self.outcome

    def _finish(self, outcome: Change | str) -> None:
        self.outcome = outcome


def apply_apart(parent: QWidget, document: Document, doing: str, action: Action) -> Change:
    """As `Document.apply`, for an action that is slow: the window shows progress, and the user can stop it."""
    campaign, dice = document.campaign, Random(document.table.dice.random())

    def work() -> Change:
        table = table_apart(campaign, dice)
        return settle(table, action(table))

    change = _Progress(parent, doing).run(work)
    if document.campaign is not campaign:  # a timer has stored what was being typed
        return apply_apart(parent, document, doing, action)
    return document.store(change)
