"""SRD, "Advanced Monster Challenge Rating": what Hit Dice, size, class levels and templates make of it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

from models.content.creatures import Monster, Race, Template, read_fraction
from models.content.library import Library
from models.creature.creature import Creature
from models.creature.growth import grown_shape, grown_size
from models.creature.shape import Shape
from models.creature.sheet import Sheet
from models.creature.spellcasting import innate_casting
from models.creature.templating import formula_value, in_order, with_template
from models.stats.abilities import ABILITIES, Ability
from models.stats.size import Size

_ELITE_ARRAY = 72  # 15, 14, 13, 12, 10 and 8


class Challenge(Struct, frozen=True):
    steps: tuple[tuple[str, Fraction], ...]  # each cause, and the rating after it

    @property
    def rating(self) -> Fraction:
        return self.steps[-1][1]

    def __str__(self) -> str:
        return str(self.rating)


def challenge(sheet: Sheet) -> Challenge:
    """In its own form. A companion's bond adds nothing, as that is part of its master's challenge."""
    creature, library = sheet.creature, sheet.rulebook.library
    race = library.race(creature.race)
    steps = list(_as_monster(creature, race, library) if race.hit_dice else _as_character(creature, race, library))
    shape = grown_shape(creature, library)
    for template in (each for each in in_order(creature.templates, library) if not each.bond):
        before, shape = shape, with_template(shape, template, 0, library)
        steps.append((template.name, _with_template(steps[-1][1], template, before, shape)))
    return Challenge(tuple(steps))


def _plus(rating: Fraction, more: int) -> Fraction:
    """A fraction counts as nothing once there is a whole number to add."""
    return Fraction(max(1, int(rating) + more)) if more else rating


def _with_template(rating: Fraction, template: Template, before: Shape, after: Shape) -> Fraction:
    if rows := sorted((read_fraction(a), read_fraction(b)) for a, b in template.challenge_by_hit_dice.items()):
        hit_dice = Fraction(after.hit_dice, max(1, after.body.die_fraction))
        rating = next((found for least, found in reversed(rows) if hit_dice >= least), rows[0][1])
    return max(_plus(rating, formula_value(before, 0, template.challenge)), Fraction(template.least_challenge))


def _is_elite(abilities: Mapping[Ability, int]) -> bool:
    return sum(abilities.get(ability, 10) for ability in ABILITIES) >= _ELITE_ARRAY


def _as_character(creature: Creature, race: Race, library: Library) -> Iterator[tuple[str, Fraction]]:
    """Its level, or one less with NPC classes alone; a strong race adds what it adds to its printed warrior."""

    def by_levels(levels: Mapping[str, int]) -> int:
        heroic = any(library.classes[class_id].category != "npc" for class_id in levels)
        return max(0, sum(levels.values()) - (not heroic))

    printed, typical = (
        (read_fraction(race.challenge), race.levels) if isinstance(race, Monster) else (Fraction(1, 2), {})
    )
    gain = by_levels(Counter(creature.levels)) - by_levels(typical)
    if isinstance(race, Monster) and (printed >= 1 or not gain):
        yield race.name, printed
    if gain or not isinstance(race, Monster):
        yield "Class levels", _plus(printed, gain)


def _as_monster(creature: Creature, race: Race, library: Library) -> Iterator[tuple[str, Fraction]]:
    typical = race if isinstance(race, Monster) else Monster(name=race.name, challenge=str(max(1, race.hit_dice // 2)))
    rating, size = read_fraction(typical.challenge), grown_size(creature, race)
    yield race.name, rating
    levels = Counter(creature.levels)
    gains = {
        f"{creature.extra_hit_dice} more Hit Dice": creature.extra_hit_dice // _hit_dice_a_step(race, library),
        f"{size.title()} size": size.rank > max(race.size.rank, Size.MEDIUM.rank),
        "Elite ability scores": _is_elite(creature.abilities) and not _is_elite(typical.abilities) and not levels,
        "Class levels": _for_levels(creature, race, levels, library)
        - _for_levels(creature, race, typical.levels, library),
    }
    for cause, gain in gains.items():
        if gain:
            yield cause, (rating := _plus(rating, gain))


def _hit_dice_a_step(race: Race, library: Library) -> int:
    """The SRD's table follows what a type's Hit Dice give: 2 for dragons and outsiders, 3 for beasts, else 4."""
    dice = library.types[race.type]
    return 4 if dice.attack == "poor" else max(2, 5 - max(1, len(dice.good_saves)))


def is_associated(creature: Creature, class_id: str, library: Library) -> bool:
    """Unless the GM says: a warrior's class suits a monster that fights, and so does one that it casts as."""
    entry, race = library.classes[class_id], library.race(creature.race)
    usual = entry.attack == "good" and library.types[race.type].attack != "poor"
    usual = usual or any(cast_as == class_id for cast_as, _, _ in innate_casting(race, race.hit_dice))
    return entry.category != "npc" and creature.associated.get(class_id, usual)


def _for_levels(creature: Creature, race: Race, levels: Mapping[str, int], library: Library) -> int:
    halves = 0
    for class_id, number in levels.items():
        cheap = 0 if is_associated(creature, class_id, library) else min(number, race.hit_dice)
        halves += number if library.classes[class_id].category == "npc" else 2 * number - cheap
    return halves // 2
