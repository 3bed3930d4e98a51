import pytest

from models.campaign.records import Switch
from models.houserules.consequences import differences
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from models.houserules.switches import is_on, set_rule, settings_of
from tests.builders import do, empty_table, with_character

KNIGHT = """abilities = { str = 14, dex = 14, con = 16 }
gear = [{ item = "full plate", use = "worn" }, { item = "heavy steel shield", use = "off hand" }, "8 crowbars"]"""


def numbers(sheet):
    return {key: sheet.stat(key) for key in sheet.keys}, sheet.load


def test_the_differences_name_each_number_that_moves():
    table, bren = with_character(KNIGHT)
    after = do(table, flip_rule, RULES["strength-load"])
    assert differences(table.sheet(bren), after.sheet(bren)) == [
        "speed 20 ft to 10 ft",
        "Jump -12 to -18",
        "load medium to encumbered",
        "weight 105 lb to 80 lb",
    ]
    assert differences(table.sheet(bren), table.sheet(bren)) == []


def test_the_differences_name_the_first_attack():
    table, bren = with_character('gear = [{ item = "+3 longsword", use = "main hand" }]')
    after = do(table, flip_rule, RULES["damage-only-magic"])
    assert differences(table.sheet(bren), after.sheet(bren)) == ["attack +4 to +1"]


def test_turning_a_rule_on_turns_its_rival_off_in_the_same_step():
    table = do(empty_table("flat-armor"), flip_rule, RULES["graded-armor"])
    assert [rule.id for rule in RULES.values() if is_on(table.campaign, rule)] == ["graded-armor"]


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_rule_that_is_off_again_leaves_the_srds_numbers(rule):
    table, bren = with_character(KNIGHT)
    on = do(table, flip_rule, rule)
    assert rule.name in on.ruleset.in_force
    assert numbers(do(on, flip_rule, rule).sheet(bren)) == numbers(table.sheet(bren))


@pytest.mark.parametrize(
    ("rule_id", "setting", "value", "body"),
    [
        ("graded-armor", "composite-price", 50, 'feats = ["Unarmored Fighting"]\ngear = ["light composite armor"]'),
        ("flat-armor", "shield", "ac", KNIGHT),
        ("strength-load", "light-gear", False, KNIGHT),
    ],
)
def test_turning_a_rule_off_and_on_again_loses_nothing(rule_id, setting, value, body):
    rule = RULES[rule_id]
    table, bren = with_character(body, table=do(empty_table(rule_id), set_rule, rule, setting, value))
    off = do(table, flip_rule, rule)
    assert [r for r in off.campaign if not isinstance(r, Switch)] == [
        r for r in table.campaign if not isinstance(r, Switch)
    ]
    assert [h.name for h in off.sheet(bren).inventory] == [h.name for h in table.sheet(bren).inventory]
    again = do(off, flip_rule, rule)
    assert again.campaign == table.campaign
    assert settings_of(again.campaign, rule)[setting] == value
    assert numbers(again.sheet(bren)) == numbers(table.sheet(bren))
