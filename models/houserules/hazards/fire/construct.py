"""A fire's numbers, which follow from its squares and the rule's settings."""

from functools import lru_cache

from models.core.dice import Dice
from models.encounter.checks import flat
from models.houserules.hazards.fire.site import FEET, Blaze, Site, Spot, feet_between
from models.houserules.hazards.fire.terms import SIZES, Terms
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType

DEX = Line("Dex 15", BonusType.BASE, 2)
FLAME = Dice(1, 6)


def dice_points(hit_dice: int) -> int:
    """The average of so many d10s."""
    return hit_dice * 11 // 2


class Fire:
    """A blaze as a construct."""

    def __init__(self, terms: Terms, site: Site, blaze: Blaze) -> None:
        self.blaze, self.hit_dice = blaze, len(blaze.spots)
        step = next((n for n, most in enumerate(terms.squares) if self.hit_dice <= most), len(SIZES) - 1)
        self.size, self.attacks, self.danger = SIZES[step], terms.attacks[step], terms.danger[step]
        self._own_bonus, self.bonus = terms.hp[step], max(terms.hp[step], blaze.bonus)
        self._may_collapse = site.building == "wooden"

    @property
    def dice(self) -> Dice:
        return Dice(self.hit_dice, 10).plus(self.bonus)

    @property
    def hit_points(self) -> Breakdown:
        return _sum(
            (f"{self.hit_dice}d10, a die for each square", dice_points(self.hit_dice)),
            (f"{self.size.title()} construct", self._own_bonus),
            ("Kept from before it was beaten back", self.bonus - self._own_bonus),
        )

    @property
    def left(self) -> int:
        return max(1, self.hit_points.total - self.blaze.damage)

    @property
    def attack(self) -> Breakdown:
        return _sum(("Base attack, 3/4 of its Hit Dice", self.hit_dice * 3 // 4), ("Dex 15, by finesse", DEX.value))

    @property
    def armor_class(self) -> Breakdown:
        return flat("Base", 10).plus(DEX.source, DEX.value).plus(f"{self.size.title()} size", self.size.modifier)

    @property
    def rating(self) -> Breakdown:
        by_size = 2 if self.size in SIZES[:2] else 4
        return _sum((f"{self.size.title()} fire", by_size), ("Risk of collapse", int(self._may_collapse)))

    @property
    def danger_zone(self) -> frozenset[Spot]:
        return _within(self.danger, self.blaze.spots)

    def __str__(self) -> str:
        numbers = f"{self.dice}, {self.left} hp, attack {self.attack.total:+}, CR {self.rating.total}"
        return f"{self.size.title()}, {numbers}"


@lru_cache(maxsize=64)
def _within(feet: int, spots: tuple[Spot, ...]) -> frozenset[Spot]:
    steps = range(-(feet // FEET), feet // FEET + 1)
    offsets = [(x, y) for x in steps for y in steps if feet_between((0, 0), (x, y)) <= feet]
    return frozenset((x + across, y + down) for x, y in spots for across, down in offsets)


def fires(terms: Terms, site: Site) -> list[Fire]:
    return [Fire(terms, site, blaze) for blaze in site.blazes]


def _sum(*parts: tuple[str, int]) -> Breakdown:
    return itemized(Line(source, BonusType.BASE, value) for source, value in parts)
