from hypothesis import given
from hypothesis import strategies as st

from models.actions.effects import add_effect
from models.actions.packing import store_drops
from models.core.money import Coins
from models.gear.dropping import what_to_drop
from tests.builders import do, with_character
from tests.gear_builders import belongings


def reliefs(table, who):
    sheet = table.sheet(who)
    return what_to_drop(sheet.inventory, sheet.creature.coins, sheet.load, table.library)


def advice(body, **options):
    """For Strength 10, whose limits are 33, 66 and 100 lb."""
    return {r.band.name: [drop.label for drop in r.drops] for r in reliefs(*with_character(body, **options))}


def test_a_light_load_needs_nothing_dropped():
    assert advice('gear = ["crowbar"]') == {}


def test_each_limit_that_is_passed_gets_just_enough_of_a_stack():
    assert advice('gear = ["15 crowbars"]') == {"medium": ["Crowbar ×2"], "light": ["Crowbar ×9"]}


def test_heavy_and_cheap_goes_before_light_and_dear():
    assert advice('gear = ["spyglass", "2 silk rope", "tent", "+1 greatsword"]') == {"light": ["Tent"]}


def test_what_is_worn_or_wielded_is_spared_while_anything_else_will_do():
    gear = 'gear = [{ item = "hide armor", use = "worn" }, { item = "club", use = "main hand" }, "+1 greatsword"]'
    assert advice(gear) == {"light": ["+1 greatsword"]}


def test_when_the_armor_must_go_nothing_else_goes_with_it_needlessly():
    assert advice('gear = [{ item = "full plate", use = "worn" }, "3 torches"]') == {"light": ["Full plate"]}


def test_copper_goes_before_gold():
    assert advice("coins = { gp = 1000, cp = 1000 }") == {"light": ["350 cp"]}


def test_nothing_is_taken_from_a_bag_of_holding_or_from_what_is_stored():
    gear = """gear = ["bag of holding", { item = "9 tents", in = "bag of holding" },
        { item = "barrel", use = "stored" }, "3 +1 greatswords"]"""
    assert advice(gear) == {"light": ["+1 greatsword"]}


def test_a_heavy_container_goes_whole():
    gear = 'gear = [{ item = "chain shirt", use = "worn" }, "barrel", { item = "2 torches", in = "barrel" }]'
    assert advice(gear) == {"light": ["Barrel with contents"]}


def test_strength_lost_to_an_effect_calls_for_dropping_at_once():
    table, bren = with_character('gear = ["6 crowbars"]')
    table = do(table, add_effect, bren, "fatigued")
    assert [drop.label for drop in reliefs(table, bren)[0].drops] == ["Crowbar"]


def test_the_advice_follows_a_house_rules_states():
    assert advice('gear = ["21 crowbars"]', rules=["strength-load"]) == {
        "encumbered": ["Crowbar"],
        "unencumbered": ["Crowbar ×11"],
    }


def test_storing_the_advice_keeps_items_and_coins_as_stored():
    table, bren = with_character('gear = ["3 crowbars"]\ncoins = { gp = 1400, cp = 500 }')
    table = do(table, store_drops, bren, reliefs(table, bren)[0].drops)
    assert belongings(table, bren) == {"Crowbar ×3": "stored", "Copper piece ×250": "stored"}
    assert table.creature(bren).coins == Coins(gp=1400, cp=250)


NAMES = ("tent", "crowbar", "arrow", "torch", "full plate", "spyglass", "greatsword", "trail rations", "sack")
PLACES = ('use = "carried"', 'use = "worn"', 'use = "stored"', 'in = "chest"', 'in = "backpack"', 'in = "haversack"')


@given(
    st.lists(st.tuples(st.sampled_from(NAMES), st.integers(1, 9), st.sampled_from(PLACES)), max_size=8),
    st.integers(0, 3000),
)
def test_following_the_advice_always_gets_under_the_limit(stacks, silver):
    gear = "".join(f'{{ item = "{name}", count = {count}, {place} }}, ' for name, count, place in stacks)
    containers = '"chest", "haversack", { item = "backpack", in = "chest" }'
    table, bren = with_character(f"gear = [{gear}{containers}]\ncoins = {{ sp = {silver} }}")
    for relief in reliefs(table, bren):
        lighter = do(table, store_drops, bren, relief.drops).sheet(bren).load.weight
        assert lighter <= relief.band.most
        assert lighter == table.sheet(bren).load.weight - sum(drop.weight for drop in relief.drops)
