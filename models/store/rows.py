"""Records as rows, and changes as the JSON of an undo step."""

from collections.abc import Mapping
from typing import Any

import msgspec

from models.core.change import Change, LogLine, Record
from models.store.tables import TABLES

_TYPES = {str(table.name): record_type for record_type, table in TABLES.items()}
_COLUMNS = {
    record_type: [str(c.name) for c in table.columns if c.name != "details"] for record_type, table in TABLES.items()
}


class Rows:
    """Fields that this version does not know are set aside on reading, and written back untouched."""

    def __init__(self) -> None:
        self._unknown: dict[tuple[type[Record], str], dict[str, Any]] = {}

    def record(self, record_type: type[Record], row: Mapping[Any, Any]) -> Record:
        fields = msgspec.json.decode(row["details"], type=dict[str, Any])
        if unknown := {name: fields[name] for name in fields.keys() - record_type.__struct_fields__}:
            self._unknown[record_type, row["id"]] = unknown
        return msgspec.convert(fields | {name: row[name] for name in _COLUMNS[record_type]}, record_type)

    def row(self, record: Record) -> dict[str, Any]:
        columns = {name: getattr(record, name) for name in _COLUMNS[type(record)]}
        details = {name: value for name, value in msgspec.to_builtins(record).items() if name not in columns}
        details |= self._unknown.get((type(record), record.id), {})
        return columns | {"details": msgspec.json.encode(details).decode()}

    def dump(self, change: Change) -> str:
        put, deleted = (
            [(str(TABLES[type(r)].name), self.row(r)) for r in records] for records in (change.put, change.deleted)
        )
        return msgspec.json.encode((put, deleted, change.log)).decode()

    def load(self, label: str, text: str) -> Change:
        rows = list[tuple[str, dict[str, Any]]]
        *both, log = msgspec.json.decode(text, type=tuple[rows, rows, tuple[LogLine, ...]])
        put, deleted = (tuple(self.record(_TYPES[name], row) for name, row in found) for found in both)
        return Change(label, put, deleted, log)
