"""Restoring a campaign from its folder, with whatever was edited there by hand."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from models.actions.creatures import remove_creature
from models.campaign.campaign import Campaign
from models.campaign.chronicle import Note
from models.campaign.record_types import RECORD_TYPES, UNKNOWN
from models.campaign.records import Homebrew, Info, LedgerEntry, RuleState, Switch
from models.campaign.roster import regulars
from models.campaign.table import Table
from models.core.blob import Blob, BlobKind
from models.core.change import Change, LogLine, Record
from models.core.errors import MusterError, at
from models.core.markup import picture_ids
from models.core.words import counted
from models.crafting.job import Job
from models.creature.creature import Creature, Effect
from models.encounter.records import Encounter, Figure
from models.encounter.unit import Army, Unit
from models.exchange.characters.character import addition, character_of, with_free_ids
from models.exchange.characters.reading import parse_character
from models.exchange.folder.files import Files, decoded
from models.exchange.folder.layout import CHARACTERS, FORMAT, INDEX, LOG, NOTES, records_path
from models.exchange.folder.limits import check_limits
from models.exchange.importing.imported import Imported, Remark
from models.exchange.plain_fields import converted
from models.exchange.text import decode
from models.gear.item import Item
from models.houserules.switches import table_for

_KINDS: dict[str, BlobKind] = {"pictures": "picture", "recaps": "text", "snapshots": "data"}
# What a campaign's file insists on.
_REFERENCES: dict[type[Record], dict[str, type[Record]]] = {
    Creature: {"master": Creature},
    Item: {"holder": Creature, "container": Item},
    Effect: {"creature": Creature, "on": Item},
    LedgerEntry: {"creature": Creature},
    Unit: {"army": Army, "creature": Creature},
    Job: {"crafter": Creature},
    Figure: {"encounter": Encounter, "creature": Creature},
}


class _Index(Struct, frozen=True):
    format: int
    characters: dict[str, str] = {}
    notes: dict[str, str] = {}
    blobs: dict[str, str] = {}


def read_folder(table: Table, path: Path) -> Imported:
    """A campaign that is in use only gains the characters, homebrew and notes that it lacks."""
    folder = _Folder(Files(path))
    restored, log = folder.campaign(), folder.log()
    if any(not isinstance(record, Info | Switch | Blob) for record in table.campaign):
        return _added(table, restored, folder.remarks)
    switches = tuple(each for each in table.campaign.all(Switch) if not restored.find(Switch, each.id))
    change = Change(f"Import {restored.info.name}", tuple(restored), switches, log)
    creatures = tuple(each.id for each in regulars(restored))
    said = f"{restored.info.name} is restored in full, with {counted(len(creatures), 'character')}."
    return Imported(change, "a whole campaign", (Remark("understood", said), *folder.remarks), creatures)


class _Folder:
    def __init__(self, files: Files) -> None:
        self._files = files
        version = files.json(INDEX, dict[str, Any]).get("format")
        if isinstance(version, int) and version > FORMAT:
            raise MusterError("was exported by a newer Muster; update Muster to read it")
        self._index: _Index = files.json(INDEX, _Index)
        self.remarks = [Remark("assumed", f"{name} is a link, and was not followed.") for name in files.links]
        known = {records_path(kind) for kind in (*RECORD_TYPES, UNKNOWN)}
        strange = (name for name in files.under("records", ".json") if name not in known)
        self.remarks += [
            Remark("unknown", f"{name} is of no kind that Muster knows, and was not read.") for name in strange
        ]

    def campaign(self) -> Campaign:
        blobs = dict(self._blobs())
        edited = {old: blob.id for old, blob in blobs.items() if blob.id != old}
        table = table_for(Campaign([*blobs.values(), *self._records(edited)]))
        check_limits(table)
        table = table.after(Change("", tuple(self._notes(table, edited))))
        expected = set(self._index.characters.values())
        # A file that was copied from another has its ids, so the original goes first.
        for name in sorted(self._files.under(CHARACTERS, ".toml"), key=lambda name: name not in expected):
            with at(name):
                character = with_free_ids(
                    table, parse_character(table, _renamed(decode(self._files.read(name)), edited))
                )
            self.remarks += [replace(remark, text=f"{name}: {remark.text}") for remark in character.remarks]
            table = table.after(Change("", (*character.homebrew, *character.records, *character.pictures)))
        return self._whole(table)

    def log(self) -> tuple[LogLine, ...]:
        lines = []
        with at(LOG):
            for number, line in enumerate(self._files.read(LOG).splitlines() if LOG in self._files else (), 1):
                with at(f"line {number}"):
                    lines += [converted(decoded(line, Any), LogLine)] if line.strip() else []
        return tuple(lines)

    def _blobs(self) -> Iterator[tuple[str, Blob]]:
        for blob_id, name in self._index.blobs.items():
            kind = _KINDS.get(name.partition("/")[0])
            if not kind or name not in self._files:
                self.remarks.append(Remark("assumed", f"{name} is not in the folder, and is left out."))
                continue
            with at(name):
                blob = Blob.of(self._files.read(name), kind)
                if blob.id != blob_id and kind == "text":
                    blob = Blob.of(_text(blob.data))
            if blob.id != blob_id and kind == "data":
                with suppress(ValueError):
                    blob = Blob.of(msgspec.json.format(blob.data, indent=-1), kind)
            yield blob_id, blob

    def _records(self, edited: dict[str, str]) -> Iterator[Record]:
        for kind, record_type in RECORD_TYPES.items():
            if (name := records_path(kind)) not in self._files:
                continue
            with at(name):
                data = self._files.read(name)
                rows = decoded(_renamed(_text(data), edited).encode() if edited else data, list[dict[str, Any]])
                seen: set[str] = set()
                for number, row in enumerate(rows, 1):
                    with at(f"record {number}"):
                        record = converted(row, record_type)
                        if record.id in seen:
                            raise MusterError(f'another has the id "{record.id}" too')
                    seen.add(record.id)
                    yield record
                    if unknown := {key: value for key, value in row.items() if key not in record.__struct_fields__}:
                        yield RuleState(id=f"{UNKNOWN}:{kind}:{record.id}", rule=UNKNOWN, data=unknown)
        if (name := records_path(UNKNOWN)) in self._files:
            kept = self._files.json(name, dict[str, dict[str, Any]])
            yield from (RuleState(id=state_id, rule=UNKNOWN, data=data) for state_id, data in kept.items())

    def _notes(self, table: Table, edited: dict[str, str]) -> Iterator[Record]:
        """A Markdown file that the index does not have is a new note."""
        paths = self._index.notes
        notes = {paths.get(note.id, f"the text of {note.title}"): note for note in table.campaign.all(Note)}
        for name in self._files.under(NOTES, ".md"):
            notes.setdefault(name, Note(id=table.new_id(), title=PurePosixPath(name).stem, hidden=True))
        for name, note in notes.items():
            if name not in self._files:
                self.remarks.append(Remark("assumed", f"{name} is not in the folder, so that note is empty."))
                continue
            with at(name):
                text = _renamed(_text(self._files.read(name)), edited)
            if text:
                body, pictures = Blob.of(text), tuple(dict.fromkeys(note.pictures + picture_ids(text)))
                yield from (body, replace(note, body=body.id, pictures=pictures))

    def _whole(self, table: Table) -> Campaign:
        """Without what hung on a character or an item that was taken out by hand."""
        for creature_id, name in self._index.characters.items():
            if not table.campaign.find(Creature, creature_id):
                self.remarks.append(
                    Remark("assumed", f"The character of {name} is gone, and so is all that was theirs.")
                )
        while loose := next(_loose(table.campaign), None):
            record, field, wanted = loose
            if wanted is Creature:
                table = table.after(Change("", (Creature(id=getattr(record, field), name="?", race=""),)))
                table = table.after(remove_creature(table, getattr(record, field)))
            elif isinstance(record, Item):
                table = table.after(Change("", (replace(record, container=None),)))
            elif isinstance(record, Effect):
                table = table.after(Change("", deleted=(record,)))
            else:
                raise _lacking(record, field)
        return table.campaign


def _loose(campaign: Campaign) -> Iterator[tuple[Record, str, type[Record]]]:
    for record in campaign:
        for field, wanted in _REFERENCES.get(type(record), {}).items():
            target = getattr(record, field)
            if target == "":
                raise _lacking(record, field)
            if target is not None and not campaign.find(wanted, target):
                yield record, field, wanted


def _lacking(record: Record, field: str) -> MusterError:
    return MusterError(f'records: {type(record).__name__.lower()} "{record.id}" has no {field}')


def _text(data: bytes) -> str:
    """Exactly, if it is as Muster writes it."""
    with suppress(UnicodeDecodeError):
        if not (text := data.decode()).startswith("\ufeff") and b"\0" not in data[:4]:
            return text
    return decode(data)


def _renamed(text: str, edited: dict[str, str]) -> str:
    """A blob's id comes from its content, so one that was edited has a new one."""
    for old, new in edited.items():
        text = text.replace(old, new) if picture_ids(old) == (old,) else text
    return text


