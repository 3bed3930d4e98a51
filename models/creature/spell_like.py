"""The spells that a creature uses as spell-like abilities."""

from msgspec import Struct

from models.content.magic import Spell
from models.content.spell_levels import least_casting
from models.core.errors import MusterError
from models.creature.abilities import ability_line
from models.creature.pools import PoolState, find_pool, pool_key
from models.creature.sheet import Sheet
from models.creature.spell_list import allows_save
from models.stats.breakdown import ABSENT, Breakdown, Line, resolve
from models.stats.modifier import BonusType


class Innate(Struct, frozen=True):
    spell: Spell
    level: int  # of the spell
    caster_level: Breakdown
    dc: Breakdown
    pool: PoolState | None = None

    @property
    def left_text(self) -> str:
        return f"{self.pool.left} of {self.pool.size} left" if self.pool else "at will"


def innate_spells(sheet: Sheet) -> list[Innate]:
    """SRD, "Spell-Like Abilities": the DC is 10 + the spell's level + Cha."""
    found = []
    for source in (source for source in sheet.sources if source.gives.spell_like and sheet.modifiers.judge(source)):
        for given in source.gives.spell_like:
            spell = sheet.library.spells[given.spell]
            level = spell.levels.get("sorcerer", least_casting(spell, sheet.library)[0])
            base = Line(source.name, BonusType.BASE, given.base_dc or 10 + level)
            caster_level = Line(source.name, BonusType.BASE, sheet.modifiers.value(given.caster_level, source))
            dc = resolve([base, ability_line(sheet, "cha")]) if allows_save(spell) else ABSENT
            pool = find_pool(sheet, pool_key(given.pool)) if given.pool else None
            if pool or not given.pool:
                found.append(Innate(spell, level, resolve([caster_level]), dc, pool))
    return found


def innate_spell(sheet: Sheet, spell_id: str) -> Innate:
    if found := next((each for each in innate_spells(sheet) if each.spell.id == spell_id), None):
        return found
    raise MusterError(f"{sheet.creature.name} has no such spell-like ability")
