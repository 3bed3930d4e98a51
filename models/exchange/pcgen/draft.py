"""A character as it is being read, with its placeholders and the report."""

from typing import Any

from msgspec.structs import replace

from models.campaign.table import Table
from models.content.check import faults
from models.content.kinds import E, kind_of
from models.core.change import Change
from models.core.errors import MusterError
from models.core.names import slug
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.exchange.importing.imported import Remark
from models.exchange.lookup import Lookup
from models.exchange.pcgen.syntax import Document

MOST_PLACEHOLDERS = 500


class Draft:
    def __init__(self, table: Table, document: Document, name: str) -> None:
        self.table = table
        self.document = document
        self.library = table.library  # without this file's placeholders, which so never stand in for anything else
        self.lookup = Lookup(table)
        self.creature = Creature(id=table.new_id(), name=name, race="")
        self.remarks: list[Remark] = []
        self.asides: list[str] = []  # for the notes: what has no other place
        self.bookkeeping: list[str] = []

    def set(self, **fields: Any) -> None:
        self.creature = replace(self.creature, **fields)

    def sheet(self) -> Sheet:
        """Of what has been read so far, without gear."""
        return self.table.after(Change("", (*self.lookup.homebrew, self.creature))).sheet(self.creature.id)

    def assume(self, text: str, line: int = 0) -> None:
        self.remarks.append(Remark("assumed", text, line))

    def differ(self, text: str, line: int = 0) -> None:
        self.remarks.append(Remark("differs", text, line))

    def set_aside(self, text: str, line: int) -> None:
        self.asides.append(text)
        self.remarks.append(Remark("unknown", f"{text}: kept in the notes, with no effect.", line))

    def placeholder(self, entry_type: type[E], name: str, line: int, kept: str = "as a name", /, **fields: Any) -> E:
        """An entry of the campaign's own. One that is there already, just the same, serves again."""
        kind, name = kind_of(entry_type).singular, name if slug(name) else "Unnamed"
        entry = entry_type(name=name, **fields)
        same = next((e for e in self.lookup.library.added if e.name == name and e == replace(entry, id=e.id)), None)
        if not isinstance(same, entry_type):
            if len(self.lookup.homebrew) >= MOST_PLACEHOLDERS:
                raise MusterError(f"line {line}: a file can bring {MOST_PLACEHOLDERS:,} unknown things at most")
            same = self.lookup.invent(entry_type, name, **fields)
            for fault in faults(same, self.lookup.library):
                raise MusterError(f'line {line}: the {kind} "{name}": {fault.cause}')
        text = f'Muster has no {kind} "{name}". It is kept {kept}.'
        if all(remark.text != text for remark in self.remarks):
            self.remarks.append(Remark("unknown", text, line))
        return same
