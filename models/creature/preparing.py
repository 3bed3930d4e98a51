"""Filling, emptying and spending slots. Each function gives the repertoire that results, or says why there is none."""

from msgspec.structs import replace

from models.core.errors import MusterError
from models.creature.metamagic import version_name
from models.creature.repertoire import Prepared, Repertoire, Slot, Version
from models.creature.spell_access import Access, level_adjective


def unfilled(access: Access, repertoire: Repertoire, slot: Slot) -> int:
    """How many slots of this level and kind hold no spell, spent or not. Negative if too many are prepared."""
    return access.capacity(slot) - sum(entry.slot == slot for entry in repertoire.prepared)


def unspent(access: Access, repertoire: Repertoire, slot: Slot) -> int:
    """How many of them hold no spell and have not been used today."""
    return max(0, unfilled(access, repertoire, slot) - repertoire.spent.count(slot))


def refusal(access: Access, version: Version, reason: str) -> MusterError:
    return MusterError(f"{version_name(version, access.library)} {reason}")


def with_prepared(access: Access, repertoire: Repertoire, version: Version, slot: Slot | None = None) -> Repertoire:
    """One more spell, in the slot given or else the lowest with room. In a spent slot, it is ready after a rest."""
    if access.method == "spontaneous":
        raise MusterError(f"{access.name.lower()} spells are cast without preparing")
    if slot is None:
        repertoire, slot = _room_for(access, repertoire, version)
    if objection := access.objection(version, slot):
        raise refusal(access, version, objection)
    if unfilled(access, repertoire, slot) <= 0:
        raise refusal(access, version, f"finds no empty {access.slot_name(slot)}")
    used = not unspent(access, repertoire, slot)
    spent = _without(repertoire.spent, slot) if used else repertoire.spent
    return replace(repertoire, prepared=(*repertoire.prepared, Prepared(version, slot, used)), spent=spent)


def _room_for(access: Access, repertoire: Repertoire, version: Version) -> tuple[Repertoire, Slot]:
    fitting = [s for level in access.slots for s in access.slots_at(level) if not access.objection(version, s)]
    if not fitting:
        needed = f"needs a {level_adjective(access.slot_level(version))} slot"
        raise refusal(access, version, access.objection(version) or needed)
    for slot in fitting:
        if unfilled(access, repertoire, slot) > 0:
            return repertoire, slot
        if not slot.kind and (rearranged := access.with_room_made(repertoire, slot.level)):
            return rearranged, slot
    raise refusal(access, version, f"finds no empty {access.slot_name(fitting[0])}")


def without_prepared(repertoire: Repertoire, entry: Prepared) -> Repertoire:
    """A slot that has been used stays spent."""
    spent = (*repertoire.spent, entry.slot) if entry.used else repertoire.spent
    return replace(repertoire.replacing(entry), spent=spent)


def with_used(repertoire: Repertoire, entry: Prepared) -> Repertoire:
    return repertoire.replacing(entry, replace(entry, used=True))


def with_left(access: Access, repertoire: Repertoire, slot: Slot, version: Version | None, left: int) -> Repertoire:
    """With so many copies of a prepared spell not yet cast; or with no spell, so many slots that hold none unspent."""
    copies = [n for n, entry in enumerate(repertoire.prepared) if (entry.version, entry.slot) == (version, slot)]
    most = len(copies) if version else max(0, unfilled(access, repertoire, slot))
    if not 0 <= left <= most:
        raise MusterError(f"there can be from 0 to {most} left")
    if not version:
        return replace(repertoire, spent=(*(s for s in repertoire.spent if s != slot), *[slot] * (most - left)))
    entries = (replace(e, used=n in copies[left:]) if n in copies else e for n, e in enumerate(repertoire.prepared))
    return replace(repertoire, prepared=tuple(entries))


def refreshed(repertoire: Repertoire, since: int) -> Repertoire:
    """The same spells prepared, and every slot back but those cast after `since` (SRD, "Recent Casting Limit")."""
    fresh, used = replace(repertoire.unspent(), recent=(), extra=()), repertoire.used()
    for extra in repertoire.extra:
        if extra.prepared and (entry := Prepared(extra.prepared, extra.slot)) in fresh.prepared:
            fresh = fresh.replacing(entry)
    for late in (casting for casting in repertoire.recent if casting.time > since):
        if used[late.slot, late.prepared] > fresh.used()[late.slot, late.prepared]:
            if not late.prepared:
                fresh = replace(fresh, spent=(*fresh.spent, late.slot))
            elif (entry := Prepared(late.prepared, late.slot)) in fresh.prepared:
                fresh = with_used(fresh, entry)
    return fresh


def with_regained(repertoire: Repertoire, slot: Slot, prepared: Version | None) -> Repertoire:
    """With one spell that was cast ready again; or with no spell, one slot that holds none."""
    if prepared:
        return repertoire.replacing(Prepared(prepared, slot, used=True), Prepared(prepared, slot))
    return replace(repertoire, spent=_without(repertoire.spent, slot))


def _without(slots: tuple[Slot, ...], slot: Slot) -> tuple[Slot, ...]:
    place = slots.index(slot)
    return slots[:place] + slots[place + 1 :]
