"""Which level a spell is, for whom, and the least caster level at which it can be cast."""

from functools import lru_cache

from models.content.characters import Casting, CharacterClass
from models.content.library import Library
from models.content.magic import Spell
from models.stats.formula import evaluate


@lru_cache(maxsize=1024)
def _cells(row: str) -> dict[int, int]:
    return {spell_level: int(cell) for spell_level, cell in enumerate(row.split()) if cell != "-"}


def table_row(rows: tuple[str, ...], class_level: int) -> dict[int, int]:
    """A class table's row as a number for each spell level. Past the table's end, its last row stands."""
    return _cells(rows[min(class_level, len(rows)) - 1]) if rows and class_level > 0 else {}


def base_caster_level(casting: Casting, class_level: int) -> int:
    return evaluate(casting.caster_level, lambda name: class_level if name == "class_level" else 0)


def level_for(spell: Spell, character_class: CharacterClass) -> int | None:
    """The spell's level on a class's list; None if it is not on it."""
    casting = character_class.casting
    return spell.levels.get(casting.spell_list or character_class.id) if casting else None


def least_casting(spell: Spell, library: Library, at_level: int | None = None) -> tuple[int, int]:
    """The spell level and caster level of the cheapest casting, or of the cheapest at a given spell level.

    The SRD prices items as made by a wizard, cleric or druid: a base class that prepares spells up to 9th level.
    Other base classes and domains count only for a spell that those lack, and the remaining classes after them.
    """
    ways: list[tuple[int, int, int]] = []  # precedence, spell level, caster level
    for character_class in library.classes:
        casting, level = character_class.casting, level_for(spell, character_class)
        if not casting or level is None or at_level not in (None, level):
            continue
        first = next((n for n in range(1, len(casting.slots) + 1) if level in table_row(casting.slots, n)), None)
        if first:
            usual = casting.method != "spontaneous" and 9 in table_row(casting.slots, len(casting.slots))
            precedence = 2 if character_class.category != "base" else 0 if usual else 1
            ways.append((precedence, level, max(1, base_caster_level(casting, first))))
    if all(precedence for precedence, _, _ in ways):
        levels = [domain.spells.index(spell.id) + 1 for domain in library.domains if spell.id in domain.spells]
        ways += [(1, level, 2 * level - 1) for level in levels if at_level in (None, level)]
    if not ways:
        level = min(spell.levels.values(), default=1) if at_level is None else at_level
        return level, max(1, 2 * level - 1)
    return min(ways, key=lambda way: (way[0], way[1] * way[2], way[2]))[1:]
