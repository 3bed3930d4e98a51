"""A creature as it was at each of its levels. A level here is a Hit Die, racial ones first."""

from collections import deque
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from models.content.characters import Progression
from models.content.creatures import Monster
from models.content.entry import Entry, Feature, Prerequisites
from models.core.cached import cached_property
from models.creature.creature import Creature
from models.creature.growth import racial_hit_dice
from models.creature.prerequisites import abilities_needed, unmet
from models.creature.progression import hit_dice
from models.creature.sheet import Sheet

INCREASE_EVERY = 4


class Gained(Struct, frozen=True):
    """A feature, with the character levels at which its own levels were reached."""

    feature: Feature
    owner: Entry  # the class, race or template that it comes from, perhaps by way of an option
    levels: tuple[int, ...]


_recent: deque[tuple[Sheet, dict[int, Sheet]]] = deque(maxlen=4)


def _past_sheets(sheet: Sheet) -> dict[int, Sheet]:
    """Past sheets have no gear or effects, so an edit to those can share the ones that are already computed."""
    for other, past in tuple(_recent):
        if other.creature is sheet.creature and other.rulebook is sheet.rulebook and other.master is sheet.master:
            return past
    _recent.append((sheet, past := {}))
    return past


class History:
    def __init__(self, sheet: Sheet) -> None:
        if sheet.form:  # a build is judged in the creature's own form
            sheet = Sheet(sheet.creature, sheet.items, (), sheet.rulebook, master=sheet.master)
        self.sheet = sheet
        self.creature = sheet.creature
        self.library = sheet.library
        self.level = sheet.level
        self.racial = sheet.body.hit_dice
        self._past = _past_sheets(sheet)

    @cached_property
    def dice(self) -> list[Progression]:
        return hit_dice(self.sheet)

    @cached_property
    def printed(self) -> Monster | None:
        """The stat block that a stock monster began as, which is taken as right while it keeps its Hit Dice."""
        race = self.library.race(self.creature.race)
        stands = self.creature.stock and racial_hit_dice(self.creature, race) >= race.hit_dice
        return race if stands and isinstance(race, Monster) else None

    @cached_property
    def settled(self) -> int:
        """How many of its levels the stat block accounts for."""
        return min(self.level, self.printed.hit_dice + sum(self.printed.levels.values())) if self.printed else 0

    @cached_property
    def increase_levels(self) -> list[int]:
        """SRD, "Improving Monsters": the increases for a race's own Hit Dice are already in its scores."""
        born_with = max(self.settled, self.racial - self.creature.extra_hit_dice)
        return [level for level in range(born_with + 1, self.level + 1) if level % INCREASE_EVERY == 0]

    def levels_in(self, class_id: str) -> list[int]:
        return [self.racial + index for index, taken in enumerate(self.creature.levels, 1) if taken == class_id]

    def record_at(self, level: int) -> Creature:
        """Its record with later levels undone. It keeps every feat, since the record does not date them."""
        creature = self.creature
        if level >= self.level:
            return replace(creature, ability_damage={}, modifiers=())
        return replace(
            creature,
            extra_hit_dice=creature.extra_hit_dice - max(0, self.racial - level),
            levels=creature.levels[: max(0, level - self.racial)],
            increases=creature.increases[: sum(at <= level for at in self.increase_levels)],
            half_ranks=_capped(creature.half_ranks, level),
            listed_ranks={name: _capped(ranks, level) for name, ranks in creature.listed_ranks.items()},
            ability_damage={},
            modifiers=(),
        )

    def bare(self, creature: Creature) -> Sheet:
        return Sheet(creature, (), (), self.sheet.rulebook, master=self.sheet.master)

    def at(self, level: int) -> Sheet:
        """Its sheet at a level, without gear, spells or wounds."""
        if level not in self._past:
            rulebook = self.sheet.rulebook.on_reaching(self.creature.id, level)
            self._past[level] = Sheet(self.record_at(level), (), (), rulebook, master=self.sheet.master)
        return self._past[level]

    def by_level(self, read: Callable[[Sheet], int]) -> list[int]:
        """A number that never falls, at each level from the 1st. Where it stands still, no sheet is computed."""

        def between(low: int, high: int) -> list[int]:
            if high - low == 1 or read(self.at(low)) == read(self.at(high)):
                return [read(self.at(high))] * (high - low)
            return between(low, (low + high) // 2) + between((low + high) // 2, high)

        return [read(self.at(1)), *between(1, self.level)] if self.level else []

    def gains(self, key: str) -> list[int]:
        """What each level adds to "feats" or "skill_points". What gear or the GM adds comes at the last."""
        if key not in self.sheet.modifiers.by_target or not self.level:
            return [0] * self.level
        totals = [*self.by_level(lambda past: past.stat(key).total)[:-1], self.sheet.stat(key).total]
        return [now - before for before, now in zip([0, *totals], totals, strict=False)]

    def lacked(self, past: Sheet, requires: Prerequisites, choice: str = "") -> list[str]:
        """What a past sheet lacks. Gear and the GM's modifiers are not dated, so they count at every level."""
        lacking = unmet(past, requires, choice)
        if not lacking:
            return []
        own, now = self.at(self.level), self.sheet
        excused = set(unmet(own, requires, choice)) - set(unmet(now, requires, choice))
        for ability, least in abilities_needed(requires, choice).items():
            if (past.score(ability) or 0) + (now.score(ability) or 0) - (own.score(ability) or 0) >= least:
                excused.update(unmet(past, Prerequisites(abilities={ability: least})))
        if requires.formulas:
            aided = past.but(replace(past.creature, modifiers=self.creature.modifiers), now.items)
            still = unmet(aided, Prerequisites(formulas=requires.formulas))
            excused.update(text for text in requires.formulas.values() if text not in still)
        return [text for text in lacking if text not in excused]

    @cached_property
    def features(self) -> list[Gained]:
        return [
            Gained(feature, owner, reached)
            for owner, part, levels in self.parts
            for feature in part.features
            if (reached := tuple(levels[at - 1] for at in sorted(feature.levels) if 0 < at <= len(levels)))
        ]

    @cached_property
    def parts(self) -> list[tuple[Entry, Entry, list[int]]]:
        """Each race, template, class and picked option: after its owner, and before that owner's levels."""
        library, found = self.library, list[tuple[Entry, Entry, list[int]]]()
        for entry in (self.sheet.body, *(library.templates[name] for name in self.creature.templates)):
            found += self._with_options(entry, entry, list(range(1, self.level + 1)))
        for class_id in self.sheet.class_levels:
            owner, levels = library.classes[class_id], self.levels_in(class_id)
            swaps = {swap.feature: swap.option for swap in self.creature.swaps if swap.character_class == class_id}
            kept = replace(owner, features=tuple(f for f in owner.features if f.name not in swaps))
            taken = (library.options[swaps[f.name]] for f in owner.features if f.name in swaps and _times(f, levels))
            for part in (kept, *taken):
                found += self._with_options(owner, part, levels)
        return found

    def _with_options(
        self, owner: Entry, part: Entry, levels: list[int], within: tuple[str, ...] = ()
    ) -> Iterator[tuple[Entry, Entry, list[int]]]:
        yield owner, part, levels
        for feature in part.features:
            for pick in dict.fromkeys(self.creature.choices.get(feature.choice, ())[: _times(feature, levels)]):
                if pick not in within:
                    option = self.library.option(pick, feature.options or feature.choice)
                    yield from self._with_options(owner, option, levels, (*within, pick))


def _capped(half_ranks: dict[str, int], level: int) -> dict[str, int]:
    return {skill: min(halves, 2 * (level + 3)) for skill, halves in half_ranks.items()}


def _times(feature: Feature, levels: list[int]) -> int:
    return sum(at <= len(levels) for at in feature.levels)
