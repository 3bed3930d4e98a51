"""Daily uses and other pools: how big each is, and how much is left."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from models.content.entry import Benefits, Pool
from models.content.refill import EARNED, LEVEL, refill_words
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
    spent: int  # negative while it is above its size
    refill: str
    regains: int = 0  # each time that it refills; 0 is all of it
    of_item: bool = False

    @property
    def left(self) -> int:
        return max(0, self.size - self.spent)

    @property
    def is_earned(self) -> bool:
        """It has no maximum, and holds what has been put into it."""
        return self.refill == EARNED

    @property
    def left_text(self) -> str:
        return str(self.left) if self.is_earned else f"{self.left} / {self.size}"

    @property
    def refill_text(self) -> str:
        return refill_words(self.left if self.is_earned else self.size, self.refill, self.regains)


def pool_key(name: str) -> str:
    return f"pool.{key_part(slug(name)) or name.replace('.', '')}"


Shares = dict[str, list[tuple[str, Source, Pool]]]  # by a pool's key: each with the name of its line in the size


def pool_shares(sheet: Sheet) -> Shares:
    shares: Shares = {}
    for label, source, pool in _given(sheet):
        shares.setdefault(pool_key(pool.name), []).append((label, source, pool))
    return shares


def _given(sheet: Sheet) -> Iterator[tuple[str, Source, Pool]]:
    """An item's uses are there as long as it is carried, worn or not."""
    lapsed = sheet.lapsed_feats
    for source in sheet.sources:
        if source.gives.pools and (source.origin == "item" or not (source.reason or source.name in lapsed)):
            yield from ((p.name if source.origin == "own" else source.name, source, p) for p in source.gives.pools)
    for give in sheet.rulebook.rules.pools:
        yield from ((label, Source(label, Benefits(), "own"), pool) for label, pool in give(sheet))


def pool_size(sheet: Sheet, name: str) -> Breakdown:
    key = f"pool.{name}"
    sizes: dict[str, int] = {}
    for label, source, pool in sheet.pool_shares.get(key, ()):
        sizes[label] = sizes.get(label, 0) + sheet.modifiers.value(pool.size, source)
    return resolve([*(Line(label, BonusType.BASE, size) for label, size in sizes.items()), *sheet.lines(key, "pool.*")])


def pools(sheet: Sheet) -> tuple[PoolState, ...]:
    """Of several with one name, the first says how the pool refills."""
    found = []
    for key, ((_, source, pool), *_) in sheet.pool_shares.items():
        spent = sheet.creature.spent.get(key)
        amount = spent.amount if spent and (pool.refill != LEVEL or spent.level >= sheet.level) else 0
        regains = max(1, sheet.modifiers.value(pool.regains, source)) if pool.regains else 0
        size, of_item = sheet.stat(key).total, source.origin == "item"
        found.append(PoolState(key, pool.name, size, amount, pool.refill, regains, of_item))
    return tuple(pool for pool in found if pool.size > 0 or pool.is_earned)


def find_pool(sheet: Sheet, key: str) -> PoolState | None:
    return next((pool for pool in sheet.pools if pool.key == key), None)
