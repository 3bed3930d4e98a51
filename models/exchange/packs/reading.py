"""Reading a pack: all of its entries, checked together, or none."""

import re
import zlib
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from models.actions.homebrew import unknown_fields
from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.check import faults
from models.content.entry import Entry
from models.content.kinds import KIND_NAMED, KINDS, kind_of
from models.content.library import Library
from models.content.pack import read_entry
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.names import slug, spellings, unknown_name
from models.core.words import counted, ordinal
from models.exchange.packs.fields import storable, tidied, with_ids_changed
from models.exchange.text import parse_toml

_KINDS = {spellings(word)[0]: kind.singular for kind in KINDS for word in (kind.singular, kind.plural)}
_STAND_IN_ID = re.compile(r"custom(-[0-9]+)?")  # what every campaign gives a name with no Latin letters
_FENCE = re.compile(r"\A\s*```\w*|^```\s*\Z", re.MULTILINE)  # around a pack that was copied from a forum
_FAULTS_SHOWN = 5
_MOST_ENTRIES = 10_000


class PackImport(Struct, frozen=True):
    change: Change
    entries: tuple[Entry, ...]
    notes: tuple[str, ...]  # what it replaces, and what Muster keeps without knowing it


def read_pack(table: Table, text: str, name: str = "a pack") -> PackImport:
    """All of a pack's entries as one change, or none. An entry replaces the one that has its id."""
    return read_pack_tables(table, parse_toml(_FENCE.sub("", text)), name)


def read_pack_tables(table: Table, pack: dict[str, Any], name: str = "a pack") -> PackImport:
    notes: list[str] = []
    known, foreign = _sorted_tables(pack, notes)
    read = _clear_of(table.library, [_read(kind, place, fields) for kind, place, fields in known])
    entries = tuple(entry for entry, _ in read)
    _check(entries, table.library.extended(entries))
    records = []
    for entry, unknown in read:
        record = Homebrew.of(entry)
        records.append(replace(record, fields=record.fields | unknown))
        notes += _notes_on(entry, unknown, table.library)
    records += [_foreign_record(kind, fields) for kind, fields in foreign]
    _refuse_twins(records)
    put = tuple(record for record in records if record != table.campaign.find(Homebrew, record.id))
    return PackImport(Change(f"Import {name}", put), entries, tuple(notes))


def _sorted_tables(
    pack: dict[str, Any], notes: list[str]
) -> tuple[list[tuple[str, int, dict[str, Any]]], list[tuple[str, dict[str, Any]]]]:
    """The tables of the kinds that Muster knows, each with its place among them, and those of other kinds."""
    known: list[tuple[str, int, dict[str, Any]]] = []
    foreign: list[tuple[str, dict[str, Any]]] = []
    for key, value in pack.items():
        kind, tables = _KINDS.get(spellings(key)[0]), value if isinstance(value, list) else [value]
        if not all(isinstance(fields, dict) for fields in tables):
            if kind:
                raise MusterError(f"{key}: each entry begins with a line [[{kind}]], and its fields follow")
            notes.append(f'Passed over "{key}", which is not part of an entry.')
        elif kind:
            known += [(kind, place, fields) for place, fields in enumerate(tables, 1)]
        else:
            foreign += [(key, fields) for fields in tables]
            unused = counted(len(tables), "entry", "entries")
            notes.append(f"Kept {unused} that Muster cannot use: {_unknown('kind', key, list(KIND_NAMED))}")
    if not known and not any("name" in fields for _, fields in foreign):
        raise MusterError('holds no entries; each begins with a line such as [[feat]], followed by name = "..."')
    if len(known) + len(foreign) > _MOST_ENTRIES:
        raise MusterError(f"a pack can have {_MOST_ENTRIES:,} entries at most")
    return known, foreign


def _read(kind_name: str, place: int, typed: dict[str, Any]) -> tuple[Entry, dict[str, Any]]:
    """An entry, and those of its fields that this version does not know."""
    kind = KIND_NAMED[kind_name]
    name = next((value for key, value in typed.items() if slug(key) == "name"), None)
    if not isinstance(name, str) or not name.strip():
        raise MusterError(f"the {ordinal(place)} {kind_name}: name: must be filled in, in quotation marks")
    with at(f'{kind_name} "{name[:200]}"'):
        fields = tidied(kind.type, typed) | {"name": " ".join(name.split())}
    return read_entry(kind, fields), unknown_fields(kind.type, fields)


def _clear_of(library: Library, read: list[tuple[Entry, dict[str, Any]]]) -> list[tuple[Entry, dict[str, Any]]]:
    """The entries with new ids where a stand-in id means something else in this campaign."""
    ids: dict[str, str] = {}
    taken = {entry.id for entry in (*library.added, *(entry for entry, _ in read))}
    unused = (found for number in count(2) if (found := f"custom-{number}") not in taken)
    own = [entry for entry in library.added if _STAND_IN_ID.fullmatch(entry.id)]
    twins, in_use = {(type(entry), entry.name): entry.id for entry in own}, {entry.id for entry in own}
    for entry, _ in read:
        if _STAND_IN_ID.fullmatch(entry.id):
            ids[entry.id] = twins.get((type(entry), entry.name)) or (next(unused) if entry.id in in_use else entry.id)
    if all(old == new for old, new in ids.items()):
        return read
    return [
        (read_entry(kind_of(type(entry)), with_ids_changed(Homebrew.of(entry).fields, ids)), unknown)
        for entry, unknown in read
    ]


def _check(entries: tuple[Entry, ...], library: Library) -> None:
    found = (
        f'{kind_of(type(entry)).singular} "{entry.name[:200]}": {fault}'
        for entry in entries
        for fault in faults(entry, library)
    )
    if first := list(islice(found, _FAULTS_SHOWN + 1)):
        raise MusterError("\n".join(first[:_FAULTS_SHOWN] + ["and more"] * (len(first) > _FAULTS_SHOWN)))


def _notes_on(entry: Entry, unknown: dict[str, Any], library: Library) -> Iterator[str]:
    what = f'{kind_of(type(entry)).singular} "{entry.name}"'
    before = library.shelf(type(entry)).by_id.get(entry.id)
    if before and before != entry:
        whose = "the campaign's" if before in library.added else "the SRD's"
        yield f'The {what} replaces {whose} "{before.name}".'
    for field in unknown:
        yield f"Kept a field of the {what} that Muster cannot use: " + _unknown(
            "field", field, list(type(entry).__struct_fields__)
        )


def _unknown(what: str, name: str, known: list[str]) -> str:
    text = str(unknown_name(what, name, known))
    return text if text.endswith("?") else f'unknown {what} "{name}".'


def _foreign_record(kind: str, typed: dict[str, Any]) -> Homebrew:
    fields = storable(typed, kind)
    name = slug(str(fields.get("id") or fields.get("name") or "")) or f"{zlib.crc32(repr(fields).encode()):x}"
    return Homebrew(id=f"{kind}:{name}", kind=kind, fields=fields)


def _refuse_twins(records: list[Homebrew]) -> None:
    seen: set[str] = set()
    for record in records:
        if record.id in seen:
            name, entry_id = record.fields.get("name", ""), record.id.rpartition(":")[2]
            raise MusterError(f'{record.kind} "{name}": id: another {record.kind} of the pack is "{entry_id}" too')
        seen.add(record.id)
