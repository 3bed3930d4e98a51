"""Experience points, and the level that they count toward."""

from models.creature.sheet import Sheet

PENALTY_PERCENT = 20


def xp_for_level(level: int) -> int:
    return 500 * level * (level - 1)


def effective_level(sheet: Sheet) -> int:
    """SRD, "Monsters as Races": Hit Dice, class levels and the level adjustment."""
    return sheet.level + (sheet.body.level_adjustment or 0)


def multiclass_penalty(sheet: Sheet) -> int:
    """In percent: 20 for each class that is two or more levels below the highest.

    The favored class and prestige classes do not count. A race that favors any class leaves out its highest.
    """
    classes, favored = sheet.library.classes, sheet.body.favored_class
    counted = (n for c, n in sheet.class_levels.items() if c != favored and classes[c].category != "prestige")
    levels = sorted(counted, reverse=True)[0 if favored else 1 :]
    return min(100, PENALTY_PERCENT * sum(level < levels[0] - 1 for level in levels))


def xp_after_penalty(sheet: Sheet, award: int) -> int:
    """What the character gains from an award. A loss is not lessened."""
    return award * (100 - multiclass_penalty(sheet)) // 100 if award > 0 else award
