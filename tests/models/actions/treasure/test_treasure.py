import pytest
from msgspec.structs import replace

from models.actions.fight.setup.loot import take_loot
from models.actions.fight.setup.staging import add_encounter
from models.actions.packing import move_item
from models.actions.spells import learn, prepare
from models.actions.treasure.identifying import identify_by_spell, reveal_all
from models.actions.treasure.splitting import Terms, balances, split_stash, splits
from models.actions.treasure.stash import (
    as_found,
    lay_loot,
    read_treasure,
    sell_items,
    stash_loot,
    stash_weight,
    stashed,
)
from models.campaign.records import LedgerEntry
from models.campaign.roster import STASH, at_hand
from models.core.clock import HOUR
from models.core.errors import MusterError
from models.core.money import GP, Coins
from models.core.weight import POUND
from models.creature.repertoire import Version
from models.encounter.records import Encounter
from models.gear.secret import Secret
from models.treasure.wealth import wealth_of
from tests.builders import do, with_character


def treasures(table, *typed):
    return as_found(table, [each for text in typed for each in read_treasure(table, text)[1]], unidentified=True)


def with_stash(table, gp, *typed):
    return do(table, stash_loot, Coins(gp=gp), treasures(table, *typed))


def ids(table):
    return [holding.item.id for holding in stashed(table)[1]]


def pair():
    table, bren = with_character()
    table, cass = with_character(table=table, name="Cass")
    return table, bren, cass


def wizard(*typed, gp=0):
    table, who = with_character("abilities = { int = 16 }", levels="wizard 3")
    table = do(do(table, learn, who, "wizard", "identify"), prepare, who, "wizard", Version("identify"))
    return with_stash(table, gp, *typed), who


def test_the_stash_is_made_on_first_use_has_a_weight_and_is_in_no_list():
    table, who = with_character()
    table = with_stash(table, 100, "silver crown")
    assert stash_weight(table) == 4 * POUND and [each.id for each in at_hand(table.campaign)] == [who]


def test_the_log_and_the_printed_sheet_keep_an_items_secret_with_no_house_rule():
    table, who = with_character()
    change = stash_loot(table, Coins(), treasures(table, "+2 flaming dagger", "potion of haste"))
    assert [(line.text, line.topic) for line in change.log] == [
        ("The party finds Masterwork dagger and Potion.", "loot")
    ]
    table = table.after(change)
    dagger = ids(table)[0]
    assert move_item(table, dagger, who).log[0].hidden
    table = do(table, move_item, dagger, who)
    for state, name in ((table, "Masterwork dagger"), (do(table, reveal_all, [dagger]), "+2 flaming dagger")):
        assert [each.name for each in state.ruleset.as_known(state.sheet(who)).fitted] == [name]


def test_an_encounters_treasure_reaches_the_stash_with_its_charges_and_its_secret():
    table = do(with_character()[0], add_encounter, "Crypt")
    crypt, (wand,) = table.campaign.all(Encounter)[0].id, treasures(table, "wand of bless")
    table = do(table, lay_loot, crypt, Coins(gp=9), [replace(wand, charges_used=40)])
    change = take_loot(table, crypt, {"treasure:0": STASH}, [STASH])
    coins, (held,) = stashed(table.after(change))
    assert (coins, held.charges, Secret.of(held.item).unidentified) == (Coins(gp=9), 10, True)
    assert change.log[0].text == "The party stashes Wand."


def test_gems_and_art_sell_for_all_their_value_and_the_rest_for_half():
    table = with_stash(with_character()[0], 0, "jade (90 gp)", "silver ewer (30 gp)", "chain shirt")
    assert stashed(do(table, sell_items, ids(table))) == (Coins(gp=170), ())


def test_identify_takes_an_hour_the_spell_and_the_cheapest_pearl_that_serves():
    table, who = wizard("+1 dagger", "white pearl (90 gp)", "pink pearl (110 gp)", "black pearl (500 gp)", "+1 club")
    after = do(table, identify_by_spell, ids(table)[:1], who)
    dagger, *rest = stashed(after)[1]
    assert not Secret.of(dagger.item).unidentified and after.campaign.now == table.campaign.now + HOUR
    assert [each.name for each in rest[:2]] == ["White pearl (90 gp)", "Black pearl (500 gp)"]
    with pytest.raises(MusterError, match="already cast"):
        identify_by_spell(after, ids(after)[-1:], who)


def test_identify_is_refused_without_a_pearl_unless_one_is_bought():
    table, who = wizard("+1 dagger", gp=150)
    with pytest.raises(MusterError, match="pearl worth 100 gp"):
        identify_by_spell(table, ids(table), who)
    assert stashed(do(table, identify_by_spell, ids(table), who, True))[0] == Coins(gp=50)


def test_a_split_hands_over_claims_and_coins_and_leaves_a_record():
    table, bren, cass = pair()
    table = with_stash(table, 250, "chain shirt", "jade")
    change = split_stash(table, Terms({bren: 1, cass: 1}, {ids(table)[0]: bren}), "the mill")
    after = table.after(change)
    assert [after.creature(who).coins.gp for who in (bren, cass, STASH)] == [100, 150, 0]
    assert [each.name for each in after.sheet(bren).fitted] == ["Chain shirt"] and len(ids(after)) == 1
    assert after.campaign.where(LedgerEntry, "creature", cass)[-1].reason == "split of the loot: the mill"
    assert [(each.note, each.total) for each in splits(after.campaign)] == [("the mill", 300 * GP)]
    assert [(line.text, line.topic) for line in change.log] == [
        ("The party splits 300 gp (the mill): Bren gets Chain shirt and 100 gp; Cass gets 150 gp.", "loot")
    ]


def test_what_is_owed_is_carried_to_the_next_split_or_forgiven():
    table, bren, cass = pair()
    table, even = with_stash(table, 0, "jade (100 gp)"), {bren: 1, cass: 1}
    table = with_stash(do(table, split_stash, Terms(even, {ids(table)[0]: bren})), 200)
    assert balances(table.campaign) == {bren: -50 * GP, cass: 50 * GP}
    for carry, purses in ((True, [50, 150]), (False, [100, 100])):
        after = do(table, split_stash, Terms(even, carry=carry))
        assert [after.creature(who).coins.gp for who in even] == purses and not any(balances(after.campaign).values())


def test_the_partys_share_stays_in_the_stash_and_is_not_split_again():
    table, bren, cass = pair()
    table = do(with_stash(table, 300), split_stash, Terms({bren: 1, cass: 1, STASH: 1}))
    assert [each.label for each in stashed(table)[1]] == ["Party fund, gp ×100"]
    with pytest.raises(MusterError, match="nothing to split"):
        split_stash(table, Terms({bren: 1, cass: 1}))


def test_wealth_is_coins_and_gear_at_the_market_price_against_the_norm():
    table, who = with_character('coins = "600 gp"\ngear = ["full plate"]', levels="fighter 4")
    wealth = wealth_of(table.sheet(who))
    assert (wealth.owned.total, wealth.norm, wealth.percent, wealth.verdict) == (2100 * GP, 5400 * GP, 39, "poor")
