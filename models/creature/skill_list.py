"""Which skills there are and how their ranks are read. These are the SRD's answers; a house rule gives others."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from models.core.words import counted

if TYPE_CHECKING:
    from models.content.characters import Skill
    from models.content.library import Library
    from models.creature.creature import Creature, GrantedRanks
    from models.creature.sheet import Sheet
    from models.stats.breakdown import Breakdown
    from models.stats.modifier import Modifier

Ranks = dict[str, int]
_TRAINED = "trained"


class SkillList:
    name = ""  # under which a creature's `listed_ranks` keeps what is bought from it
    merged: frozenset[str] = frozenset()  # the ids of the merged skills and their parts

    def offers(self, entry: Skill) -> bool:
        return True

    def bought_as(self, entry: Skill) -> str:
        """The id of the skill whose ranks serve for this one, if any does."""
        return entry.id

    def shown_as(self, entry: Skill) -> str:
        return entry.name

    def parts(self, entry: Skill) -> tuple[str, ...]:
        """The ids of the skills that it takes in, and its own."""
        return (entry.id,)

    def specialties(self, family: Skill, library: Library) -> list[Skill]:
        return [skill for skill in library.skills if skill.family == family.id]

    def class_skills(self, ids: set[str]) -> set[str]:
        return ids

    def ranks(self, recorded: Ranks, library: Library) -> Ranks:
        """Ranks in the SRD's skills, as ranks in these."""
        return recorded

    def grants(self, recorded: tuple[GrantedRanks, ...], library: Library) -> tuple[GrantedRanks, ...]:
        return recorded

    def filed(self, creature: Creature, library: Library) -> Creature:
        """A record whose `half_ranks` may name skills that only this list has, with those moved to `listed_ranks`."""
        return creature

    def unlisted_ranks(self, sheet: Sheet, ranks: Ranks) -> Ranks:
        """The whole ranks that serve for each skill that it does not offer."""
        return {}

    def can_try_unlisted(self, sheet: Sheet, entry: Skill) -> bool:
        return False

    def lacks(self, sheet: Sheet, entry: Skill, least: int) -> str:
        """A prerequisite of so many ranks in words, unless it is met."""
        return f"{entry.name} {counted(least, 'rank')}" if sheet.ranks(entry.id) < least else ""

    def synergies(self, entry: Skill) -> Iterable[Modifier]:
        return entry.synergies

    def total(self, sheet: Sheet, entry: Skill, usual: Callable[[Sheet, Skill], Breakdown]) -> Breakdown:
        return usual(sheet, entry)


class Training(Struct, frozen=True):
    """In place of skill points: a skill is trained or not."""

    ranks: Callable[[Sheet, Ranks], Ranks]  # the half ranks that it has, from those on record
    count: Callable[[Sheet], int]  # how many skills it trains
    class_skills: Callable[[Sheet], set[str]]


def _ledger(sheet: Sheet) -> str:
    rules = sheet.rulebook.rules
    return f"{rules.skill_list.name} {_TRAINED * bool(rules.trained_skills)}".strip()


def half_ranks(sheet: Sheet) -> Ranks:
    """What was bought under the rules in force lies over what was bought under fewer of them."""
    creature, rules = sheet.shape.creature if sheet.shape.remade else sheet.creature, sheet.rulebook.rules
    if not (ledger := _ledger(sheet)):
        return creature.half_ranks
    kept, training = creature.listed_ranks, rules.trained_skills
    ranks = creature.half_ranks | (kept.get(_TRAINED, {}) if training else {})
    ranks = rules.skill_list.ranks(ranks, sheet.library) | kept.get(rules.skill_list.name, {}) | kept.get(ledger, {})
    ranks = {
        skill_id: has
        for skill_id, has in ranks.items()
        if has and rules.skill_list.offers(sheet.library.skills[skill_id])
    }
    return training.ranks(sheet, ranks) if training else ranks


def with_ranks(sheet: Sheet, ranks: Ranks, creature: Creature | None = None) -> Creature:
    """The record with these half ranks. Under a house rule they are kept apart, so that the SRD's stay as they were."""
    creature = creature or sheet.creature
    if not (ledger := _ledger(sheet)):
        return replace(creature, half_ranks={skill_id: has for skill_id, has in ranks.items() if has})
    now = sheet.half_ranks
    changed = {name: ranks.get(name, 0) for name in now | ranks if ranks.get(name, 0) != now.get(name, 0)}
    kept = creature.listed_ranks
    return replace(creature, listed_ranks=kept | {ledger: kept.get(ledger, {}) | changed}) if changed else creature
