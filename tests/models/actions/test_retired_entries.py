"""An entry that is retired is no longer offered. Nothing else that needs it stops working."""

import pytest
from msgspec.structs import replace

from models.actions.building import start_character
from models.actions.effects import add_effect
from models.actions.homebrew import retire_entry, save_entry
from models.actions.packing import stash_coins
from models.actions.spells import learn, prepare
from models.actions.treasure.identifying import identify_by_spell
from models.actions.treasure.splitting import Terms, split_stash
from models.actions.treasure.stash import as_found, read_treasure, stash_loot, stashed
from models.campaign.roster import STASH
from models.core.errors import MusterError
from models.core.money import Coins
from models.creature.creature import Creature
from models.creature.repertoire import Version
from models.gear.secret import Secret
from models.gear.worth import coin_of, coins_among
from tests.builders import do, empty_table, with_character


def retired(table, entries):
    for entry in list(entries):
        table = do(table, retire_entry, entry)
    return table


def gold_pieces(table):
    return [kind for kind in table.library.items if coin_of(kind) == "gp"]


def test_retired_coins_can_be_put_away():
    table, who = with_character("coins = { gp = 30 }")
    table = do(retired(table, gold_pieces(table)), stash_coins, who, Coins(gp=20))
    assert coins_among(table.sheet(who).fitted) == Coins(gp=20)


def test_retired_coins_can_be_set_aside_for_the_partys_fund():
    table, who = with_character()
    table = do(retired(table, gold_pieces(table)), stash_loot, Coins(gp=100))
    table = do(table, split_stash, Terms({who: 1, STASH: 1}))
    assert (table.creature(who).coins, coins_among(stashed(table)[1])) == (Coins(gp=50), Coins(gp=50))


def test_a_split_for_the_fund_is_refused_if_no_item_is_that_coin_any_more():
    table, who = with_character()
    table = do(do(table, save_entry, replace(gold_pieces(table)[0], tags=())), stash_loot, Coins(gp=100))
    with pytest.raises(MusterError, match="no item for gp"):
        split_stash(table, Terms({who: 1, STASH: 1}))


def test_a_stash_and_a_character_can_be_begun_with_every_race_retired():
    table = retired(empty_table(), empty_table().library.races)
    table = do(do(table, stash_loot, Coins(gp=5)), start_character, "Bren")
    assert stashed(table)[0] == Coins(gp=5)
    assert [each.name for each in table.campaign.where(Creature, "role", "pc")] == ["Bren"]


def test_a_wizard_who_has_prepared_a_retired_spell_still_identifies_with_it():
    table, who = with_character("abilities = { int = 16 }\ncoins = { gp = 100 }", levels="wizard 3")
    table = do(do(table, learn, who, "wizard", "identify"), prepare, who, "wizard", Version("identify"))
    table = do(table, stash_loot, Coins(), as_found(table, read_treasure(table, "+1 dagger")[1], unidentified=True))
    table = retired(table, [table.library.spells["identify"]])
    table = do(table, identify_by_spell, [stashed(table)[1][0].item.id], who, buy_pearl=True)
    assert not Secret.of(stashed(table)[1][0].item).unidentified


def test_a_retired_condition_of_a_fight_stays_in_force_on_whoever_has_it():
    table, bren = with_character("abilities = { dex = 14 }")
    table = do(table, add_effect, bren, "flat-footed", passing=True)
    assert retired(table, [table.library.effects["flat-footed"]]).sheet(bren).stat("ac").total == 10
