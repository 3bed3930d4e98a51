"""What one creature has: its items as a tree of containers, and what they weigh."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from models.content.items import HANDS, Design, Use
from models.core.cached import cached_property
from models.core.weight import COIN
from models.gear.gear import Gear
from models.gear.item import Item
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType

_WORN, _STORED = Use.WORN, Use.STORED  # bound once, as an enum's member is slow to look up for each item


def stack_label(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


class Holding(Struct, frozen=True, gc=False):
    item: Item
    gear: Gear
    contents: tuple["Holding", ...]
    contents_weight: int
    carried: bool  # neither stored nor inside something that is
    weighs_on_holder: bool  # carried, and not inside a bag of holding

    @property
    def name(self) -> str:
        return self.item.name or self.gear.name

    @property
    def label(self) -> str:
        return stack_label(self.name, self.item.count)

    @property
    def unpriced_label(self) -> str:
        """For a table that has a column for its worth, which a gem's name would repeat."""
        name = self.item.name or (self.gear.kind.name if self.item.design.value else self.gear.name)
        return stack_label(name, self.item.count)

    @property
    def use(self) -> Use:
        """Its use in effect: what is inside a container is carried or stored along with that."""
        return self.item.use if self.item.container is None else Use.CARRIED if self.carried else Use.STORED

    @property
    def charges(self) -> int | None:
        """How many are left."""
        most = self.gear.kind.charges
        return max(0, most - self.item.charges_used) if most else None

    @property
    def weight(self) -> int:
        """What it adds to whatever holds it, contents included."""
        container = self.gear.kind.container
        return self.gear.weight * self.item.count + (0 if container and container.weightless else self.contents_weight)

    @property
    def takes_contents(self) -> bool:
        return self.gear.kind.container is not None or bool(self.contents)

    @property
    def depth(self) -> int:
        """The levels of contents inside it."""
        return max((inner.depth + 1 for inner in self.contents), default=0)

    @property
    def capacity(self) -> int | None:
        return None if self.gear.capacity is None else self.gear.capacity * self.item.count

    @property
    def overfull(self) -> bool:
        return self.capacity is not None and self.contents_weight > self.capacity

    @property
    def in_hand(self) -> bool:
        return self.item.use in HANDS and self.item.container is None

    @property
    def in_use(self) -> bool:
        return self.item.container is None and (self.item.use is _WORN or self.item.use in HANDS)

    def walk(self) -> Iterator["Holding"]:
        """It and everything in it, each container before its contents."""
        return iter(_with_contents((self,)))


def _with_contents(holdings: Iterable[Holding]) -> list[Holding]:
    found = []
    for holding in holdings:
        found.append(holding)
        if holding.contents:
            found += _with_contents(holding.contents)
    return found


def _holding(
    item: Item, inside: dict[str | None, list[Item]], gear_of: Callable[[Design], Gear], carried: bool, weighs: bool
) -> Holding:
    gear = gear_of(item.design)
    carried = carried and item.use is not _STORED
    if item.id not in inside:
        return Holding(item, gear, (), 0, carried, carried and weighs)
    weightless = bool(gear.kind.container and gear.kind.container.weightless)
    contents = tuple(_holding(inner, inside, gear_of, carried, weighs and not weightless) for inner in inside[item.id])
    weight = sum(inner.weight for inner in contents if inner.carried or not carried)
    return Holding(item, gear, contents, weight, carried, carried and weighs)


class Inventory:
    def __init__(self, items: Iterable[Item], gear_of: Callable[[Design], Gear], coins: int = 0) -> None:
        self.coins = coins
        inside: dict[str | None, list[Item]] = {}
        for item in items:
            inside.setdefault(item.container, []).append(item)
        self.top = tuple(_holding(item, inside, gear_of, True, True) for item in inside.get(None, ()))
        self.by_id = {holding.item.id: holding for holding in _with_contents(self.top)}

    def __iter__(self) -> Iterator[Holding]:
        return iter(self.by_id.values())

    @cached_property
    def weight(self) -> Breakdown:
        lines = [Line(holding.label, BonusType.BASE, holding.weight) for holding in self.top if holding.carried]
        return itemized([*lines, Line(f"{self.coins:,} coins", BonusType.BASE, self.coins * COIN)])

    @cached_property
    def in_use(self) -> tuple[Holding, ...]:
        """What is worn or in hand."""
        return tuple(holding for holding in self.top if holding.in_use)

    @cached_property
    def suits(self) -> tuple[Holding, ...]:
        """The armor worn, best first. More than one is a mistake, and only the first counts."""
        return self._protection(shields=False)

    @cached_property
    def shields(self) -> tuple[Holding, ...]:
        return self._protection(shields=True)

    @property
    def protection(self) -> tuple[Holding, ...]:
        """The armor and the shield that count."""
        return self.suits[:1] + self.shields[:1]

    def around(self, holding: Holding) -> list[Holding]:
        """The containers that it is in, the innermost first."""
        outer = self.by_id.get(holding.item.container or "")
        return [outer, *self.around(outer)] if outer else []

    def held(self, use: Use) -> list[Holding]:
        return [holding for holding in self.top if holding.item.use is use]

    def _protection(self, shields: bool) -> tuple[Holding, ...]:
        found = [
            (armor.bonus + holding.gear.enhancement, holding)
            for holding in self.in_use
            if (armor := holding.gear.armor) and armor.is_shield == shields
            if holding.item.use is Use.WORN or (shields and holding.in_hand)
        ]
        return tuple(holding for _, holding in sorted(found, key=lambda pair: -pair[0]))
