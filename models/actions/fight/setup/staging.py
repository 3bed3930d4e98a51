"""Preparing an encounter: who is in it, and on which side."""

from collections.abc import Iterable, Iterator
from itertools import count as count_from
from typing import Any

from msgspec.structs import replace

from models.actions.creatures import add_monster, remove_creature, unused_name, with_copies
from models.actions.fight.maneuvers.ending import let_go
from models.campaign.fight import Fight
from models.campaign.roster import company
from models.campaign.table import Table
from models.content.creatures import Monster
from models.core.change import Change, Record
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.bonds import gifts_of, without_bond
from models.creature.creature import Creature
from models.creature.progression import hit_dice
from models.creature.sheet import Sheet
from models.encounter.records import FOES, PARTY, Encounter, Figure
from models.encounter.unit import MOST_FIGURES
from models.encounter.vitality import is_dead


def add_encounter(table: Table, name: str) -> Change:
    """The new encounter is the change's first record."""
    name = checked_name(name, "an encounter")
    return Change(f"Prepare {name}", (Encounter(id=table.new_id(), name=name),))


def checked_name(name: str, of: str) -> str:
    if not (name := " ".join(name.split())):
        raise MusterError(f"{of} needs a name")
    return name


def add_figures(table: Table, encounter_id: str, creature_ids: Iterable[str], side: str) -> Change:
    """Creatures of the campaign, each of which is in an encounter once. The figures are the change's records."""
    fight = Fight.of(table.campaign, encounter_id)
    new = [table.creature(each) for each in dict.fromkeys(creature_ids) if not fight.figure_of(each)]
    check_room(fight, len(new))
    figures = tuple(Figure(id=table.new_id(), encounter=encounter_id, creature=each.id, side=side) for each in new)
    return Change(f"Add {new[0].name if len(new) == 1 else counted(len(new), 'creature')}", figures)


def add_party(table: Table, encounter_id: str, side: str = PARTY) -> Change:
    """Every active player character who is alive and not in it yet, each with companions, cohorts and mounts."""
    if not (party := [each.id for each in company(table.campaign) if not is_dead(table.sheet(each.id))]):
        raise MusterError("the campaign has no player characters in play; make one on the Party page")
    if not (change := add_figures(table, encounter_id, party, side)):
        raise MusterError("the whole party is in this encounter already")
    return replace(change, label="Add the party")


def add_monsters(
    table: Table, encounter_id: str, monster: Monster, count: int = 1, side: str = FOES, rolled: bool = False
) -> Change:
    """Extras, which are in the campaign for this encounter alone. Their hit points are average unless `rolled`."""
    return add_extras(table, encounter_id, typical(table, monster), count, side, rolled)


def typical(table: Table, monster: Monster, **fields: Any) -> Sheet:
    """The model for extras of this kind."""
    added = add_monster(table, monster, **{"name": monster.name, **fields})
    return table.after(added).sheet(added.put[0].id)


def add_copies(
    table: Table, encounter_id: str, creature_id: str, count: int = 1, side: str = FOES, rolled: bool = False
) -> Change:
    """Extras that are like a creature of the campaign, with its gear and without its wounds."""
    fresh = fresh_copy(table, creature_id)
    return add_extras(table, encounter_id, fresh, count, side, rolled, numbered=fresh.creature.role != "extra")


def fresh_copy(table: Table, creature_id: str) -> Sheet:
    """The model for extras that are like it."""
    sheet = table.sheet(creature_id)
    model = without_bond(sheet.creature, table.library) if sheet.creature.master else sheet.creature
    stem, _, number = model.name.rpartition(" ")
    name = stem if stem and number.isdecimal() and model.role == "extra" else model.name
    gifts = gifts_of(table.campaign.where(Creature, "master", creature_id), table.library)
    kept = (replace(effect, absent=0) for effect in sheet.effects if effect.entry not in gifts and not effect.passing)
    return sheet.but(replace(unharmed(model), name=name, standing="active", player="", leader=""), effects=kept)


def unharmed(creature: Creature) -> Creature:
    """With no wounds, and nothing spent."""
    spells = {
        class_id: replace(own, prepared=tuple(replace(each, used=False) for each in own.prepared), spent=())
        for class_id, own in creature.spells.items()
    }
    return replace(creature, damage=0, nonlethal=0, ability_damage={}, spent={}, spells=spells)


def twin(table: Table, sheet: Sheet, **fields: Any) -> list[Record]:
    """A creature with its gear and effects, under new ids. The creature is first."""
    return with_copies(table, replace(sheet.creature, id=table.new_id(), **fields), sheet.items, sheet.effects)


