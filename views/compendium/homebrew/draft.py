"""An entry while it is being typed: its fields as plain data, and what is wrong with them."""

import re
from typing import Any

import msgspec

from models.actions.homebrew import namesake, save_entry
from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.check import Fault, faults
from models.content.entry import Entry
from models.content.kinds import kind_of
from models.content.library import Library
from models.content.pack import entry_fields, validation_text
from models.core.change import Change
from models.core.names import slug

_REWORDED = (
    (r"expected int >= (.+)", r"must be at least \1"),
    (r"expected int <= (.+)", r"must be at most \1"),
    (r"expected int( \| null)?, got \w+", "must be a whole number"),
    (r"expected object, got null", "must be filled in"),
    (r"invalid decimal string", "must be a number, such as 2.5"),
)


class Draft:
    def __init__(self, table: Table, entry_type: type[Entry], editing: Entry | None = None) -> None:
        self.table = table
        self.kind = kind_of(entry_type)
        self.editing = editing  # None for a new entry or a copy
        self.entry: Entry | None = None  # the last fields that the schema could read, sound or not
        self.sound: Entry | None = None  # the last that had no fault
        self.unread = False  # the schema cannot read the fields as they are now
        self.faults: list[Fault] = []
        self.names_alone: list[Entry] = []  # what it names that the campaign does not have yet
        self.library: Library = table.library  # with those and the entry in it

    def read(self, fields: dict[str, Any]) -> None:
        name = " ".join(fields["name"].split()) or f"New {self.kind.singular}"
        others = self.table.library.extended(self.names_alone)
        identity = {"name": name, "id": self.editing.id if self.editing else others.unused_id(name)}
        try:
            entry: Entry = msgspec.convert(fields | identity, self.kind.type)
        except msgspec.ValidationError as error:
            self.faults, self.unread = [_schema_fault(error)], True
            return
        self.entry, self.library = entry, others.extended([entry])
        self.faults, self.unread = list(faults(entry, self.library)), False
        self.sound = self.sound if self.faults else entry
        renamed = not self.editing or slug(self.editing.name) != slug(name)
        if renamed and (other := namesake(self.table, entry)):
            self.faults.insert(0, Fault("name", f'there is already the {self.kind.singular} "{other.name}"'))

    def add_name_alone(self, entry_type: type[Entry], name: str) -> None:
        entry = entry_type(name=name, id=self.library.unused_id(name))
        self.names_alone.append(entry)
        self.library = self.library.extended([entry])

    def with_names_alone(self) -> Table:
        return self.table.after(Change("", tuple(map(Homebrew.of, self.names_alone))))

    def saved(self, table: Table, entry: Entry) -> Change:
        """One step that saves the entry, with the names alone that it still uses."""
        written = set(re.findall(r"[\w-]+", str(entry_fields(entry)).replace("_", "-")))
        needed = Change("")
        for other in self.names_alone:
            if other.id in written:
                needed = needed.then(save_entry(table, other))
        return save_entry(table.after(needed), entry).then(needed)


def _schema_fault(error: msgspec.ValidationError) -> Fault:
    field, _, cause = validation_text(error).partition(": ")
    for pattern, plain in _REWORDED:
        cause = re.sub(f"^{pattern}$", plain, cause)
    return Fault(field, cause) if cause else Fault("", field)
