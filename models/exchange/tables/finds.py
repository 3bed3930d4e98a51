"""What the names on a loot list mean: coins, items that Muster knows, and names alone."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from models.content.check import check_entry
from models.content.items import VALUABLES, Design, ItemKind
from models.content.library import Library
from models.core.errors import MusterError, at
from models.core.money import GP
from models.core.names import slug, words
from models.core.weight import POUND
from models.exchange.tables.grid import Grid, Row
from models.exchange.tables.writing import METALS
from models.gear.reading import read_item
from models.gear.worth import coin_of

MONEY = "money"  # coins of no one metal
_MOST_UNKNOWN = 500
_MOST_WORDS = 24  # a sentence is slow to try as a name
_COINS = {
    **dict.fromkeys(("coin", "coins", "money", "cash"), MONEY),
    **{coin: coin for coin in METALS},
    **{
        f"{name}{end}": coin
        for coin, name in METALS.items()
        for end in ("", "piece", "pieces", "coin", "coins", coin, f"pieces{coin}")
    },
    **{f"coins{name}": coin for coin, metal in METALS.items() for name in (coin, metal)},
}
_COUNTED = re.compile(r"([0-9]{1,6}) ?[x×] (.+)|(.+) [x×] ?([0-9]{1,6})", re.IGNORECASE)
_CHARGED = re.compile(r"(.+?),? \(?([0-9]{1,3}) charges?(?: left| remaining)?\)?", re.IGNORECASE)
_PRICED = re.compile(r"(.+) \((?:worth )?([0-9][^()]*[pgsc]p)\)", re.IGNORECASE)
_AMOUNT = re.compile(rf"([0-9][0-9.,' ]*+)((?:[pgsc]p|{'|'.join(METALS.values())})(?: pieces?| coins?)?)[ ,+.]*", re.I)
_GEM, _ART = VALUABLES
_CATEGORIES = {
    **dict.fromkeys(("gem", "gems", "gemstone", "gemstones", "jewel", "jewels"), _GEM),
    **dict.fromkeys(("art", "artobject", "artobjects", "artwork", "jewelry", "jewellery"), _ART),
}


class Find(NamedTuple):
    name: str
    design: Design | None = None  # none for a name that Muster lacks, or for loose coins
    number: int = 1
    coin: str = ""
    price: str = ""  # that an unknown name gives in brackets
    why: str = ""  # it is unknown
    category: str = ""
    charges: str = ""  # left, if its name says


def amounts_in(name: str) -> list[tuple[str, str]]:
    """The numbers and coins of a name such as "120 gp, 40 sp"; nothing for any other."""
    found = _AMOUNT.findall(name) if name[:1].isdigit() and not _AMOUNT.sub("", name) else []
    return [(number.strip(), _COINS["".join(words(coin))]) for number, coin in found]


class NewIds:
    """For entries that the library does not have yet, and so cannot keep apart."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._given: set[str] = set()
        self._numbers: dict[str, Iterator[int]] = {}

    def __call__(self, name: str) -> str:
        found = stem = self._library.unused_id(name)
        while found in self._given:
            found = self._library.unused_id(f"{stem} {next(self._numbers.setdefault(stem, count(2)))}")
        self._given.add(found)
        return found


class Finds:
    def __init__(self, library: Library, grid: Grid) -> None:
        self._library, self._grid = library, grid
        self._found: dict[tuple[str, bool], Find] = {}
        self._unknown = 0
        self._new_id = NewIds(library)
        self.invented: dict[tuple[str, str, int, int], ItemKind] = {}

    def find(self, name: str, category: str) -> Find:
        key = name, slug(category).startswith("trade")  # "gold" is then a pound of it
        if key not in self._found:
            self._found[key] = self._read(*key)
        return self._found[key]

    def name_alone(self, row: Row, find: Find, copper: int, weight: int) -> ItemKind:
        """Gems of one name share an entry, as each has its own value."""
        typed = find.category or row.text("category").lower()
        category = _CATEGORIES.get("".join(words(typed)) or slug(find.name), typed[:60] or "gear")
        key = (
            find.name.casefold(),
            category,
            0 if category in VALUABLES and copper > 0 else copper + 1,
            weight,
        )
        if key not in self.invented:
            self._grid.limit(len(self.invented) + 1, _MOST_UNKNOWN, "unknown items")
            self.invented[key] = ItemKind(
                name=find.name,
                id=self._new_id(find.name),
                category=category,
                price=Decimal(copper) / GP,
                weight=Decimal(weight) / POUND,
                summary=row.text("notes"),
            )
            with at(f"line {row.line}"):
                check_entry(self.invented[key], self._library)
            self._grid.remark("unknown", f"Kept as a name alone: {find.why}", row.line)
        return self.invented[key]

    def _read(self, name: str, is_goods: bool) -> Find:
        coin = "" if is_goods else _COINS.get("".join(words(name)), "")
        if coin:
            kind = next((kind for kind in self._library.items if coin_of(kind) == coin), None)
            return Find(name, Design(item=kind.id) if kind else None, coin=coin)
        if len(words(name)) > _MOST_WORDS and not self._library.items.match(name):
            return _unknown(name, "it is too long for the name of an item")
        charged = _CHARGED.fullmatch(name)
        try:
            design, number = read_item((charged[1] if charged else name).replace("\uff0b", "+"), self._library)
        except MusterError as error:
            self._unknown += 1
            self._grid.limit(self._unknown, _MOST_UNKNOWN, "unknown items")
            return _unknown(name, str(error))
        return Find(
            name, design, number, coin_of(self._library.items[design.item]), charges=charged[2] if charged else ""
        )


def _unknown(name: str, why: str) -> Find:
    counted = _COUNTED.fullmatch(name)
    bare, number = (counted[2] or counted[3], int(counted[1] or counted[4])) if counted else (name, 1)
    priced = _PRICED.fullmatch(bare)
    why = why if name.casefold() in why.casefold() else f'"{name}": {why}'
    return Find(priced[1] if priced else bare, number=number, price=priced[2] if priced else "", why=why)
