"""Which numbers a creature has, and what works out each."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from models.creature import abilities, armor_class, movement, progression, skills, spellcasting
from models.creature.pools import pool_size
from models.stats.abilities import ABILITIES, SAVES
from models.stats.breakdown import Breakdown, resolve
from models.stats.targets import MOVEMENT_MODES, Phase, phase_of, reaching

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

# How to compute each family of numbers, from the part of its key after the first dot. Any other is its modifiers alone.
_STATS: dict[str, Callable[[Sheet, str], Breakdown]] = {
    "size": abilities.size,
    "reach": abilities.reach,
    "ability": abilities.score,
    "check": abilities.check,
    "initiative": abilities.initiative,
    "hp": progression.hit_points,
    "bab": progression.base_attack,
    "grapple": progression.grapple,
    "save": progression.save,
    "ac": armor_class.armor_class,
    "carry_strength": movement.carry_strength,
    "speed": movement.speed,
    "check_penalty": movement.check_penalty,
    "skill": skills.skill,
    "spell_failure": spellcasting.spell_failure,
    "caster_level": spellcasting.caster_level,
    "slots": spellcasting.slots,
    "spell_dc": spellcasting.spell_dc,
    "pool": pool_size,
}
_CORE_KEYS = (
    *(f"ability.{ability}" for ability in ABILITIES),
    *("hp", "ac", "ac.touch", "ac.flat_footed"),
    *(f"save.{save}" for save in SAVES),
    *("initiative", "bab", "grapple", "speed", "reach", "check_penalty", "spell_failure"),
)
_DEFENSES = ("dr", "resist", "spell_resistance", "miss_chance", "fast_healing", "regeneration")


def work_out(sheet: Sheet, key: str) -> Breakdown:
    if further := sheet.rulebook.rules.stats.get(key):
        return further(sheet)
    family, _, rest = key.partition(".")
    return _STATS[family](sheet, rest) if family in _STATS else resolve(sheet.lines(*reaching(key)))


@lru_cache(maxsize=4096)
def is_groundwork(key: str) -> bool:
    """Whether other numbers, or a creature's arms, can rest on this one."""
    return phase_of(key) < Phase.REST or key == "unarmed_level"


def keys(sheet: Sheet) -> tuple[str, ...]:
    return (
        *_CORE_KEYS,
        *(key for key in sheet.rulebook.rules.saves if key not in _CORE_KEYS),
        *sheet.other_speeds,
        *sheet.defenses,
        *(skills.skill_key(skill) for skill in sheet.library.skills if skills.can_try(sheet, skill)),
        *(key for caster in sheet.casters for key in caster.keys),
        *sheet.specials,
        *(pool.key for pool in sheet.pools),
    )


def other_speeds(sheet: Sheet) -> tuple[str, ...]:
    return tuple(key for mode in MOVEMENT_MODES if not sheet.stat(key := f"speed.{mode}").absent)


def defenses(sheet: Sheet) -> tuple[str, ...]:
    """The keys of damage reduction, resistances and their like, for those that it has."""
    return _given(sheet, _DEFENSES)


def specials(sheet: Sheet) -> tuple[str, ...]:
    """The keys of the numbers that its features name, such as bardic knowledge."""
    further = (key for key in sheet.rulebook.rules.stats if key.startswith("special.") and not sheet.stat(key).absent)
    return tuple(dict.fromkeys((*_given(sheet, ("special",)), *further)))


def _given(sheet: Sheet, families: tuple[str, ...]) -> tuple[str, ...]:
    found = sorted(t for t in sheet.modifiers.by_target if t.partition(".")[0] in families and "*" not in t)
    return tuple(key for key in found if sheet.stat(key).parts or sheet.stat(key).conditional)
