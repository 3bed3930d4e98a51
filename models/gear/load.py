"""How much a creature can carry, and what carrying it costs."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from models.core.weight import POUND, weight_text
from models.gear.inventory import Holding, Inventory
from models.stats.breakdown import Breakdown
from models.stats.size import Size


class Burden(Struct, frozen=True, kw_only=True):
    """One band of load, up to `most`; the last band has no end."""

    name: str
    most: int | None
    counts_as: Literal["light", "medium", "heavy"]  # for whatever a load restricts, such as a monk's speed
    max_dex: int | None = None
    check_penalty: int = 0
    ac_penalty: int = 0
    loses_dex: bool = False
    slows: bool = False  # as medium armor does
    most_speed: int | None = None
    disadvantage: bool = False  # on ability checks
    no_actions: bool = False
    note: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} load".capitalize() if self.name == self.counts_as else self.name.capitalize()

    def costs(self, steady: bool) -> list[str]:
        """What this load does to its bearer, in words. One who is steady is not slowed."""
        found = (
            "no Dex bonus to AC" if self.loses_dex else f"max Dex +{self.max_dex}" if self.max_dex is not None else "",
            f"{self.ac_penalty} AC" if self.ac_penalty else "",
            f"check penalty {self.check_penalty}" if self.check_penalty else "",
            "disadvantage on ability checks" if self.disadvantage else "",
            "reduced speed" if self.slows and not steady and self.most_speed is None else "",
            f"moves {self.most_speed} ft at most" if self.most_speed else "",
            "cannot move" if self.most_speed == 0 else "",
            self.note,
        )
        return [cost for cost in found if cost]


class Measure(Struct, frozen=True, kw_only=True):
    """What a load and its limits are counted in. This one is weight."""

    unit: str = "pounds"
    grain: int = 1  # the weight that an amount of one stands for

    def text(self, amount: int) -> str:
        return weight_text(amount)

    def number(self, amount: int) -> float:
        """In its unit."""
        return amount / POUND if amount % POUND else amount // POUND

    def carried(self, inventory: Inventory) -> Breakdown:
        return inventory.weight

    def bulk(self, holding: Holding) -> int:
        """The weight that it counts as, with its contents."""
        return holding.weight

    def share(self, holding: Holding) -> str:
        """What it counts as, where its weight does not say."""
        return ""


WEIGHT = Measure()


class Load(Struct, frozen=True):
    weight: int
    amount: int  # in its measure, as the limits of its bands are
    bands: tuple[Burden, ...]
    burden: Burden
    measure: Measure

    @property
    def text(self) -> str:
        return self.measure.text(self.amount)

    @property
    def limits(self) -> dict[str, int]:
        """The most for each state but the last."""
        return {
            band.name: band.most for band in self.bands if band.most is not None and band.name != self.bands[-1].name
        }


LoadPolicy = Callable[[int, Size, bool], tuple[Burden, ...]]  # from Strength, size, and whether it is a quadruped

# SRD, "Table: Carrying Capacity": the heavy load for Strength 10 to 19, and the factors from Fine to Colossal.
_HEAVY = (100, 115, 130, 150, 175, 200, 230, 260, 300, 350)
_BIPED = (Fraction(1, 8), Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), 1, 2, 4, 8, 16)
_QUADRUPED = (Fraction(1, 4), Fraction(1, 2), Fraction(3, 4), 1, Fraction(3, 2), 3, 6, 12, 24)
_MOST_STRENGTH = 200  # the table quadruples every ten points, without end


def srd_bands(strength: int, size: Size, quadruped: bool) -> tuple[Burden, ...]:
    strength = min(strength, _MOST_STRENGTH)
    heavy = 10 * strength if strength < 10 else _HEAVY[strength % 10] * (4 if strength >= 20 else 1)
    scale = (_QUADRUPED if quadruped else _BIPED)[size.rank] * POUND * 4 ** max(0, strength // 10 - 2)
    light, medium, heavy = (int(pounds * scale) for pounds in (heavy // 3, heavy * 2 // 3, heavy))
    return (
        Burden(name="light", most=light, counts_as="light"),
        Burden(name="medium", most=medium, counts_as="medium", max_dex=3, check_penalty=-3, slows=True),
        Burden(name="heavy", most=heavy, counts_as="heavy", max_dex=1, check_penalty=-6, slows=True, note="runs at ×3"),
        Burden(name="overloaded", most=2 * heavy, counts_as="heavy", check_penalty=-6, loses_dex=True, most_speed=5),
        Burden(name="overloaded", most=None, counts_as="heavy", check_penalty=-6, loses_dex=True, most_speed=0),
    )


def load_of(inventory: Inventory, bands: tuple[Burden, ...], measure: Measure, tireless: bool = False) -> Load:
    """A creature with no Strength score is `tireless`: no load burdens it."""
    amount = measure.carried(inventory).total
    burden = next(band for band in bands if tireless or band.most is None or amount <= band.most)
    return Load(inventory.weight.total, amount, bands, burden, measure)
