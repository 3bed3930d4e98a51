"""The modifier of a merged skill, and of a skill that the list has dropped."""

from collections.abc import Iterator

from models.content.characters import Skill
from models.creature.abilities import ability_line
from models.creature.printed import with_leftover
from models.creature.sheet import Sheet
from models.creature.skills import hindrance, key_ability, own_ranks, skill_key, skill_targets
from models.houserules.characters.short_skill_list.lists import Merger
from models.stats.abilities import Ability
from models.stats.breakdown import ABSENT, Breakdown, Line, resolve
from models.stats.modifier import BonusType, Op


def merged_total(sheet: Sheet, merger: Merger) -> Breakdown:
    entry = sheet.library.skills[merger.skill.id]
    parts = [sheet.library.skills[name] for name in merger.parts] or [entry]
    if (ability := key_ability(sheet, entry)) is None:
        return ABSENT
    shared = (skill_key(entry),) * merger.is_new
    bonuses = {part.name: _bonuses(sheet, part, ability, shared) for part in parts if part.ability}
    best = max(bonuses, key=lambda name: resolve(bonuses[name]).total)
    lines = list(bonuses[best])
    for line in (line for others in bonuses.values() for line in others):
        if line not in bonuses[best]:
            kept = line if line.when else line.lost(f"only the bonuses of {best} count")
            if kept not in lines and (line.when or line.op is Op.ADD):
                lines.append(kept)
    own = [*own_ranks(sheet, entry), ability_line(sheet, ability), *hindrance(sheet, entry, ability)]
    return resolve([*own, *lines, *_heavier_penalties(sheet, entry, parts)])


def _bonuses(sheet: Sheet, part: Skill, ability: Ability, shared: tuple[str, ...]) -> list[Line]:
    """All but ranks, ability and armor."""
    printed = with_leftover(sheet, skill_key(part), Breakdown(0))
    return [*sheet.lines(*skill_targets(part, ability), *shared), *printed.parts]


def _heavier_penalties(sheet: Sheet, entry: Skill, parts: list[Skill]) -> Iterator[Line]:
    for part in parts:
        if (more := part.check_penalty - entry.check_penalty) > 0:
            penalty = more * sheet.stat("check_penalty").total
            yield Line("Check penalty again", BonusType.UNTYPED, penalty, when=f"to {part.name.lower()}")


def dropped_total(sheet: Sheet, entry: Skill, source: str) -> Breakdown:
    """The old check, with whatever ranks stand in."""
    if (ability := key_ability(sheet, entry)) is None:
        return ABSENT
    ranks = Line(source, BonusType.RANKS, sheet.ranks(entry.id))
    bonuses = sheet.lines(*skill_targets(entry, ability))
    return resolve([ranks, ability_line(sheet, ability), *bonuses, *hindrance(sheet, entry, ability)])
