"""Moving the campaign's one clock."""

from msgspec.structs import replace

from models.actions.events import FightEnded, NightPassed, Rested, TimePassing
from models.campaign.fight import Fight
from models.campaign.records import Deadline, Passage
from models.campaign.roster import at_hand, is_active, player_side
from models.campaign.table import Table
from models.core.change import Change, Event, LogLine
from models.core.clock import HOUR, MINUTE, span_text
from models.core.errors import MusterError
from models.core.words import listed

NIGHT = 8 * HOUR
FIGHT = 2 * MINUTE  # with its aftermath
DOWNTIME = "with downtime"  # as the `doing` of a passage


def pass_time(table: Table, rounds: int) -> Change:
    """The time that some deed takes. Deadlines ring on the way, and none stops it."""
    if rounds <= 0:
        raise MusterError("the clock moves only forward; undo takes it back")
    return Change(f"Let {span_text(rounds)} pass", events=(TimePassing(table.campaign.now + rounds),))


def wait(table: Table, rounds: int) -> Change:
    label = pass_time(table, rounds).label
    return begin(table, label, f"Time passes: {span_text(rounds)}.", Passage("waiting", rounds))


def rest(table: Table) -> Change:
    """Eight hours pass, and everyone wakes healed by their level, with their daily uses back."""
    check_none_dying(table)
    return begin(table, "Rest for the night", "Everyone rests for the night.", Passage("resting", NIGHT, (NIGHT,)))


def check_none_dying(table: Table) -> None:
    wounded = (creature for creature in player_side(table.campaign) if creature.damage)
    if dying := [creature.name for creature in wounded if table.sheet(creature.id).has("has:dying")]:
        raise MusterError(f"nobody can rest with {listed(dying)} dying; give first aid or healing, or wait it out")


def check_no_fight(table: Table) -> None:
    if Fight.running(table.campaign):
        raise MusterError("a fight is running; end it on the Encounter page")


def fight(table: Table) -> Change:
    """A fight that was run away from the Encounter page."""
    check_no_fight(table)
    log = clock_log(table, f"A fight and its aftermath: {span_text(FIGHT)}.")
    return Change("A fight", log=log, events=(*pass_time(table, FIGHT).events, FightEnded()))


def begin(table: Table, label: str, text: str, passage: Passage) -> Change:
    """Go as far as the first deadline that stops the clock, which keeps what is left for `go_on`."""
    now, stop = table.campaign.now, first_stop(table, passage.rounds)
    spent = stop.due - now if stop else passage.rounds
    events: list[Event] = []
    sleepers = [creature.id for creature in at_hand(table.campaign) if is_active(table.campaign, creature)]
    for waking in (waking for waking in passage.wakings if waking <= spent):
        events += (TimePassing(now + waking), *map(Rested, sleepers), NightPassed())
    if spent not in passage.wakings:
        events.append(TimePassing(now + spent))
    put = given_up(table, passage.doing)
    if stop:
        left = tuple(waking - spent for waking in passage.wakings if waking > spent)
        put.append(replace(stop, cut_short=Passage(passage.doing, passage.rounds - spent, left)))
        text += f" It is cut short after {span_text(spent)}."
    return Change(label, tuple(put), log=clock_log(table, text), events=tuple(events))


def given_up(table: Table, doing: str) -> list[Deadline]:
    """One who begins a new rest or journey does not also go on with one that a deadline cut short."""
    halted = (each for each in table.campaign.all(Deadline) if each.cut_short and each.cut_short.doing == doing)
    return [replace(deadline, cut_short=None) for deadline in halted]


def first_stop(table: Table, rounds: int) -> Deadline | None:
    """The deadline that would cut this much time short."""
    now = table.campaign.now
    stops = (each for each in table.campaign.all(Deadline) if each.stops and now < each.due < now + rounds)
    return min(stops, key=lambda deadline: deadline.due, default=None)


def clock_log(table: Table, *texts: str) -> tuple[LogLine, ...]:
    return table.log(*texts, hidden=table.campaign.info.hidden_clock)


def hide_clock(table: Table, hidden: bool) -> Change:
    """Whether the lines that the clock writes from now on are hidden from the players."""
    info = replace(table.campaign.info, hidden_clock=hidden)
    return Change(f"{'Hide' if hidden else 'Show'} the clock's log", (info,) if info != table.campaign.info else ())
