"""Raising armies, and making units of five."""

from msgspec.structs import replace

from models.actions.creatures import add_monster
from models.campaign.table import Table
from models.content.creatures import Monster
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.creature import Creature
from models.encounter.unit import MOST_FIGURES, Army, Unit


def add_army(table: Table, name: str) -> Change:
    """The new army is the change's first record."""
    army = Army(id=table.new_id(), name=_army_name(table, name))
    return Change(f"Add {army.name}", (army,), log=table.log(f"A new army is raised: {army.name}."))


def rename_army(table: Table, army_id: str, name: str) -> Change:
    before = table.campaign.get(Army, army_id)
    army = replace(before, name=_army_name(table, name, army_id))
    return Change(f"Rename {before.name}", (army,) if army != before else ())


def remove_army(table: Table, army_id: str) -> Change:
    """Its units go with it. The creatures that they were made from stay."""
    army, units = table.campaign.get(Army, army_id), table.campaign.where(Unit, "army", army_id)
    return Change(f"Remove {army.name}", deleted=(*units, army), log=table.log(f"An army is disbanded: {army.name}."))


def add_units(table: Table, army_id: str, creature_id: str, count: int) -> Change:
    """They are numbered on from the army's highest, and are the change's records."""
    army, creature = table.campaign.get(Army, army_id), table.creature(creature_id)
    standing = table.campaign.where(Unit, "army", army_id)
    if count < 1:
        raise MusterError("add at least one unit")
    if len(standing) + count > MOST_FIGURES:
        raise MusterError(f"an army can have {MOST_FIGURES:,} units at most")
    first = max((unit.number for unit in standing), default=0) + 1
    units = tuple(Unit(id=table.new_id(), army=army_id, creature=creature_id, number=first + n) for n in range(count))
    what = f"{counted(count, 'unit')} of {creature.name}"
    return Change(f"Add {what}", units, log=table.log(f"Mustered for {army.name}: {what}."))


def add_monster_units(table: Table, army_id: str, monster: Monster, count: int) -> Change:
    """Units of a compendium creature, which joins the campaign as a troop unless it is there already."""
    if troop := troop_of(table, monster):
        return add_units(table, army_id, troop.id, count)
    joining = add_monster(table, monster, role="troop")
    return add_units(table.after(joining), army_id, joining.put[0].id, count).then(replace(joining, log=()))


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
