"""Reading a campaign. Plain sqlite3, because importing SQLAlchemy takes longer than all the rest of a start."""

import sqlite3
from collections.abc import Iterator

import msgspec

from models.campaign.campaign import Campaign
from models.campaign.record_types import RECORD_TYPES
from models.core.change import LogLine, Record
from models.store.blobs import read_blobs
from models.store.rows import Fields, Rows

_DETAILS = msgspec.json.Decoder(Fields)


def load(connection: sqlite3.Connection, rows: Rows, whole: bool = False) -> Campaign:
    """With its blobs too, if `whole`."""
    connection.execute("BEGIN")  # one state of the file, though a Muster be writing to it
    with connection:
        records = [record for table in RECORD_TYPES for record in _records(connection, rows, table)]
        return Campaign([*records, *(read_blobs(connection) if whole else ())])


def _records(connection: sqlite3.Connection, rows: Rows, table: str) -> Iterator[Record]:
    cursor = connection.execute(f"SELECT * FROM {table}")
    names = [column[0] for column in cursor.description]
    for values in cursor.fetchall():
        columns = dict(zip(names, values, strict=True))
        yield rows.record(table, _DETAILS.decode(columns.pop("details")) | columns)


def step_labels(connection: sqlite3.Connection) -> tuple[str | None, str | None]:
    undo = "SELECT label FROM steps WHERE undone = 0 ORDER BY id DESC LIMIT 1"
    redo = "SELECT label FROM steps WHERE undone = 1 ORDER BY id LIMIT 1"
    labels: tuple[str | None, str | None] = connection.execute(f"SELECT ({undo}), ({redo})").fetchall()[0]
    return labels


def log_page(connection: sqlite3.Connection, skip: int, size: int) -> list[LogLine]:
    return _log(connection, "ORDER BY id DESC LIMIT ? OFFSET ?", size, skip)


def whole_log(connection: sqlite3.Connection) -> list[LogLine]:
    return _log(connection, "ORDER BY id")


def log_between(connection: sqlite3.Connection, first: str, last: str) -> list[LogLine]:
    """With no first mark, from the beginning; with no last one, to the end."""
    marked = "(SELECT max(id) FROM log WHERE mark = ?)"
    after = f"id > CASE ? WHEN '' THEN 0 ELSE {marked} END"
    return _log(connection, f"WHERE {after} AND id < coalesce({marked}, 1 << 62) ORDER BY id", first, first, last)


def _log(connection: sqlite3.Connection, clauses: str, *values: object) -> list[LogLine]:
    found = connection.execute(f"SELECT time, text, hidden, detail, topic, mark FROM log {clauses}", values)
    return [LogLine(time, text, bool(hidden), *rest) for time, text, hidden, *rest in found.fetchall()]
