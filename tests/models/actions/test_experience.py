import pytest

from models.actions.building import insert_levels
from models.actions.experience import award_xp, give_least_xp
from models.advancement.experience import xp_lost_with_a_level
from models.core.errors import MusterError
from tests.builders import do
from tests.xp_builders import party_of


def test_a_level_and_an_award_are_logged_under_their_topics():
    table, who = party_of((), (3, 3000))
    log = insert_levels(table, who, "rogue").log + award_xp(table, {who: 50}, "a riddle").log
    assert [(line.text, line.topic) for line in log] == [
        ("Bren reaches 4th level (rogue 1).", "level"),
        ("Bren gains 50 XP (a riddle).", "xp"),
    ]


@pytest.mark.parametrize(("before", "after"), [(0, 21_000), (450, 21_000), (22_000, 22_000)])
def test_the_least_xp_of_a_level_never_takes_any_away(before, after):
    table, who = party_of((), (7, before))
    assert do(table, give_least_xp, who).creature(who).xp == after


@pytest.mark.parametrize(("points", "cause"), [(0, "no XP to award"), (-1, "less than nothing")])
def test_an_award_must_give_something(points, cause):
    table, who = party_of((), (1, 0))
    with pytest.raises(MusterError, match=cause):
        award_xp(table, {who: points})


def test_a_lost_level_leaves_the_midpoint_of_the_one_before():
    table, who = party_of((), (5, 11_000))
    assert xp_lost_with_a_level(table.sheet(who)) == 3000
