"""Folding the reactions to a change's events into that same change."""

from collections.abc import Iterable

from msgspec.structs import replace

from models.actions import creatures, effects, health, pools, spells
from models.actions.events import CountReached, FightEnded, NightPassed, Rested, TimePassing, TimeReached
from models.campaign.fight import is_due
from models.campaign.records import Deadline
from models.campaign.ruleset import Reaction
from models.campaign.table import Table
from models.core.change import Change, Event
from models.crafting.job import Job
from models.creature.creature import Effect
from models.encounter.records import Figure
from models.encounter.unit import Unit
from models.gear.item import Item


def _job_deadlines(table: Table) -> Iterable[int]:
    return (job.due for job in table.campaign.all(Job) if job.due is not None)


def _work_on_jobs(table: Table, reached: TimeReached) -> Change:
    if all(due > table.campaign.now for due in _job_deadlines(table)):
        return Change("")
    from models.actions.crafting_work import end_stretches_due  # a campaign without jobs starts without it

    return end_stretches_due(table)


def _own_deadlines(table: Table) -> Iterable[int]:
    lights = (item.goes_out for item in table.campaign.where(Item, "lit", True) if item.goes_out is not None)
    return (*(deadline.due for deadline in table.campaign.all(Deadline)), *lights)


def _ring(table: Table, reached: TimeReached) -> Change:
    if all(due > table.campaign.now for due in _own_deadlines(table)):
        return Change("")
    from models.actions import deadlines, lights  # a campaign with neither starts without them

    return deadlines.ring_those_due(table, reached).then(lights.burn_out_those_due(table, reached))


def _disengage(table: Table, ended: FightEnded) -> Change:
    if not ended.encounter:
        return Change("")
    from models.actions.fight.maneuvers.ending import Disengage  # a campaign at rest starts without these
    from models.actions.fight.play import perform

    return perform(table, Disengage())


def _count_fights(table: Table, event: FightEnded | Rested) -> Change:
    if all(effect.fights is None for effect in table.campaign.where(Effect, "active", True)):
        return Change("")
    from models.actions.fight_count import count_down  # only a house rule starts such an effect

    return count_down(table, event)


def _play_sequels(table: Table, _: Event) -> Change:
    waiting = table.campaign.where(Effect, "active", True)
    if not (due := [each for each in waiting if each.sequel and is_due(table.campaign, each.ends, each.count)]):
        return Change("")
    from models.actions.fight.magic.second_saves import play_out  # which stands on this module

    return play_out(table, due)


def _sweep_summons(table: Table, event: Event) -> Change:
    if not any(figure.summoner for figure in table.campaign.all(Figure)):
        return Change("")
    from models.actions.fight.wards.summoning import sweep  # which stands on this module

    return sweep(table, event)


def _rest_units(table: Table, _: NightPassed) -> Change:
    if not any(unit.lost for unit in table.campaign.all(Unit)):
        return Change("")
    from models.actions.unit_wounds import rest_all_units  # a campaign without wounded troops starts without it

    return rest_all_units(table)


_DEADLINES = (effects.deadlines, health.deadlines, pools.deadlines, _own_deadlines, _job_deadlines)


def _move_to_next_deadline(table: Table, passing: TimePassing) -> Change:
    now = table.campaign.now
    ahead = (due for deadlines in (*_DEADLINES, *table.ruleset.deadlines) for due in deadlines(table) if due > now)
    stop = max(now, min([passing.until, *ahead]))
    events = (TimeReached(now), *([passing] if stop < passing.until else []))
    return Change("", (replace(table.campaign.info, now=stop),), events=events)


# In the order in which they react.
_REACTIONS: tuple[Reaction, ...] = (
    (TimePassing, _move_to_next_deadline),
    (TimeReached, health.as_time_passes),
    (TimeReached, _play_sequels),
    (CountReached, _play_sequels),
    (TimeReached, effects.end_those_due),
    (CountReached, effects.end_those_due),
    (TimeReached, _sweep_summons),
    (CountReached, _sweep_summons),
    (FightEnded, _sweep_summons),
    (TimeReached, pools.refill_those_due),
    (CountReached, pools.refill_those_due),
    (FightEnded, pools.refill_those_due),
    (FightEnded, pools.refill_after_fight),
    (TimeReached, _work_on_jobs),
    (TimeReached, _ring),
    (FightEnded, _count_fights),
    (FightEnded, _disengage),
    (Rested, _count_fights),
    (Rested, creatures.heal_overnight),
    (Rested, pools.refill_overnight),
    (Rested, spells.refresh_overnight),
    (NightPassed, _rest_units),
)


def _and_conditions(table: Table, change: Change) -> tuple[Change, Table]:
    """The change with the conditions that it brings about, and the table after both."""
    table = table.after(change)
    mended = health.keep_true(table, change)
    return (change.then(mended), table.after(mended)) if mended else (change, table)


def settle(table: Table, change: Change) -> Change:
    """The change with all that follows from it, and no events left. An event's consequences come before the next."""
    waiting, whole = list(change.events), replace(change, events=())
    whole, table = _and_conditions(table, whole)
    while waiting:
        event, raised = waiting.pop(0), list[Event]()
        for event_type, react in _REACTIONS + table.ruleset.reactions:
            if isinstance(event, event_type) and (reaction := react(table, event)):
                raised += reaction.events
                if isinstance(event, TimeReached) and table.campaign.info.hidden_clock:
                    reaction = replace(reaction, log=tuple(replace(line, hidden=True) for line in reaction.log))
                reaction, table = _and_conditions(table, replace(reaction, events=()))
                whole = whole.then(reaction)
        waiting[:0] = raised
    return whole
