from fractions import Fraction

import pytest

from models.actions.filling import fill_in
from models.advancement.experience import may_level, spare_xp, xp_for_level
from models.campaign.experience import xp_awards
from models.core.money import GP
from models.exchange.sheet_json import sheet_json
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import do
from tests.desk_builders import setting
from tests.xp_builders import party_of

RULE = ["flat-xp"]


def test_a_cr_5_creature_gives_each_of_four_characters_450_at_any_level():
    table, *party = party_of(RULE, (1, 0), (5, 0), (13, 0), (20, 0))
    assert [award.total for award in xp_awards(table, party, [Fraction(5)]).values()] == [450] * 4


@pytest.mark.parametrize(
    ("rating", "points"),
    [("1/8", 0), ("1/4", 50), ("1/2", 150), (1, 300), (20, 310_000), (21, 460_000), (24, 1_240_000)],
)
def test_a_creature_is_worth_fifty_times_its_yield(rating, points):
    table, who = party_of(RULE, (9, 0))
    assert xp_awards(table, [who], [Fraction(rating)])[who].total == points


def test_levels_come_by_the_table_and_then_double_every_two():
    table, who = party_of(RULE, (1, 0))
    thousands = [0, 1, 3, 6, 10, 16, 24, 36, 52, 76, 110, 160, 220, 320, 440, 640, 890, 1300, 1800, 2600, 3600, 5200]
    assert [xp_for_level(table.sheet(who), level) for level in range(1, 23)] == [1000 * n for n in thousands]
    assert xp_for_level(setting(table, "flat-xp", "high-levels", 3).sheet(who), 21) == 5_400_000


def test_what_a_character_has_earned_or_can_spare_follows_the_rule_on_and_off():
    table, who = party_of(RULE, (7, 28_000))
    assert (may_level(table.sheet(who)), spare_xp(table.sheet(who))) == (False, 4000)
    assert sheet_json(table.sheet(who))["xp"] == {"total": 28_000, "next_level": 36_000, "may_level": False}
    table = do(table, switch_rule, RULES["flat-xp"], False)
    assert (may_level(table.sheet(who)), spare_xp(table.sheet(who))) == (True, 7000)


def test_filling_in_gives_the_least_xp_of_the_rules_table():
    table, who = party_of(RULE, (7, 0))
    assert do(table, fill_in, who, wealth=100 * GP).creature(who).xp == 24_000
