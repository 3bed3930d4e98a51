"""Armies, their wounds, and battles between them."""

from models.actions import unit_wounds, units
from models.actions.fight.order.turns import StartFight
from models.actions.fight.play import perform
from models.actions.fight.skirmish import commands, mustering
from models.actions.fight.skirmish.orders import MassAttack, SideTurn
from models.campaign.fight import Fight
from models.encounter.unit import Army, Unit


def raise_an_army(user):
    army = user.do(units.add_army, user.name(), "", user.maybe()).put[0].id
    user.do(units.add_monster_units, army, user.one(user.library.creatures), user.number(1, 2))


def enlist(user):
    army, before = user.record(Army).id, len(user.campaign.all(Unit))
    user.do(units.add_units, army, user.one(user.document.creatures()).id, 1, alone=user.maybe())
    assert len(user.campaign.all(Unit)) == before + 1


def move_units(user):
    army, moved = user.record(Army).id, [unit.id for unit in user.some(user.campaign.all(Unit))]
    user.do(units.move_units, moved, army)
    assert {user.campaign.get(Unit, unit).army for unit in moved} == {army}


def disband(user):
    if user.maybe(0.2):
        user.do(units.remove_army, user.record(Army).id)
    else:
        user.do(units.remove_units, [user.record(Unit).id])


def enter_results(user):
    user.do(unit_wounds.enter_results, {user.record(Unit).id: user.one(["3", "9", "0", "?"])})


def recover(user):
    enter_results(user)
    unit = user.record(Unit, lambda unit: unit.lost)
    ways = (unit_wounds.rest_army, unit.army), (unit_wounds.regroup, unit.army), (unit_wounds.reinforce, [unit.id])
    user.do(*user.one(ways))


def _battle(user):
    if not Fight.running(user.campaign):
        armies = [army.id for army in user.campaign.all(Army)][:2]
        encounter = user.do(mustering.prepare_battle, "Battle", armies).put[0].id
        user.do(perform, StartFight(encounter=encounter, by_side=user.maybe()))
    return user.one(filter(None, [Fight.running(user.campaign)]))


def order_an_attack(user):
    fight = _battle(user)
    user.do(perform, user.one([SideTurn(), MassAttack(attackers=tuple(user.some(fight.creatures)))]))


def command_a_unit(user):
    units = [user.one(_battle(user).creatures)]
    orders = (commands.split_or_merge, units), (commands.put_members_out, units, 2), (commands.set_reaching, units, 5)
    user.do(*user.one(orders))
