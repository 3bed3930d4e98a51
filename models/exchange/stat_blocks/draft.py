"""A monster in the making, whose sheet can be looked at between one step and the next."""

from typing import Any

from msgspec.structs import replace

from models.content.creatures import Monster, Race
from models.content.library import Library
from models.core.ids import Ids
from models.creature.rules import Rulebook
from models.creature.sheet import Sheet
from models.creature.stock import stock_creature
from models.exchange.lookup import Lookup
from models.exchange.stat_blocks.blocks import Block
from models.exchange.stat_blocks.figures import Figures
from models.exchange.stat_blocks.strikes import Strike


def typical_sheet(monster: Monster, library: Library) -> Sheet:
    """With no house rules, as printed totals are reckoned."""
    return Sheet(*stock_creature(monster, Ids()), (), Rulebook(library))


class Draft:
    def __init__(self, block: Block, figures: Figures, lookup: Lookup, kin: Race | None) -> None:
        self.block = block
        self.figures = figures
        self.lookup = lookup
        self.kin = kin  # the SRD's creature or race of its name, which lends what the block only names
        name = block.name[:150].strip()  # an entry's name is bounded, and the creature gets the whole
        self.monster = Monster(name=name, id=lookup.library.unused_id(name))
        self.strikes: list[Strike] = []
        self.departs = False  # it has something that its kin has not, or lacks something that its kin has
        self.guessed: list[str] = []  # the keys of skills whose specialty the block leaves open
        self._sheet: Sheet | None = None

    @property
    def library(self) -> Library:
        return self.lookup.library

    def set(self, **fields: Any) -> None:
        if any(getattr(self.monster, name) != value for name, value in fields.items()):
            self.monster, self._sheet = replace(self.monster, **fields), None

    def add(self, field: str, *values: object) -> None:
        self.set(**{field: (*getattr(self.monster, field), *values)})

    def tag(self, *tags: str) -> None:
        self.set(tags=tuple(dict.fromkeys((*self.monster.tags, *tags))))

    @property
    def sheet(self) -> Sheet:
        if self._sheet is None:
            self._sheet = typical_sheet(self.monster, self.library.extended([self.monster]))
        return self._sheet