def _added(table: Table, restored: Campaign, remarks: list[Remark]) -> Imported:
    here = table.campaign
    homebrew = [record for record in restored.all(Homebrew) if not here.find(Homebrew, record.id)]
    notes = [note for note in restored.all(Note) if not here.find(Note, note.id)]
    heads = [each for each in regulars(restored) if not each.master and not here.find(Creature, each.id)]
    characters = [replace(character_of(restored, head.id), clock=restored.now) for head in heads]
    named = [
        *(blob_id for note in notes for blob_id in (note.body, *note.pictures)),
        *(each.portrait for character in characters for each in character.creatures),
    ]
    blobs = filter(None, (restored.find(Blob, blob_id) for blob_id in dict.fromkeys(named)))
    change = Change(f"Import from {restored.info.name}", (*homebrew, *notes, *blobs))
    table = table.after(change)
    for character in characters:
        added = addition(table, character)
        change, table = change.then(added), table.after(added)
    said = (
        f"This campaign is not empty, so it gains only what it lacks: {counted(len(heads), 'character')}, "
        f"{counted(len(notes), 'note')} and {counted(len(homebrew), 'homebrew entry', 'homebrew entries')}. "
        "To restore the whole folder, with its clock, house rules, encounters and log, import it into a new campaign."
    )
    creatures = tuple(record.id for record in change.put if isinstance(record, Creature))
    return Imported(change, "a part of a campaign", (Remark("assumed", said), *remarks), creatures)
