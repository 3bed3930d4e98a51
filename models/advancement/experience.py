"""Experience points, and the level that they count toward."""

from models.core.words import ordinal
from models.creature.sheet import Sheet

PENALTY_PERCENT = 20


def xp_for_level(sheet: Sheet, level: int) -> int:
    """The least XP of a level, by the rules that the sheet is under."""
    return sheet.rulebook.rules.xp_for_level(level)


def effective_level(sheet: Sheet) -> int:
    """SRD, "Monsters as Races": Hit Dice, class levels and the level adjustment."""
    return sheet.level + (sheet.body.level_adjustment or 0)


def earned_level(sheet: Sheet) -> int:
    """The highest level for which it has the XP."""
    level = 1
    while xp_for_level(sheet, level + 1) <= sheet.creature.xp:
        level += 1
    return level


def may_level(sheet: Sheet) -> bool:
    return sheet.creature.xp >= max(1, next_level_xp(sheet))


def next_level_xp(sheet: Sheet) -> int:
    return xp_for_level(sheet, effective_level(sheet) + 1)


def spare_xp(sheet: Sheet) -> int:
    """What it has above the least XP of its level. Less than nothing if it was made at a level without the XP."""
    return sheet.creature.xp - xp_for_level(sheet, effective_level(sheet))


def level_span(sheet: Sheet) -> int:
    """The XP between its level and the next."""
    level = max(1, effective_level(sheet))
    return xp_for_level(sheet, level + 1) - xp_for_level(sheet, level)


def xp_lost_with_a_level(sheet: Sheet) -> int:
    """SRD, "Level Loss": its XP goes to the midpoint of the level before."""
    level = effective_level(sheet)
    midpoint = (xp_for_level(sheet, level - 1) + xp_for_level(sheet, level)) // 2 if level > 1 else 0
    return max(0, sheet.creature.xp - midpoint)


def progress_text(sheet: Sheet) -> str:
    return f"{sheet.creature.xp:,} of {next_level_xp(sheet):,} XP for {ordinal(effective_level(sheet) + 1)}"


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
