"""What a creature is, physically: its race, after its templates and its advancement."""

from msgspec.structs import replace

from models.content.creatures import Race
from models.content.library import Library
from models.creature.creature import Creature


def body_of(creature: Creature, library: Library) -> Race:
    race = library.race(creature.race)
    return replace(race, hit_dice=race.hit_dice + creature.extra_hit_dice) if creature.extra_hit_dice else race
