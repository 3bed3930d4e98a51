"""Muster's own character files."""

import re

from models.campaign.table import Table
from models.creature.creature import Creature
from models.exchange.characters.character import as_newcomer
from models.exchange.characters.reading import parse_character
from models.exchange.importing.imported import Imported, Wishes

_KEY = re.compile(r"^\W{0,3}(name|race|levels)\W?\s*=", re.IGNORECASE | re.MULTILINE)


def recognizes(text: str, name: str) -> bool:
    return bool(_KEY.search(text))


def read(table: Table, text: str, name: str, wishes: Wishes) -> Imported:
    character = parse_character(table, text)
    if wishes.update and table.campaign.all(Creature):
        from models.exchange.copies.updating import update_or_add  # showing a file has no need of it

        return update_or_add(table, character)
    return as_newcomer(table, character)
