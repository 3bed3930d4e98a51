"""The SRD's random tables of treasure, which are data under resources/treasure/."""

import tomllib
from functools import cache

import msgspec
from msgspec import Struct

from models.content.items import Design
from models.stats.size import Size
from resources import RESOURCES


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of a d% table. One with nothing but `upto` gives nothing."""

    upto: int  # it begins where the row before it ends
    then: str = ""  # the table that is rolled on next
    dice: str = "1"  # how many: of coins, of the design, or of rolls on `then`
    times: int = 0  # on the dice. For a design, they are then its value in gold pieces and not its count
    coin: str = ""
    designs: tuple[Design, ...] = ()  # any one of them
    full: bool = False  # the design has all its charges
    sizes: str = ""  # the table that sizes what `then` gives
    size: Size | None = None
    bonus: int = 0  # the enhancement of what `then` gives
    grade: str = ""  # of that item's special abilities
    extra: int = 0  # so many special abilities, and roll again
    ability: str = ""  # with `then`, that table has its choice
    family: str = ""  # an item has one ability of a family
    choice: str = ""


@cache
def tables() -> dict[str, tuple[Result, ...]]:
    files = (tomllib.loads(path.read_text("utf-8")) for path in sorted((RESOURCES / "treasure").glob("*.toml")))
    return {name: msgspec.convert(rows, tuple[Result, ...]) for file in files for name, rows in file.items()}


def result_of(table: str, rolled: int) -> Result:
    return next(result for result in tables()[table] if rolled <= result.upto)
