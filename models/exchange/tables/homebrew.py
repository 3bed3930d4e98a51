"""Lists of homebrew spells, feats and items, checked as a pack is."""

import re
from decimal import Decimal
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import replace

from models.actions.homebrew import homebrew_of, unknown_fields
from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.check import faults
from models.content.entry import Entry
from models.content.kinds import KIND_NAMED
from models.content.pack import entry_fields, read_entry
from models.content.references import references_of
from models.core import limits
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.money import GP
from models.core.names import slug, words
from models.core.weight import POUND
from models.core.words import counted
from models.exchange.importing.imported import Imported
from models.exchange.packs.fields import field_types, tidied
from models.exchange.tables.finds import NewIds
from models.exchange.tables.grid import Grid, Row
from models.exchange.tables.headers import cell_fields
from models.exchange.tables.numbers import Numbers
from models.exchange.tables.phrases import parts_of, read_bonuses, read_levels, read_prerequisites

_MOST_ROWS = 10_000
_WEIGHTS = ("weight", "container.capacity")
_LOWER_CASE = ("school", "descriptors", "lists", "category", "tags", "weapon.types", "weapon.traits", "weapon.damage")
_CRITICAL = re.compile(r"(?:([0-9]{1,2})(?:[-–—−]20)?)?[/ ]*(?:[x×]([0-9]))?")
_SLOTS = {"none": "", "slotless": "", "belt": "waist", "cloak": "shoulders", "throat": "neck", "face": "eyes"}
_SLOTS |= {"finger": "ring", "wrists": "arms", "chest": "torso"}


def read_homebrew(table: Table, grid: Grid, label: str, kind_name: str) -> Imported:
    grid.limit(len(grid.rows), _MOST_ROWS, "entries")
    reader = _Reader(table, grid, kind_name)
    entries = [reader.entry(row) for row in grid.rows]
    library, records = table.library.extended(entries), []
    for row, entry in zip(grid.rows, entries, strict=True):
        for fault in faults(entry, library):
            with grid.at(row, next((field for field in row.cells if fault.field.startswith(field)), "")):
                raise MusterError(f'{kind_name} "{entry.name}": {fault}')
        record, before = Homebrew.of(entry), homebrew_of(table, entry)
        record = replace(record, fields=record.fields | unknown_fields(type(entry), before.fields if before else {}))
        records += [record] * (record != before)
        grid.remark("understood", f'The {kind_name} "{entry.name}".', row.line)
    return Imported(Change(label, tuple(records)), counted(len(entries), f"homebrew {kind_name}"), grid.remarks)


