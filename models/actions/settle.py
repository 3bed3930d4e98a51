"""Folding the reactions to a change's events into that same change."""

from collections.abc import Iterable

from msgspec.structs import replace

from models.actions import creatures, effects, pools, spells
from models.actions.events import Rested, TimePassing, TimeReached
from models.campaign.ruleset import Reaction
from models.campaign.table import Table
from models.core.change import Change, Event
from models.crafting.job import Job


def _job_deadlines(table: Table) -> Iterable[int]:
    return (job.due for job in table.campaign.all(Job) if job.due is not None)


def _work_on_jobs(table: Table, reached: TimeReached) -> Change:
    if all(due > table.campaign.now for due in _job_deadlines(table)):
        return Change("")
    from models.actions.crafting_work import end_stretches_due  # a campaign without jobs starts without it

    return end_stretches_due(table)


_DEADLINES = (effects.deadlines, pools.deadlines, _job_deadlines)


def _move_to_next_deadline(table: Table, passing: TimePassing) -> Change:
    now = table.campaign.now
    ahead = (due for deadlines in (*_DEADLINES, *table.ruleset.deadlines) for due in deadlines(table) if due > now)
    stop = max(now, min([passing.until, *ahead]))
    events = (TimeReached(now), *([passing] if stop < passing.until else []))
    return Change("", (replace(table.campaign.info, now=stop),), events=events)


# In the order in which they react.
_REACTIONS: tuple[Reaction, ...] = (
    (TimePassing, _move_to_next_deadline),
    (TimeReached, effects.end_those_due),
    (TimeReached, pools.refill_those_due),
    (TimeReached, _work_on_jobs),
    (Rested, creatures.heal_overnight),
    (Rested, pools.refill_overnight),
    (Rested, spells.refresh_overnight),
)


def settle(table: Table, change: Change) -> Change:
    """The change with all that follows from it, and no events left. An event's consequences come before the next."""
    waiting, whole = list(change.events), replace(change, events=())
    table = table.after(whole) if waiting else table
    while waiting:
        event, raised = waiting.pop(0), list[Event]()
        for event_type, react in _REACTIONS + table.ruleset.reactions:
            if isinstance(event, event_type) and (reaction := react(table, event)):
                raised += reaction.events
                whole, table = whole.then(replace(reaction, events=())), table.after(reaction)
        waiting[:0] = raised
    return whole
