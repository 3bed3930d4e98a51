from fractions import Fraction

import pytest

from models.actions.clock import pass_time
from models.actions.crafting import abandon_job, plan_job, start_job, work_until_done
from models.actions.creatures import change_hit_points, remove_creature
from models.actions.effects import add_effect
from models.actions.fight.health.raising import RaiseDead
from models.actions.fight.play import perform
from models.actions.items import sell_item
from models.advancement.problems import problems
from models.campaign.records import RuleState
from models.core.clock import DAY, HOUR, MINUTE
from models.core.errors import MusterError
from models.core.money import GP
from models.crafting.costs import making_cost
from models.crafting.job import Job
from models.crafting.plan import Order
from models.gear.reading import read_item
from models.houserules.crafting.materia import RULE
from models.houserules.crafting.materia.jobs import suggested
from models.houserules.crafting.materia.stocks import Essence, Stock
from models.houserules.crafting.yields import materia_yield
from models.houserules.switches import switch_rule
from tests.builders import do, empty_table, with_character, with_monster
from tests.desk_builders import item_named, lines, outlook, setting, use

ANOTHER = "Harvest Materia from a compendium creature"
MINOR, MEDIUM, MAJOR = (f"craft-{grade}-magic-item" for grade in ("minor", "medium", "major"))


def wizard(body="", feats='"Craft Medium Magic Item"'):
    body = f"abilities = {{ int = 18 }}\ncoins = {{ gp = 1000 }}\nfeats = [{feats}]\n{body}"
    return with_character(body, rules=["materia"], levels="wizard 10")


def design(table, name):
    return read_item(name, table.library)[0]


def recipe(table, name, count=1):
    gear = table.rulebook.outfitter.gear(design(table, name))
    return making_cost(gear, table.library, table.ruleset.crafting, count)


def stocks(table, owner):
    return {stock.essence.name: stock.amount / GP for stock in Stock.of(table.campaign, owner)}


def feats(table, owner):
    return {feat for feat, _ in table.sheet(owner).feats_in_force}


def start(table, owner, name="+1 flaming longsword", **choices):
    return do(table, start_job, owner, Order(design=design(table, name), waived="a test", choices={"materia": choices}))


@pytest.mark.parametrize(
    ("name", "feat", "days", "materia", "gold"),
    [
        ("+1 flaming longsword", MEDIUM, 2, 4000, 315),
        ("+2 longsword", MINOR, 1, 4000, 315),
        ("+4 longsword", MEDIUM, 2, 16_000, 315),
        ("staff of power", MAJOR, 3, 105_200, 600),
        ("scroll of magic missile", MINOR, 1, 12.5, 0),
        ("scroll of stoneskin", MEDIUM, 2, 350, 250),
    ],
)
def test_an_item_takes_the_feat_and_days_of_its_band_and_half_its_base_price(name, feat, days, materia, gold):
    found = recipe(empty_table("materia"), name)
    assert (found.feats, found.days, found.xp) == ((feat,), days, 0)
    assert (found.resources["materia"], found.gold) == (materia * GP, gold * GP)


def test_a_staff_of_power_takes_211_days_by_the_srd():
    assert recipe(empty_table(), "staff of power").days == 211


def test_each_potion_takes_its_day_but_a_lot_of_arrows_takes_one():
    table = empty_table("materia")
    assert (recipe(table, "potion of cure light wounds", 3).days, recipe(table, "+1 arrow", 50).days) == (3, 1)


def test_a_wizard_has_craft_minor_in_place_of_scribe_scroll():
    table, who = wizard(feats="")
    assert feats(table, who) == {MINOR}
    assert "Scribe Scroll" not in [source.name for source in table.sheet(who).sources]


def test_the_eight_are_not_offered_and_count_as_the_next_of_the_three_until_the_rule_is_off():
    table, who = wizard(feats='"Craft Wand", "Brew Potion"')
    assert feats(table, who) == {MINOR, MEDIUM, MAJOR}
    assert "craft-wand" not in [feat.id for feat in table.library.feats]
    assert not [text for text in problems(table.sheet(who)) if "Craft" in str(text)]
    assert feats(do(table, switch_rule, RULE, False), who) == {"scribe-scroll", "craft-wand", "brew-potion"}


def test_craft_major_needs_craft_medium():
    assert MAJOR not in feats(*wizard(feats='"Craft Major Magic Item"'))


