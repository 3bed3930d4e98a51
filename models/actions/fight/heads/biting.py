"""A bite for each head that is left, and the new heads as they come."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.fight.attack.strike import Routine, plain_swings, to_repeat
from models.actions.fight.heads.count import head_hit_points, heads_of, jaws, keep_heads, maimed, stored_heads
from models.actions.fight.maneuvers.footing import is_grappling, is_standing
from models.actions.fight.moments import Swinging, TurnBegins
from models.actions.fight.play import Play
from models.campaign.combat import FightParts
from models.campaign.table import Table
from models.core.words import counted
from models.encounter.records import Figure
from models.encounter.swing import Swing
from models.encounter.vitality import is_dead


def _is_bite(swing: Swing) -> bool:
    arm = jaws(swing.attacker)
    return arm is not None and arm.key == swing.attack.wielding.arm.key


def _every_head(table: Table, routine: Routine) -> Routine:
    """All attack even if it moves or charges. The last bite is called off when it has none, and says so."""
    strike = routine.strike
    if strike.opportunity or not routine.swings or not _is_bite(routine.swings[0]):
        return routine
    if not (heads := heads_of(table, strike.attacker)) or is_grappling(table, strike.attacker):
        return routine
    bites = sum(map(_is_bite, routine.swings))
    extra = routine.swings[heads.original : bites] if heads.living else ()  # as haste gives
    later = plain_swings(table, replace(strike, row=to_repeat(table, strike.row, charge_too=False), full=False))
    return replace(routine, swings=routine.swings[:1] + later * (heads.living - 1) + extra + routine.swings[bites:])


def _headless(play: Play, swinging: Swinging) -> Swinging | None:
    attacker = swinging.swing.check.creature
    if swinging.called_off or not _is_bite(swinging.swing):
        return None
    if not (heads := heads_of(play.table, attacker)) or heads.living:
        return None
    play.say(f"{play.name(attacker)} has no head to attack with.", about=attacker)
    return replace(swinging, called_off=True)


def _sprout(play: Play, _: TurnBegins) -> None:
    for creature in maimed(play.table):
        before, now = stored_heads(play.table, creature), heads_of(play.table, creature)
        if before and now and now.stumps != before.stumps and is_standing(play.table, creature):
            keep_heads(play, creature, now)
            play.say(f"New heads spring from {play.name(creature)}, which now has {now.living}.", about=creature)


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    if not figure.creature or not (heads := heads_of(table, figure.creature)):
        return
    if not is_dead(sheet := table.sheet(figure.creature)):
        yield counted(heads.living, "head")
        if heads.wound:
            yield f"one head at {max(1, head_hit_points(sheet, heads) - heads.wound)} hp"
        if heads.stumps:
            yield counted(len(heads.stumps), "open stump")
            wait = heads.stumps[0].due - table.campaign.now
            yield f"new heads in {counted(wait, 'round')}" if wait else "new heads this round"


PARTS = FightParts(
    adjustments=((Routine, _every_head),), hooks=((Swinging, _headless), (TurnBegins, _sprout)), badges=(_badges,)
)
