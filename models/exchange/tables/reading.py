"""Importing a table. Its headers tell what kind it is."""

import re
from pathlib import PurePath

from msgspec.structs import replace

from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.names import words
from models.exchange.importing.imported import Imported, Wishes
from models.exchange.tables.characters import read_characters
from models.exchange.tables.grid import Grid, Header, find_header
from models.exchange.tables.headers import keys_of, kinds
from models.exchange.tables.homebrew import read_homebrew
from models.exchange.tables.loot import read_loot
from models.exchange.tables.roster import read_roster

_TOML_KEY = re.compile(r'\w+ ?= ?["\[{]')  # above a line that looks like a header


def recognizes(text: str, name: str) -> bool:
    header = find_header(_with_plain_ends(text))
    return (
        header is not None and header.is_sure and not any(map(_TOML_KEY.match, text.split("\n", header.line - 1)[:-1]))
    )


def read(table: Table, text: str, name: str, wishes: Wishes) -> Imported:
    text = _with_plain_ends(text)
    header = find_header(text)
    if not header or not (header.is_sure or sum(map(bool, header.cells)) == 1 or len(header.columns) > 1):
        raise MusterError(
            'has no row of headers that Muster knows. A loot list has "Item" and "Count"; a roster "Army", "Creature" '
            'and "Troops"; homebrew "Spell" and "School", "Feat" and "Benefit", or "Item" and "Slot"'
        )
    header = _as_titled(header, " ".join([PurePath(name).stem, *text.split("\n", header.line - 1)[:-1]]))
    grid, label = Grid(text, header), f"Import {PurePath(name).name}"
    match header.kind.name:
        case "loot":
            return read_loot(table, grid, label, wishes)
        case "roster":
            return read_roster(table, grid, label)
        case "characters":
            return read_characters(table, grid, label)
        case kind:
            return read_homebrew(table, grid, label, kind)


def _as_titled(header: Header, title: str) -> Header:
    """Name, Type and Description could head any list, so the file's name or its title decides."""
    said = set(words(title[:500]))
    wanted = "feat" if "feats" in said else "spell" if "spells" in said else "item" if "homebrew" in said else ""
    if header.kind.name != "loot" or not wanted or "loot" in said or {"count", "holder"} & {*header.columns.values()}:
        return header
    kind = replace(next(kind for kind in kinds() if kind.name == wanted), needs=(frozenset(("name",)),))
    columns = kind.columns([keys_of(cell) for cell in header.cells])
    return header._replace(kind=kind, columns=columns) if columns else header


def _with_plain_ends(text: str) -> str:
    """Pasted text has not been decoded as a file's has."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
