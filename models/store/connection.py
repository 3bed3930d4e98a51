"""Connecting to a SQLite file safely, and saying plainly what went wrong with one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from models.core.errors import MusterError

_CAUSES = {
    "SQLITE_NOTADB": "is not a Muster campaign",
    "SQLITE_CORRUPT": "is damaged",
    "SQLITE_FULL": "cannot be written: the disk is full",
    "SQLITE_READONLY": "cannot be written: it is read-only, or was moved or removed",
    "SQLITE_BUSY": "is locked by another program",
    "SQLITE_CANTOPEN": "cannot be opened; check that it and its folder exist and may be written",
}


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


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        raise MusterError(f"{path} {_CAUSES.get(code, f'cannot be used: {error}')}") from error
    except msgspec.DecodeError as error:
        raise MusterError(f"{path} is damaged: {error}") from error
    except OSError as error:
        raise MusterError(f"{path} cannot be used: {error.strerror or error}") from error
