"""A creature's build: its history, its feat slots and its skill points, worked out once for each sheet."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from models.advancement.choices import Choice, choice_findings, class_choices
from models.advancement.feats import FeatPlan
from models.advancement.finding import Finding, left_to_choose
from models.advancement.history import History
from models.advancement.skills import SkillPlan
from models.content.characters import CharacterClass
from models.core.cached import cached_property
from models.core.words import counted, listed, ordinal
from models.creature.prerequisites import unmet
from models.creature.sheet import Sheet
from models.creature.skill_list import with_ranks


def skill_plan(history: History) -> SkillPlan:
    if training := history.sheet.rulebook.rules.trained_skills:
        from models.advancement.training import TrainingPlan

        return TrainingPlan(history, training)
    return SkillPlan(history)


class Build:
    def __init__(self, sheet: Sheet) -> None:
        self.history = History(sheet)
        self.sheet = self.history.sheet

    @cached_property
    def feats(self) -> FeatPlan:
        return FeatPlan(self.history)

    @cached_property
    def skills(self) -> SkillPlan:
        return skill_plan(self.history)

    @cached_property
    def choices(self) -> list[Choice]:
        return class_choices(self.history)

    @cached_property
    def findings(self) -> list[Finding]:
        if self.sheet.shape.remade:  # as a skeleton is: what it once learned is gone, and it learns no more
            return []
        return [
            *self._of_classes(),
            *self._of_rolls(),
            *self._of_increases(),
            *self.skills.findings(),
            *self.feats.findings(),
            *choice_findings(self.history),
        ]

    def lacks_for(self, entry: CharacterClass, level: int) -> list[str]:
        """What it lacked to begin a class at a level. A prestige class asks before the level is gained."""
        if entry.category != "prestige":
            return unmet(self.sheet, entry.requires)
        before = level - 1
        feats, ranks = self.feats.held_at(before), self.skills.held_at(before)
        past = self.history.bare(with_ranks(self.sheet, ranks, replace(self.history.record_at(before), feats=feats)))
        return self.history.lacked(past, entry.requires)

    def _of_classes(self) -> Iterator[Finding]:
        sheet, history = self.sheet, self.history
        if not sheet.level and not history.printed:
            yield Finding("levels", "A class left to choose", unfinished=True)
        for class_id, number in sheet.class_levels.items():
            entry, levels = sheet.library.classes[class_id], history.levels_in(class_id)
            if levels[-1] <= history.settled:
                continue
            if number > entry.most_levels:
                yield Finding("levels", f"{entry.name} has {counted(entry.most_levels, 'level')} at most, not {number}")
            if lacking := self.lacks_for(entry, levels[0]):
                when = f" before {ordinal(levels[0])} level" if entry.category == "prestige" else ""
                yield Finding("levels", f"{entry.name} needs {listed(lacking)}{when}")

    def _of_rolls(self) -> Iterator[Finding]:
        rolls = self.sheet.creature.rolls
        for level, (roll, die) in enumerate(zip(rolls, self.history.dice, strict=False), 1):
            if not 0 <= roll <= die.hit_die:
                yield Finding("hit points", f"The Hit Die at {ordinal(level)} level is a d{die.hit_die}, not {roll}")
        if extra := sum(map(bool, rolls[self.sheet.level :])):
            yield Finding("hit points", f"{counted(extra, 'hit point roll')} more than there are Hit Dice")

    def _of_increases(self) -> Iterator[Finding]:
        increases = self.sheet.creature.increases
        left = len(self.history.increase_levels) - len(increases)
        if left > 0:
            yield left_to_choose("increases", left, "ability increase")
        elif left:
            yield Finding("increases", f"{counted(-left, 'ability increase')} too many")
        for ability in dict.fromkeys(increases):
            if ability in self.sheet.body.lacks:
                yield Finding("increases", f"There is no {ability.title()} score to increase")


@lru_cache(maxsize=8)
def build_of(sheet: Sheet) -> Build:
    return Build(sheet)
