"""Giving a campaign a calendar. It renames the days, and moves no time."""

import re
from itertools import pairwise

from msgspec.structs import replace

from models.campaign.table import Table
from models.core.calendar import Calendar, Date, Month
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted

MOST_MONTHS, MOST_DAYS, MOST_WEEKDAYS, LAST_YEAR, _LONGEST_NAME = 60, 100, 12, 99_999, 30
_MONTH = re.compile(r"(?P<name>.+?)[\s,:]+(?P<days>\d{1,9})(?P<marks>(?:[\s,]+(?:festival|leap))*)", re.IGNORECASE)


def read_months(text: str) -> tuple[Month, ...]:
    """A line for each: its name, its days, and "festival" or "leap" if it is one."""
    months = []
    for line in filter(None, (" ".join(line.split()) for line in text.splitlines())):
        if not (match := _MONTH.fullmatch(line)):
            raise MusterError(f'"{line[:60]}" is not a month; write it like "Thaw 30" or "Midsummer 1 festival"')
        marks = match["marks"].lower()
        months.append(Month(match["name"], int(match["days"]), "festival" in marks, "leap" in marks))
    return tuple(months)


def months_text(months: tuple[Month, ...]) -> str:
    return "\n".join(f"{each.name} {each.days}{' festival' * each.festival}{' leap' * each.leap}" for each in months)


def read_names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(name.split()) for name in text.split(","))))


def read_leap_years(text: str) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 5 for word in words):
        raise MusterError(f'"{text}" is not a rule for leap years; write it like "4" or "4, 100, 400"')
    return tuple(map(int, words))


PRESETS = {
    "The farmer's year": Calendar(
        read_months(
            "Icemonth 30\nWolfmonth 30\nThaw 30\nFirst Furrow 1 festival\nSeedtime 30\nBlossom 30\nHaymonth 30\n"
            "Long Light 1 festival leap\nHighsummer 30\nReaping 30\nVintage 30\nLast Sheaf 1 festival\nLeaffall 30\n"
            "Mistmonth 30\nDarkmonth 30\nEmbers 2 festival"
        ),
        read_names("Plowday, Millday, Wellday, Forgeday, Marketday, Restday"),
        leap_years=(4,),
        first=Date(412, 4, 1),
    ),
    "Thirteen moons": Calendar(
        read_months(
            "Owl 28\nHare 28\nHeron 28\nLamb 28\nBee 28\nAdder 28\nSalmon 28\nBoar 28\nStag 28\nGoose 28\nRaven 28\n"
            "Wolf 28\nBear 28\nMoonless 1 festival"
        ),
        read_names("Ash, Oak, Thorn, Elm, Yew, Birch, Willow"),
        first=Date(88, 2, 1),
    ),
    "The real world's": Calendar(
        read_months(
            "January 31\nFebruary 28 leap\nMarch 31\nApril 30\nMay 31\nJune 30\nJuly 31\nAugust 31\nSeptember 30\n"
            "October 31\nNovember 30\nDecember 31"
        ),
        read_names("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"),
        leap_years=(4, 100, 400),
        first=Date(1601, 0, 1),  # a Monday
    ),
}


def set_calendar(table: Table, calendar: Calendar | None) -> Change:
    """With none, the days are numbered."""
    if calendar:
        check_calendar(calendar)
    info = replace(table.campaign.info, calendar=calendar)
    return Change("Change the calendar", (info,) if info != table.campaign.info else ())


def check_calendar(calendar: Calendar) -> None:
    _check_names("month", tuple(month.name for month in calendar.months), MOST_MONTHS)
    _check_names("weekday", calendar.weekdays, MOST_WEEKDAYS)
    if len(calendar.era) > _LONGEST_NAME:
        raise MusterError(f"an era's name has {_LONGEST_NAME} letters at most")
    for month in calendar.months:
        if not 1 <= month.days + month.leap <= MOST_DAYS:
            raise MusterError(f"{month.name} must have from 1 to {MOST_DAYS} days")
    if not any(month.days and not month.festival for month in calendar.months):
        raise MusterError("a calendar needs a month that is no festival")
    cycles = pairwise((1, *calendar.leap_years))
    if any(longer <= shorter or longer % shorter for shorter, longer in cycles):
        raise MusterError("leap years come every 2 years or more, and each exception is a multiple of the one before")
    if any(month.leap for month in calendar.months) and not calendar.leap_years:
        raise MusterError('a month is marked "leap", so say how often leap years come')
    year, place, day = calendar.first
    if not 1 <= year <= LAST_YEAR:
        raise MusterError(f"the first year is from 1 to {LAST_YEAR:,}")
    if not (0 <= place < len(calendar.months) and 0 <= calendar.first_weekday < len(calendar.weekdays)):
        raise MusterError("choose the month and the weekday of the first day")
    if not 1 <= day <= (length := calendar.length(year, place)):
        raise MusterError(f"{calendar.months[place].name} has {counted(length, 'day')} in {year}")


def _check_names(kind: str, names: tuple[str, ...], most: int) -> None:
    """Digits, commas and colons would make a typed date unreadable."""
    if not 1 <= len(names) <= most:
        raise MusterError(f"a calendar has from 1 to {most} {kind}s")
    for name in names:
        if len(name) > _LONGEST_NAME or re.search(r"[\d,:]", name):
            raise MusterError(
                f'"{name[:40]}": a {kind}\'s name has no digit, comma or colon, and {_LONGEST_NAME} letters at most'
            )
        if [other.casefold() for other in names].count(name.casefold()) > 1:
            raise MusterError(f'there are two {kind}s called "{name}"')
