import pytest

from models.actions.clock import fight, rest, wait
from models.actions.effects import add_effect, switch_effect
from models.core.clock import DAY, HOUR
from models.creature.time_left import time_left
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import do, with_character

RULE = "encounter-durations"


def under(spell, **terms):
    table, bren = with_character(rules=[RULE])
    return do(table, add_effect, bren, spell, 7, **terms), bren


def left(table, who):
    effect = table.sheet(who).effects[0]
    return time_left(effect, table.campaign.now) if effect.active else "over"


@pytest.mark.parametrize(("spell", "fights"), [("haste", 1), ("bless", 2), ("barkskin", 10)])
def test_a_duration_by_level_counts_fights_and_not_minutes(spell, fights):
    table, bren = under(spell)
    table = do(table, wait, 3 * HOUR)
    for _ in range(fights - 1):
        table = do(table, fight)
    assert (left(table, bren), left(do(table, fight), bren)) == ("1 fight left", "over")


def test_an_hour_a_level_outlasts_any_fight():
    table, bren = under("mage-armor")
    assert left(do(do(table, wait, 12 * HOUR), fight), bren) == "for the day"


@pytest.mark.parametrize("spell", ["barkskin", "mage-armor"])
def test_a_night_or_a_whole_day_ends_it(spell):
    table, bren = under(spell)
    assert left(do(table, rest), bren) == left(do(table, wait, DAY), bren) == "over"


@pytest.mark.parametrize(
    ("spell", "lasts", "text"),
    [("bless", 140, "4 fights left"), ("bless", 5, "5 rounds left"), ("divine-favor", None, "10 rounds left")],
)
def test_an_extended_spell_counts_double_and_a_set_time_goes_by_the_clock(spell, lasts, text):
    assert left(*under(spell, lasts=lasts)) == text


def test_with_the_rule_off_an_effect_runs_out_as_it_began_and_starts_again_by_the_clock():
    table, bren = under("bless")
    table = do(do(table, switch_rule, RULES[RULE], False), fight)
    assert left(table, bren) == "1 fight left"
    table = do(do(table, fight), switch_effect, table.sheet(bren).effects[0].id, True)
    assert left(do(table, fight), bren) == "5 min left"
