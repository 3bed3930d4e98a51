"""Game time, counted in rounds from midnight before the campaign's first day."""

import re
from contextlib import suppress
from typing import Literal

from models.core import limits
from models.core.calendar import Calendar
from models.core.dice import Dice, parse_dice
from models.core.errors import MusterError
from models.core.words import counted

ROUND = 1
MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY

Repeat = int | Literal["week", "month", "year"]  # so many rounds, with 0 for never; or by the calendar

_UNITS = {
    "r": ROUND, "rd": ROUND, "round": ROUND, "m": MINUTE, "min": MINUTE, "minute": MINUTE, "h": HOUR, "hr": HOUR,
    "hour": HOUR, "d": DAY, "day": DAY, "w": WEEK, "week": WEEK, "month": MONTH, "year": YEAR,
}  # fmt: skip
_NUMBERS = {
    "a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "twelve": 12, "thirty": 30, "sixty": 60,
}  # fmt: skip
_NUMBER = rf"\d{{1,9}}|(?:{'|'.join(_NUMBERS)})\b"
_SPAN = re.compile(
    r"[\s,+]*(?:(?:and|plus)\s+)?"
    rf"(?:(?P<dice>\d{{0,3}}d\d{{1,3}}(?:\s*[+-]\s*\d{{1,3}})?)(?=\s+[a-z])|(?P<number>{_NUMBER}))?"
    rf"\s*(?:full\s+)?(?P<unit>[a-z]+)\.?(?P<growing>\s*(?:/|per\s)\s*(?P<levels>{_NUMBER})?\s*(?:caster )?levels?)?"
)
_HOUR = re.compile(r"(?:^|[ ,])(?:at ?)?(\d\d?):(\d\d)(?::(\d\d))?$")
_NUMBERED_DAY = re.compile(r"day ?(\d{1,5})")


def _number(text: str | None) -> int:
    return _NUMBERS.get(text) or int(text) if text else 1


def _leading_spans(text: str, caster_level: int) -> tuple[int | None, str]:
    """The rounds in the spans that the text begins with, and the text that is left. Dice count as their average."""
    total, rest = None, text.strip().lower()
    while (match := _SPAN.match(rest)) and (unit := _UNITS.get(match["unit"].removesuffix("s"))):
        dice = parse_dice(match["dice"]) if match["dice"] else Dice(0, 0, _number(match["number"]))
        rounds = max(0, dice.count * (dice.sides + 1) + 2 * dice.bonus) * unit // 2
        if match["growing"]:  # a span that stands alone lasts at least once
            rounds *= max(total is None, caster_level // max(1, _number(match["levels"])))
        total, rest = (total or 0) + rounds, rest[match.end() :]
    return total, rest


def duration(text: str, caster_level: int) -> int | None:
    """The rounds in a printed duration such as "10 min./level (D)"; None if it has no set end."""
    return _leading_spans(text, caster_level)[0]


def parse_span(text: str) -> int:
    """The rounds in a typed span such as "2 hours 30 min"."""
    rounds, rest = _leading_spans(text, 1)
    if rounds is None or rest.strip():
        raise MusterError(f'"{text}" is not a span of time; write it like "3 rounds", "10 min" or "1 day 6 hours"')
    if rounds > limits.NUMBER:
        raise MusterError(f"a span of time can be {limits.NUMBER // YEAR} years at most")
    return rounds


def span_text(rounds: int) -> str:
    """A span in its two largest units: "2 h 30 min". Under two minutes it is in rounds, as a fight counts it."""
    if rounds < 2 * MINUTE:
        return counted(rounds, "round")
    days, hours, minutes = rounds // DAY, rounds % DAY // HOUR, rounds % HOUR // MINUTE
    pieces = [(days, counted(days, "day")), (hours, f"{hours} h"), (0 if days else minutes, f"{minutes} min")]
    return " ".join(text for number, text in pieces if number)


def date_text(day: int, calendar: Calendar | None, full: bool = False) -> str:
    """A day, counted from 0: "Day 12", "12 March 1204", or in full with its weekday and era."""
    if not calendar:
        return f"Day {day + 1}"
    date = calendar.date_of(day)
    text = f"{calendar.day_name(date)} {date.year}"
    if not full:
        return text
    weekday = calendar.weekday(date)
    return f"{'' if weekday is None else calendar.weekdays[weekday] + ', '}{text} {calendar.era}".strip()


def hour_text(now: int) -> str:
    """The time of day: "14:20", with seconds when it falls between minutes."""
    seconds = f":{now % MINUTE * 6:02}" if now % MINUTE else ""
    return f"{now % DAY // HOUR:02}:{now % HOUR // MINUTE:02}{seconds}"


def moment_text(now: int, calendar: Calendar | None = None) -> str:
    """A point in time: "Day 12, 14:20", or by a calendar "12 March 1204, 14:20"."""
    return f"{date_text(now // DAY, calendar)}, {hour_text(now)}"


def moment_width(calendar: Calendar | None) -> int:
    """In digits, of a column of moments."""
    if not calendar:
        return 15
    return 11 + len(str(calendar.first.year)) + min(14, max(len(month.name) for month in calendar.months))


def parse_moment(text: str, now: int, calendar: Calendar | None = None) -> int:
    """A typed time: "Day 14, 6:00", "12 March 6:00", the next "18:30", or a span from now such as "in 3 hours"."""
    typed = " ".join(text.lower().split())
    with suppress(MusterError):
        return now + parse_span(typed.removeprefix("in "))
    hour = _HOUR.search(typed)
    hours, minutes, seconds = (int(part or 0) for part in hour.groups()) if hour else (0, 0, 0)
    date = typed[: hour.start() if hour else None].rstrip(", ")
    numbered = _NUMBERED_DAY.fullmatch(date)
    day = int(numbered[1]) - 1 if numbered else None
    if hours > 23 or minutes > 59 or seconds > 59 or day == -1:
        raise MusterError(f'"{text}" is not a time; days count from 1, and a day ends after 23:59')
    in_day = hours * HOUR + minutes * MINUTE + seconds // 6
    if hour and not date:
        return now + 1 + (in_day - now - 1) % DAY
    if calendar and day is None:
        from models.core.dates import parse_date  # which stands on this module

        day = parse_date(date, calendar, now // DAY)
    if day is None:
        example = date_text(now // DAY + 2, calendar) if calendar else "day 14"
        raise MusterError(f'"{text}" is not a time; write it like "3 hours", "18:30" or "{example}, 6:00"')
    if day * DAY - now > limits.NUMBER:
        raise MusterError(f"a date can be {limits.NUMBER // YEAR} years ahead at most")
    return day * DAY + in_day
