"""Making, changing and retiring the campaign's own entries."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.characters import CharacterClass
from models.content.check import check_entry
from models.content.entry import Entry
from models.content.kinds import E, kind_of
from models.content.pack import shipped_entries
from models.core.change import Change
from models.core.errors import MusterError
from models.core.names import slug


def name_alone(table: Table, entry_type: type[Entry], name: str) -> Change:
    """An entry that is only a name, to fill in later. Its Homebrew is the change's first record."""
    return add_entry(table, entry_type(name=name))


def add_entry(table: Table, entry: Entry) -> Change:
    """A new entry, under an id of its own, whatever id it came with. Its Homebrew is the change's first record."""
    return save_entry(table, replace(entry, id=table.library.unused_id(entry.name), retired=False))


def save_entry(table: Table, entry: Entry) -> Change:
    """Put an entry in the place of the one with its id, which may be a shipped one, or add it if there is none."""
    entry = replace(entry, name=" ".join(entry.name.split()))
    if not entry.name:
        raise MusterError("an entry needs a name")
    check_entry(entry, table.library.extended([entry]))
    verb = "Edit" if entry.id in table.library.shelf(type(entry)) else "Add"
    return _put(table, f"{verb} {entry.name}", entry)


def retire_entry(table: Table, entry: Entry, retired: bool = True) -> Change:
    """Stop offering an entry, or offer it again. Whoever has it keeps it."""
    current = table.library.shelf(type(entry))[entry.id]
    return _put(table, f"{'Retire' if retired else 'Bring back'} {current.name}", replace(current, retired=retired))


def restore_original(table: Table, entry: Entry) -> Change:
    """Drop the campaign's version of a shipped entry."""
    original, record = original_of(table, entry), homebrew_of(table, entry)
    if not original:
        raise MusterError(f'"{entry.name}" is the campaign\'s own, so there is no original to go back to')
    return Change(f"Restore {original.name}", deleted=(record,) if record else ())


def copy_of(entry: E, name: str) -> E:
    """The entry under another name, not yet saved. A class keeps the spells that are listed under its old id."""
    if isinstance(entry, CharacterClass) and entry.casting and not entry.casting.spell_list:
        entry = replace(entry, casting=replace(entry.casting, spell_list=entry.id))
    return replace(entry, name=name, aliases=(), retired=False)


def namesake(table: Table, entry: Entry) -> Entry | None:
    """Another entry of its kind that is offered under the same name, so that a list could not tell the two apart."""
    name, group = slug(entry.name), getattr(entry, "group", "")
    others = (other for other in table.library.shelf(type(entry)) if other.id != entry.id)
    return next((o for o in others if name and slug(o.name) == name and getattr(o, "group", "") == group), None)


def homebrew_of(table: Table, entry: Entry) -> Homebrew | None:
    """The campaign's record of an entry; None for one that is as it was shipped."""
    return table.campaign.find(Homebrew, f"{kind_of(type(entry)).singular}:{entry.id}")


def original_of(table: Table, entry: Entry) -> Entry | None:
    """The entry with this id that the SRD or a house rule gives, if either does."""
    given = (*table.ruleset.content, *shipped_entries(kind_of(type(entry))))
    return next((other for other in given if type(other) is type(entry) and other.id == entry.id), None)


def unknown_fields(entry_type: type[Entry], fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in entry_type.__struct_fields__}


def _put(table: Table, label: str, entry: Entry) -> Change:
    before, record = homebrew_of(table, entry), Homebrew.of(entry)
    kept = unknown_fields(type(entry), before.fields) if before else {}
    if not kept and entry == original_of(table, entry):
        # With no record left, the entry follows later corrections to the pack.
        return Change(label, deleted=(before,) if before else ())
    record = replace(record, fields=record.fields | kept)
    record.entry()  # a struct built in code has not met the schema's limits, and must be readable when the file opens
    return Change(label, (record,) if record != before else ())


def with_new_entry(table: Table, entry: Entry, then: Callable[[Table, str], Change]) -> Change:
    """Save an entry that the compendium lacks, and use it in the same step: `then(table, its id)`."""
    saved = add_entry(table, entry)
    used = then(table.after(saved), table.library.unused_id(entry.name))
    return replace(saved.then(used), label=used.label)
