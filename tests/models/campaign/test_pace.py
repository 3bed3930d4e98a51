import pytest

from models.actions.creatures import change_hit_points
from models.campaign.pace import hardships, search_stretch, slowest, travel_stretch
from models.core.clock import DAY, HOUR, MINUTE
from models.core.errors import MusterError
from tests.builders import do, with_character, with_monster


@pytest.mark.parametrize(
    ("text", "options", "rounds"),
    [
        ("50 x 50 ft", {}, 10 * MINUTE),
        ("12x7", {}, 6),
        ("12 squares", {"searchers": 5}, 3),
        ("1 square", {"take_twenty": True}, 2 * MINUTE),
        ("50 ft", {"searchers": 4}, MINUTE),
    ],
)
def test_a_search_takes_a_round_a_square(text, options, rounds):
    assert search_stretch(text, **options).rounds == rounds


@pytest.mark.parametrize(
    ("text", "terms", "what", "rounds", "nights"),
    [
        ("200 ft", (20,), "200 ft", MINUTE, 0),
        ("200", (20, "sneak"), "200 ft", 2 * MINUTE, 0),
        ("1,200 ft", (30, "hustle", "jungle", "trackless", True), "1,200 ft", 4 * MINUTE, 0),
        ("10 min", (30,), "3,000 ft", 10 * MINUTE, 0),
        ("1 hour", (15,), "1.5 miles", HOUR, 0),
        ("24 miles", (30,), "24 miles", 8 * HOUR, 0),
        ("27 mi", (30,), "27 miles", DAY + HOUR, 1),
        ("3 miles", (30, "walk", "jungle", "trackless"), "3 miles", 4 * HOUR, 0),
        ("2 days", (20, "walk", "hills", "road or trail"), "24 miles", 2 * DAY, 2),
    ],
)
def test_travel_follows_the_srds_scales(text, terms, what, rounds, nights):
    stretch = travel_stretch(text, *terms)
    assert (stretch.what, stretch.rounds, stretch.nights) == (what, rounds, nights)


def test_a_long_march_and_a_long_hustle_name_their_cost():
    assert hardships(travel_stretch("8 hours", 30), "walk") == hardships(travel_stretch("1 hour", 30), "hustle") == []
    assert "DC 10, 12;" in hardships(travel_stretch("10 hours", 30), "walk")[0]
    assert "7 nonlethal" in hardships(travel_stretch("4 hours", 30, "hustle"), "hustle")[0]


@pytest.mark.parametrize("text", ["", "far", "0 ft", "-5 ft", "999999999 miles", "999999 x 999999"])
def test_what_is_no_place_or_way_is_refused(text):
    for read in (search_stretch, lambda text: travel_stretch(text, 30)):
        with pytest.raises(MusterError):
            read(text)


def test_the_party_goes_at_the_pace_of_its_slowest_member_on_their_feet():
    table, dagna = with_character(table=with_character()[0], name="Dagna", race="dwarf")
    table, _ = with_monster("toad", table=table)
    assert slowest(table) == (20, "Dagna")
    down = do(table, change_hit_points, dagna, -table.sheet(dagna).hit_points_left - 1)
    assert slowest(down) == (30, "Bren")
