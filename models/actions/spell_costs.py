"""Paying for a spell: with a slot, with a prepared spell given up, or with an item's charges."""

from msgspec.structs import replace

from models.actions.items import remove_item
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted, listed
from models.creature import preparing
from models.creature.metamagic import version_name
from models.creature.repertoire import Prepared, Repertoire, Slot, Version
from models.creature.spell_access import Access, level_adjective
from models.creature.spell_items import Power
from models.gear.inventory import Holding


def spent(access: Access, version: Version, slot: Slot | None, in_place_of: Prepared | None) -> tuple[Repertoire, Slot]:
    """The repertoire without the slot given, or else the lowest that serves, or the spell that is given up."""
    if in_place_of:
        return _traded(access, version, in_place_of)
    return (_slot_spent if access.method == "spontaneous" else _spell_spent)(access, version, slot)


def _spell_spent(access: Access, version: Version, slot: Slot | None) -> tuple[Repertoire, Slot]:
    """A domain spell goes before its twin in an ordinary slot, which can still be traded."""
    copies = [e for e in access.repertoire.prepared if e.version == version and slot in (None, e.slot)]
    ready = [entry for entry in copies if not entry.used]
    if not ready:
        name, spell = access.sheet.creature.name, version_name(version, access.library)
        raise MusterError(f"{name} has already cast {spell}" if copies else f"{name} has not prepared {spell}")
    entry = min(ready, key=lambda entry: (entry.slot.level, not entry.slot.kind))
    return preparing.with_used(access.repertoire, entry), entry.slot


def _slot_spent(access: Access, version: Version, slot: Slot | None) -> tuple[Repertoire, Slot]:
    repertoire, least = access.repertoire, access.slot_level(version)
    wanted = [slot] if slot else [Slot(level) for level in access.slots if level >= least]
    found = next((one for one in wanted if preparing.unspent(access, repertoire, one)), None)
    if not found:
        name, spell = access.sheet.creature.name, version_name(version, access.library)
        raise MusterError(f"{name} has no {level_adjective(slot.level if slot else least)} slot left for {spell}")
    return replace(repertoire, spent=(*repertoire.spent, found)), found


def tradable(access: Access, version: Version) -> list[Prepared]:
    """The prepared spells that could be given up for this one, lowest first. A domain spell cannot be."""
    if all(spell.id != version.spell for spell in access.traded_for):
        return []
    least = access.slot_level(version)
    ready = (e for e in access.repertoire.prepared if not e.used and e.slot.kind != "domain" and e.slot.level >= least)
    return sorted(dict.fromkeys(ready), key=lambda entry: entry.slot.level)


def _traded(access: Access, version: Version, entry: Prepared) -> tuple[Repertoire, Slot]:
    if entry not in tradable(access, version):
        given_up = version_name(entry.version, access.library)
        raise preparing.refusal(access, version, f"cannot be cast in place of {given_up}")
    return preparing.with_used(access.repertoire, entry), Slot(entry.slot.level)


def power_named(table: Table, found: list[Power], spell_id: str) -> Power:
    name = found[0].holding.name
    if not spell_id and len(found) > 1:
        raise MusterError(f"{name} casts {listed((power.spell.name for power in found), 'or')}; choose one")
    if power := next((power for power in found if spell_id in ("", power.spell.id)), None):
        return power
    raise MusterError(f"{name} does not cast {table.library.spells[spell_id].name}")


def used_up(table: Table, holding: Holding, cost: int) -> Change:
    """Charges come out of one item of a stack. An item with no charges left stays, unless it is consumed."""
    item, kind = holding.item, holding.gear.kind
    left = kind.charges - item.charges_used if kind.charges else item.count
    if cost > left:
        what = counted(left, "charge") if kind.charges else str(left)
        raise MusterError(f"{holding.name} has {what if left > 0 else 'no charges'} left, and this takes {cost}")
    if not cost:
        return Change("")
    if kind.charges and not (kind.consumable and cost == left):
        drawn = replace(item, charges_used=item.charges_used + cost)
        split = (replace(item, count=item.count - 1), replace(drawn, id=table.new_id(), count=1))
        return Change("", split if item.count > 1 else (drawn,))
    return replace(remove_item(table, item.id, 1 if kind.charges else cost), log=())
