"""Connecting to a SQLite file safely, and saying plainly what went wrong with one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from sqlalchemy import Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from models.core.errors import MusterError

_CAUSES = {
    "SQLITE_NOTADB": "is not a Muster campaign",
    "SQLITE_CORRUPT": "is damaged",
    "SQLITE_FULL": "cannot be written: the disk is full",
    "SQLITE_READONLY": "cannot be written: it is read-only, or was moved or removed",
    "SQLITE_BUSY": "is locked by another program",
    "SQLITE_CANTOPEN": "cannot be opened; check that it and its folder exist and may be written",
}


def connect(path: Path, mode: str = "rw", foreign_keys: bool = True) -> Engine:
    """The rollback journal with full syncing keeps a campaign one file, whole after a crash, that can be copied."""

    def creator() -> sqlite3.Connection:
        connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
        return connection

    engine = create_engine("sqlite://", creator=creator, poolclass=StaticPool)
    # Python's own BEGIN leaves schema changes outside the transaction.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        raise MusterError(f"{path} {_CAUSES.get(code, f'cannot be used: {cause}')}") from error
    except msgspec.DecodeError as error:
        raise MusterError(f"{path} is damaged: {error}") from error
    except OSError as error:
        raise MusterError(f"{path} cannot be used: {error.strerror or error}") from error
