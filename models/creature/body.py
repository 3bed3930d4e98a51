"""What a creature is, physically: its race, after its advancement and its templates."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.content.characters import Progression
from models.content.library import Library
from models.creature.bonds import bond_level
from models.creature.creature import Creature
from models.creature.growth import grown_shape
from models.creature.shape import Shape
from models.creature.templating import in_order, with_template
from models.stats.abilities import Save

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def shape_of(creature: Creature, library: Library, master: Sheet | None = None) -> Shape:
    shape = grown_shape(creature, library)
    for template in in_order(creature.templates, library):
        level = bond_level(creature, template.bond, master) if template.bond else 0
        shape = with_template(shape, template, level, library)
    return shape


def library_for(shape: Shape, library: Library) -> Library:
    """The content as it is for this creature: a lich's classes have d12s, and a half-fiend ogre a giant's Hit Dice."""
    dice = shape.dice
    if dice is library.types.by_id.get(shape.body.type) and not shape.class_die:
        return library
    figures = dice.hit_die, dice.attack, dice.good_saves, dice.skill_points
    return _with_dice(library, shape.body.type, shape.class_die, *figures)


@lru_cache(maxsize=64)
def _with_dice(
    library: Library, type_id: str, class_die: int, die: int, attack: str, saves: tuple[Save, ...], skill_points: int
) -> Library:
    racial = replace(library.types[type_id], hit_die=die, attack=attack, good_saves=saves, skill_points=skill_points)
    classes: list[Progression] = [replace(c, hit_die=class_die) for c in library.classes.by_id.values() if class_die]
    return library.extended((racial, *classes))
