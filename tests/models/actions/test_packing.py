import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

from models.actions.creatures import put_attack_row
from models.actions.effects import add_effect
from models.actions.items import give_item, sell_item
from models.actions.packing import move_item, set_use, split_stack, stash_coins
from models.content.items import Design, Use
from models.core import limits
from models.core.errors import MusterError
from models.core.money import Coins
from models.core.weight import POUND
from models.creature.creature import AttackRow, Effect
from models.creature.warnings import warnings
from models.gear.item import Item
from tests.builders import do, with_character
from tests.gear_builders import belongings, holding, item_id

ARMED = """gear = [
  { item = "longsword", use = "main hand" }, { item = "heavy steel shield", use = "off hand" },
  { item = "chain shirt", use = "worn" }, "full plate", "greatsword", "buckler", "3 daggers", "backpack",
  { item = "belt pouch", in = "backpack" }, { item = "sap", in = "belt pouch" },
]"""


def in_use(table, holder):
    return {label: use for label, use in belongings(table, holder).items() if use != "carried"}


@pytest.mark.parametrize(
    ("name", "use", "taken", "put_away"),
    [
        ("full plate", Use.WORN, {"Full plate": "worn"}, {"Chain shirt"}),
        ("sap", Use.MAIN_HAND, {"Sap": "main hand"}, {"Longsword"}),
        ("dagger", Use.OFF_HAND, {"Dagger": "off hand"}, {"Heavy steel shield"}),
        ("buckler", Use.WORN, {"Buckler": "worn"}, {"Heavy steel shield"}),
        ("longsword", Use.BOTH_HANDS, {"Longsword": "both hands"}, {"Heavy steel shield"}),
        ("greatsword", Use.MAIN_HAND, {"Greatsword": "both hands"}, {"Longsword", "Heavy steel shield"}),
        ("backpack", Use.WORN, {"Backpack": "worn"}, set()),
    ],
)
def test_using_an_item_puts_away_what_is_in_its_way(name, use, taken, put_away):
    table, bren = with_character(ARMED)
    kept = {label: use for label, use in in_use(table, bren).items() if label not in put_away}
    assert in_use(do(table, set_use, item_id(table, bren, name), use), bren) == kept | taken


def test_a_third_ring_takes_the_place_of_the_first():
    rings = [f'{{ item = "ring of protection +{n}", use = "{"worn" if n < 3 else "carried"}" }}' for n in (1, 2, 3)]
    table, bren = with_character(f"gear = [{', '.join(rings)}]")
    table = do(table, set_use, item_id(table, bren, "ring of protection +3"), Use.WORN)
    assert list(belongings(table, bren).values()) == ["carried", "worn", "worn"]


def test_a_dagger_put_away_rejoins_its_stack_and_its_attack_row_follows():
    table, bren = with_character('gear = ["3 daggers"]')
    stack = item_id(table, bren, "dagger")
    drawn = set_use(table, stack, Use.MAIN_HAND)
    table = do(table.after(drawn), put_attack_row, bren, AttackRow(drawn.put[0].id, name="Stab"))
    table = do(table, set_use, drawn.put[0].id, Use.CARRIED)
    assert belongings(table, bren) == {"Dagger ×3": "carried"}
    assert table.creature(bren).rows == (AttackRow(stack, name="Stab"),)


def test_a_stored_item_leaves_the_pack_and_the_load():
    table, bren = with_character('gear = ["backpack", { item = "crowbar", in = "backpack" }]')
    table = do(table, set_use, item_id(table, bren, "crowbar"), Use.STORED)
    assert belongings(table, bren) == {"Backpack": "carried", "Crowbar": "stored"}
    assert table.sheet(bren).load.weight == 2 * POUND


def test_an_item_marked_stored_does_not_weigh_on_its_container():
    table, bren = with_character('gear = ["backpack", { item = "crowbar", in = "backpack", use = "stored" }]')
    assert table.sheet(bren).load.weight == 2 * POUND


def test_a_stack_splits_in_two():
    table, bren = with_character('gear = ["20 arrows"]')
    arrows = item_id(table, bren, "arrow")
    assert list(belongings(do(table, split_stack, arrows, 5), bren)) == ["Arrow ×15", "Arrow ×5"]
    with pytest.raises(MusterError, match="from 1 to 19"):
        split_stack(table, arrows, 20)


