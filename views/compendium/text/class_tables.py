"""A class's tables: what each level brings, and its spells."""

from models.content.characters import CharacterClass
from models.content.entry import Feature
from models.content.spell_levels import table_row
from models.core.words import ordinal
from models.stats.abilities import SAVES
from models.stats.modifier import Op
from views.compendium.text.formulas import Levels, value_at
from views.compendium.text.markup import Html, grid, run, section

PRINTED_LEVELS = 20


def feature_levels(feature: Feature, last: int = PRINTED_LEVELS) -> Levels:
    """What a class feature's formulas can know at each class level from its first."""
    return {
        level: {"class_level": level, "times": sum(level >= at for at in feature.levels)}
        for level in range(max(1, min(feature.levels, default=1)), last + 1)
    }


def last_level(entry: CharacterClass) -> int:
    return min(entry.most_levels, PRINTED_LEVELS)


def class_tables(entry: CharacterClass) -> Html:
    levels = range(1, last_level(entry) + 1)
    heads = ("Level", "Attack", *(save.title() for save in SAVES), "Features")
    rows = (
        (
            ordinal(level),
            "/".join(f"+{bonus}" for bonus in range(entry.base_attack(level), 0, -5)) or "+0",
            *(f"+{entry.base_save(save, level)}" for save in SAVES),
            ", ".join(_gained(feature, level) for feature in entry.features if level in feature.levels),
        )
        for level in levels
    )
    casting = entry.casting
    return run(
        section("Levels", grid(heads, rows, wide=len(heads) - 1)),
        section("Spells a day", _spell_grid(casting.slots, levels)) if casting else "",
        section("Spells known", _spell_grid(casting.known, levels)) if casting else "",
    )


def _gained(feature: Feature, level: int) -> str:
    """A feature's name, with its strength at this level if it grows: "Trap sense +2", "Rage 3/day"."""
    if len(set(feature.levels)) < 2:
        return feature.name
    known = feature_levels(feature, level)[level]
    for extra in feature.dice:
        if extra.dice.startswith("1d") and (times := value_at(extra.times, known)):
            return f"{feature.name} +{times}{extra.dice[1:]}"
    for pool in feature.pools:
        if isinstance(pool.size, str) and (size := value_at(pool.size, known)):
            return f"{feature.name} {size}/{pool.refill.removeprefix('1 ')}"
    for modifier in feature.modifiers:
        if isinstance(modifier.value, str) and (value := value_at(modifier.value, known)):
            return f"{feature.name} {value:{'+' if modifier.op is Op.ADD else ''}}"
    return feature.name


def _spell_grid(table: tuple[str, ...], levels: range) -> Html:
    try:
        rows = {level: row for level in levels if (row := table_row(table, level))}
    except ValueError:  # a preview of a row that is half typed
        return Html()
    columns = sorted({spell_level for row in rows.values() for spell_level in row})
    heads = ("Level", *(ordinal(column) if column else "0" for column in columns))
    return grid(heads, ((ordinal(level), *(str(row.get(c, "—")) for c in columns)) for level, row in rows.items()))