def test_a_red_dragons_blood_at_triple_covers_3480_and_leaves_520():
    table, who = wizard()
    table = use(table, ANOTHER, slain="adult-red-dragon")
    assert stocks(table, who) == {"adult red dragon": 1160}
    assert plan_job(table, who, Order(design(table, "+1 flaming longsword"))).means[-1].note == "has 3,480 gp"
    with pytest.raises(MusterError, match="520 gp short"):
        start(table, who)
    table = start(use(table, "Add Materia", gold=600), who, quirk="smells of brimstone")
    assert stocks(table, who) == {"": 80}
    begun = table.campaign.now
    table = do(table, work_until_done, table.campaign.all(Job)[0].id)
    assert table.campaign.now - begun == 2 * DAY
    story = "made from adult red dragon; smells of brimstone"
    assert table.ruleset.notes_on(item_named(table, who, "flaming")) == story
    assert table.ruleset.as_known(table.sheet(who)).creature.notes == f"+1 flaming longsword: {story}"


@pytest.mark.parametrize(
    ("factor", "left"), [(0, {"fire": 1000, "": 1000}), (1, {"fire": 1000, "": 1000}), (2, {"": 3000})]
)
def test_the_gm_says_how_a_type_counts_and_untyped_goes_before_a_type_at_its_worth(factor, left):
    table, who = wizard()
    table = use(use(table, "Add Materia", gold=1000, essence="Fire"), "Add Materia", gold=5000)
    assert stocks(start(table, who, factors={"fire": factor}), who) == left


def test_a_refund_gives_back_each_type_as_it_was_paid():
    table, who = wizard()
    table = start(use(use(table, "Add Materia", gold=1000, essence="fire"), "Add Materia", gold=1000), who)
    assert stocks(table, who) == {}
    assert stocks(do(table, abandon_job, table.campaign.all(Job)[0].id, True), who) == {"fire": 1000, "": 1000}


@pytest.mark.parametrize(
    ("kind", "item", "factor"),
    [
        ("fire", "wand of fireball", 3),
        ("cold", "+1 frost dagger", 3),
        ("good", "+1 holy longsword", 3),
        ("giant", "belt of giant strength +4", 2),
        ("fire", "+1 frost dagger", 1),
        ("pool of woe", "ring of protection +1", 1),
    ],
)
def test_muster_suggests_from_tags(kind, item, factor):
    table = empty_table("materia")
    assert suggested(table, Essence.named(kind), design(table, item))[0] == factor


def test_a_1000_gp_item_yields_250_in_an_hour_or_sells_for_200():
    table, who = wizard('gear = ["cloak of resistance +1", "longsword"]')
    apart = use(table, "Take a magic item apart")
    assert (stocks(apart, who), apart.campaign.now - table.campaign.now) == ({"": 250}, HOUR)
    assert [holding.name for holding in apart.sheet(who).fitted] == ["Longsword"]
    for name, price in (("cloak", 200), ("longsword", 7.5)):
        sold = do(table, sell_item, item_named(table, who, name).id)
        assert sold.creature(who).coins.value == (1000 + price) * GP


@pytest.mark.parametrize(
    ("rating", "gold"),
    [("1/8", 0), ("1/3", 2), ("1/2", 3), (1, 6), (15, 1160), (20, 6200), (21, 9200), (22, 12_400), (23, 18_400)],
)
def test_the_yield_follows_challenge_rating(rating, gold):
    assert materia_yield(Fraction(rating), RULE.defaults) == gold


def slain_ogre(table):
    table, ogre = with_monster("ogre", table=table)
    return do(table, change_hit_points, ogre, -table.sheet(ogre).hit_points_left - 10), ogre


def test_a_body_is_harvested_once_in_a_minute_within_the_hour():
    table, who = wizard()
    table = do(slain_ogre(do(table, pass_time, DAY))[0], pass_time, HOUR)
    harvested = use(table, "Harvest Materia")
    assert (stocks(harvested, who), harvested.campaign.now - table.campaign.now) == ({"ogre": 18}, MINUTE)
    for late in (harvested, do(table, pass_time, 1)):
        with pytest.raises(MusterError, match="within the hour"):
            use(late, "Harvest Materia")


def test_the_dying_are_not_bodies_and_the_raised_can_die_again():
    table, ogre = slain_ogre(wizard()[0])
    table = do(do(use(table, "Harvest Materia"), perform, RaiseDead(creature=ogre)), pass_time, DAY)
    table = do(table, change_hit_points, ogre, -10)
    assert lines(table, "Materia", "The slain") == []
    assert lines(do(table, change_hit_points, ogre, -1), "Materia", "The slain") == [("Ogre", "3", "18 gp", "1 h left")]


