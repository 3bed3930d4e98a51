import pytest

from models.actions.clock import fight, hide_clock, pass_time, rest, wait
from models.actions.creatures import change_hit_points
from models.actions.deadlines import dismiss, go_on, set_deadline
from models.actions.effects import add_effect
from models.actions.exploring import search, travel
from models.actions.settle import settle
from models.campaign.due import ringing, upcoming
from models.campaign.pace import search_stretch, travel_stretch
from models.campaign.records import Deadline
from models.core.clock import DAY, HOUR, MINUTE, parse_moment
from models.core.errors import MusterError
from models.creature.time_left import time_left
from tests.builders import do, with_character
from tests.fight_builders import Arena

START = 8 * HOUR


def wounded_with_deadline(ahead, **terms):
    table, bren = with_character()
    return do(do(table, change_hit_points, bren, -5), set_deadline, "Orcs", START + ahead, **terms), bren


def test_nine_fights_and_thirteen_rooms_leave_two_minutes_of_a_spell():
    table, bren = with_character()
    table = do(table, add_effect, bren, "barkskin", 15)
    assert time_left(table.sheet(bren).effects[0], START) == "2 h 30 min left"
    for _ in range(9):
        table = do(table, fight)
    for _ in range(13):
        table = do(table, search, search_stretch("50 x 50 ft"))
    assert time_left(table.sheet(bren).effects[0], table.campaign.now) == "2 min left"


def test_a_deadline_cuts_a_rest_short_and_the_rest_can_go_on_after_a_fight():
    table, bren = wounded_with_deadline(3 * HOUR)
    table = do(table, rest)
    assert (table.campaign.now, table.creature(bren).damage) == (START + 3 * HOUR, 5)
    table = do(do(table, fight), go_on)
    assert (table.campaign.now, table.creature(bren).damage) == (START + 8 * HOUR + 2 * MINUTE, 4)
    assert table.campaign.all(Deadline) == []


def test_a_journey_rests_each_night_and_stops_at_each_deadline_in_turn():
    table, bren = wounded_with_deadline(DAY + HOUR)
    table = do(do(table, set_deadline, "Dusk", START + 2 * DAY), travel, travel_stretch("3 days", 30))
    seen = [(table.campaign.now - START, table.creature(bren).damage)]
    for _ in range(2):
        table = do(table, go_on)
        seen.append((table.campaign.now - START, table.creature(bren).damage))
    assert seen == [(DAY + HOUR, 4), (2 * DAY, 3), (3 * DAY, 2)]


@pytest.mark.parametrize(("action", "stops"), [(wait, False), (pass_time, True)])
def test_a_deadline_that_stops_nothing_rings_once_at_its_own_moment(action, stops):
    table, _ = wounded_with_deadline(HOUR, stops=stops, hidden=True)
    change = settle(table, action(table, DAY))
    table = table.after(change)
    assert [(line.time, line.text) for line in change.log if line.hidden] == [(START + HOUR, "Deadline: Orcs")]
    assert (table.campaign.now, len(ringing(table.campaign))) == (START + DAY, 1)
    assert settle(table, pass_time(table, 1)).log == ()
    assert ringing(do(table, dismiss).campaign) == []


def test_a_new_rest_gives_up_the_one_that_was_cut_short():
    table = do(do(wounded_with_deadline(HOUR)[0], rest), rest)
    with pytest.raises(MusterError, match="cut anything short"):
        go_on(table)


def test_a_deadline_that_has_rung_can_be_put_off():
    table = do(wounded_with_deadline(HOUR)[0], rest)
    table = do(table, set_deadline, "Orcs", START + 2 * HOUR, deadline_id=ringing(table.campaign)[0].id)
    assert (ringing(table.campaign), [due.name for due in upcoming(table)]) == ([], ["Orcs"])


@pytest.mark.parametrize(("name", "due", "cause"), [(" ", START + 1, "name"), ("Orcs", START, "future")])
def test_a_deadline_needs_a_name_and_a_time_to_come(name, due, cause):
    with pytest.raises(MusterError, match=cause):
        set_deadline(with_character()[0], name, due)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("in 3 hours", 11 * HOUR),
        ("18:30", 18 * HOUR + 30 * MINUTE),
        ("8:00", DAY + START),
        ("day 14", 13 * DAY),
        ("Day 2, 06:00:12", DAY + 6 * HOUR + 2),
    ],
)
def test_a_time_is_typed_as_a_span_an_hour_or_a_day(text, moment):
    assert parse_moment(text, START) == moment


@pytest.mark.parametrize("text", ["", "soon", "24:00", "day 0"])
def test_what_is_not_a_time_is_refused(text):
    with pytest.raises(MusterError, match="is not a time"):
        parse_moment(text, START)


@pytest.mark.parametrize("hidden", [False, True])
def test_the_clocks_lines_can_be_hidden(hidden):
    table, bren = with_character()
    table = do(do(table, hide_clock, hidden), add_effect, bren, "bless")
    assert [line.hidden for line in settle(table, wait(table, HOUR)).log] == [hidden, hidden]


def test_the_fight_button_does_not_end_a_fight_on_the_table():
    arena = Arena()
    arena.character()
    arena.monster("orc")
    with pytest.raises(MusterError, match="a fight is running"):
        fight(arena.start().table)
