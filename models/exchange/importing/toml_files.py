"""Muster's own character files."""

import re

from models.campaign.table import Table
from models.creature.creature import Creature
from models.exchange.character_file import read_character
from models.exchange.importing.imported import Imported, Wishes

_KEY = re.compile(r"^\W{0,3}(name|race|levels)\W?\s*=", re.IGNORECASE | re.MULTILINE)


def recognizes(text: str, name: str) -> bool:
    return bool(_KEY.search(text))


def read(table: Table, text: str, name: str, wishes: Wishes) -> Imported:
    change = read_character(table, text)
    return Imported(change, "a character", creatures=tuple(r.id for r in change.put if isinstance(r, Creature)))
