"""A campaign's own months and weekdays. It only names the clock's days, which count from 0."""

from typing import NamedTuple

from msgspec import Struct


class Month(Struct, frozen=True, omit_defaults=True):
    name: str
    days: int
    festival: bool = False  # its days belong to no week
    leap: bool = False  # it has a day more in a leap year


class Date(NamedTuple):
    year: int
    month: int  # its place in the year, from 0
    day: int  # from 1


class Calendar(Struct, frozen=True, omit_defaults=True):
    months: tuple[Month, ...]
    weekdays: tuple[str, ...]
    era: str = ""
    leap_years: tuple[int, ...] = ()  # every so many years, with exceptions by turns: 4, but not 100, but 400
    first: Date = Date(1, 0, 1)  # the campaign's first day
    first_weekday: int = 0  # of that day, or of the next that has one

    def length(self, year: int, month: int) -> int:
        found = self.months[month]
        return found.days + found.leap * (self._leaps_before(year + 1) - self._leaps_before(year))

    def day_of(self, date: Date) -> int:
        return self._count(date) - self._count(self.first)

    def date_of(self, day: int) -> Date:
        year, longest = self.first.year, sum(month.days + month.leap for month in self.months)
        while (left := day - self.day_of(Date(year, 0, 1))) < 0 or day >= self.day_of(Date(year + 1, 0, 1)):
            year += left // longest or 1
        month = 0
        while left >= (length := self.length(year, month)):
            left, month = left - length, month + 1
        return Date(year, month, left + 1)

    def weekday(self, date: Date) -> int | None:
        """None for a festival."""
        if self.months[date.month].festival:
            return None
        since = self._count(date, festivals=False) - self._count(self.first, festivals=False)
        return (self.first_weekday + since) % len(self.weekdays)

    def day_name(self, date: Date) -> str:
        """Without its year: "12 March", or a festival of one day by its name alone."""
        name = self.months[date.month].name
        return name if self.length(date.year, date.month) == 1 else f"{date.day} {name}"

    def _leaps_before(self, year: int) -> int:
        return sum((year - 1) // every * (-1 if place % 2 else 1) for place, every in enumerate(self.leap_years))

    def _count(self, date: Date, festivals: bool = True) -> int:
        """The days before this one, since the year 1 began."""
        years, leaps = date.year - 1, self._leaps_before(date.year)
        leaps_after, days = self._leaps_before(date.year + 1), 0
        for place, month in enumerate(self.months):
            if festivals or not month.festival:
                past = place < date.month
                days += month.days * (years + past) + month.leap * (leaps_after if past else leaps)
                days += date.day - 1 if place == date.month else 0
        return days
