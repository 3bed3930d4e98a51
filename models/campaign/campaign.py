"""The whole state of a game, as an immutable set of records."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from models.campaign.records import Info
from models.core.change import Change, Record
from models.core.errors import MusterError

R = TypeVar("R", bound=Record)


class _Records:
    """The records of one type, with indexes that are made when first asked for and kept up from then on."""

    def __init__(self, by_id: dict[str, Any], indexes: dict[str, dict[object, tuple[Any, ...]]]) -> None:
        self.by_id = by_id
        self._indexes = indexes

    def where(self, field: str, value: object) -> tuple[Any, ...]:
        if field not in self._indexes:
            groups: dict[object, list[Any]] = {}
            for _, record in sorted(self.by_id.items()):
                groups.setdefault(getattr(record, field), []).append(record)
            self._indexes[field] = {key: tuple(group) for key, group in groups.items()}
        return self._indexes[field].get(value, ())

    def changed(self, put: list[Record], deleted: list[Record]) -> "_Records":
        touched = {record.id for record in put + deleted}
        before = [self.by_id[record_id] for record_id in touched if record_id in self.by_id]
        by_id = dict(self.by_id)
        for record in deleted:
            by_id.pop(record.id, None)
        by_id.update((record.id, record) for record in put)
        indexes = {field: dict(index) for field, index in self._indexes.items()}
        for field, index in indexes.items():
            for value in {getattr(record, field) for record in before + put}:
                ids = {record.id for record in index.get(value, ())} | touched
                index[value] = tuple(by_id[i] for i in sorted(ids) if i in by_id and getattr(by_id[i], field) == value)
        return _Records(by_id, indexes)


_NONE = _Records({}, {})


class Campaign:
    """Records come out in the order of their ids, which is the order of their making."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._types: dict[type[Record], _Records] = {}
        for record in (Info(), *records):
            self._types.setdefault(type(record), _Records({}, {})).by_id[record.id] = record

    def __iter__(self) -> Iterator[Record]:
        return (record for records in self._types.values() for record in records.by_id.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Campaign) and all(self.all(t) == other.all(t) for t in {*self._types, *other._types})

    @property
    def info(self) -> Info:
        return self.get(Info, Info().id)

    @property
    def now(self) -> int:
        return self.info.now

    def all(self, record_type: type[R]) -> list[R]:
        return [record for _, record in sorted(self._types.get(record_type, _NONE).by_id.items())]

    def where(self, record_type: type[R], field: str, value: object) -> tuple[R, ...]:
        return self._types[record_type].where(field, value) if record_type in self._types else ()

    def find(self, record_type: type[R], record_id: str | None) -> R | None:
        return self._types.get(record_type, _NONE).by_id.get(record_id or "")

    def get(self, record_type: type[R], record_id: str) -> R:
        if record := self.find(record_type, record_id):
            return record
        raise MusterError(f"that {record_type.__name__.lower()} is no longer in the campaign")

    def shares(self, other: "Campaign", *record_types: type[Record]) -> bool:
        """Whether no change to records of these types lies between the two."""
        return all(self._types.get(t) is other._types.get(t) for t in record_types)

    def after(self, change: Change) -> "Campaign":
        campaign = Campaign()
        campaign._types = dict(self._types)
        for record_type in {type(record) for record in change.put + change.deleted}:
            put, deleted = ([r for r in records if type(r) is record_type] for records in (change.put, change.deleted))
            campaign._types[record_type] = self._types.get(record_type, _NONE).changed(put, deleted)
        return campaign

    def inverse(self, change: Change) -> Change:
        """The change that, after this one, brings this state back."""
        before = [(record, self.find(type(record), record.id)) for record in change.put + change.deleted]
        restored = tuple(old for _, old in before if old)
        return Change(change.label, restored, tuple(record for record, old in before if not old))
