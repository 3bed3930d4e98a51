"""A campaign as files. The same campaign always gives the same bytes."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec import NODEFAULT

from models.campaign.campaign import Campaign
from models.campaign.chronicle import GameNight, Note
from models.campaign.record_types import RECORD_TYPES, UNKNOWN
from models.campaign.records import RuleState
from models.campaign.roster import regulars
from models.core.blob import Blob
from models.core.change import LogLine, Record
from models.creature.creature import Creature
from models.exchange.characters.character import character_of
from models.exchange.characters.writing import character_toml
from models.exchange.folder.layout import CHARACTERS, FORMAT, INDEX, LOG, NOTES, FileNames, records_path
from models.exchange.plain_fields import as_json
from models.houserules.switches import table_for

_BLOB_ID = re.compile(rb"blob-[0-9a-f]{32}")
_PICTURES = {b"\x89PNG": ".png", b"\xff\xd8": ".jpg", b"GIF8": ".gif"}


def campaign_files(campaign: Campaign, log: Iterable[LogLine]) -> dict[str, bytes]:
    """By relative path. The campaign has its blobs, and the log is oldest first."""
    table, names = table_for(campaign), FileNames()
    files: dict[str, bytes] = {}
    index: dict[str, Any] = {"format": FORMAT, "characters": {}, "notes": {}, "blobs": {}}
    unknown = {state.id: state.data for state in campaign.where(RuleState, "rule", UNKNOWN)}
    written: set[tuple[type[Record], str]] = {(RuleState, state_id) for state_id in unknown}
    for head in sorted((each for each in regulars(campaign) if not each.master), key=lambda each: each.id):
        index["characters"][head.id] = path = names.new(CHARACTERS, head.name, ".toml")
        files[path] = character_toml(table, head.id, alone=False).encode()
        written |= {(type(record), record.id) for record in character_of(campaign, head.id).records}
    for note in campaign.all(Note):
        index["notes"][note.id] = path = names.new(NOTES, note.title, ".md")
        files[path] = table.blob(note.body)
    for kind, record_type in RECORD_TYPES.items():
        rest = [record for record in campaign.all(record_type) if (record_type, record.id) not in written]
        rows = [_row(record) | unknown.pop(f"{UNKNOWN}:{kind}:{record.id}", {}) for record in rest]
        files |= {records_path(kind): _json(rows)} if rows else {}
    files |= {records_path(UNKNOWN): _json(unknown)} if unknown else {}
    for blob in _other_blobs(campaign):
        index["blobs"][blob.id] = path = _blob_path(campaign, blob, names)
        files[path] = _readable(blob)
    files[LOG] = b"".join(msgspec.json.encode(_line(line)) + b"\n" for line in log)
    files[INDEX] = _json(index)
    files[".gitattributes"] = b"* -text\n"  # so that Git changes no line ends
    return dict(sorted(files.items()))


def _row(record: Record) -> dict[str, Any]:
    """A note's body is its file, so that writing in it changes that file alone."""
    usual = _defaults(type(record))
    row = {"id": record.id} | {
        k: v for k, v in as_json(record).items() if usual.get(k, NODEFAULT) != getattr(record, k)
    }
    if isinstance(record, Note) and record.body != Blob.of("").id:
        row.pop("body", None)
    return row


@cache
def _defaults(record_type: type[Record]) -> dict[str, Any]:
    """msgspec leaves out a default only if it is the very same object, which one read from a file is not."""
    return {field.name: field.default for field in msgspec.structs.fields(record_type)}


def _line(line: LogLine) -> dict[str, Any]:
    blank = as_json(LogLine(0, "")) | {"time": None, "text": None}
    return {name: value for name, value in as_json(line).items() if value != blank[name]}


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=2) + b"\n"


def _other_blobs(campaign: Campaign) -> list[Blob]:
    """Those that a record names, but for the notes' own. The rest are there only for undo."""
    rows = [_row(record) for record in campaign if not isinstance(record, Blob)]
    named = {found.decode() for found in _BLOB_ID.findall(msgspec.json.encode(rows))}
    return [blob for blob in campaign.all(Blob) if blob.id in named]


def _blob_path(campaign: Campaign, blob: Blob, names: FileNames) -> str:
    if blob.kind == "picture":
        suffix = next((suffix for start, suffix in _PICTURES.items() if blob.data.startswith(start)), ".bin")
        whose = campaign.where(Creature, "portrait", blob.id)
        return names.new("pictures", whose[0].name if whose else blob.id, suffix)
    if blob.kind == "text":
        nights = campaign.where(GameNight, "recap", blob.id)
        return names.new("recaps", nights[0].date if nights else blob.id, ".md")
    return names.new("snapshots", blob.id, ".json")


def _readable(blob: Blob) -> bytes:
    """A snapshot is set out on lines, if that can be undone exactly."""
    try:
        is_compact = blob.kind == "data" and msgspec.json.format(blob.data, indent=-1) == blob.data
    except msgspec.DecodeError:
        return blob.data
    return msgspec.json.format(blob.data, indent=1) + b"\n" if is_compact else blob.data
