import datetime
from itertools import islice

import pytest
from msgspec.structs import replace

from models.actions.calendars import PRESETS, check_calendar, months_text, read_months, set_calendar
from models.actions.clock import wait
from models.actions.deadlines import go_on, set_deadline
from models.campaign.agenda import agenda, page_of
from models.campaign.due import ringing, upcoming
from models.core.calendar import Date, Month
from models.core.clock import DAY, HOUR, date_text, moment_text, parse_moment
from models.core.dates import parse_repeat, recurrences, repeat_text
from models.core.errors import MusterError
from tests.builders import do, empty_table

REAL, FARM = PRESETS["The real world's"], PRESETS["The farmer's year"]


def test_the_real_calendar_agrees_with_pythons_over_five_centuries():
    for day in range(-400, 500 * 366, 59):
        date, real = REAL.date_of(day), datetime.date(1601, 1, 1) + datetime.timedelta(day)
        assert (date, REAL.weekday(date)) == ((real.year, real.month - 1, real.day), real.weekday())
        assert REAL.day_of(date) == day


@pytest.mark.parametrize("calendar", [*PRESETS.values(), replace(FARM, era="of the 3rd Age")])
def test_every_moment_reads_back_as_it_is_written(calendar):
    check_calendar(calendar)
    assert read_months(months_text(calendar.months)) == calendar.months
    for day in range(800):
        assert parse_moment(moment_text(day * DAY + 4321, calendar), 0, calendar) == day * DAY + 4321
        assert parse_moment(date_text(day, calendar, full=True), 0, calendar) == day * DAY


def test_a_festival_belongs_to_no_week():
    assert [date_text(day, FARM, full=True) for day in range(89, 93)] == [
        "Restday, 30 Haymonth 412",
        "1 Long Light 412",
        "2 Long Light 412",
        "Plowday, 1 Highsummer 412",
    ]
    assert date_text(FARM.day_of(Date(413, 7, 1)), FARM) == "Long Light 413"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3rd of march", "3 March 1601, 00:00"),
        ("Jan 2 at 6:00", "2 January 1602, 06:00"),
        ("29 feb", "29 February 1604, 00:00"),
        ("March 3, 1700", "3 March 1700, 00:00"),
        ("friday 18:30", "12 January 1601, 18:30"),
        ("day 32", "1 February 1601, 00:00"),
        ("3 min", "11 January 1601, 00:03"),
    ],
)
def test_a_date_without_its_year_is_the_next_such_day(typed, meant):
    assert moment_text(parse_moment(typed, 10 * DAY, REAL), REAL) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("31 april", "April has 30 days"), ("1 may 1500", "began on"), ("3 ju", "not a time"), ("1 may 99999", "ahead")],
)
def test_a_date_that_cannot_be_is_refused(typed, cause):
    with pytest.raises(MusterError, match=cause):
        parse_moment(typed, 0, REAL)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"weekdays": ()}, "from 1 to 12 weekdays"),
        ({"months": (Month("Ash", 3), Month("ash", 3))}, "two months"),
        ({"months": (Month("Ash", 0),)}, "from 1 to 100 days"),
        ({"months": (Month("Ash", 3, festival=True),)}, "no festival"),
        ({"months": (Month("No. 1", 3),)}, "no digit"),
        ({"leap_years": (0,)}, "every 2 years or more"),
        ({"leap_years": (4, 10)}, "a multiple"),
        ({"leap_years": ()}, "how often"),
        ({"first": Date(1601, 1, 29)}, "February has 28 days"),
    ],
)
def test_a_calendar_that_cannot_work_is_refused(fields, cause):
    with pytest.raises(MusterError, match=cause):
        set_calendar(empty_table(), replace(REAL, **fields))


def test_a_new_calendar_moves_no_time():
    before = do(empty_table(), set_deadline, "Rent", 5 * DAY)
    after = do(before, set_calendar, FARM)
    assert (after.campaign.now, upcoming(after)) == (before.campaign.now, upcoming(before))
    assert do(after, set_calendar, None).campaign == before.campaign


def test_a_weekly_deadline_keeps_its_weekday_across_a_festival():
    assert [moment // DAY for moment in islice(recurrences(84 * DAY, "week", FARM, 0), 2)] == [92, 98]


@pytest.mark.parametrize("repeats", [0, "week", "month", "year", DAY, 10 * DAY, 4 * HOUR])
def test_a_repeat_reads_back_as_it_is_written(repeats):
    assert parse_repeat(repeat_text(repeats)) == repeats


def test_a_monthly_deadline_returns_to_its_day_after_a_short_month_and_leaves_one_notice():
    table = do(do(empty_table(), set_calendar, REAL), set_deadline, "Rent", 30 * DAY, stops=False, repeats="month")
    table = do(table, wait, 70 * DAY)
    assert [date_text(each.due // DAY, REAL) for each in ringing(table.campaign)] == ["28 February 1601"]
    assert [date_text(each.time // DAY, REAL) for each in upcoming(table)] == ["31 March 1601"]


def test_a_repeating_deadline_stops_the_clock_each_time():
    table = do(do(empty_table(), set_deadline, "Patrol", DAY, repeats=DAY), wait, 5 * DAY)
    assert (table.campaign.now, do(table, go_on).campaign.now) == (DAY, 2 * DAY)


def test_a_page_shows_every_return_of_a_deadline():
    table = do(do(empty_table(), set_calendar, REAL), set_deadline, "Market", 2 * DAY, repeats="week")
    page = page_of(40, REAL)
    assert (page.title, page.blanks) == ("February 1601", 3)
    assert sorted(agenda(table, page.days)) == [37, 44, 51, 58]
