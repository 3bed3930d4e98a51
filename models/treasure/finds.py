"""One roll on a table of goods or items, followed through every table that it leads to."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from models.content.entry import Pick
from models.content.items import Design
from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.money import GP
from models.encounter.records import Treasure
from models.gear.legality import objections
from models.gear.outfitter import Outfitter, is_fitted
from models.gear.price import cost
from models.treasure.tables import Result, result_of

_MOST_TRIES = 200
_MOST_ABILITY_TRIES = 20
_USUAL_CHARGES = 50


class Find(Struct, frozen=True):
    table: str  # on which it is rolled again
    treasures: tuple[Treasure, ...]  # one, or each spell of a scroll
    rolls: tuple[str, ...]


class Roller:
    """Rolls, and keeps each roll in words."""

    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.rolls: list[str] = []

    def percent(self, what: str) -> int:
        rolled = self.dice.randint(1, 100)
        self.rolls.append(f"{what.capitalize()}: d% {rolled}")
        return rolled

    def on(self, table: str) -> Result:
        return result_of(table, self.percent(table))

    def amount(self, what: str, dice: str, times: int = 0) -> int:
        roll = parse_dice(dice).roll(self.dice)
        if roll.faces:
            self.rolls.append(f"{what}: {roll}" + f" × {times:,}" * (times > 1))
        return roll.total * (times or 1)


def roll_find(table: str, outfitter: Outfitter, dice: Random) -> Find:
    """What the rules in force forbid, or what has no price, is rolled again."""
    refused: list[str] = []
    for _ in range(_MOST_TRIES):
        finder = _Finder(dice, outfitter)
        treasures = tuple(finder.charged(*found) for found in finder.follow(table))
        if not (reasons := [reason for each in treasures for reason in _against(each.design, outfitter)]):
            return Find(table, treasures, (*refused, *finder.rolls))
        refused.append(f"Rolled again: {reasons[0]}")
    raise MusterError(f"the rules in force allow nothing from the table of {table}")


def _against(design: Design, outfitter: Outfitter) -> list[str]:
    gear = outfitter.gear(design)
    unpriced = not cost(gear, outfitter.library).price.total
    return objections(design, outfitter) + [f"{gear.name} has no price"] * unpriced


class _Finder(Roller):
    def __init__(self, dice: Random, outfitter: Outfitter) -> None:
        super().__init__(dice)
        self._outfitter = outfitter

    def follow(self, table: str) -> list[tuple[Treasure, Result]]:
        """Each treasure, with the row that named it."""
        result, abilities = self.on(table), 0
        while result.extra:
            result, abilities = self.on(table), abilities + result.extra
        if result.designs:
            return [(self._one_of(result), result)]
        found = [each for _ in range(self.amount("How many", result.dice)) for each in self.follow(result.then)]
        return [(replace(each, design=self._made(each.design, result, abilities)), row) for each, row in found]

    def charged(self, treasure: Treasure, result: Result) -> Treasure:
        """SRD, "Charges, Doses, and Multiple Uses"."""
        kind = self._outfitter.kind(treasure.design.item)
        if result.full or not (kind.magic and kind.charges):
            return treasure
        if kind.charges == _USUAL_CHARGES:
            left = max(1, self.percent("Charges left, halved") // 2)
        else:
            left = self.amount("Charges left", f"1d{kind.charges}")
        return replace(treasure, charges_used=kind.charges - left)

    def _one_of(self, result: Result) -> Treasure:
        choices = result.designs
        design = choices[self.amount("Which kind", f"1d{len(choices)}") - 1 if choices[1:] else 0]
        if result.times:
            return Treasure(replace(design, value=self.amount("Value in gp", result.dice, result.times) * GP))
        return Treasure(design, self.amount("How many", result.dice))

    def _made(self, design: Design, result: Result, abilities: int) -> Design:
        if result.bonus:
            design = self._enchanted(design, result, abilities)
        if result.sizes and is_fitted(self._outfitter.kind(design.item)):
            design = replace(design, size=self.on(result.sizes).size)
        return design

    def _enchanted(self, design: Design, result: Result, abilities: int) -> Design:
        design, gear = replace(design, enhancement=result.bonus), self._outfitter.gear(design)
        if gear.armor:
            form = "shield" if gear.is_shield else "armor"
        else:
            form = "melee" if gear.weapon and gear.weapon.delivery == "melee" else "ranged"
        if not gear.armor and gear.weapon and gear.weapon.other_end:
            weaker = self.percent("Other end, 1 less above 50") > 50
            design = replace(design, other_enhancement=result.bonus - weaker)
        picks = self._abilities(design, f"{result.grade} {form} abilities", abilities, upgrades=bool(gear.armor))
        return replace(design, properties=picks)

    def _abilities(self, design: Design, table: str, wanted: int, upgrades: bool) -> tuple[Pick, ...]:
        """Of two versions of an ability, armor has the better, and a weapon rolls again."""
        picks: dict[str, Pick] = {}
        for _ in range(_MOST_ABILITY_TRIES):
            if not wanted:
                break
            result = self.on(table)
            if result.extra:
                wanted += result.extra - 1
                continue
            pick = Pick(id=result.ability, choice=self.on(result.then).choice if result.then else "")
            rival = picks.get(result.family)
            more = picks | {result.family: max(rival or pick, pick, key=self._merit)}
            reasons = objections(replace(design, properties=tuple(more.values())), self._outfitter)
            if rival and not upgrades:
                reasons = ["it has that ability, or one at odds with it"]
            if reasons:
                self.rolls.append(f"Rolled again: {reasons[0]}")
            else:
                picks, wanted = more, wanted - 1
        return tuple(picks.values())

    def _merit(self, pick: Pick) -> tuple[int, int]:
        ability = self._outfitter.library.properties[pick.id]
        return ability.bonus, int(ability.price)
