"""What these rules give back, and to whom: daily uses and spent slots."""

from collections.abc import Iterator

from msgspec import Struct

from models.actions.spells import with_repertoire
from models.campaign.roster import player_side
from models.campaign.table import Table
from models.content.refill import DAILY
from models.core.change import Change
from models.creature.creature import Creature
from models.creature.metamagic import version_name
from models.creature.pools import PoolState, find_pool
from models.creature.preparing import with_regained
from models.creature.repertoire import Slot, Version
from models.creature.sheet import Sheet
from models.creature.spell_access import Access, access_to, accesses, level_adjective


class SpentSlot(Struct, frozen=True):
    class_id: str
    slot: Slot
    prepared: Version | None  # the spell that it held
    text: str  # "Fireball (3rd-level wizard slot)"


def spent_slot(access: Access, slot: Slot, prepared: Version | None) -> SpentSlot:
    text = " ".join(filter(None, (level_adjective(slot.level), access.name.lower(), slot.kind, "slot")))
    return SpentSlot(
        access.id, slot, prepared, f"{version_name(prepared, access.library)} ({text})" if prepared else text
    )


def spent_slots(sheet: Sheet) -> list[SpentSlot]:
    """One for each that is spent, the highest first."""
    casters = accesses(sheet) if sheet.creature.spells else ()
    found = (spent_slot(access, *used) for access in casters for used in access.repertoire.used().elements())
    return sorted(found, key=lambda spent: -spent.slot.level)


def regain_slot(table: Table, creature_id: str, spent: SpentSlot) -> Change:
    access = access_to(table.sheet(creature_id), spent.class_id)
    return with_repertoire(access, with_regained(access.repertoire, spent.slot, spent.prepared), "")


def daily_uses(sheet: Sheet) -> list[PoolState]:
    """Its own, and not those of its gear."""
    return [pool for pool in sheet.pools if pool.refill == DAILY and not pool.of_item]


def players(table: Table) -> Iterator[Sheet]:
    return (table.sheet(creature.id) for creature in player_side(table.campaign))


def is_player(sheet: Sheet) -> bool:
    return sheet.creature.role == "pc"


def left_in(table: Table, creature_id: str | None, key: str) -> int:
    """In a player character's pool. Anyone else has nothing."""
    creature = table.campaign.find(Creature, creature_id)
    pool = find_pool(table.sheet(creature.id), key) if creature and creature.role == "pc" else None
    return pool.left if pool else 0