class _Reader:
    def __init__(self, table: Table, grid: Grid, kind_name: str) -> None:
        self._grid, self._library, self._kind = grid, table.library, KIND_NAMED[kind_name]
        self._type: type[Entry] = self._kind.type
        self._shelf, self._plain = table.library.shelf(self._type), cell_fields(self._type)
        self._numbers = Numbers(
            grid, tuple(f for f, each in self._plain.items() if isinstance(each, inspect.DecimalType))
        )
        self._ids = self._settled_ids()

    def _settled_ids(self) -> dict[str, str]:
        """By the slug of each name, before any row is read, as one may require another."""
        known = {slug(entry.name): entry.id for entry in self._shelf.by_id.values()}
        new_id = NewIds(self._library)
        ids: dict[str, str] = {}
        lines: dict[str, int] = {}
        for row in self._grid.rows:
            name = self._grid.name(row, "name")
            with self._grid.at(row, "name"):
                if not (key := slug(name)):
                    raise MusterError("must be filled in")
                entry_id = ids.get(key) or slug(self._grid.name(row, "id")) or known.get(key) or new_id(name)
                if entry_id in lines:
                    raise MusterError(f'"{name}" is on line {lines[entry_id]} too')
            ids[key], lines[entry_id] = entry_id, row.line
        return ids

    def entry(self, row: Row) -> Entry:
        """A row that names an entry of the campaign or the SRD changes only the fields that it fills."""
        entry_id = self._ids[slug(row.text("name"))]
        before = self._shelf.by_id.get(entry_id)
        fields = entry_fields(before) if before else {}
        for path, value in self._given(row).items():
            part, _, name = path.rpartition(".")
            with self._grid.at(row, path):
                tidy = tidied(self._type, {part: {name: value}} if part else {name: value})
            fields |= {part: (fields.get(part) or {}) | tidy[part]} if part else tidy
        with at(f"line {row.line}"):
            entry: Entry = read_entry(self._kind, fields | {"id": entry_id})
        if before and before != entry:
            whose = "the campaign's" if before in self._library.added else "the SRD's"
            self._grid.remark("differs", f'This changes {whose} {self._kind.singular} "{before.name}".', row.line)
        return entry

    def _given(self, row: Row) -> dict[str, Any]:
        given: dict[str, Any] = {field: self._value(row, field) for field in row.cells if field in self._plain}
        if "school" in given:  # "Evocation [Fire]"
            school, *more = re.split(r"[(\[,]", given["school"])
            descriptors = [*given.get("descriptors", ()), *filter(None, (each.strip(" )]") for each in more))]
            given |= {"school": school.strip()} | ({"descriptors": descriptors} if descriptors else {})
        if "lists" in given:
            given["lists"] = [name for name in given["lists"] if name != "general"]
        if row.text("levels") or row.text("classes"):
            with self._grid.at(row, "levels"):
                given["levels"] = read_levels(row.text("levels"), self._grid.name(row, "classes"), self._library)
        if "requires" in row.cells:
            with self._grid.at(row, "requires"):
                needs = read_prerequisites(row.text("requires"), self._library, self._ids)
            given = {f"requires.{name}": value for name, value in needs.items()} | given
            for other in needs.get("other", ()):
                self._grid.remark("unknown", f'The prerequisite "{other}" is left for the GM to judge.', row.line)
        return given | self._critical(row) | self._bonuses(row)

    def _critical(self, row: Row) -> dict[str, int]:
        if not (text := self._grid.name(row, "critical")):
            return {}
        if not (match := _CRITICAL.fullmatch(text.lower())):
            with self._grid.at(row, "critical"):
                raise MusterError(f'expected a critical such as "19-20/x2", not "{text}"')
        return {"weapon.threat": int(match[1] or 20), "weapon.multiplier": int(match[2] or 2)}

    def _bonuses(self, row: Row) -> dict[str, Any]:
        with self._grid.at(row, "modifiers"):
            modifiers, unread = read_bonuses(row.text("modifiers"), self._library)
        for phrase in unread:
            self._grid.remark("unknown", f'"{phrase}" is no simple bonus, so it is kept in the summary.', row.line)
        summary = {"summary": f"{row.text('summary')} {'; '.join(unread)}".strip()} if unread else {}
        return summary | ({"modifiers": modifiers} if modifiers else {})

    def _value(self, row: Row, field: str) -> object:
        text = row.text(field).lower() if field in _LOWER_CASE else row.text(field)
        match self._plain[field]:
            case inspect.BoolType():
                return self._grid.flag(row, field)
            case inspect.IntType():
                return self._numbers.whole(row, field, least=-limits.NUMBER)
            case inspect.DecimalType() if field in _WEIGHTS:
                return str(Decimal(round(self._numbers.weight(row, field) or 0)) / POUND)
            case inspect.DecimalType():
                return str(Decimal(round(self._numbers.copper(row, field) or 0)) / GP)
            case inspect.VarTupleType():
                with self._grid.at(row, field):
                    return [self._id_if_reference(field, part) for part in parts_of(text)]
        return _SLOTS.get(" ".join(words(text)), text) if field == "slot" else self._id_if_reference(field, text)

    def _id_if_reference(self, field: str, name: str) -> str:
        """A pack names another entry by its id, and a table by its name."""
        part, _, last = field.rpartition(".")
        types = getattr(field_types(self._type)[part], "types", ()) if part else ()
        owner: type[Struct] = next((each.cls for each in types if isinstance(each, inspect.StructType)), self._type)
        if not (reference := references_of(owner).get(last)):
            return name
        found = (self._library.shelf(each).match(name) for each in reference.types)
        return next((entry.id for entry in found if entry), self._ids.get(slug(name), name))
