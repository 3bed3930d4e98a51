"""A campaign's file: making it, opening it, and keeping each change with its undo step."""

from __future__ import annotations

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from models.campaign.campaign import Campaign
from models.campaign.record_types import RECORD_TYPES
from models.core.blob import Blob
from models.core.cached import cached_property
from models.core.change import Change, LogLine
from models.core.errors import MusterError
from models.store import blobs, reading, versions
from models.store.connection import connect, copy_checked, explained
from models.store.drafts import drafted
from models.store.faults import FileFault
from models.store.lock import Lock
from models.store.rows import Rows
from models.store.watch import Watch

if TYPE_CHECKING:
    from models.store.writing import Writer


def create_campaign(path: Path, contents: Change) -> None:
    """Make a new file that holds a change's records and log, with nothing to undo. Never overwrites."""
    _create(path, contents, Rows())


def _create(path: Path, contents: Change, rows: Rows) -> None:
    from models.store.writing import Writer

    with explained(path), drafted(path) as draft:
        versions.migrate(draft)
        with closing(connect(draft)) as connection:
            Writer(connection, rows).fill(Change("", tuple(Campaign(contents.put)), log=contents.log))


def copy_campaign(path: Path, copy: Path) -> None:
    """Even while it is open elsewhere. Never overwrites."""
    with explained(copy), drafted(copy) as draft, closing(connect(path)) as connection:
        copy_checked(connection, path, draft)


def read_campaign(path: Path, whole: bool = False) -> Campaign:
    """Read a campaign without changing or locking it, whatever its age and even while it is open elsewhere.

    It has its blobs only if it is read `whole`.
    """
    with _reading(path) as connection:
        return reading.load(connection, Rows(), whole)


def read_with_log(path: Path) -> tuple[Campaign, list[LogLine]]:
    """All that a campaign's file holds but its undo steps, read as `read_campaign` reads. The log is oldest first."""
    with _reading(path) as connection:
        campaign = reading.load(connection, rows := Rows(), whole=True)
        return campaign.after(Change("", rows.set_aside())), reading.whole_log(connection)


def last_step(path: Path) -> str | None:
    """What was last done in a campaign, to tell one backup of it from another."""
    with explained(path), closing(connect(path)) as connection:
        return reading.step_labels(connection)[0]


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    """To the file; or, if it is of an older format, to a copy that is brought up to date."""
    with explained(path):
        with closing(connect(path)) as connection:
            if versions.is_current(versions.format_of(connection, path)):
                yield connection
                return
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copyfile(path, Path(folder, path.name)))
            versions.migrate(copy)
            with closing(connect(copy)) as connection:
                yield connection


def prepare_to_write() -> None:
    """Import SQLAlchemy in the background, so that neither the start nor the first edit waits for it."""
    Thread(target=import_module, args=("models.store.writing",)).start()


class CampaignFile:
    """An open campaign, which no other Muster can open until this one is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._rows = Rows()
        self._wrote_blobs = self._unwritable = False
        with explained(path), ExitStack() as opened:
            self._connection = opened.enter_context(closing(connect(path)))
            found = versions.format_of(self._connection, path)
            opened.callback(Lock(path).release)
            if not versions.is_current(found):
                versions.back_up(path, found)
                versions.migrate(path)
            self.watch = Watch(path)
            self._opened = opened.pop_all()

    def close(self) -> None:
        with self._opened, suppress(MusterError), explained(self.path):  # what cannot be dropped now does no harm
            if self._wrote_blobs and (unused := blobs.unused(self._connection, list(RECORD_TYPES))):
                with self._writing() as writer:
                    writer.drop_blobs(unused)

    def load(self) -> Campaign:
        with explained(self.path):
            return reading.load(self._connection, self._rows)

    def step_labels(self) -> tuple[str | None, str | None]:
        """What undo and redo would do."""
        with explained(self.path):
            return reading.step_labels(self._connection)

    def log_page(self, skip: int, size: int) -> list[LogLine]:
        """Log lines, newest first."""
        with explained(self.path):
            return reading.log_page(self._connection, skip, size)

    def log_between(self, first: str, last: str = "") -> list[LogLine]:
        with explained(self.path):
            return reading.log_between(self._connection, first, last)

    def blob(self, blob_id: str) -> Blob | None:
        with explained(self.path):
            return next(iter(blobs.read_blobs(self._connection, blob_id)), None)

    def search(self, words: str) -> list[str]:
        with explained(self.path):
            return blobs.search(self._connection, words)

    def commit(self, change: Change, inverse: Change) -> None:
        """Store a change and its undo step together. What had been undone can no longer be redone."""
        with self._writing() as writer:
            writer.commit(change, inverse)
        self._wrote_blobs |= any(isinstance(record, Blob) for record in change.put)

    def step(self, undo: bool) -> Change | None:
        """Undo the last step, or redo the one after it. Returns the change that this made."""
        with self._writing() as writer:
            return writer.step(undo)

    def save_copy(self, path: Path, campaign: Campaign) -> None:
        """Save the campaign as the window has it, whatever has become of its file. Never overwrites.

        A file that was removed or replaced can still be read through its connection, undo steps and all. If it was
        damaged or written over, the records come from memory, with what can be read of the blobs and the log.
        """
        with suppress(FileFault), explained(path):
            if not self.watch.is_written_over():
                with drafted(path) as draft:
                    copy_checked(self._connection, self.path, draft)
                return
        log: list[LogLine] = []
        with suppress(sqlite3.Error):
            log = reading.whole_log(self._connection)
        records = (*blobs.readable(self._connection, campaign), *campaign)
        _create(path, Change("", records, log=tuple(log)), self._rows)

    @contextmanager
    def _writing(self) -> Iterator[Writer]:
        self.watch.before_writing()
        try:
            with explained(self.path):
                if self._unwritable:
                    self._reconnect()
                yield self._writer
        except FileFault as fault:
            self._unwritable = fault.kind == "unwritable"
            raise

    def _reconnect(self) -> None:
        """A connection to a file that was read-only stays so, though the file be mended."""
        self._connection = self._opened.enter_context(closing(connect(self.path)))
        self._unwritable = False
        vars(self).pop("_writer", None)

    @cached_property
    def _writer(self) -> Writer:
        from models.store.writing import Writer

        return Writer(self._connection, self._rows)