def test_harvesting_takes_a_feat_or_by_a_setting_a_search_check():
    table, who = with_character(rules=["materia"])
    with pytest.raises(MusterError, match="crafting feat"):
        use(table, ANOTHER)
    table = setting(table, "materia", "harvest", "search")
    assert outlook(table, ANOTHER, slain="troll").endswith("Search +0 against DC 15: 30%.")
    assert [stocks(use(table, ANOTHER, slain="troll", die=die), who) for die in (14, 15)] == [{}, {"troll": 36}]


def test_a_setting_gives_creature_types_a_factor():
    table, who = wizard()
    table = setting(table, "materia", "factors", "giant 1/2; magical beast 3")
    table = use(use(table, ANOTHER, slain="troll", count=2), ANOTHER, slain="winter-wolf")
    assert stocks(table, who) == {"troll": 36, "winter wolf": 108}
    for text in ("giant", "gaint 2", "giant 1/0"):
        with pytest.raises(MusterError, match="factors"):
            setting(table, "materia", "factors", text)


def test_a_place_gathers_with_the_clock_and_loses_no_fraction_to_being_emptied():
    table, who = wizard()
    table = use(table, "Add a place that gathers Materia", name="Ember Pool", essence="fire", rate=3, most=20)
    for _ in range(2):
        table = use(do(table, pass_time, DAY // 2), "Collect Materia at a place")
    assert stocks(table, who) == {"fire": 3}
    table = use(do(table, pass_time, 100 * DAY), "Collect Materia at a place")
    assert stocks(table, who) == {"fire": 23}
    with pytest.raises(MusterError, match="nothing yet"):
        use(table, "Collect Materia at a place")


def test_a_new_rate_keeps_what_a_place_has_gathered():
    table = do(use(wizard()[0], "Add a place that gathers Materia", name="Pool"), pass_time, 2 * DAY)
    table = do(use(table, "Change a place that gathers Materia", name="Pool", rate=1), pass_time, DAY)
    assert lines(table, "Materia", "Places")[0][-1] == "21 gp"


def test_a_settlement_sells_its_stock_at_its_markup_and_restocks():
    table, who = wizard()
    table = use(use(table, "Add a settlement", name="Ford", size="village", percent=200), "Buy Materia", gold=150)
    assert (stocks(table, who), table.creature(who).coins.gp) == ({"": 150}, 700)
    with pytest.raises(MusterError, match="only 50 gp"):
        use(do(table, pass_time, 30 * DAY - 1), "Buy Materia", gold=51)
    assert stocks(use(do(table, pass_time, 30 * DAY), "Buy Materia", gold=200), who) == {"": 350}


def test_by_a_setting_materia_pays_for_components_at_par_and_for_xp_at_25():
    table, who = wizard()
    assert recipe(table, "scroll of limited wish").xp == 300
    table = use(setting(table, "materia", "components", True), "Add Materia", gold=8000)
    table = use(
        use(table, "Pay for a spell with Materia", spell="stoneskin"),
        "Pay for a spell with Materia",
        spell="limited-wish",
    )
    assert stocks(table, who) == {"": 8000 - 250 - 7500}
    found = recipe(table, "scroll of stoneskin")
    assert (found.gold, found.resources["materia"]) == (0, 600 * GP)


def test_every_movement_is_in_the_ledger_and_goes_with_its_owner():
    table, who = wizard()
    table, other = with_character(table=use(table, "Add Materia", gold=50, reason="found"), name="Ilsa")
    table = use(table, "Hand over Materia", receiver=other, gold=20)
    assert [line[-2:] for line in lines(table, "Materia", "Ledger")] == [
        ("from Bren", "+20 gp"),
        ("to Ilsa", "-20 gp"),
        ("found", "+50 gp"),
    ]
    with pytest.raises(MusterError, match="has 30 gp"):
        use(table, "Remove Materia", gold=31)
    assert {state.owner for state in do(table, remove_creature, who).campaign.all(RuleState)} == {other}


def test_a_slain_unit_is_listed_with_the_yield_of_all_its_members():
    table, ogres = with_monster("ogre", table=wizard()[0])
    table = do(table, add_effect, ogres, "unit-of-five")
    table = do(table, add_effect, ogres, "dead")
    assert lines(table, "Materia", "The slain")[0][2] == "90 gp"
    assert ": 90 gp of" in outlook(table, "Harvest Materia")