def add_extras(
    table: Table, encounter_id: str, model: Sheet, count: int, side: str, rolled: bool, numbered: bool = False
) -> Change:
    fight, kind = Fight.of(table.campaign, encounter_id), model.creature.name
    if count < 1:
        raise MusterError("add at least one creature")
    check_room(fight, count)
    names, records = _names(fight, kind, numbered or count > 1), list[Record]()
    for _ in range(count):
        rolls = _rolls(table, model) if rolled else model.creature.rolls
        extra, *belongings = twin(table, model, name=next(names), role="extra", rolls=rolls)
        records += [extra, Figure(id=table.new_id(), encounter=encounter_id, creature=extra.id, side=side), *belongings]
    return Change(f"Add {kind}" + (f" ×{count}" if count > 1 else ""), tuple(records))


def _names(fight: Fight, kind: str, numbered: bool) -> Iterator[str]:
    """One that is the first of its kind has no number, and counts as number 1."""
    taken = {fight.name(figure) for figure in fight.figures}
    if not numbered and not any(name == kind or name.removeprefix(f"{kind} ").isdecimal() for name in taken):
        yield kind
    yield from (name for number in count_from(1 + (kind in taken)) if (name := f"{kind} {number}") not in taken)


def _rolls(table: Table, sheet: Sheet) -> tuple[int, ...]:
    return tuple(table.dice.randint(1, progression.hit_die) for progression in hit_dice(sheet))


def check_room(fight: Fight, more: int) -> None:
    if len(fight.figures) + more > MOST_FIGURES:
        raise MusterError(f"an encounter can have {MOST_FIGURES:,} figures at most")


def extras_among(table: Table, figures: Iterable[Figure]) -> list[Creature]:
    creatures = (table.creature(figure.creature) for figure in figures if figure.creature)
    return [creature for creature in creatures if creature.role == "extra"]


def set_hit_dice(table: Table, figure_ids: Iterable[str], rolled: bool) -> Change:
    """Roll the extras' hit points anew, or make them average. Those of the campaign's own creatures stay."""
    extras = extras_among(table, (table.campaign.get(Figure, each) for each in figure_ids))
    if not extras:
        raise MusterError("a creature of the campaign keeps its own hit points; select one that was added as a copy")
    put = tuple(replace(each, rolls=_rolls(table, table.sheet(each.id)) if rolled else ()) for each in extras)
    return Change("Roll hit points" if rolled else "Average hit points", put)


def edit_figures(table: Table, figure_ids: Iterable[str], what: str, /, **fields: Any) -> Change:
    """Set fields of figures. `what` names the step for the undo menu."""
    figures = (table.campaign.get(Figure, figure_id) for figure_id in figure_ids)
    return Change(what, tuple(new for old in figures if (new := replace(old, **fields)) != old))


def remove_figures(table: Table, figure_ids: Iterable[str]) -> Change:
    """An extra goes with its figure, and so do its companions that have no figure of their own."""
    campaign = table.campaign
    figures = tuple(campaign.get(Figure, figure_id) for figure_id in figure_ids)
    released = let_go(table, figures)
    table, extras = table.after(released), extras_among(table, figures)
    pets = (pet for extra in extras for pet in campaign.where(Creature, "master", extra.id))
    going = [*(pet for pet in pets if pet.role == "extra" and not campaign.where(Figure, "creature", pet.id)), *extras]
    removals = [remove_creature(table, each.id) for each in going]  # side by side, as there may be thousands
    gone = {record.id: record for removal in removals for record in removal.deleted}
    freed = tuple(record for removal in removals for record in removal.put if record.id not in gone)
    one = Fight.of(campaign, figures[0].encounter).name(figures[0]) if len(figures) == 1 else ""
    removal = Change(f"Remove {one or counted(len(figures), 'creature')}", deleted=figures)
    return removal.then(released).then(Change("", freed, tuple(gone.values())))


def keep_extra(table: Table, creature_id: str) -> Change:
    """It becomes an NPC of the campaign, with its companions, and outlasts its encounter."""
    creature = table.creature(creature_id)
    if creature.role != "extra":
        raise MusterError(f"{creature.name} is in the campaign already")
    pets = (replace(pet, role="npc") for pet in table.campaign.where(Creature, "master", creature_id))
    kept = replace(creature, role="npc", name=unused_name(table, creature.name))
    return Change(f"Keep {creature.name} as an NPC", (kept, *pets), log=table.log(f"{kept.name} joins the campaign."))
