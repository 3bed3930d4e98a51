"""A campaign's file: making it, reading it, and writing each change with its undo step."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, bindparam, delete, select, update
from sqlalchemy.dialects.sqlite import Insert, insert

from models.campaign.campaign import Campaign
from models.core import limits
from models.core.change import Change, LogLine, Record
from models.core.errors import MusterError
from models.store import versions
from models.store.connection import connect, explained
from models.store.lock import Lock
from models.store.rows import Rows
from models.store.tables import TABLES, log, steps


def create_campaign(path: Path, contents: Change) -> None:
    """Make a new file that holds a change's records and log, with nothing to undo. Never overwrites."""
    with explained(path):
        try:
            path.touch(exist_ok=False)
        except FileExistsError as error:
            raise MusterError(f"{path} already exists, and Muster never overwrites a campaign") from error
        try:
            versions.migrate(path)
            with _connected(path) as connection:
                _write(connection, Rows(), Change("", tuple(Campaign(contents.put)), log=contents.log), None)
        except BaseException:
            path.unlink()
            raise


def read_campaign(path: Path) -> Campaign:
    """Read a campaign without changing or locking it, whatever its age and even while it is open elsewhere."""
    with explained(path):
        with _connected(path) as connection:
            if versions.is_current(versions.format_of(connection, path)):
                return _load(connection, Rows())
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copyfile(path, Path(folder, path.name)))
            versions.migrate(copy)
            return read_campaign(copy)


class CampaignFile:
    """An open campaign, which no other Muster can open until this one is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._rows = Rows()
        with explained(path), ExitStack() as opened:
            with _connected(path) as connection:
                found = versions.format_of(connection, path)
            opened.callback(Lock(path).release)
            if not versions.is_current(found):
                versions.back_up(path, found)
                versions.migrate(path)
            self._engine = connect(path)
            opened.callback(self._engine.dispose)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def load(self) -> Campaign:
        with self._transaction() as connection:
            return _load(connection, self._rows)

    def commit(self, change: Change, inverse: Change) -> None:
        """Store a change and its undo step together. What had been undone can no longer be redone."""
        step = {"label": change.label, "undone": False}
        step |= {"forward": self._rows.dump(change), "backward": self._rows.dump(inverse)}
        with self._transaction() as connection:
            connection.execute(_DROP_UNDONE)
            step_id = connection.execute(_ADD_STEP, step).scalar_one()
            connection.execute(_DROP_OLDEST)
            _write(connection, self._rows, change, step_id)

    def step(self, undo: bool) -> Change | None:
        """Undo the last step, or redo the one after it. Returns the change that this made."""
        with self._transaction() as connection:
            found = connection.execute(
                _NEAREST[undo].add_columns(steps.c.backward if undo else steps.c.forward)
            ).first()
            if found is None:
                return None
            step_id, label, text = found
            change = self._rows.load(label, text)
            connection.execute(update(steps).where(steps.c.id == step_id).values(undone=undo))
            connection.execute(delete(log).where(log.c.step == step_id))
            _write(connection, self._rows, change, step_id)
        return change

    def step_labels(self) -> tuple[str | None, str | None]:
        """What undo and redo would do."""
        with self._transaction() as connection:
            undo, redo = (connection.execute(_NEAREST[undo]).first() for undo in (True, False))
        return undo.label if undo else None, redo.label if redo else None

    def log_page(self, skip: int, size: int) -> list[LogLine]:
        """Log lines, newest first."""
        page = select(log.c.time, log.c.text).order_by(log.c.id.desc()).offset(skip).limit(size)
        with self._transaction() as connection:
            return [LogLine(*row) for row in connection.execute(page)]

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with explained(self.path), self._engine.begin() as connection:
            yield connection


_STEPS = select(steps.c.id, steps.c.label).limit(1)
_NEAREST = {
    True: _STEPS.where(steps.c.undone.is_(False)).order_by(steps.c.id.desc()),
    False: _STEPS.where(steps.c.undone.is_(True)).order_by(steps.c.id),
}
_ADD_STEP = insert(steps).returning(steps.c.id)
_DROP_UNDONE = delete(steps).where(steps.c.undone.is_(True))
_FIRST_TOO_OLD = _NEAREST[True].with_only_columns(steps.c.id).offset(limits.UNDO_STEPS)
_DROP_OLDEST = delete(steps).where(steps.c.id <= _FIRST_TOO_OLD.scalar_subquery())


@contextmanager
def _connected(path: Path) -> Iterator[Connection]:
    if not path.is_file():
        raise MusterError(f"{path} is a folder, not a campaign" if path.is_dir() else f"{path} does not exist")
    engine = connect(path)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _load(connection: Connection, rows: Rows) -> Campaign:
    return Campaign(
        rows.record(record_type, row)
        for record_type, table in TABLES.items()
        for row in connection.execute(select(table)).mappings()
    )


@cache
def _upsert(record_type: type[Record]) -> Insert:
    """Not INSERT OR REPLACE, which deletes the old row first."""
    statement = insert(TABLES[record_type])
    fields = {name: column for name, column in statement.excluded.items() if name != "id"}
    return statement.on_conflict_do_update(index_elements=["id"], set_=fields)


def _write(connection: Connection, rows: Rows, change: Change, step_id: int | None) -> None:
    for record_type in {type(record) for record in change.put + change.deleted}:
        table = TABLES[record_type]
        if gone := [{"gone": record.id} for record in change.deleted if type(record) is record_type]:
            connection.execute(delete(table).where(table.c.id == bindparam("gone")), gone)
        if put := [rows.row(record) for record in change.put if type(record) is record_type]:
            connection.execute(_upsert(record_type), put)
    if change.log:
        connection.execute(
            insert(log), [{"step": step_id, "time": line.time, "text": line.text} for line in change.log]
        )
