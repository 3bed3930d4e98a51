"""SRD, "Increasing Hit Dice": a monster with more Hit Dice, and perhaps a larger size."""

from msgspec.structs import replace

from models.content.creatures import Monster, Race
from models.content.entry import NaturalWeapon
from models.content.library import Library
from models.core.dice import parse_dice
from models.creature.creature import Creature
from models.creature.shape import Shape
from models.stats.abilities import Ability
from models.stats.size import Size, resized

# SRD, "Table: Changes to Statistics by Size": what each size adds to the one before, from Fine to Colossal.
_ABILITIES: dict[Ability, tuple[int, ...]] = {
    "str": (0, 0, 2, 4, 4, 8, 8, 8, 8),
    "dex": (0, -2, -2, -2, -2, -2, -2, 0, 0),
    "con": (0, 0, 0, 0, 2, 4, 4, 4, 4),
}
_NATURAL_ARMOR = (0, 0, 0, 0, 0, 2, 3, 4, 5)


def stages(race: Race) -> list[tuple[Size, int, int]]:
    """Each size that it advances through, with the least and the most Hit Dice of that size."""
    found, least = [], race.hit_dice + 1
    for size, most in (
        sorted(race.advancement.items(), key=lambda pair: pair[0].rank) if isinstance(race, Monster) else ()
    ):
        found.append((size, least, most))
        least = most + 1
    return found


def usual_size(race: Race, extra_hit_dice: int) -> Size:
    """By its advancement. Past the end of that it grows no more."""
    reached = (size for size, least, _ in reversed(stages(race)) if race.hit_dice + extra_hit_dice >= least)
    return next(reached, race.size)


def grown_size(creature: Creature, race: Race) -> Size:
    return creature.size or usual_size(race, creature.extra_hit_dice)


def racial_hit_dice(creature: Creature, race: Race) -> int:
    """SRD, "Monsters as Races": a class level replaces a lone Hit Die, unless the entry has both, as a wererat has."""
    number = race.hit_dice + creature.extra_hit_dice
    replaced = number == race.hit_dice == 1 and creature.levels and not (isinstance(race, Monster) and race.levels)
    return 0 if replaced else number


def grown_shape(creature: Creature, library: Library) -> Shape:
    """What it is before any template."""
    race = library.race(creature.race)
    hit_dice = racial_hit_dice(creature, race)
    body = race if hit_dice == race.hit_dice else replace(race, hit_dice=hit_dice, die_fraction=1)
    shape = Shape(creature, body, library.types[race.type], (race.type,), creature.alignment)
    return with_size(shape, grown_size(creature, race))


def with_size(shape: Shape, size: Size) -> Shape:
    body = shape.body
    if size is body.size:
        return shape

    def gain(column: tuple[int, ...]) -> int:
        return sum(column[: size.rank + 1]) - sum(column[: body.size.rank + 1])

    scores = {ability: shape.score(ability) + gain(column) for ability, column in _ABILITIES.items()}
    # SRD, "Incorporeal Subtype": such a creature has no natural armor.
    hide = shape.natural_armor + (0 if "incorporeal" in body.subtypes else gain(_NATURAL_ARMOR))
    shape = shape.layered(f"{size.title()} size", scores, max(0, hide))
    longer = size.reach(body.tall) - body.size.reach(body.tall)
    reach = None if body.reach is None else max(0, body.reach + longer)
    attacks = tuple(_resized(weapon, size.steps - body.size.steps) for weapon in body.attacks)
    return replace(shape, body=replace(shape.body, size=size, reach=reach, attacks=attacks))


def _resized(weapon: NaturalWeapon, steps: int) -> NaturalWeapon:
    return replace(weapon, damage=str(resized(parse_dice(weapon.damage), steps))) if weapon.damage else weapon
