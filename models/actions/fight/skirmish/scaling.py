"""Where a unit meets one who stands alone: what a blow or a cure does to its pool, and how many of it strike back."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import Routine
from models.actions.fight.moments import Healing
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.skirmish import Ranks, ranks_of, unit_of
from models.campaign.table import Table
from models.core.words import counted
from models.creature.creature import Creature
from models.encounter.bands import is_unit, shown_hit_points
from models.encounter.harm import Harm, Toll
from models.encounter.records import Figure
from models.encounter.swing import Swing
from models.encounter.unit import MEMBERS, USUAL_REACHING


def stands_alone(table: Table, creature_id: str) -> bool:
    return table.campaign.find(Creature, creature_id) is not None and not is_unit(table.sheet(creature_id))


def _at_one_member(table: Table, harm: Harm) -> Harm:
    is_blow = not harm.area and is_unit(table.sheet(harm.target)) and stands_alone(table, harm.source)
    return replace(harm, at_one=True) if is_blow else harm


def scaled(table: Table, toll: Toll) -> tuple[Toll, Figure | None]:
    """In the hit points that a unit shows, and its figure with what is left over. Any other's toll is as it was."""
    ranks = unit_of(table, toll.harm.target)
    if not ranks or not ranks.pool or not toll.amount:
        return toll, None

    def cost(amount: int) -> int:
        return min(amount, ranks.each) if toll.harm.at_one else MEMBERS * amount

    pool = max(0, ranks.pool - cost(toll.lethal))
    shown, before = min(ranks.shown, shown_hit_points(pool)), table.creature(toll.harm.target).nonlethal
    bruises = max(0, MEMBERS * before + ranks.figure.odd_nonlethal) + cost(toll.nonlethal)
    nonlethal = max(before, (bruises + MEMBERS // 2) // MEMBERS)
    figure = replace(ranks.figure, odd=pool - MEMBERS * shown, odd_nonlethal=bruises - MEMBERS * nonlethal)
    left = _leaving(Ranks(figure, ranks.each, shown)) if toll.lethal else ""
    words = f"{toll}{' on one member' * toll.harm.at_one}{left}"
    return replace(toll, lethal=ranks.shown - shown, nonlethal=nonlethal - before, words=words), figure


def _leaving(ranks: Ranks) -> str:
    return f", which leaves {ranks.standing} standing and {ranks.shown} hp" if ranks.pool else ""


def _draw_on_pool(play: Play, toll: Toll) -> Toll:
    toll, figure = scaled(play.table, toll)
    if figure:
        play.put(figure)
    return toll


def _fill_pool(play: Play, healing: Healing) -> Healing | None:
    """One member's cure gives the pool one member's hit points at most."""
    if not (ranks := unit_of(play.table, healing.creature)):
        return None
    creature, figure = play.table.creature(healing.creature), ranks.figure

    def worth(amount: int) -> int:
        return min(amount, ranks.each) if healing.at_one else MEMBERS * amount

    pool = min(ranks.pool + worth(healing.lethal), MEMBERS * (ranks.shown + creature.damage))
    shown = max(ranks.shown, shown_hit_points(pool))
    bruises = max(0, MEMBERS * creature.nonlethal + figure.odd_nonlethal - worth(healing.nonlethal))
    nonlethal = min(creature.nonlethal, (bruises + MEMBERS // 2) // MEMBERS)
    play.put(replace(figure, odd=pool - MEMBERS * shown, odd_nonlethal=bruises - MEMBERS * nonlethal))
    if pool > ranks.pool and (healing.at_one or shown == ranks.shown):
        play.say(f"{creature.name}'s pool regains {pool - ranks.pool}, and is at {pool}.", about=creature.id)
    return replace(healing, lethal=shown - ranks.shown, nonlethal=creature.nonlethal - nonlethal)


def striking(table: Table, attacker: str, target: str) -> int:
    """How many times the attacker makes its attacks."""
    ranks = unit_of(table, attacker)
    return max(1, min(ranks.figure.reaching, ranks.standing)) if ranks and stands_alone(table, target) else 1


def _all_who_reach(table: Table, routine: Routine) -> Routine:
    members = striking(table, routine.strike.attacker, routine.strike.target)
    return replace(routine, swings=routine.swings * members) if members > 1 else routine


def _foresee(table: Table, swing: Swing) -> Swing:
    attacker, target = swing.check.creature, swing.check.opponent
    if (ranks := unit_of(table, target)) and stands_alone(table, attacker):
        note = f"a blow takes at most {ranks.each} of the unit's pool of {ranks.pool}, and a fifth of it shows"
        return replace(swing, member=ranks.each, notes=(*swing.notes, note))
    if (members := striking(table, attacker, target)) > 1:
        return replace(swing, notes=(*swing.notes, f"{members} of the unit can reach, and each attacks"))
    return swing


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    if ranks := ranks_of(table, figure):
        yield from [f"{ranks.standing} standing"] * (0 < ranks.standing < MEMBERS)
        if figure.reaching != USUAL_REACHING:
            yield f"{counted(figure.reaching, 'member')} in reach"


PARTS = FightParts(
    adjustments=((Harm, _at_one_member), (Routine, _all_who_reach), (Swing, _foresee)),
    hooks=((Toll, _draw_on_pool), (Healing, _fill_pool)),
    badges=(_badges,),
)
