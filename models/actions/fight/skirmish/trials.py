"""Reading the armies of a campaign as the forces of a trial. Nothing here changes the campaign."""

from collections.abc import Iterator, Sequence
from functools import partial

from models.actions.fight.attack.strike import Strike, swings
from models.campaign.armies import Standing, roster
from models.campaign.campaign import Campaign
from models.campaign.table import Table
from models.core.clock import duration
from models.core.errors import MusterError
from models.creature.attack_table import row_of
from models.creature.attacks import Attack
from models.creature.sheet import Sheet
from models.creature.situation import Assumed, Situation
from models.encounter.bands import usual_attacks
from models.encounter.objects import is_object
from models.encounter.swing import Swing
from models.encounter.trials.forces import Entrant, Forces, Kind
from models.encounter.unit import Army, Unit
from models.encounter.vitality import current_hit_points, is_out

_FLAT_FOOTED = Situation(assumed=(Assumed("flat-footed"),))


def usual_entrants(campaign: Campaign) -> list[Entrant]:
    """Each army that has units. Those friendly to the party are one side, unless that would leave them no foe."""
    armies = [army for army in campaign.all(Army) if campaign.where(Unit, "army", army.id)]
    allied = not all(army.friendly for army in armies)
    keys = ["" if allied and army.friendly else army.id for army in armies]
    sides = list(dict.fromkeys(keys))
    return [Entrant(army.id, sides.index(key) + 1) for army, key in zip(armies, keys, strict=True)]


def forces_of(table: Table, entrants: Sequence[Entrant], wounded: bool = True) -> Forces:
    """`wounded` is whether they begin with their present wounds."""
    forces = Forces([kind for each in entrants for kind in _kinds(table, each, wounded)], partial(_swings, table))
    if len(forces.sides) < 2:
        raise MusterError("a battle needs two sides that have troops able to fight")
    return forces


def _kinds(table: Table, entrant: Entrant, wounded: bool) -> Iterator[Kind]:
    """What has no attack, such as a wall, takes no part."""
    alike: dict[tuple[str, bool], list[Standing]] = {}
    for each in roster(table, entrant.army):
        alike.setdefault((each.unit.creature, each.unit.alone), []).append(each)
    for (creature_id, alone), units in alike.items():
        sheet = table.sheet(creature_id)
        pools = tuple(pool for each in units if (pool := _pool(each) if wounded else each.whole) > 0)
        if pools and (leading := _leading(sheet)):
            yield Kind(
                entrant=entrant,
                creature=creature_id,
                name=sheet.creature.name,
                alone=alone,
                in_person=units[0].in_person,
                engine=is_object(sheet),
                hit_points=units[0].each,
                hit_dice=sheet.level,
                banded=not alone and not sheet.stat("regeneration").total,  # nonlethal damage moves no band
                initiative=sheet.stat("initiative").total,
                mending=sheet.stat("fast_healing").total + sheet.stat("regeneration").total,
                fights="melee" in leading,
                shoots="ranged" in leading,
                shoots_every=_rounds_a_shot(sheet),
                pools=pools,
            )


def _pool(each: Standing) -> int:
    if not each.in_person:
        return each.pool
    return 0 if is_out(each.sheet) else current_hit_points(each.sheet)


def _rounds_a_shot(sheet: Sheet) -> int:
    """An engine's shot is a pool that refills."""
    return max((duration(pool.refill, 0) or 1 for pool in sheet.pools if sheet.has("has:engine")), default=1)


def _leading(sheet: Sheet) -> dict[str, Attack]:
    """The attack that begins its full attack, in melee and at range. A ram is not for use on troops."""
    leading = (attack for attack in usual_attacks(sheet) if attack.wielding.leads)
    return {attack.kind: attack for attack in leading if attack.kind == "ranged" or not is_object(sheet)}


def _swings(table: Table, attacker: Kind, defender: Kind, ranged: bool, flat_footed: bool) -> tuple[Swing, ...]:
    row = row_of(_leading(table.sheet(attacker.creature))["ranged" if ranged else "melee"])
    cover = _FLAT_FOOTED if flat_footed else Situation()
    return swings(table, Strike(attacker=attacker.creature, target=defender.creature, row=row, full=True, cover=cover))
