"""The spells that a creature's potions, scrolls, wands and other items cast, and what each use costs."""

import re

from msgspec import Struct

from models.content.items import ItemKind
from models.content.magic import Spell
from models.content.spell_levels import least_casting
from models.core.clock import MINUTE, ROUND
from models.core.names import slug
from models.core.words import counted
from models.creature import spellcasting
from models.creature.pools import PoolState, pool_key
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, accesses
from models.creature.spell_list import allows_save
from models.gear.inventory import Holding
from models.stats.breakdown import ABSENT, Breakdown, Line, resolve
from models.stats.modifier import BonusType

_TIMED = {"rounds": ROUND, "minutes": MINUTE}


class Power(Struct, frozen=True):
    """One spell of one item."""

    holding: Holding
    spell: Spell
    caster_level: Breakdown
    dc: Breakdown
    cost: int  # in charges, in uses of the pool, or in items used up; 0 is at will
    pool: PoolState | None = None
    caveat: str = ""  # what stands in this creature's way, for the GM to judge

    @property
    def left(self) -> int | None:
        """Of what it costs; None if it never runs out."""
        item, kind = self.holding.item, self.holding.gear.kind
        if not self.cost:
            return None
        if self.pool:
            return self.pool.left
        return max(0, kind.charges - item.charges_used) if kind.charges else item.count

    @property
    def left_text(self) -> str:
        if self.left is None:
            return "at will"
        if self.pool:
            return f"{self.left} of {self.pool.size}"
        return counted(self.left, "charge") if self.holding.gear.kind.charges else str(self.left)

    @property
    def cost_text(self) -> str:
        if not self.cost:
            return "at will"
        return f"takes {counted(self.cost, 'charge' if self.holding.gear.kind.charges and not self.pool else 'use')}"

    @property
    def rounds_a_use(self) -> int:
        """For a pool that is counted in rounds or minutes, how long each use lasts; else 0."""
        unit = re.search(r"\((\w+)\)$", self.pool.name) if self.pool else None
        return _TIMED.get(unit[1], 0) if unit else 0

    @property
    def is_dose(self) -> bool:
        """A potion or an oil, which affects the one creature or object that it is given to."""
        storage = self.holding.gear.kind.stores_spell
        return storage is not None and not storage.personal


def powers(sheet: Sheet) -> list[Power]:
    """Of every item that the creature carries."""
    return [power for holding in sheet.fitted if holding.carried for power in powers_of(sheet, holding)]


def powers_of(sheet: Sheet, holding: Holding) -> list[Power]:
    stored = holding.item.design.spell
    return [_power(sheet, holding, sheet.library.spells[i]) for i in ((stored,) if stored else holding.gear.kind.casts)]


def _power(sheet: Sheet, holding: Holding, spell: Spell) -> Power:
    kind, design = holding.gear.kind, holding.item.design
    level, least = least_casting(spell, sheet.library, design.spell_level)
    made_at = design.caster_level or (kind.magic.caster_level if kind.magic and not design.spell else least)
    caster_level = resolve([Line(holding.name, BonusType.BASE, made_at)])
    # SRD, "Saving Throws Against Magic Item Powers": as if cast with the least ability score that can.
    parts = (("Base", BonusType.BASE, 10), ("Spell level", BonusType.BASE, level))
    dc = resolve([*(Line(*part) for part in parts), Line("Least ability score", BonusType.ABILITY, level // 2)])
    staff = "wielder-casts" in kind.tags
    needs_list = staff or bool(kind.stores_spell and kind.stores_spell.personal)
    classes = [access for access in accesses(sheet) if _on_list(access, spell)] if needs_list else []
    if staff and classes:  # SRD, "Staffs": the wielder's own DC, and caster level if that is higher
        levels = (spellcasting.caster_level(sheet, access.caster.key, spell) for access in classes)
        caster_level = max((caster_level, *levels), key=lambda found: found.total)
        dcs = (spellcasting.spell_dc(sheet, f"{a.caster.key}.{_level(a, spell, level)}", spell) for a in classes)
        dc = max(dcs, key=lambda found: found.total)
    caveat = "needs Use Magic Device" if needs_list and not classes else ""
    if classes and kind.consumable and made_at > max(_own_level(access, spell) for access in classes):
        caveat = f"needs a caster level check, DC {made_at + 1}"
    cost, pool = _cost(sheet, kind, spell)
    return Power(holding, spell, caster_level, dc if allows_save(spell) else ABSENT, cost, pool, caveat)


def _on_list(access: Access, spell: Spell) -> bool:
    return not access.barred(spell) or any(spell.id in domain.spells for domain in access.domains)


def _level(access: Access, spell: Spell, usual: int) -> int:
    level = access.level_of(spell)
    return usual if level is None else level


def _own_level(access: Access, spell: Spell) -> int:
    return spellcasting.caster_level(access.sheet, access.caster.key, spell).total


def _cost(sheet: Sheet, kind: ItemKind, spell: Spell) -> tuple[int, PoolState | None]:
    """As the tag `cost:SPELL:NUMBER` or `cost:SPELL:NUMBER:POOL` says; else one of whatever the item has."""
    stated = next((tag.split(":")[2:] for tag in kind.tags if tag.startswith(f"cost:{spell.id}:")), [])
    names = [pool.name for pool in kind.pools]
    if stated[1:]:
        names = [name for name in names if slug(name) == stated[1]]
    elif len(names) > 1 or len(kind.casts) > 1:
        names = [name for name in names if f"-{slug(spell.name)}-" in f"-{slug(name)}-"]
    pool = next((state for name in names for state in sheet.pools if state.key == pool_key(name)), None)
    if not (pool or kind.charges or kind.consumable):
        return 0, None
    cost = int(stated[0]) if stated and stated[0].isdecimal() else 1
    return cost, pool if cost else None
