"""Size, ability scores and ability checks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from models.content.creatures import Race
from models.creature.creature import Creature
from models.creature.proficiency import unfamiliar_armor
from models.stats.abilities import Ability
from models.stats.breakdown import ABSENT, NOT_NEGATIVE, Breakdown, Line, resolve
from models.stats.modifier import BonusType, Op

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

LEAST_RACIAL_INT = 3  # SRD, "Half-Orcs": a racial penalty does not make a character an animal


def size(sheet: Sheet, _: str) -> Breakdown:
    """In steps above Medium."""
    return resolve([Line(sheet.body.size.title(), BonusType.BASE, sheet.body.size.steps), *sheet.lines("size")])


def reach(sheet: Sheet, _: str) -> Breakdown:
    body = sheet.body
    usual = body.size.reach(body.tall)
    natural = Line(body.name, BonusType.BASE, usual if body.reach is None else body.reach)
    resized = Line(f"{sheet.size.title()} size", BonusType.SIZE, sheet.size.reach(body.tall) - usual)
    return resolve([natural, resized, *sheet.lines("reach"), NOT_NEGATIVE])


def racial_adjustment(creature: Creature, body: Race, ability: Ability) -> int:
    """SRD, "Monsters as Races": a race that can be played takes no score below 1, and Int no lower than 3."""
    racial = body.adjustments.get(ability, 0)
    if racial >= 0 or creature.stock or body.level_adjustment is None:
        return racial
    least = LEAST_RACIAL_INT if ability == "int" else 1
    return max(racial, min(0, least - creature.abilities.get(ability, 10)))


def score(sheet: Sheet, name: str, without: Collection[str] = ()) -> Breakdown:
    """`without` names sources to leave out."""
    ability, creature, body = cast(Ability, name), sheet.creature, sheet.body
    if ability in body.lacks:
        return ABSENT
    raises = Counter(r.source for r in sheet.rulebook.rules.raises.get(creature.id, ()) if r.ability == ability)
    lines = [
        Line("Base", BonusType.BASE, creature.abilities.get(ability, 10)),
        Line(body.name, BonusType.RACIAL, racial_adjustment(creature, body, ability)),
        Line("Level increases", BonusType.UNTYPED, creature.increases.count(ability)),
        *(Line(name, BonusType.UNTYPED, times) for name, times in raises.items()),
        Line("Ability damage", BonusType.UNTYPED, -creature.ability_damage.get(ability, 0)),
        *(line for line in sheet.lines(f"ability.{ability}", "ability.*") if line.source not in without),
    ]
    found = resolve(_with_own_floors(lines))
    return found.plus("A score cannot fall below 0", -found.total) if found.total < 0 else found


def _with_own_floors(lines: list[Line]) -> list[Line]:
    """A penalty "to a minimum of 1" limits only itself: it does not lift a score that something else took lower."""
    penalizing = {line.source for line in lines if line.op is Op.ADD and line.value < 0}
    limited = {line.source for line in lines if line.op is Op.FLOOR} & penalizing
    if not limited:
        return lines
    without = resolve(line for line in lines if line.op is Op.ADD and line.source not in limited).total
    return [
        replace(line, value=min(line.value, without)) if line.op is Op.FLOOR and line.source in limited else line
        for line in lines
    ]


def ability_line(sheet: Sheet, ability: Ability) -> Line:
    return Line(ability.title(), BonusType.ABILITY, sheet.modifier(ability))


def check(sheet: Sheet, name: str, *further: str) -> Breakdown:
    ability = cast(Ability, name)
    lines = [ability_line(sheet, ability), *sheet.lines(f"check.{ability}", "check.*", *further)]
    if ability in ("str", "dex"):
        lines += unfamiliar_armor(sheet)
    burden = sheet.load.burden
    return resolve(lines, (f"{burden.label}: roll two d20s and take the worse.",) if burden.disadvantage else ())


def initiative(sheet: Sheet, ability: str) -> Breakdown:
    """With an ability, as in "initiative.wis", it is a check of that one."""
    return check(sheet, ability or "dex", "initiative")
