"""Noticing that another program, such as one that syncs folders, has removed or replaced an open campaign."""

import os
from contextlib import suppress
from pathlib import Path

from models.store.faults import FileFault


class Watch:
    """SQLite cannot be relied on for this: it takes a file with the same count of changes for the one it knew."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._seen = path.stat()
        self._ours = False  # Muster has written since, so the file's time and size say nothing

    def before_writing(self) -> None:
        if fault := self.fault():
            raise fault
        self._ours = True

    def after_writing(self) -> None:
        """Until this is called, a file that is written over in place passes for Muster's own work."""
        with suppress(OSError):
            if self._ours and os.path.samestat(now := self._path.stat(), self._seen):
                self._seen, self._ours = now, False

    def fault(self) -> FileFault | None:
        try:
            now = self._path.stat()
        except OSError:
            return FileFault("removed", f"{self._path} was moved or removed while it was open")
        if not os.path.samestat(now, self._seen) or self._differs(now):
            return FileFault("replaced", f"{self._path} was replaced or changed by another program while it was open")
        return None

    def is_written_over(self) -> bool:
        """In place, so that the connection no longer leads to what Muster wrote."""
        try:
            now = self._path.stat()
        except OSError:
            return False
        return os.path.samestat(now, self._seen) and self._differs(now)

    def _differs(self, now: os.stat_result) -> bool:
        return not self._ours and (now.st_mtime_ns, now.st_size) != (self._seen.st_mtime_ns, self._seen.st_size)
