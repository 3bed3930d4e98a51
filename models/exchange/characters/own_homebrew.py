"""The homebrew that a character uses, which travels with it."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from models.campaign.records import Homebrew
from models.campaign.table import Table
from models.content.kinds import KIND_NAMED, KINDS
from models.core.change import Record
from models.core.names import slug
from models.exchange.fields import items, pairs
from models.exchange.importing.imported import Remark
from models.exchange.packs.reading import read_pack_tables
from models.exchange.packs.writing import homebrew_table
from models.exchange.plain_fields import as_json

_PROSE = ("name", "aliases", "summary", "notes", "reason", "source", "label", "reminder", "plain_name", "curse")
_WORD = re.compile(r"[\w-]+")


def homebrew_used(table: Table, records: Iterable[Record], also: Iterable[str] = ()) -> list[Homebrew]:
    """What these records name, with all of the kinds in `also`, and whatever that names in turn."""
    waiting = table.campaign.all(Homebrew)
    if not waiting:
        return []
    named = set(_words(as_json(list(records))))
    entries = (shelf[word] for kind in KINDS for word in named if word in (shelf := table.library.shelf(kind.type)))
    named |= set(_words(as_json(list(entries))))  # an SRD class may grant a feat that the campaign has edited
    used: dict[str, Homebrew] = {}
    while found := [r for r in waiting if r.id not in used and (r.kind in also or r.id.partition(":")[2] in named)]:
        used |= {record.id: record for record in found}
        named |= set(_words([record.fields for record in found]))
    return [record for record in waiting if record.id in used and record.kind in KIND_NAMED]


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from _words([[key, part] for key, part in value.items() if key not in _PROSE])
    elif isinstance(value, list):
        for part in value:
            yield from _words(part)
    elif isinstance(value, str):
        yield from (word.replace("_", "-") for word in _WORD.findall(value))


def read_homebrew(table: Table, value: object) -> tuple[list[Homebrew], list[Remark]]:
    """The entries that the campaign lacks. Its own are never replaced."""
    own = {record.id: homebrew_table(record) for record in table.campaign.all(Homebrew) if record.kind in KIND_NAMED}
    new = {kind: [each for each in items(tables) if not _is_among(own, kind, each)] for kind, tables in pairs(value)}
    if not any(new.values()):
        return [], []
    pack = read_pack_tables(table, new)
    records = [record for record in pack.change.put if isinstance(record, Homebrew)]
    remarks = [Remark("assumed", note) for note in pack.notes if "replaces the campaign's" not in note]
    remarks += [
        Remark("assumed", f"The campaign's {r.kind} \"{own[r.id]['name']}\" is unlike the file's, and stays as it is.")
        for r in records
        if r.id in own and r.entry() != table.campaign.get(Homebrew, r.id).entry()
    ]
    return [record for record in records if not table.campaign.find(Homebrew, record.id)], remarks


def _is_among(own: dict[str, dict[str, Any]], kind: str, fields: object) -> bool:
    return isinstance(fields, dict) and own.get(f"{kind}:{fields.get('id') or slug(str(fields.get('name')))}") == fields
