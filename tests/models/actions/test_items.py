import pytest

from models.actions.creatures import put_attack_row
from models.actions.effects import add_effect
from models.actions.items import (
    buy_item,
    give_item,
    give_name_alone,
    remove_item,
    rename_item,
    sell_item,
    set_charges,
    set_count,
)
from models.campaign.records import Homebrew, LedgerEntry
from models.content.items import Design, Use
from models.core.errors import MusterError
from models.core.money import Coins
from models.core.weight import POUND
from models.creature.creature import AttackRow, Effect
from models.creature.warnings import warnings
from models.gear.item import Item
from models.gear.reading import read_item
from tests.builders import do, with_character
from tests.gear_builders import belongings, given, holding, item_id


def test_a_new_item_is_made_for_its_owners_size():
    table, ilsa = with_character(race="halfling")
    table = given(given(table, ilsa, "longsword"), ilsa, "crowbar")
    assert [(h.item.design.size, h.weight) for h in table.sheet(ilsa).inventory] == [
        ("small", 2 * POUND),
        (None, 5 * POUND),
    ]


def test_new_gear_is_put_to_use_only_where_nothing_is_in_its_way():
    table, bren = with_character()
    for name in ("chain shirt", "full plate", "longsword", "heavy steel shield", "greatsword", "acid", "3 javelins"):
        table = given(table, bren, name)
    uses = ["worn", "carried", "main hand", "off hand", "carried", "carried", "carried"]
    assert list(belongings(table, bren).values()) == uses


def test_a_wizard_does_not_put_on_the_armor_that_she_finds():
    table, mira = with_character(levels="wizard 1")
    assert belongings(given(table, mira, "full plate"), mira) == {"Full plate": "carried"}


def test_an_item_given_for_a_use_displaces_its_rival_and_leads_the_change():
    table, bren = with_character('gear = [{ item = "longsword", use = "main hand" }]')
    change = give_item(table, bren, Design(item="dagger"), 3, Use.MAIN_HAND)
    assert change.put[0].design.item == "dagger"
    assert belongings(table.after(change), bren) == {
        "Longsword": "carried",
        "Dagger ×2": "carried",
        "Dagger": "main hand",
    }


def test_like_stacks_merge_but_wands_and_containers_stay_apart():
    table, bren = with_character()
    for name in ("20 arrows", "arrows (10)", "5 +1 arrows", "wand of bless", "wand of bless", "sack", "sack"):
        table = given(table, bren, name)
    labels = [h.label for h in table.sheet(bren).inventory]
    assert labels == ["Arrow ×30", "+1 arrow ×5", "Wand of bless", "Wand of bless", "Sack", "Sack"]


def test_an_illegal_design_is_refused():
    table, bren = with_character()
    with pytest.raises(MusterError, match=r"at least a \+1"):
        given(table, bren, "flaming longsword")


def test_the_gm_may_grant_an_illegal_design_and_the_reason_is_logged():
    table, bren = with_character()
    change = give_item(table, bren, read_item("flaming longsword", table.library)[0], reason="an heirloom")
    assert change.log[0].text == "Bren gets Flaming longsword (granted: an heirloom)."
    assert any("at least a +1" in warning for warning in warnings(table.after(change).sheet(bren)))


@pytest.mark.parametrize("count", [0, -1, 10**10])
def test_a_count_out_of_range_is_refused(count):
    table, bren = with_character()
    with pytest.raises(MusterError, match="count"):
        give_item(table, bren, Design(item="torch"), count)


def test_a_purchase_goes_through_the_ledger():
    table, bren = with_character("coins = { gp = 10 }")
    table = given(table, bren, "30 arrows", action=buy_item)
    assert table.creature(bren).coins == Coins(gp=8, sp=5)
    assert [(e.amount, e.reason) for e in table.campaign.all(LedgerEntry)] == [(-150, "for Arrow ×30")]


def test_a_large_buyer_pays_double_for_a_weapon():
    table, ogre = with_character("coins = { gp = 30 }", race="ogre")
    assert given(table, ogre, "longsword", action=buy_item).creature(ogre).coins == Coins()


def test_a_purchase_beyond_the_purse_is_refused():
    table, bren = with_character("coins = { gp = 10 }")
    with pytest.raises(MusterError, match="15 gp is more than the 10 gp"):
        given(table, bren, "longsword", action=buy_item)