def test_a_container_goes_to_another_character_with_its_contents_and_their_spells():
    table, bren = with_character(ARMED)
    table, ilsa = with_character(table=table, name="Ilsa", race="halfling")
    sap = item_id(table, bren, "sap")
    table = do(do(table, add_effect, bren, "magic-weapon", on=sap), put_attack_row, bren, AttackRow(sap))
    table = do(table, move_item, item_id(table, bren, "backpack"), ilsa)
    assert list(belongings(table, ilsa))[-1] == "Medium backpack > Medium belt pouch > Medium sap"
    assert [(effect.creature, effect.on) for effect in table.campaign.all(Effect)] == [(ilsa, sap)]
    assert table.creature(bren).rows == ()


def test_part_of_a_stack_joins_a_like_stack_of_its_new_holder():
    table, bren = with_character('gear = ["20 arrows"]')
    table, osk = with_character('gear = ["4 arrows"]', table=table, name="Osk")
    table = do(table, move_item, item_id(table, bren, "arrow"), osk, count=6)
    assert [*belongings(table, bren), *belongings(table, osk)] == ["Arrow ×14", "Arrow ×10"]


def test_moving_an_item_to_where_it_is_changes_nothing():
    table, bren = with_character(ARMED)
    assert not move_item(table, item_id(table, bren, "longsword"), bren)


@pytest.mark.parametrize(
    ("into", "message"),
    [
        ("backpack", "inside itself"),
        ("belt pouch", "inside itself"),
        ("sap", "inside itself"),
        ("dagger", "not a container"),
    ],
)
def test_an_impossible_packing_is_refused(into, message):
    table, bren = with_character(ARMED)
    with pytest.raises(MusterError, match=message):
        move_item(table, item_id(table, bren, "backpack"), bren, item_id(table, bren, into))


def test_containers_nest_no_deeper_than_the_limit():
    table, bren = with_character(ARMED)
    sacks = [None]
    for _ in range(limits.CONTAINER_DEPTH + 1):
        change = give_item(table, bren, Design(item="sack"), container=sacks[-1])
        table, sacks = table.after(change), [*sacks, change.put[0].id]
    with pytest.raises(MusterError, match="16 deep"):
        give_item(table, bren, Design(item="torch"), container=sacks[-1])
    with pytest.raises(MusterError, match="16 deep"):
        move_item(table, item_id(table, bren, "backpack"), bren, sacks[-3])
    assert move_item(table, item_id(table, bren, "backpack"), bren, sacks[-4])


def test_an_overfull_container_only_warns():
    table, bren = with_character(ARMED)
    table = do(table, move_item, item_id(table, bren, "chain shirt"), bren, item_id(table, bren, "belt pouch"))
    assert "Belt pouch holds 27 lb, over its 10 lb" in warnings(table.sheet(bren))
    assert not table.sheet(bren).inventory.suits


def test_coins_in_a_bag_of_holding_weigh_nothing_and_come_back_as_they_were():
    table, bren = with_character('gear = ["bag of holding"]\ncoins = { gp = 50, sp = 500 }')
    table = do(table, stash_coins, bren, Coins(sp=500), item_id(table, bren, "bag"))
    assert holding(table, bren, "bag").contents_weight == 10 * POUND
    assert table.sheet(bren).load.weight == 16 * POUND
    assert do(table, sell_item, item_id(table, bren, "silver")).creature(bren).coins == Coins(gp=50, sp=500)


def _counts(table):
    counts = {}
    for item in table.campaign.all(Item):
        counts[item.design] = counts.get(item.design, 0) + item.count
    return counts


@for_all(st.lists(st.tuples(*[st.integers(0, 50)] * 4), max_size=12))
def test_no_packing_loses_an_item_and_each_step_can_be_undone(moves):
    table, bren = with_character(ARMED)
    table, osk = with_character('gear = ["2 sacks", "4 daggers"]', table=table, name="Osk")
    table = do(table, add_effect, osk, "magic-weapon", on=item_id(table, osk, "dagger"))
    before = _counts(table)
    for what, where, how, many in moves:
        items = table.campaign.all(Item)
        item, target = items[what % len(items)], items[where % len(items)]
        count = many % item.count + 1
        try:
            if how % 3 == 0:
                change = set_use(table, item.id, list(Use)[where % len(Use)], count if many % 2 else None)
            else:
                change = move_item(table, item.id, target.holder, target.id if how % 3 == 1 else None, count)
        except MusterError:
            continue
        assert table.after(change).after(table.campaign.inverse(change)).campaign == table.campaign
        table = table.after(change)
        assert _counts(table) == before
        assert sum(len(table.sheet(who).inventory.by_id) for who in (bren, osk)) == len(table.campaign.all(Item))
        assert all(table.campaign.get(Item, e.on).holder == e.creature for e in table.campaign.all(Effect))
