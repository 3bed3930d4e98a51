"""Preparing an encounter: who is in it, and on which side."""

from collections.abc import Iterable

from msgspec.structs import replace

from models.actions.creatures import add_monster
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.content.creatures import Monster
from models.core.change import Change, Record
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.creature import Creature
from models.encounter.records import FOES, Encounter, Figure
from models.encounter.unit import MOST_FIGURES
from models.gear.item import Item


def add_encounter(table: Table, name: str) -> Change:
    """The new encounter is the change's first record."""
    if not (name := " ".join(name.split())):
        raise MusterError("an encounter needs a name")
    return Change(f"Prepare {name}", (Encounter(id=table.new_id(), name=name),))


def add_figures(table: Table, encounter_id: str, creature_ids: Iterable[str], side: str) -> Change:
    """Creatures of the campaign, each of which is in an encounter once. The figures are the change's records."""
    fight = Fight.of(table.campaign, encounter_id)
    new = [table.creature(each) for each in dict.fromkeys(creature_ids) if not fight.figure_of(each)]
    _check_room(fight, len(new))
    figures = tuple(Figure(id=table.new_id(), encounter=encounter_id, creature=each.id, side=side) for each in new)
    return Change(f"Add {new[0].name if len(new) == 1 else counted(len(new), 'creature')}", figures)


def add_monsters(table: Table, encounter_id: str, monster: Monster, count: int = 1, side: str = FOES) -> Change:
    """Extras, which are in the campaign for this encounter alone."""
    fight = Fight.of(table.campaign, encounter_id)
    if count < 1:
        raise MusterError("add at least one creature")
    _check_room(fight, count)
    first, *gear = add_monster(table, monster, role="extra").put
    assert isinstance(first, Creature)
    taken = {fight.name(figure) for figure in fight.figures}
    numbered = (f"{monster.name} {number}" for number in range(1, len(taken) + count + 2))
    names = [name for name in numbered if name not in taken][monster.name in taken :]
    records: list[Record] = []
    for name in [monster.name] if count == 1 and names[0] == f"{monster.name} 1" else names[:count]:
        extra = replace(first, id=table.new_id(), name=name)
        records += [extra, Figure(id=table.new_id(), encounter=encounter_id, creature=extra.id, side=side)]
        records += [replace(item, id=table.new_id(), holder=extra.id) for item in gear if isinstance(item, Item)]
    return Change(f"Add {monster.name}" + (f" ×{count}" if count > 1 else ""), tuple(records))


def _check_room(fight: Fight, more: int) -> None:
    if len(fight.figures) + more > MOST_FIGURES:
        raise MusterError(f"an encounter can have {MOST_FIGURES:,} figures at most")
