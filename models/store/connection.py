"""Connecting to a SQLite file safely, and saying plainly what went wrong with one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from models.core.errors import MusterError
from models.store.faults import Fault, FileFault

_CAUSES: dict[str, tuple[Fault, str]] = {
    "SQLITE_NOTADB": ("damaged", "is not a Muster campaign"),
    "SQLITE_CORRUPT": ("damaged", "is damaged"),
    "SQLITE_FULL": ("unwritable", "cannot be written: the disk is full"),
    "SQLITE_READONLY": ("unwritable", "cannot be written: it or its folder is read-only"),
    "SQLITE_IOERR": ("unwritable", "cannot be used: its disk is full, unplugged or failing"),
    "SQLITE_CANTOPEN": ("unwritable", "cannot be opened; check that it and its folder exist and may be written"),
    "SQLITE_BUSY": ("in use", "is locked by another program"),
}
_PAGES_AT_A_TIME = 256  # an edit waits for no more of a copy than this


def connect(path: Path) -> sqlite3.Connection:
    """The rollback journal with full syncing keeps a campaign one file, whole after a crash, that can be copied."""
    if not path.is_file():
        raise MusterError(f"{path} is a folder, not a campaign" if path.is_dir() else f"{path} does not exist")
    # With no isolation level Python begins no transactions of its own, which would leave schema changes outside them.
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def copy_checked(source: sqlite3.Connection, path: Path, draft: Path) -> None:
    """Copy one consistent state of the file at `path`, and refuse it if it is damaged."""
    with closing(connect(draft)) as copy:
        copy.execute("PRAGMA synchronous = OFF")  # `drafted` syncs it, when the source is free again
        source.backup(copy, pages=_PAGES_AT_A_TIME, progress=_refuse_locked)
        checked = copy.execute("PRAGMA integrity_check(1)").fetchall()
        if checked != [("ok",)] or not copy.execute("SELECT 1 FROM sqlite_master").fetchall():
            raise FileFault("damaged", f"{path} is damaged")


def _refuse_locked(status: int, _left: int, _pages: int) -> None:
    """SQLite has waited for some seconds by now, and Python would go on asking for ever."""
    if status == sqlite3.SQLITE_BUSY:
        raise FileFault("in use", "the campaign is locked by another program")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        if code not in _CAUSES:
            raise MusterError(f"{path} cannot be used: {error}") from error
        kind, cause = _CAUSES[code]
        raise FileFault(kind, f"{path} {cause}") from error
    except msgspec.DecodeError as error:
        raise FileFault("damaged", f"{path} is damaged: {error}") from error
    except OSError as error:
        raise FileFault("unwritable", f"{path} cannot be used: {error.strerror or error}") from error
