"""Keeping a second Muster from writing to an open campaign."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from models.store.faults import FileFault


class Lock:
    """An exclusive transaction on an empty database beside the campaign.

    The system releases it when the process dies, on every platform, and commands can still read the campaign itself.
    """

    def __init__(self, campaign: Path) -> None:
        real = campaign.resolve()
        self._path = real.with_name(f".{real.name}.lock")
        self._connection = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            self._connection.close()
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            raise FileFault(
                "in use", f"{campaign} is already open in another Muster; use that window, or close it first"
            ) from error

    def release(self) -> None:
        self._connection.close()
        with suppress(OSError):  # another Muster may already have it again
            self._path.unlink()
