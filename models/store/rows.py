"""Records as the fields that are stored, and changes as the JSON of an undo step."""

from typing import Any

import msgspec

from models.campaign.record_types import RECORD_TYPES, UNKNOWN
from models.campaign.records import RuleState
from models.content.pack import validation_text
from models.core.blob import Blob
from models.core.change import Change, LogLine, Record
from models.core.errors import MusterError

Fields = dict[str, Any]

TABLE_NAMES = {record_type: name for name, record_type in RECORD_TYPES.items()}


class Rows:
    """Fields that this version does not know are set aside on reading, and written back untouched."""

    def __init__(self) -> None:
        self._unknown: dict[tuple[type[Record], str], Fields] = {}

    def record(self, table: str, fields: Fields) -> Record:
        record = msgspec.convert(fields, RECORD_TYPES[table], strict=False)  # SQLite has 1 and 0 for true and false
        if unknown := fields.keys() - record.__struct_fields__:
            self._unknown[type(record), record.id] = {name: fields[name] for name in unknown}
        return record

    def fields(self, record: Record) -> Fields:
        """Without those that have their defaults."""
        fields: Fields = msgspec.to_builtins(record)
        return fields | self._unknown.get((type(record), record.id), {})

    def set_aside(self) -> tuple[RuleState, ...]:
        """The unknown fields, as an exported folder takes them."""
        return tuple(
            RuleState(id=f"{UNKNOWN}:{TABLE_NAMES[kind]}:{record_id}", rule=UNKNOWN, data=fields)
            for (kind, record_id), fields in self._unknown.items()
        )

    def check(self, change: Change) -> None:
        """Refuse a record that could not be read again, which would keep the whole campaign from opening."""
        for record in (record for record in change.put if not isinstance(record, Blob)):
            try:
                msgspec.json.decode(msgspec.json.encode(record), type=type(record), strict=False)
            except (msgspec.ValidationError, UnicodeError, OverflowError) as error:
                cause = validation_text(error) if isinstance(error, msgspec.ValidationError) else error
                raise MusterError(f"that {type(record).__name__.lower()} cannot be stored: {cause}") from error

    def dump(self, change: Change) -> str:
        put, deleted = (
            [(TABLE_NAMES[type(r)], self.fields(r)) for r in records if not isinstance(r, Blob)]
            for records in (change.put, change.deleted)
        )
        return msgspec.json.encode((put, deleted, change.log)).decode()

    def load(self, label: str, text: str) -> Change:
        rows = list[tuple[str, Fields]]
        *both, log = msgspec.json.decode(text, type=tuple[rows, rows, tuple[LogLine, ...]])
        put, deleted = (tuple(self.record(*row) for row in found) for found in both)
        return Change(label, put, deleted, log)
