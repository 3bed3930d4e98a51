"""The whole state of a game, as an immutable set of records."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any, TypeVar

from models.campaign.records import Info
from models.core.blob import Blob
from models.core.calendar import Calendar
from models.core.change import Change, Record
from models.core.errors import MusterError

R = TypeVar("R", bound=Record)
T = TypeVar("T")
_Index = dict[object, tuple[Any, ...]]
_ID = attrgetter("id")


class _Records:
    """The records of one type, with indexes that are made when first asked for and kept up from then on."""

    def __init__(self, by_id: dict[str, Any], indexes: dict[str, _Index]) -> None:
        self.by_id = by_id
        self._indexes = indexes
        self.derived: dict[tuple[object, ...], Any] = {}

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
        after = [by_id[record_id] for record_id in touched if record_id in by_id]
        return _Records(by_id, {field: _moved(index, field, before, after) for field, index in self._indexes.items()})


def _moved(index: _Index, field: str, before: list[Record], after: list[Record]) -> _Index:
    """No group is sorted again, as one may hold the 2,000 figures of a fight."""
    groups = {value: list(index.get(value, ())) for value in {getattr(record, field) for record in before + after}}
    for record in before:
        group = groups[getattr(record, field)]
        del group[bisect_left(group, record.id, key=_ID)]
    for record in after:
        insort(groups[getattr(record, field)], record, key=_ID)
    return index | {value: tuple(group) for value, group in groups.items()}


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
        """Blobs do not count: the records name those that matter, and the others are only at hand."""
        if not isinstance(other, Campaign):
            return False
        return all(self.all(t) == other.all(t) for t in {*self._types, *other._types} - {Blob})

    @property
    def info(self) -> Info:
        return self.get(Info, Info().id)

    @property
    def now(self) -> int:
        return self.info.now

    @property
    def calendar(self) -> Calendar | None:
        return self.info.calendar

    def all(self, record_type: type[R]) -> list[R]:
        return sorted(self._types[record_type].by_id.values(), key=_ID) if record_type in self._types else []

    def derived(self, record_type: type[Record], derive: Callable[["Campaign", str], T], key: str) -> T:
        """What a function makes of the records of one type alone, kept until one of them changes."""
        kept = self._types[record_type].derived if record_type in self._types else {}
        if (derive, key) not in kept:
            kept[derive, key] = derive(self, key)
        found: T = kept[derive, key]
        return found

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
