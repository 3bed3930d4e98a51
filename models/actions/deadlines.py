"""Setting deadlines, and answering them. One that has rung stays, as a notice, until it is dismissed."""

from msgspec.structs import replace

from models.actions.clock import DOWNTIME, begin
from models.actions.events import TimeReached
from models.campaign.due import ringing
from models.campaign.records import Deadline
from models.campaign.table import Table
from models.core.change import Change, LogLine
from models.core.clock import Repeat, moment_text, span_text
from models.core.dates import recurrences
from models.core.errors import MusterError


def set_deadline(
    table: Table,
    name: str,
    due: int,
    hidden: bool = False,
    stops: bool = True,
    deadline_id: str = "",
    repeats: Repeat = 0,
) -> Change:
    """With an id, that deadline is changed. One that has rung can be set to ring again."""
    before = table.campaign.get(Deadline, deadline_id) if deadline_id else None
    if not (name := " ".join(name.split())):
        raise MusterError("a deadline needs a name")
    if due <= table.campaign.now and not (before and due == before.due):
        raise MusterError(f"{moment_text(due, table.campaign.calendar)} is not in the future")
    kept = before if before and due == before.due else Deadline(id=deadline_id or table.new_id(), name=name, due=due)
    deadline = replace(kept, name=name, hidden=hidden, stops=stops, repeats=repeats)
    if repeats and due <= table.campaign.now:
        raise MusterError("a deadline that has rung needs a new time before it can repeat")
    return Change(f"{'Change' if before else 'Set'} the deadline {name}", (deadline,) if deadline != before else ())


def remove_deadline(table: Table, deadline_id: str) -> Change:
    deadline = table.campaign.get(Deadline, deadline_id)
    return Change(f"Remove the deadline {deadline.name}", deleted=(deadline,))


def dismiss(table: Table) -> Change:
    """Take away the notice of all that has rung, and give up whatever it cut short."""
    if not (rung := ringing(table.campaign)):
        raise MusterError("no deadline has rung")
    return Change("Dismiss the notice", deleted=tuple(rung))


def go_on(table: Table) -> Change:
    """Finish what a deadline cut short; of several, the latest. The others wait their turn."""
    rung = ringing(table.campaign)
    halted = [deadline for deadline in rung if deadline.cut_short]
    if not halted or not (passage := halted[-1].cut_short):
        raise MusterError("no deadline has cut anything short")
    label = f"Go on {passage.doing}"
    answered = Change(label, deleted=tuple(deadline for deadline in rung if deadline not in halted[:-1]))
    if passage.doing == DOWNTIME:
        from models.actions.downtime.passing import spend  # the notice is shown without it

        return answered.then(spend(table.after(answered), passage.rounds))
    text = f"The party goes on {passage.doing}: {span_text(passage.rounds)}."
    return answered.then(begin(table.after(answered), label, text, passage))


def ring_those_due(table: Table, reached: TimeReached) -> Change:
    rung = [deadline for deadline in ringing(table.campaign) if deadline.due > reached.since]
    log = tuple(LogLine(each.due, f"Deadline: {each.name}", each.hidden, topic="event") for each in rung)
    change = Change("", log=log)
    for deadline in (each for each in rung if each.repeats):
        change = change.then(_come_round(table, deadline))
    return change


def _come_round(table: Table, rung: Deadline) -> Change:
    """It leaves a notice, in place of the last that it left, and is set again."""
    first, last = rung.due if rung.first is None else rung.first, table.campaign.find(Deadline, rung.follows)
    due = next(recurrences(first, rung.repeats, table.campaign.calendar, rung.due))
    again = replace(rung, id=table.new_id(), due=due, first=first, follows=rung.id, cut_short=None)
    stale = (last,) if last and last.due < rung.due and not last.cut_short else ()
    return Change("", (replace(rung, repeats=0, first=None, follows=""), again), stale)
