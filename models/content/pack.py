"""Reading entries from packs: TOML for what people type, JSON Lines for bulk, with one schema for both."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from models.content.entry import Entry
from models.content.kinds import E, Kind
from models.core.errors import MusterError
from resources import RESOURCES

SRD = RESOURCES / "packs" / "srd"


def read_entry(kind: Kind[E], fields: Mapping[str, Any]) -> E:
    """An entry from its fields. Fields that this version does not know are passed over."""
    known = {name: value for name, value in fields.items() if name in kind.type.__struct_fields__}
    try:
        return msgspec.convert(known, kind.type)
    except msgspec.ValidationError as error:
        raise MusterError(f'{kind.singular} "{fields.get("name", "")}": {validation_text(error)}') from error


def validation_text(error: msgspec.ValidationError) -> str:
    """msgspec's message with the field first, and without its code marks."""
    cause, _, place = str(error).replace("`", "").partition(" - at ")
    field = place.removeprefix("key in ").removeprefix("$").removeprefix(".")
    cause = cause[:1].lower() + cause[1:]
    return f"{field}: {cause}" if field else cause


@cache
def shipped_entries(kind: Kind[E], pack: Path = SRD) -> tuple[E, ...]:
    """One kind of a shipped pack, read when first wanted: every file in the kind's folder."""
    entries: list[E] = []
    for path in sorted((pack / kind.plural).glob("*.*")):
        try:
            if path.suffix == ".jsonl":
                entries += msgspec.json.Decoder(kind.type).decode_lines(path.read_bytes())
            elif path.suffix == ".toml":
                entries += (
                    msgspec.convert(e, kind.type) for e in tomllib.loads(path.read_text("utf-8"))[kind.singular]
                )
        except (msgspec.DecodeError, tomllib.TOMLDecodeError) as error:
            raise MusterError(f"{path}: {error}") from error
    return tuple(entries)


def entry_fields(entry: Entry) -> dict[str, Any]:
    """An entry as plain data, without its defaults, which `read_entry` reads back."""
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.Encoder(decimal_format="number").encode(entry))
    return fields
