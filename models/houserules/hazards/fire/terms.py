"""The rule's settings, and the numbers of a fire that follow from them."""

from functools import lru_cache

from msgspec import Struct

from models.core.dice import Dice
from models.encounter.checks import flat
from models.houserules.hazards.fire.site import FEET, Blaze, Site, Spot, feet_between
from models.houserules.rule import Settings, SettingSpec
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType
from models.stats.size import Size

SIZES = (Size.MEDIUM, Size.LARGE, Size.HUGE, Size.GARGANTUAN, Size.COLOSSAL)
DEX = Line("Dex 15", BonusType.BASE, 2)
FLAME = Dice(1, 6)

_BY_SIZE = (
    ("squares", "most squares", (1, 4, 9, 16), 1, 700),
    ("attacks", "attacks", (1, 2, 3, 4, 5), 0, 20),
    ("danger", "danger distance in feet", (5, 10, 15, 20, 25), 0, 200),
    ("hp", "bonus hit points", (20, 30, 40, 60, 80), 0, 1000),
)
SETTINGS = (
    SettingSpec("burn-die", "Sides of the die that a burning square takes each round", 6, least=1, most=20),
    *(
        SettingSpec(f"{size}-{key}", f"{size.title()}: {label}", default, least=least, most=most)
        for key, label, defaults, least, most in _BY_SIZE
        for size, default in zip(SIZES, defaults, strict=False)
    ),
)


class Terms(Struct, frozen=True):
    """Each tuple is by size, from Medium. A deed carries them, so that it is played again on the same terms."""

    squares: tuple[int, ...]
    attacks: tuple[int, ...]
    danger: tuple[int, ...]
    hp: tuple[int, ...]
    burn_die: int

    @classmethod
    def of(cls, settings: Settings) -> "Terms":
        def by_size(key: str) -> tuple[int, ...]:
            return tuple(int(settings[name]) for size in SIZES if (name := f"{size}-{key}") in settings)

        return cls(by_size("squares"), by_size("attacks"), by_size("danger"), by_size("hp"), int(settings["burn-die"]))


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
