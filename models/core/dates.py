"""Reading typed dates, and finding the days on which something comes round again."""

import re
from collections.abc import Iterator
from itertools import count

from models.core.calendar import Calendar, Date
from models.core.clock import DAY, HOUR, MONTH, WEEK, YEAR, Repeat, date_text, parse_span, span_text
from models.core.errors import MusterError
from models.core.words import counted

_DAY = r"(?P<day>\d{1,4})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>\d{1,6}))?"
_FORMS = (rf"{_DAY} (?:of )?(?P<month>\D+?){_YEAR}", rf"(?P<month>\D+?) {_DAY}{_YEAR}")
_SHORTEST = 3  # letters of a name
_SPANS = {"week": WEEK, "month": MONTH, "year": YEAR}


def parse_date(text: str, calendar: Calendar, today: int) -> int | None:
    """The day of "12 March 1204", or of the next "March 12", festival or weekday. None if it is no date."""
    typed, now = " ".join(text.casefold().split()), calendar.date_of(today)
    typed = typed.removesuffix(f" {calendar.era.casefold()}")
    if not (found := _read(typed, calendar)):
        weekday, _, rest = typed.partition(", ")
        if (place := _named(weekday, calendar.weekdays)) is None:
            return None
        if not rest:
            return next(day for day in count(today + 1) if calendar.weekday(calendar.date_of(day)) == place)
        if not (found := _read(rest, calendar)):
            return None
    month, day, year = found
    years = range(now.year, now.year + 2 * max(calendar.leap_years, default=1) + 1) if year is None else [year]
    for date in (Date(each, month, day) for each in years):
        if 1 <= day <= calendar.length(date.year, month) and (year is not None or date >= now):
            if calendar.day_of(date) < 0:
                raise MusterError(f"the campaign began on {date_text(0, calendar)}")
            return calendar.day_of(date)
    raise MusterError(f"{calendar.months[month].name} has {counted(calendar.length(years[0], month), 'day')}")


def _read(typed: str, calendar: Calendar) -> tuple[int, int, int | None] | None:
    """The month, the day, and the year if there is one."""
    names = tuple(month.name for month in calendar.months)
    alone = re.fullmatch(rf"(?P<month>\D+?){_YEAR}", typed)
    month = _named(alone["month"], names) if alone else None
    if alone and month is not None and (not alone["year"] or calendar.months[month].days <= 1):
        return month, 1, int(alone["year"]) if alone["year"] else None
    for match in filter(None, (re.fullmatch(form, typed) for form in _FORMS)):
        if (month := _named(match["month"], names)) is not None:
            return month, int(match["day"]), int(match["year"]) if match["year"] else None
    return None


def _named(typed: str, names: tuple[str, ...]) -> int | None:
    """The place of the name that was typed in full, or of the only one that begins so."""
    folded = [name.casefold() for name in names]
    if typed in folded:
        return folded.index(typed)
    places = [place for place, name in enumerate(folded) if len(typed) >= _SHORTEST and name.startswith(typed)]
    return places[0] if len(places) == 1 else None


def parse_repeat(text: str) -> Repeat:
    """The calendar's own "week", "month" or "year"; any span; or nothing, for never."""
    typed = re.sub(r"^(every |each )?(1 (?=week|month|year))?", "", " ".join(text.lower().split()))
    if typed in ("", "never"):
        return 0
    for unit in ("week", "month", "year"):
        if typed in (unit, f"{unit}ly"):
            return unit
    if (rounds := DAY if typed == "daily" else parse_span(typed)) < HOUR:
        raise MusterError("a deadline repeats every hour at most")
    return rounds


def repeat_text(repeats: Repeat) -> str:
    """What follows "every"."""
    if isinstance(repeats, str):
        return repeats
    return "" if not repeats else "day" if repeats == DAY else span_text(repeats)


def recurrences(first: int, repeats: Repeat, calendar: Calendar | None, after: int) -> Iterator[int]:
    """Without end, the moments later than both `first` and `after`. A month that is too short gives its last day."""
    after = max(first, after)
    if not calendar or isinstance(repeats, int):
        span = repeats if isinstance(repeats, int) else _SPANS[repeats]
        yield from count(first + ((after - first) // span + 1) * span, span) if span else ()
        return
    days = _like_days(calendar, first // DAY, repeats, after // DAY)
    yield from (moment for day in days if (moment := day * DAY + first % DAY) > after)


def _like_days(calendar: Calendar, first: int, repeats: str, since: int) -> Iterator[int]:
    date = calendar.date_of(first)
    if repeats == "week":
        weekday = next(n for day in count(first) if (n := calendar.weekday(calendar.date_of(day))) is not None)
        yield from (day for day in count(since) if calendar.weekday(calendar.date_of(day)) == weekday)
    months = [date.month] if repeats == "year" else [n for n, each in enumerate(calendar.months) if not each.festival]
    for year in count(calendar.date_of(since).year):
        for month in months:
            yield calendar.day_of(Date(year, month, max(1, min(date.day, calendar.length(year, month)))))
