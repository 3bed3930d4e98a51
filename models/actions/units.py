"""Raising armies, and making units of five."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from models.actions.creatures import add_monster
from models.actions.fight.setup.encounters import COLORS
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.content.creatures import Monster
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.creature import Creature
from models.encounter.objects import is_object
from models.encounter.unit import MEMBERS, MOST_FIGURES, Army, Unit


def add_army(table: Table, name: str, color: str = "", friendly: bool = False) -> Change:
    """The new army is the change's first record."""
    color = _color(color or unused_color(table))
    army = Army(id=table.new_id(), name=_army_name(table, name), color=color, friendly=friendly)
    return Change(f"Add {army.name}", (army,), log=table.log(f"A new army is raised: {army.name}."))


def unused_color(table: Table) -> str:
    """The first of those that the fewest armies have."""
    return min(COLORS.values(), key=[army.color for army in table.campaign.all(Army)].count)


def rename_army(table: Table, army_id: str, name: str) -> Change:
    before = table.campaign.get(Army, army_id)
    return replace(edit_army(table, army_id, name, before.color, before.friendly), label=f"Rename {before.name}")


def edit_army(table: Table, army_id: str, name: str, color: str, friendly: bool) -> Change:
    before = table.campaign.get(Army, army_id)
    army = replace(before, name=_army_name(table, name, army_id), color=_color(color), friendly=friendly)
    return Change(f"Edit {before.name}", (army,) if army != before else ())


def remove_army(table: Table, army_id: str) -> Change:
    """Its units go with it. The creatures that they were made from stay."""
    army, units = table.campaign.get(Army, army_id), table.campaign.where(Unit, "army", army_id)
    return Change(f"Remove {army.name}", deleted=(*units, army), log=table.log(f"An army is disbanded: {army.name}."))


def add_units(table: Table, army_id: str, creature_id: str, count: int, alone: bool = False) -> Change:
    """They are numbered on from the army's highest, and are the change's records. An object always stands alone."""
    army, creature = table.campaign.get(Army, army_id), table.creature(creature_id)
    alone = alone or is_object(table.sheet(creature_id))
    if count < 1:
        raise MusterError("add at least one unit")
    if alone and creature.role != "troop":
        _check_free(table, creature, count)
    numbers = _numbers(table, army_id, count)
    units = tuple(Unit(id=table.new_id(), army=army_id, creature=creature_id, number=n, alone=alone) for n in numbers)
    what = creature.name + f" ×{count}" * (count > 1) if alone else f"{counted(count, 'unit')} of {creature.name}"
    return Change(f"Add {what}", units, log=table.log(f"Mustered for {army.name}: {what}."))


def units_for(troops: int) -> int:
    """The last unit is made up to five."""
    return -(-troops // MEMBERS)


def _check_free(table: Table, character: Creature, count: int) -> None:
    if count > 1:
        raise MusterError(f"there is only one {character.name} to stand alone")
    for unit in table.campaign.where(Unit, "creature", character.id):
        if unit.alone:
            raise MusterError(f"{character.name} stands with {table.campaign.get(Army, unit.army).name} already")


def _numbers(table: Table, army_id: str, count: int) -> range:
    standing = table.campaign.where(Unit, "army", army_id)
    if len(standing) + count > MOST_FIGURES:
        raise MusterError(f"an army can have {MOST_FIGURES:,} units at most")
    first = max((unit.number for unit in standing), default=0) + 1
    return range(first, first + count)


def add_monster_units(table: Table, army_id: str, monster: Monster, count: int, alone: bool = False) -> Change:
    """Units of a compendium creature, which joins the campaign as a troop unless it is there already."""
    if troop := troop_of(table, monster):
        return add_units(table, army_id, troop.id, count, alone)
    joining = add_monster(table, monster, role="troop")
    return add_units(table.after(joining), army_id, joining.put[0].id, count, alone).then(replace(joining, log=()))


def move_units(table: Table, unit_ids: Iterable[str], army_id: str) -> Change:
    """They keep their wounds, and are numbered on from their new army's highest."""
    army = table.campaign.get(Army, army_id)
    units = [unit for each in unit_ids if (unit := table.campaign.get(Unit, each)).army != army_id]
    check_not_fighting(table, units)
    numbers = _numbers(table, army_id, len(units))
    moved = tuple(replace(unit, army=army_id, number=n) for unit, n in zip(units, numbers, strict=True))
    return Change(f"Move {counted(len(moved), 'unit')} to {army.name}", moved)


def check_not_fighting(table: Table, units: Iterable[Unit]) -> None:
    """While a battle runs its figures hold the wounds, and would write over any change made here."""
    if fight := Fight.running(table.campaign):
        engaged = {figure.unit for figure in fight.figures}
        if unit := next((unit for unit in units if unit.id in engaged), None):
            army = table.campaign.get(Army, unit.army)
            raise MusterError(f"{army.name} is fighting in {fight.encounter.name}; end that first")


def troop_of(table: Table, monster: Monster) -> Creature | None:
    """The campaign's troop of this monster. One that was renamed or given a template has become something else."""
    for troop in table.campaign.where(Creature, "race", monster.id):
        numbered = troop.name.removeprefix(f"{monster.name} ").isdigit()
        if troop.role == "troop" and troop.stock and not troop.templates and (troop.name == monster.name or numbered):
            return troop
    return None


def remove_units(table: Table, unit_ids: list[str]) -> Change:
    """The others keep their numbers, which are on their printed cards."""
    units = tuple(table.campaign.get(Unit, unit_id) for unit_id in unit_ids)
    return Change(f"Remove {counted(len(units), 'unit')}", deleted=units)


def _army_name(table: Table, name: str, army_id: str = "") -> str:
    name = " ".join(name.split())
    if not name:
        raise MusterError("an army needs a name")
    if any(army.name.casefold() == name.casefold() and army.id != army_id for army in table.campaign.all(Army)):
        raise MusterError(f'there is already an army called "{name}"')
    return name


def _color(color: str) -> str:
    if color and not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise MusterError(f'"{color}" is not a color such as #b5402f')
    return color.lower()
