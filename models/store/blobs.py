"""Reading, searching and dropping blobs."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from models.core.blob import Blob
from models.core.change import Record

_ID = re.compile(r"blob-[0-9a-f]{32}")
_MOST_WORDS = 20


def read_blobs(connection: sqlite3.Connection, blob_id: str | None = None) -> list[Blob]:
    """The one with this id, or all of them."""
    where, values = ("", ()) if blob_id is None else (" WHERE id = ?", (blob_id,))
    found = connection.execute(f"SELECT id, kind, data FROM blobs{where}", values).fetchall()
    return [Blob(id=found_id, kind=kind, data=data) for found_id, kind, data in found]


def readable(connection: sqlite3.Connection, records: Iterable[Record]) -> list[Blob]:
    """Those that the records name, as far as a damaged file still gives them."""
    text = msgspec.json.encode([record for record in records if not isinstance(record, Blob)]).decode()
    found = []
    for blob_id in set(_ID.findall(text)):
        with suppress(sqlite3.Error):
            found += read_blobs(connection, blob_id)
    return found


def search(connection: sqlite3.Connection, words: str) -> list[str]:
    """Each word is quoted, as FTS5 would read "half-elf" or "mage's" as its own syntax."""
    query = " ".join(f'"{word}"*' for word in re.findall(r"[^\W_]+", words)[:_MOST_WORDS])
    found = connection.execute("SELECT id FROM blob_search(?) ORDER BY rank", (query,)).fetchall() if query else ()
    return [blob_id for (blob_id,) in found]


def unused(connection: sqlite3.Connection, tables: list[str]) -> list[str]:
    """Those that no record of these tables names, and no undo step."""
    sources = [*(f"SELECT details FROM {table}" for table in tables), "SELECT forward || backward FROM steps"]
    texts = connection.execute(f"SELECT * FROM ({' UNION ALL '.join(sources)}) WHERE details LIKE '%blob-%'")
    named = {blob_id for (text,) in texts.fetchall() for blob_id in _ID.findall(text)}
    return [blob_id for (blob_id,) in connection.execute("SELECT id FROM blobs").fetchall() if blob_id not in named]
