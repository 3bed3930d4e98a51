"""Importing a table. Its headers tell what kind it is."""

import re
from pathlib import PurePath

from models.campaign.table import Table
from models.core.errors import MusterError
from models.exchange.importing.imported import Imported, Wishes
from models.exchange.tables.characters import read_characters
from models.exchange.tables.grid import Grid, find_header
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


def _with_plain_ends(text: str) -> str:
    """Pasted text has not been decoded as a file's has."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
