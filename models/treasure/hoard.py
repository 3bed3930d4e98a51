"""A whole treasure, rolled by level: coins, goods and items."""

from collections.abc import Iterable, Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from models.core.errors import MusterError
from models.core.money import Coins
from models.encounter.records import Treasure
from models.gear.outfitter import Outfitter
from models.gear.price import cost
from models.gear.worth import less_charges
from models.treasure.finds import Find, Roller, roll_find

COLUMNS = ("coins", "goods", "items")
AMOUNTS = {"half": 1, "standard": 1, "double": 2, "triple": 3}  # the rolls on each column
_LAST_ROW = 20
_MORE_MAJOR_ITEMS = (1, 2, 4, 6, 9, 12, 17, 23, 31, 42)  # from 21st level on
MOST_LEVEL = _LAST_ROW + len(_MORE_MAJOR_ITEMS)


class Part(Struct, frozen=True):
    """One roll on one column of the table, and all that came of it."""

    column: str
    level: int
    half: bool
    rolls: tuple[str, ...] = ()
    coins: Coins = Coins()
    finds: tuple[Find, ...] = ()


class Hoard(Struct, frozen=True):
    parts: tuple[Part, ...] = ()

    @property
    def coins(self) -> Coins:
        return sum((part.coins for part in self.parts), Coins())

    @property
    def treasures(self) -> list[Treasure]:
        return [each for part in self.parts for find in part.finds for each in find.treasures]

    def worth(self, outfitter: Outfitter) -> int:
        return self.coins.value + sum(worth_of(each, outfitter) for each in self.treasures)

    def rerolled(self, place: int, line: int | None, outfitter: Outfitter, dice: Random) -> "Hoard":
        """One find of a part, or with no `line` the whole part."""
        part = self.parts[place]
        if line is None:
            return self._with(place, _roll_part(part.column, part.level, part.half, outfitter, dice))
        again = roll_find(part.finds[line].table, outfitter, dice)
        return self._with(place, replace(part, finds=(*part.finds[:line], again, *part.finds[line + 1 :])))

    def without(self, place: int, line: int | None) -> "Hoard":
        part = self.parts[place]
        if line is None:
            return self._with(place, replace(part, coins=Coins(), finds=()))
        return self._with(place, replace(part, finds=part.finds[:line] + part.finds[line + 1 :]))

    def _with(self, place: int, part: Part) -> "Hoard":
        return Hoard((*self.parts[:place], part, *self.parts[place + 1 :]))


def roll_hoard(
    level: int, outfitter: Outfitter, dice: Random, amount: str = "standard", columns: Iterable[str] = COLUMNS
) -> Hoard:
    if not 1 <= level <= MOST_LEVEL:
        raise MusterError(f"a treasure's level is from 1 to {MOST_LEVEL}, not {level}")
    rolled = (column for column in columns for _ in range(AMOUNTS[amount]))
    return Hoard(tuple(_roll_part(column, level, amount == "half", outfitter, dice) for column in rolled))


def worth_of(treasure: Treasure, outfitter: Outfitter) -> int:
    gear = outfitter.gear(treasure.design)
    price = cost(gear, outfitter.library).price
    return less_charges(price, gear.kind.charges, treasure.charges_used).total * treasure.count


def _roll_part(column: str, level: int, half: bool, outfitter: Outfitter, dice: Random) -> Part:
    """Half a treasure has half the coins, and an even chance of its goods and of its items."""
    roller, coins, finds = Roller(dice), Coins(), tuple[Find, ...]()
    if column == "coins":
        result = roller.on(f"level {min(level, _LAST_ROW)} coins")
        if result.coin:
            coins = Coins(**{result.coin: roller.amount("How many", result.dice, result.times) // (2 if half else 1)})
            roller.rolls += ["Halved"] * half
    elif not half or roller.percent("Any at all, up to 50") <= 50:
        finds = tuple(roll_find(table, outfitter, dice) for table in list(_tables(column, level, roller)))
    return Part(column, level, half, tuple(roller.rolls), coins, finds)


def _tables(column: str, level: int, roller: Roller) -> Iterator[str]:
    result = roller.on(f"level {min(level, _LAST_ROW)} {column}")
    if result.then:
        yield from [result.then] * roller.amount(result.then.capitalize(), result.dice)
    if column == "items" and level > _LAST_ROW:
        more = _MORE_MAJOR_ITEMS[level - _LAST_ROW - 1]
        roller.rolls.append(f"Major magic items for level {level}: {more} more")
        yield from ["major magic items"] * more
