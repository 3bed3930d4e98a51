"""The forms that move the clock, and the one that sets a deadline. Each says what it will do as it is filled in."""

from collections.abc import Callable, Iterable

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QLineEdit, QWidget

from models.actions.clock import wait
from models.actions.deadlines import set_deadline
from models.actions.exploring import journey_text, search, travel
from models.campaign.desk import Number, OneOf, Option, RuleAction, Text, Tick, Values
from models.campaign.due import upcoming
from models.campaign.pace import GAITS, TERRAINS, WAYS, search_stretch, slowest, travel_stretch
from models.campaign.records import Deadline
from models.campaign.table import Table
from models.core.clock import DAY, date_text, moment_text, parse_moment, parse_span, span_text
from models.core.dates import parse_repeat, recurrences, repeat_text
from models.core.words import listed
from views.document import Document
from views.rules.action_form import ActionForm

_MOST_NAMED = 4


def _one_of(field_id: str, label: str, names: Iterable[str]) -> OneOf:
    return OneOf(field_id, label, lambda table, values: (Option(name, name) for name in names))


def _until(table: Table, rounds: int) -> str:
    """When it will be over, and what falls due on the way."""
    end = table.campaign.now + rounds
    due = [each for each in upcoming(table) if each.time <= end]
    names = list(dict.fromkeys(each.name for each in sorted(due, key=lambda each: each.kind != "deadline")))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return f"Until {moment_text(end, table.campaign.calendar)}." + (f" Due by then: {listed(names)}." if names else "")


def _when_typed(field_id: str, outlook: Callable[..., str]) -> Callable[..., str]:
    return lambda table, **values: outlook(table, **values) if values[field_id] else ""


def _search_outlook(table: Table, text: str, searchers: int, take_twenty: bool) -> str:
    stretch = search_stretch(text, searchers, take_twenty)
    return f"{stretch.what}: {span_text(stretch.rounds)}.\n{_until(table, stretch.rounds)}"


def _travel_outlook(table: Table, text: str, speed: int, gait: str, terrain: str, way: str, hampered: bool) -> str:
    stretch = travel_stretch(text, speed, gait, terrain, way, hampered)
    return f"{journey_text(stretch, gait)}\n{_until(table, stretch.rounds)}"


def _run(document: Document, parent: QWidget, action: RuleAction, given: Values, keep: bool = False) -> None:
    """With `keep`, the form next opens as it was left, for room after room or leg after leg."""
    kept = document.property(action.label) if keep else None
    form = ActionForm(parent, document, action, {**(kept or {}), **given})
    if isinstance(first := form.editors[action.fields[0].id], QLineEdit):
        first.selectAll()
    if form.run() and keep:
        document.setProperty(action.label, form.values)


def ask_time(document: Document, parent: QWidget) -> None:
    action = RuleAction(
        "Let time pass",
        "",
        (Text("text", "For", "3 rounds, 45 min, 2 days 6 hours"),),
        lambda table, text: wait(table, parse_span(text)),
        _when_typed("text", lambda table, text: _until(table, parse_span(text))),
    )
    _run(document, parent, action, {})


def ask_search(document: Document, parent: QWidget) -> None:
    action = RuleAction(
        "Search",
        "An area takes a round for each 5-ft square. A length is searched on the move, at 50 ft a minute.",
        (
            Text("text", "Area or length", "50 x 50, 12 squares, 120 ft"),
            Number("searchers", "Searchers who share an area", 1, 1, 100),
            Tick("take_twenty", "Take 20 (twenty times as long)"),
        ),
        lambda table, **values: search(table, search_stretch(**values)),
        _when_typed("text", _search_outlook),
    )
    _run(document, parent, action, {}, keep=True)


def ask_travel(document: Document, parent: QWidget) -> None:
    speed, whose = slowest(document.table)
    action = RuleAction(
        "Travel",
        "Miles, and an hour or more, are overland: terrain counts, and a day is 8 hours' march and a night's rest.",
        (
            Text("text", "How far or how long", "200 ft, 12 miles, 10 min, 3 days"),
            _one_of("gait", "Pace", GAITS),
            Number("speed", "Speed", speed, 5, 1000, "ft"),
            Tick("hampered", "Hampered by rough ground or darkness (half as fast)"),
            _one_of("terrain", "Overland terrain", TERRAINS),
            _one_of("way", "Overland way", WAYS),
        ),
        lambda table, **values: travel(table, travel_stretch(**values), values["gait"]),
        _when_typed("text", _travel_outlook),
    )
    slowest_text = f"{whose} is the slowest, at {speed} ft. " if whose else ""
    _run(document, parent, replace(action, help=slowest_text + action.help), {"speed": speed}, keep=True)


def ask_deadline(document: Document, parent: QWidget, deadline: Deadline | None = None, at: int | None = None) -> None:
    """A new one may be offered a moment `at`."""
    calendar = document.campaign.calendar
    example = date_text(document.campaign.now // DAY + 2, calendar).lower() if calendar else "day 14"

    def outlook(table: Table, when: str, every: str, **_: object) -> str:
        due, now = parse_moment(when, table.campaign.now, calendar), table.campaign.now
        ahead = f"in {span_text(due - now)}" if due > now else "which is not in the future"
        again = next(recurrences(due, parse_repeat(every), calendar, due), None)
        return f"{moment_text(due, calendar)}, {ahead}." + (f" Then {moment_text(again, calendar)}." if again else "")

    action = RuleAction(
        "Change the deadline" if deadline else "Add a deadline",
        "",
        (
            Text("name", "What happens", "The ritual is complete"),
            Text("when", "When", f"3 hours, 18:30, {example} 6:00"),
            Text("every", "Again every", "day, week, month, year, 10 days; empty for once"),
            Tick("stops", "It cuts short a wait, search, journey, rest or downtime", True),
            Tick("hidden", "Hidden from the players"),
        ),
        lambda table, when, every, **values: set_deadline(
            table,
            due=parse_moment(when, table.campaign.now, calendar),
            deadline_id=deadline.id if deadline else "",
            repeats=parse_repeat(every),
            **values,
        ),
        _when_typed("when", outlook),
    )
    given = asdict(deadline) | {"every": repeat_text(deadline.repeats)} if deadline else {}
    if (moment := deadline.due if deadline else at) is not None:
        given["when"] = moment_text(moment, calendar)
    _run(document, parent, action, given)
