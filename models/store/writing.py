"""Writing changes and their undo steps, each in one transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import msgspec
from msgspec.structs import asdict
from sqlalchemy import Connection, Delete, StaticPool, Table, bindparam, create_engine, delete, select, update
from sqlalchemy.dialects.sqlite import Insert, insert
from sqlalchemy.exc import DBAPIError

from models.core import limits
from models.core.blob import Blob
from models.core.change import Change, Record
from models.store.rows import TABLE_NAMES, Fields, Rows
from models.store.tables import blob_search, blobs, log, metadata, steps

_NEAREST = {
    True: select(steps.c.id, steps.c.label, steps.c.backward)
    .where(~steps.c.undone)
    .order_by(steps.c.id.desc())
    .limit(1),
    False: select(steps.c.id, steps.c.label, steps.c.forward).where(steps.c.undone).order_by(steps.c.id).limit(1),
}
_ADD_STEP = insert(steps).returning(steps.c.id)
_ADD_BLOB = insert(blobs).on_conflict_do_nothing()
_ADD_LOG = insert(log)
_DROP_UNDONE = delete(steps).where(steps.c.undone)
_FIRST_TOO_OLD = _NEAREST[True].with_only_columns(steps.c.id).offset(limits.UNDO_STEPS)
_DROP_OLDEST = delete(steps).where(steps.c.id <= _FIRST_TOO_OLD.scalar_subquery())


class Writer:
    def __init__(self, connection: sqlite3.Connection, rows: Rows) -> None:
        self._rows = rows
        self._database = connection
        self._may_have_undone = True  # each statement spared is a hundredth of an edit
        self._engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """A failure is raised as sqlite3's own error, as one in reading is."""
        try:
            with self._engine.begin() as connection:
                self._database.execute("BEGIN IMMEDIATE")
                yield connection
        except DBAPIError as error:
            raise error.orig or error from None

    def fill(self, contents: Change) -> None:
        self._rows.check(contents)
        with self.transaction() as connection:
            self._write(connection, contents, None)

    def commit(self, change: Change, inverse: Change) -> None:
        self._rows.check(change)
        forward, backward = self._rows.dump(change), self._rows.dump(inverse)
        step = {"label": change.label, "undone": False, "forward": forward, "backward": backward}
        with self.transaction() as connection:
            if self._may_have_undone:
                connection.execute(_DROP_UNDONE)
            step_id = connection.execute(_ADD_STEP, step).scalar_one()
            if step_id > limits.UNDO_STEPS:
                connection.execute(_DROP_OLDEST)
            self._write(connection, change, step_id)
        self._may_have_undone = False

    def step(self, undo: bool) -> Change | None:
        self._may_have_undone = True
        with self.transaction() as connection:
            found = connection.execute(_NEAREST[undo]).first()
            if found is None:
                return None
            step_id, label, text = found
            change = self._rows.load(label, text)
            connection.execute(update(steps).where(steps.c.id == step_id).values(undone=undo))
            connection.execute(delete(log).where(log.c.step == step_id))
            self._write(connection, change, step_id)
        return change

    def drop_blobs(self, blob_ids: list[str]) -> None:
        with self.transaction() as connection:
            for table in (blobs, blob_search):
                connection.execute(delete(table).where(table.c.id.in_(blob_ids)))

    def _write(self, connection: Connection, change: Change, step_id: int | None) -> None:
        for record_type in {type(record) for record in change.put + change.deleted} - {Blob}:
            table = metadata.tables[TABLE_NAMES[record_type]]
            if gone := [{"gone": record.id} for record in change.deleted if type(record) is record_type]:
                connection.execute(_deletion(table), gone)
            if put := [self._row(record, table) for record in change.put if type(record) is record_type]:
                connection.execute(_upsert(table), put)
        for blob in (record for record in change.put if isinstance(record, Blob)):
            if connection.execute(_ADD_BLOB, asdict(blob)).rowcount and blob.kind == "text":
                connection.execute(blob_search.insert(), {"id": blob.id, "text": blob.data.decode(errors="replace")})
        if change.log:
            connection.execute(_ADD_LOG, [{"step": step_id} | asdict(line) for line in change.log])

    def _row(self, record: Record, table: Table) -> Fields:
        columns = {column.name: getattr(record, column.name) for column in table.columns if column.name != "details"}
        details = {name: value for name, value in self._rows.fields(record).items() if name not in columns}
        return columns | {"details": msgspec.json.encode(details).decode()}


@cache
def _deletion(table: Table) -> Delete:
    return delete(table).where(table.c.id == bindparam("gone"))


@cache
def _upsert(table: Table) -> Insert:
    """Not INSERT OR REPLACE, which deletes the old row first."""
    statement = insert(table)
    fields = {name: column for name, column in statement.excluded.items() if name != "id"}
    return statement.on_conflict_do_update(index_elements=["id"], set_=fields)
