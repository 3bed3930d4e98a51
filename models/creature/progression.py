"""The numbers that grow with Hit Dice: hit points, base attack, grapple and saves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.content.characters import Progression
from models.creature.abilities import ability_line
from models.creature.modifiers import Subject
from models.stats.abilities import SAVE_ABILITIES, SAVES, Ability
from models.stats.breakdown import ABSENT, Breakdown, Line, resolve
from models.stats.modifier import BonusType

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

EPIC_AFTER = 20
EPIC_SOURCE = "Levels past 20th"
_GRAPPLE = Subject(tags=frozenset({"weapon:grapple"}))


def racial_progression(sheet: Sheet) -> Progression:
    body = sheet.body
    creature_type = sheet.library.types[body.type]
    saves = creature_type.good_saves if body.good_saves is None else body.good_saves
    return replace(creature_type, good_saves=saves, class_skills=body.class_skills)


def hit_dice(sheet: Sheet) -> list[Progression]:
    """What each Hit Die is, in order."""
    racial = [racial_progression(sheet)] * sheet.body.hit_dice
    return racial + [sheet.library.classes[class_id] for class_id in sheet.creature.levels]


def usual_roll(die: int, first: bool) -> int:
    return die if first else die // 2 + 1


def hit_points(sheet: Sheet, _: str) -> Breakdown:
    creature, con, dice = sheet.creature, sheet.modifier("con"), hit_dice(sheet)
    groups: dict[str, list[int]] = {}  # in halves, as a monster's average roll has them
    for index, progression in enumerate(dice):
        die = progression.hit_die
        usual = die + 1 if creature.stock else 2 * usual_roll(die, first=index == 0)
        rolled = 2 * creature.rolls[index] if index < len(creature.rolls) else 0
        groups.setdefault(f"{progression.name} {{}}d{die}", []).append(rolled or usual)
    fraction = max(1, sheet.body.die_fraction) if len(dice) == 1 else 1
    lines, halves, counted = [], 0, 0
    for label, rolls in groups.items():
        halves += sum(rolls)
        value = halves // (2 * fraction) - counted
        counted += value
        lines.append(
            Line(label.replace("{}", f"1/{fraction} " if fraction > 1 else str(len(rolls))), BonusType.BASE, value)
        )
    # SRD, "Constitution": a penalty can never drop a roll below 1.
    if creature.stock:
        least = max(0, len(dice) - counted - con * len(dice))
    else:
        least = sum(max(0, 1 - roll // 2 - con) for rolls in groups.values() for roll in rolls)
    if sheet.score("con") is not None:
        lines.append(Line(f"Con {con:+} × {len(dice)}", BonusType.ABILITY, con * len(dice)))
    return resolve([*lines, Line("At least 1 for each Hit Die", BonusType.UNTYPED, least), *sheet.lines("hp")])


def _progressions(sheet: Sheet) -> Iterator[tuple[str, Progression, int]]:
    if racial := sheet.body.hit_dice:
        progression = racial_progression(sheet)
        yield f"{progression.name} {racial} HD", progression, racial
    for class_id, level in Counter(sheet.creature.levels[:EPIC_AFTER]).items():
        entry = sheet.library.classes[class_id]
        yield f"{entry.name} {level}", entry, level


def epic_levels(sheet: Sheet) -> int:
    return max(0, len(sheet.creature.levels) - EPIC_AFTER)


def base_attack(sheet: Sheet, _: str) -> Breakdown:
    lines = [Line(name, BonusType.BASE, entry.base_attack(level)) for name, entry, level in _progressions(sheet)]
    return resolve([*lines, Line(EPIC_SOURCE, BonusType.UNTYPED, (epic_levels(sheet) + 1) // 2), *sheet.lines("bab")])


def iterative_attacks(sheet: Sheet) -> int:
    """One more attack at +6, +11 and +16. Levels past 20th give none."""
    bab = sheet.stat("bab").total - (epic_levels(sheet) + 1) // 2
    return min(max(1, (bab + 4) // 5), 4)


def base_attack_line(sheet: Sheet) -> Line:
    return Line("Base attack", BonusType.BASE, sheet.stat("bab").total)


def grapple(sheet: Sheet, _: str) -> Breakdown:
    if sheet.score("str") is None or sheet.has("has:swarm"):
        return ABSENT
    size = Line(f"{sheet.whole_size.title()} size", BonusType.SIZE, sheet.whole_size.grapple_modifier)
    return resolve(
        [base_attack_line(sheet), ability_line(sheet, "str"), size, *sheet.lines("grapple", subject=_GRAPPLE)]
    )


def save(sheet: Sheet, name: str, ability: Ability | None = None) -> Breakdown:
    """With an `ability`, it is that ability's save, which borrows the base and the modifiers of the one named."""
    if name not in SAVES:
        return ABSENT
    lines = [Line(label, BonusType.BASE, entry.base_save(name, level)) for label, entry, level in _progressions(sheet)]
    lines.append(Line(EPIC_SOURCE, BonusType.UNTYPED, epic_levels(sheet) // 2))
    lines.append(ability_line(sheet, ability or SAVE_ABILITIES[name]))
    return resolve([*lines, *sheet.lines(f"save.{name}", f"save.{ability}", "save.*")])
