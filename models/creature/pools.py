"""Daily uses and other pools: how big each is, and how much is left."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from models.content.entry import Pool
from models.core.names import slug
from models.creature.sources import Source
from models.stats.breakdown import Breakdown, Line, resolve
from models.stats.modifier import BonusType
from models.stats.targets import key_part

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


class PoolState(Struct, frozen=True):
    key: str  # of its size on the sheet, and of what is spent on the creature
    name: str
    size: int
    spent: int
    refill: str

    @property
    def left(self) -> int:
        return max(0, self.size - self.spent)


def pool_key(name: str) -> str:
    return f"pool.{key_part(slug(name)) or name.replace('.', '')}"


def _declared(sheet: Sheet) -> Iterator[tuple[Source, Pool]]:
    """An item's uses are there as long as it is carried, worn or not."""
    lapsed = sheet.lapsed_feats
    for source in sheet.sources:
        if source.gives.pools and (source.origin == "item" or not (source.reason or source.name in lapsed)):
            yield from ((source, pool) for pool in source.gives.pools)


def pool_size(sheet: Sheet, name: str) -> Breakdown:
    key = f"pool.{name}"
    sizes: dict[str, int] = {}
    for source, pool in _declared(sheet):
        if pool_key(pool.name) == key:
            label = pool.name if source.origin == "own" else source.name
            sizes[label] = sizes.get(label, 0) + sheet.modifiers.value(pool.size, source)
    return resolve([*(Line(label, BonusType.BASE, size) for label, size in sizes.items()), *sheet.lines(key, "pool.*")])


def pools(sheet: Sheet) -> tuple[PoolState, ...]:
    found: dict[str, PoolState] = {}
    for _, pool in _declared(sheet):
        key = pool_key(pool.name)
        spent = sheet.creature.spent.get(key)
        found.setdefault(
            key, PoolState(key, pool.name, sheet.stat(key).total, spent.amount if spent else 0, pool.refill)
        )
    return tuple(pool for pool in found.values() if pool.size > 0)
