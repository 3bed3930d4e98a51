"""What a character of a level is expected to own, in copper pieces."""

from models.advancement.experience import effective_level
from models.core.dice import Dice, parse_dice
from models.core.money import GP
from models.creature.sheet import Sheet
from models.gear.worth import worth

STARTING_GOLD_UNIT = 10 * GP
_USUAL_DICE = "4d4"  # for a class that names none
# In hundreds of gold pieces, from 2nd level. Past the last, each level adds a tenth.
_WEALTH = (9, 27, 54, 90, 130, 190, 270, 360, 490, 660, 880, 1100, 1500, 2000, 2600, 3400, 4400, 5800, 7600)


def starting_dice(sheet: Sheet) -> Dice:
    """Its first class's, in tens of gold pieces."""
    first = (sheet.library.classes[class_id].starting_gold for class_id in sheet.creature.levels)
    return parse_dice(next(first, "") or _USUAL_DICE)


def wealth_at(level: int) -> int:
    """From 2nd level on."""
    beyond = max(0, level - 1 - len(_WEALTH))
    hundreds: int = _WEALTH[level - beyond - 2] * 11**beyond // 10**beyond
    return hundreds * 100 * GP


def expected_wealth(sheet: Sheet) -> int:
    """A stock monster's own Hit Dice bring it treasure, not gear: only its class levels count."""
    level = len(sheet.creature.levels) if sheet.creature.stock else max(1, effective_level(sheet))
    if level > 1:
        return wealth_at(min(level, 60))
    dice = starting_dice(sheet)
    return level * (dice.count * (dice.sides + 1) + 2 * dice.bonus) * STARTING_GOLD_UNIT // 2


def usual_budget(sheet: Sheet) -> int:
    """What its gear and coins should come to. At 1st level, the gold that it has been given stands."""
    coins = sheet.creature.coins.value
    return coins + worth_of_gear(sheet) if coins and effective_level(sheet) == 1 else expected_wealth(sheet)


def worth_of_gear(sheet: Sheet) -> int:
    return sum(worth(holding, sheet.library).total for holding in sheet.fitted)
