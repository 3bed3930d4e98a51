"""What a character owns, against the norm for its level. Amounts are copper pieces."""

from msgspec import Struct

from models.advancement.experience import effective_level
from models.advancement.wealth import expected_wealth
from models.creature.sheet import Sheet
from models.gear.inventory import Holding
from models.gear.worth import coins_among, worth
from models.stats.breakdown import Breakdown, Line, itemized
from models.stats.modifier import BonusType

NEAR = 25  # percent either way


class Wealth(Struct, frozen=True):
    level: int
    owned: Breakdown  # the money too, and the dearest things first
    norm: int

    @property
    def percent(self) -> int:
        return round(100 * self.owned.total / self.norm) if self.norm else 0

    @property
    def is_near(self) -> bool:
        return abs(self.percent - 100) <= NEAR

    @property
    def verdict(self) -> str:
        return "about right" if self.is_near else "poor" if self.percent < 100 else "rich"


def wealth_of(sheet: Sheet, *companions: Sheet) -> Wealth:
    """Gear counts at its market price, stored or not. What a companion carries is its master's."""

    def line(holding: Holding, holder: Sheet) -> Line:
        whose = "" if holder is sheet else f" ({holder.creature.name})"
        return Line(holding.label + whose, BonusType.BASE, worth(holding, holder.library).total)

    everyone = (sheet, *companions)
    money = sum(each.creature.coins.value + coins_among(each.fitted).value for each in everyone)
    gear = (line(holding, each) for each in everyone for holding in each.fitted if not coins_among([holding]).count)
    owned = itemized([Line("Coins", BonusType.BASE, money), *sorted(gear, key=lambda line: -line.value)])
    return Wealth(max(1, effective_level(sheet)), owned, expected_wealth(sheet))
