"""What falls on each day of a page of the calendar."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from models.campaign.chronicle import GameNight
from models.campaign.due import upcoming
from models.campaign.records import Deadline
from models.campaign.table import Table
from models.core.calendar import Calendar, Date
from models.core.clock import DAY, HOUR
from models.core.dates import recurrences
from models.crafting.job import Job
from models.crafting.schedule import forecasts

_PLAIN_WEEK, _PLAIN_PAGE = 7, 28  # days, where there is no calendar
_LONG = HOUR  # an effect that ends sooner is the clock bar's affair


class Happening(NamedTuple):
    time: int
    kind: Literal["deadline", "job", "effect", "night"]
    id: str  # of its record
    name: str
    note: str = ""


class Page(NamedTuple):
    """A month, a festival, or four weeks of numbered days."""

    title: str
    days: range
    weekdays: tuple[str, ...]  # a heading for each column, which may be empty
    blanks: int  # cells before its first day


def page_of(day: int, calendar: Calendar | None) -> Page:
    if not calendar:
        first = day - day % _PLAIN_PAGE
        title = f"Days {first + 1:,} to {first + _PLAIN_PAGE:,}"
        return Page(title, range(first, first + _PLAIN_PAGE), ("",) * _PLAIN_WEEK, 0)
    year, month, number = calendar.date_of(day)
    first, length = day - number + 1, calendar.length(year, month)
    title, days = f"{calendar.months[month].name} {year} {calendar.era}".strip(), range(first, first + length)
    if (weekday := calendar.weekday(Date(year, month, 1))) is None:
        return Page(title, days, ("",) * len(calendar.weekdays), 0)
    return Page(title, days, calendar.weekdays, weekday)


def agenda(table: Table, days: range) -> dict[int, list[Happening]]:
    """By day, each in order of time."""
    found: dict[int, list[Happening]] = {}
    for each in sorted((*_deadlines(table, days), *_others(table))):
        if each.time // DAY in days:
            found.setdefault(each.time // DAY, []).append(each)
    return found


def _deadlines(table: Table, days: range) -> Iterator[Happening]:
    campaign = table.campaign
    for each in campaign.all(Deadline):
        first = each.due if each.first is None else each.first
        later = recurrences(first, each.repeats, campaign.calendar, max(each.due, days.start * DAY - 1))
        marks = {"has rung": each.due <= campaign.now, "repeats": each.repeats, "hidden": each.hidden}
        note = ", ".join(("deadline", *(word for word, holds in marks.items() if holds)))
        for moment in (each.due, *takewhile(lambda moment: moment < days.stop * DAY, later)):
            yield Happening(moment, "deadline", each.id, each.name, note)


def _others(table: Table) -> Iterator[Happening]:
    campaign = table.campaign
    for due in upcoming(table):
        if due.kind == "effect" and due.time - campaign.now >= _LONG and not due.left:
            yield Happening(due.time, "effect", due.id, due.name, f"ends on {due.whose}")
    for crafter in dict.fromkeys(job.crafter for job in campaign.all(Job)):
        sheet = table.sheet(crafter)
        for job, (done, sure) in forecasts(sheet, campaign.where(Job, "crafter", crafter), campaign.now):
            if done is not None:
                note = f"{sheet.creature.name} {'finishes it' if sure else 'should finish it about now'}"
                yield Happening(done, "job", job.id, job.name, note)
    for night in campaign.all(GameNight):
        yield Happening(night.began, "night", night.id, night.title or "Game night", f"game night of {night.date}")
