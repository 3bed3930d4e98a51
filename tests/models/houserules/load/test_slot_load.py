import pytest

from models.actions.packing import store_drops
from models.core.errors import MusterError
from models.exchange.sheet_json import sheet_json
from models.gear.dropping import what_to_drop
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import do, empty_table, totals, with_character, with_monster
from tests.models.houserules.arming import table_with

RULE = "slot-load"


def carrying(*names, strength=10, table=None, more=""):
    body = f"abilities = {{ str = {strength} }}\ngear = {list(names)}\n{more}"
    return with_character(body, table=table or table_with(RULE))


def sheet_with(*names, **options):
    table, who = carrying(*names, **options)
    return table.sheet(who)


@pytest.mark.parametrize(
    ("names", "slots"),
    [
        ([], 0),
        (["longsword"], 1),
        (["bedroll"], 1),
        (["greatsword"], 2),
        (["battleaxe (2)"], 4),
        (["full plate"], 10),
        (["20 arrows"], 1),
        (["6 torches"], 2),
        (["dagger", "torch", "20 arrows"], 1),
        (["longsword", "dagger"], 2),
        (["5 javelins"], 2),
    ],
)
def test_an_item_fills_a_slot_for_each_five_pounds_begun_and_small_things_stack(names, slots):
    assert sheet_with(*names).load.amount == slots


def test_over_the_limit_is_a_heavy_load():
    at, over = sheet_with("5 greatswords"), sheet_with("5 greatswords", "torch")
    assert (at.load.burden.name, over.load.burden.name) == ("light", "heavy")
    assert totals(over, "speed", "check_penalty") == (20, -6)


def test_the_json_keeps_pounds_and_adds_slots():
    load = sheet_json(sheet_with("greatsword", strength=14))["load"]
    assert load == {"weight": 8, "state": "light", "limits": [14], "unit": "slots", "slots": 2}


def test_the_weight_of_a_slot_is_a_setting():
    assert sheet_with("full plate", table=table_with(RULE, slot_weight=10)).load.text == "5 slots"


def test_a_giant_is_not_burdened_by_its_own_gear():
    table, who = with_monster("storm giant", table=table_with(RULE))
    assert table.sheet(who).load.burden.name == "light"


@pytest.mark.parametrize("strength", range(1, 13))
def test_what_to_drop_frees_enough_slots(strength):
    table, who = carrying("adventurer's kit", "7 javelins", "33 arrows", "greataxe", "longsword", strength=strength)
    sheet = table.sheet(who)
    (relief,) = what_to_drop(sheet.inventory, sheet.creature.coins, sheet.load, table.library)
    assert relief.excess == sheet.load.amount - strength
    assert do(table, store_drops, who, relief.drops).sheet(who).load.burden.name == "light"


def test_it_excludes_load_by_strength():
    with pytest.raises(MusterError, match="only one"):
        empty_table(RULE, "strength-load")


def test_turning_it_off_brings_back_pounds():
    table, who = carrying("greatsword")
    assert do(table, switch_rule, RULES[RULE], False).sheet(who).load.text == "8 lb"