def test_an_unknown_name_becomes_one_entry_however_often_it_is_given():
    table, bren = with_character()
    for _ in range(2):
        table = do(table, give_name_alone, bren, " The duke's  letter ")
    assert belongings(table, bren) == {"The duke's letter ×2": "carried"}
    assert len(table.campaign.all(Homebrew)) == 1


def test_count_name_and_charges_can_be_set():
    table, bren = with_character('gear = ["wand of bless", "torch"]')
    wand, torch = (item.id for item in table.sheet(bren).items)
    table = do(do(do(table, set_charges, wand, 12), rename_item, wand, "Twig"), set_count, torch, 4)
    assert [(h.label, h.charges) for h in table.sheet(bren).inventory] == [("Twig", 12), ("Torch ×4", None)]
    table = do(do(table, rename_item, wand, " "), set_count, torch, 0)
    assert list(belongings(table, bren)) == ["Wand of bless"]
    with pytest.raises(MusterError, match="0 to 50"):
        set_charges(table, wand, 51)


def test_removing_a_container_takes_its_contents_their_spells_and_their_attack_rows():
    table, bren = with_character('gear = ["sack", { item = "dagger", in = "sack" }, "club"]')
    dagger, club = item_id(table, bren, "dagger"), item_id(table, bren, "club")
    table = do(table, add_effect, bren, "magic-weapon", on=dagger)
    for arm in (dagger, club):
        table = do(table, put_attack_row, bren, AttackRow(arm))
    change = remove_item(table, item_id(table, bren, "sack"))
    after = table.after(change)
    assert [item.id for item in after.campaign.all(Item)] == [club]
    assert not after.campaign.all(Effect)
    assert after.creature(bren).rows == (AttackRow(club),)
    assert after.after(table.campaign.inverse(change)).campaign == table.campaign


@pytest.mark.parametrize(
    ("gear", "count", "coins"),
    [
        ('"longsword"', None, Coins(gp=7, sp=5)),
        ('"10 daggers"', 3, Coins(gp=3)),
        ('"2 saffron"', None, Coins(gp=30)),
        ('{ item = "wand of bless", charges = 10 }', None, Coins(gp=75)),
        ('"7 platinum pieces"', None, Coins(pp=7)),
    ],
)
def test_loot_sells_for_half_and_trade_goods_for_their_price(gear, count, coins):
    table, bren = with_character(f"gear = [{gear}]")
    table = do(table, sell_item, table.sheet(bren).items[0].id, count)
    assert table.creature(bren).coins == coins
    assert [entry.amount for entry in table.campaign.all(LedgerEntry)] == [coins.value]
    assert [item.count for item in table.sheet(bren).items] == ([7] if count else [])


def test_the_seller_keeps_what_a_container_held():
    table, bren = with_character('gear = ["chest", { item = "2 torches", in = "chest" }, "torch"]')
    table = do(table, sell_item, item_id(table, bren, "chest"), price=500)
    assert belongings(table, bren) == {"Torch ×3": "carried"}
    assert table.creature(bren).coins == Coins(gp=5)


def test_the_adventurers_kit_arrives_as_real_items_of_its_stated_weight_and_price():
    table, bren = with_character("coins = { gp = 15, sp = 1 }")
    table = given(table, bren, "adventurer's kit", action=buy_item)
    pack = holding(table, bren, "backpack")
    counts = {h.item.design.item: h.item.count for h in pack.contents}
    assert counts == {
        **dict.fromkeys(("bedroll", "flint-and-steel", "belt-pouch", "hempen-rope", "waterskin"), 1),
        "sunrod": 2,
        "trail-rations": 10,
    }
    assert table.sheet(bren).load.weight == 33.5 * POUND
    assert table.creature(bren).coins == Coins()
    assert sum(h.gear.kind.price * h.item.count for h in pack.walk()) * 10 == 151


def test_a_small_owners_kit_is_lighter_in_the_parts_that_are_made_to_size():
    table, ilsa = with_character(race="halfling")
    table = given(table, ilsa, "adventurer's kit")
    assert table.sheet(ilsa).load.weight == (12 + 21.5 / 4) * POUND
