"""A campaign's rolling backups: taking them, thinning them by age, and restoring one."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from models.store.campaign_file import read_campaign
from models.store.connection import connect, copy_checked, explained
from models.store.drafts import drafted
from models.store.lock import Lock

_TIME = "%Y-%m-%d %H.%M.%S.%f"
_KEPT = " kept"
_NAME = re.compile(rf"(?P<time>[\d .-]{{26}})(?P<kept>{_KEPT})?\.muster")
_NEWEST = 6  # stay whatever their age
# Up to each age, the last backup of each period stays.
_PERIODS = (
    (timedelta(days=1), "%Y-%m-%d %H"),
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(weeks=8), "%G week %V"),
    (timedelta(days=365), "%Y-%m"),
    (timedelta.max, "%Y"),
)


class Backup(Struct, frozen=True):
    path: Path
    taken: datetime
    kept: bool  # a version that was set aside for another, which is never thinned


class Backups:
    """Those of one campaign, in a folder of their own under `root`. Each is an ordinary campaign file."""

    def __init__(self, root: Path, campaign: Path) -> None:
        self.campaign = campaign.resolve()
        self.folder = root / f"{self.campaign.stem[:40]} {sha256(os.fsencode(self.campaign)).hexdigest()[:8]}"

    def listed(self) -> list[Backup]:
        """Newest first."""
        return sorted(self._found(), key=lambda backup: backup.taken, reverse=True)

    def take(self, now: datetime | None = None) -> Path | None:
        """None if the file is as it was at the last backup. A damaged file raises, and pushes out no good backup.

        It has a connection of its own, so that any thread may call it while the campaign is being edited.
        """
        now = now or datetime.now(UTC)
        with explained(self.campaign), closing(connect(self.campaign)) as connection:
            written = self.campaign.stat().st_mtime_ns
            if any(backup.path.stat().st_mtime_ns == written for backup in self._rolling()[:1]):
                return None
            path = self._new_path(now)
            with drafted(path) as draft:
                copy_checked(connection, self.campaign, draft)
                os.utime(draft, ns=(written, written))
            self._thin(now)
        return path

    def place_to_keep(self) -> Path:
        """A free name for a version that is about to be set aside."""
        return self._new_path(datetime.now(UTC), _KEPT)

    def restore(self, backup: Path) -> None:
        """Put a backup in the closed campaign's place. The present file, even a damaged one, joins the backups."""
        read_campaign(backup)  # one that would not open replaces nothing
        with explained(self.campaign):
            self.campaign.parent.mkdir(parents=True, exist_ok=True)
            lock = Lock(self.campaign)
            try:
                with drafted(self.campaign, overwrite=True) as draft, closing(connect(backup)) as source:
                    copy_checked(source, backup, draft)
                    self._keep_present()
            finally:
                lock.release()

    def _keep_present(self) -> None:
        kept, journal = self.place_to_keep(), Path(f"{self.campaign}-journal")
        if self.campaign.exists():
            with drafted(kept) as draft:
                shutil.copyfile(self.campaign, draft)
        if journal.exists():  # left by a crash; SQLite would play it into the restored file
            shutil.move(journal, f"{kept}-journal")

    def _found(self) -> Iterator[Backup]:
        for path in self.folder.glob("*.muster"):
            if name := _NAME.fullmatch(path.name):
                with suppress(ValueError):
                    yield Backup(path, datetime.strptime(name["time"], _TIME).replace(tzinfo=UTC), bool(name["kept"]))

    def _rolling(self) -> list[Backup]:
        return [backup for backup in self.listed() if not backup.kept]

    def _new_path(self, now: datetime, suffix: str = "") -> Path:
        with explained(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{now.astimezone(UTC):{_TIME}}{suffix}.muster"

    def _thin(self, now: datetime) -> None:
        seen = set()
        for backup in self._rolling()[_NEWEST:]:
            period = backup.taken.strftime(next(form for age, form in _PERIODS if now - backup.taken <= age))
            if period in seen:
                backup.path.unlink()
            seen.add(period)
