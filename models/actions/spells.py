"""Learning and preparing spells, and getting slots back."""

from msgspec.structs import replace

from models.actions.events import Rested
from models.actions.homebrew import add_entry
from models.advancement.fill_spells import learn_the_rest, prepare_the_rest
from models.campaign.table import Table
from models.content.magic import Spell
from models.core.change import Change
from models.core.clock import HOUR
from models.core.errors import MusterError
from models.creature import preparing
from models.creature.metamagic import version_name
from models.creature.repertoire import Prepared, Recent, Repertoire, Slot, Version
from models.creature.spell_access import Access, access_to

_RECENT = 8 * HOUR  # SRD, "Recent Casting Limit"


def with_repertoire(access: Access, repertoire: Repertoire, what: str) -> Change:
    """The change that stores one class's spells. `what` names the step for the undo menu."""
    creature = access.sheet.creature
    spells = {key: kept for key, kept in (creature.spells | {access.id: repertoire}).items() if kept != Repertoire()}
    return Change(f"{creature.name}: {what}", (replace(creature, spells=spells),) if spells != creature.spells else ())


def pay_for_spell(table: Table, access: Access, after: Repertoire, level: int) -> Change:
    """The cost of a casting that needs a slot of this level. `after` is the repertoire with its slot spent."""
    if pay := table.ruleset.combat.pay_for_spell:
        return pay(table, access.sheet.creature.id, level)
    now = table.campaign.now
    recent = [casting for casting in after.recent if casting.time > now - _RECENT]
    recent += (Recent(now, slot, prepared) for slot, prepared in after.used() - access.repertoire.used())
    return with_repertoire(access, replace(after, recent=tuple(recent)), "")


def name_spell(table: Table, class_id: str, name: str, level: int) -> Change:
    """A spell that is a name alone, on this class's list. It is the change's one record, as homebrew."""
    if not name.strip():
        raise MusterError("a spell needs a name")
    casting = table.library.classes[class_id].casting
    levels = {casting.spell_list or class_id if casting else class_id: level}
    return add_entry(table, Spell(name=name.strip(), levels=levels))


def learn(table: Table, creature_id: str, class_id: str, spell_id: str) -> Change:
    """Add to the spells known or the spellbook. One too many is not refused: it is listed under problems."""
    access, spell = access_to(table.sheet(creature_id), class_id), table.library.spells[spell_id]
    if access.knows(spell):
        raise MusterError(f"{spell.name} {access.barred(spell) or 'is known already'}")
    known = (*access.repertoire.known, spell_id)
    return with_repertoire(access, replace(access.repertoire, known=known), f"learn {spell.name}")


def forget(table: Table, creature_id: str, class_id: str, spell_id: str) -> Change:
    """The slots in which it is prepared are emptied too."""
    access, spell = access_to(table.sheet(creature_id), class_id), table.library.spells[spell_id]
    repertoire = access.repertoire
    if spell_id not in repertoire.known:
        raise MusterError(f"{spell.name} comes with the class" if access.knows(spell) else f"{spell.name} is not known")
    for entry in access.repertoire.prepared:
        if entry.version.spell == spell_id:
            repertoire = preparing.without_prepared(repertoire, entry)
    known = tuple(other for other in repertoire.known if other != spell_id)
    return with_repertoire(access, replace(repertoire, known=known), f"forget {spell.name}")


def prepare(table: Table, creature_id: str, class_id: str, version: Version, slot: Slot | None = None) -> Change:
    """In the slot given, or else the lowest that has room."""
    access = access_to(table.sheet(creature_id), class_id)
    repertoire = preparing.with_prepared(access, access.repertoire, version, slot)
    return with_repertoire(access, repertoire, f"prepare {version_name(version, table.library)}")


def unprepare(table: Table, creature_id: str, class_id: str, entry: Prepared) -> Change:
    access = access_to(table.sheet(creature_id), class_id)
    repertoire = preparing.without_prepared(access.repertoire, entry)
    return with_repertoire(access, repertoire, f"unprepare {version_name(entry.version, table.library)}")


def set_left(table: Table, creature_id: str, class_id: str, slot: Slot, version: Version | None, left: int) -> Change:
    """Tick off or have back, without casting, copies of a prepared spell; or with no spell, slots that hold none."""
    access = access_to(table.sheet(creature_id), class_id)
    repertoire = preparing.with_left(access, access.repertoire, slot, version, left)
    what = version_name(version, table.library) if version else f"{access.slot_name(slot)}s"
    change = with_repertoire(access, repertoire, f"{what}, {left} left")
    return replace(change, log=table.log(f"{change.label}.")) if change else change


def fill_class(table: Table, creature_id: str, class_id: str) -> Change:
    """Choose what one class has left to learn, and prepare its empty slots."""
    access = access_to(table.sheet(creature_id), class_id)
    learned = with_repertoire(access, learn_the_rest(access), "fill in spells")
    access = access_to(table.after(learned).sheet(creature_id), class_id)
    return learned.then(with_repertoire(access, prepare_the_rest(access), ""))


def refresh_overnight(table: Table, rested: Rested) -> Change:
    creature = table.creature(rested.creature)
    spells = {
        class_id: preparing.refreshed(each, table.campaign.now - _RECENT) for class_id, each in creature.spells.items()
    }
    return Change("", (replace(creature, spells=spells),) if spells != creature.spells else ())
