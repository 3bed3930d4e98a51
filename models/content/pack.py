"""Reading entries from packs: TOML for what people type, JSON Lines for bulk, with one schema for both."""

import os
import sys
import zlib
from collections.abc import Mapping
from contextlib import suppress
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
    decoder, entries = msgspec.json.Decoder(kind.type), []
    for path in sorted((pack / kind.plural).glob("*.*")):
        try:
            entries += decoder.decode_lines(
                path.read_bytes() if path.suffix == ".jsonl" else _as_lines(path, kind.singular)
            )
        except ValueError as error:
            raise MusterError(f"{path}: {error}") from error
    return tuple(entries)


def _as_lines(path: Path, table: str) -> bytes:
    """A TOML file's entries as JSON Lines, which read a hundred times faster. They are cached as bytecode is."""
    source = path.read_bytes()
    stamp, cached = b"%d\n" % zlib.crc32(source), path.parent / "__pycache__" / f"{path.stem}.jsonl"
    with suppress(OSError):
        if (found := cached.read_bytes()).startswith(stamp):
            return found.removeprefix(stamp)
    import tomllib

    lines = msgspec.json.Encoder().encode_lines(tomllib.loads(source.decode())[table])
    if not sys.dont_write_bytecode:
        with suppress(OSError):  # a read-only installation does without
            cached.parent.mkdir(exist_ok=True)
            draft = cached.with_suffix(f".{os.getpid()}")
            draft.write_bytes(stamp + lines)
            draft.replace(cached)
    return lines


def entry_fields(entry: Entry) -> dict[str, Any]:
    """An entry as plain data, without its defaults, which `read_entry` reads back."""
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.Encoder(decimal_format="number").encode(entry))
    return fields
