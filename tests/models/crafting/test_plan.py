import pytest
from msgspec.structs import replace

from models.actions.crafting import bench_of, plan_job
from models.core.money import GP
from models.crafting.costs import making_cost
from models.crafting.ideas import improvements, makeable
from models.crafting.job import Method
from models.crafting.rules import CraftingRules
from models.gear.price import cost
from models.gear.reading import read_item
from tests.builders import empty_table, with_character
from tests.crafting_builders import last_item, order, planned, smith, wizard


def standings(plan):
    return {need.text: need.standing for need in plan.prerequisites + plan.means}


@pytest.mark.parametrize(
    ("name", "skill", "dc"),
    [
        ("dagger", "weaponsmithing", 12),
        ("longsword", "weaponsmithing", 15),
        ("spiked chain", "weaponsmithing", 18),
        ("hand crossbow", "weaponsmithing", 15),
        ("longbow", "bowmaking", 12),
        ("composite shortbow", "bowmaking", 15),
        ("composite longbow (+3 Str)", "bowmaking", 21),
        ("full plate", "armorsmithing", 18),
        ("heavy steel shield", "armorsmithing", 12),
        ("acid", "alchemy", 15),
        ("alchemist's fire", "alchemy", 20),
        ("sunrod", "alchemy", 25),
        ("good lock", "locksmithing", 20),
    ],
)
def test_the_item_names_its_craft_and_dc(name, skill, dc):
    plan = planned(*smith(), name)
    assert (plan.method.skill, plan.parts[0].dc) == (f"craft-{skill}", dc)


def test_other_goods_take_the_craft_and_dc_that_are_chosen():
    table, bren = smith()
    plan = plan_job(table, bren, replace(order(table, "chest"), method=Method("craft-carpentry"), dc=15))
    assert (plan.method.skill, plan.parts[0].dc) == ("craft-carpentry", 15)


@pytest.mark.parametrize(
    ("name", "work", "materials"),
    [
        ("masterwork longsword", [15, 300], 105),
        ("cold iron longsword", [30], 10),
        ("adamantine longsword", [2715, 300], 1005),
        ("masterwork two-bladed sword", [100, 600], 233.34),
        ("dragonhide full plate", [1500, 150], 1100),
        ("60 masterwork arrows", [3, 360], 121),
    ],
)
def test_parts_and_a_third_of_the_price(name, work, materials):
    plan = planned(*smith(), name)
    assert ([part.price / GP for part in plan.parts], plan.gold / GP) == (work, materials)


@pytest.mark.parametrize(
    ("gear", "race", "name", "total"),
    [
        ("", "human", "longsword", 8),
        ('"artisan\'s tools"', "human", "longsword", 10),
        ('{ item = "masterwork artisan\'s tools", use = "stored" }', "human", "longsword", 12),
        ('"artisan\'s tools"', "dwarf", "longsword", 12),
        ('"artisan\'s tools"', "dwarf", "light crossbow", 10),
        ("", "human", "acid", 0),
        ('"alchemist\'s lab", "masterwork artisan\'s tools"', "gnome", "acid", 4),
    ],
)
def test_tools_and_race_change_the_check(gear, race, name, total):
    assert planned(*smith(gear=gear, race=race), name).modifier.total == total


def test_alchemy_is_for_spellcasters():
    assert standings(planned(*smith(), "acid"))["A spellcaster"] == "missing"
    assert standings(planned(*wizard(), "acid"))["A spellcaster"] == "met"


def test_every_recipe_adds_up_to_the_cost_to_create():
    table = empty_table()
    for kind in (kind for kind in table.library.items if kind.magic and kind.price):
        gear = table.rulebook.outfitter.gear(read_item(kind.name, table.library)[0])
        recipe, craft = making_cost(gear, table.library, CraftingRules()), cost(gear, table.library).craft
        assert (recipe.gold, recipe.xp, recipe.days) == (craft.gold, craft.xp, craft.days), kind.name
        assert min(recipe.base, recipe.supplies, recipe.components, recipe.base_xp, recipe.spell_xp) >= 0, kind.name


def test_a_recipe_keeps_components_apart_from_the_base_price():
    recipe = planned(*wizard(), "wand of stoneskin").recipe
    assert (recipe.base, recipe.supplies, recipe.components) == (21_000 * GP, 10_500 * GP, 12_500 * GP)


def test_another_of_the_party_supplies_a_spell():
    table, mira = wizard()
    assert standings(planned(table, mira, "ring of protection +1"))["Shield of faith"] == "missing"
    table, _ = with_character("abilities = { wis = 14 }", table=table, name="Odo", levels="cleric 1")
    need = next(n for n in planned(table, mira, "ring of protection +1").prerequisites if n.text == "Shield of faith")
    assert (need.standing, need.note) == ("helped", "Odo can supply it")


@pytest.mark.parametrize(
    ("name", "text", "standing"),
    [
        ("+5 longsword", "Caster level 15", "missing"),
        ("+4 longsword", "Caster level 12", "met"),
        ("cloak of elvenkind", "An elf", "missing"),
        ("boots of striding and springing", "5 ranks in Jump", "missing"),
        ("pearl of power (6th level)", "Able to cast 6th-level spells", "met"),
        ("pearl of power (7th level)", "Able to cast 7th-level spells", "missing"),
        ("robe of the archmagi", "The robe's alignment", "open"),
        ("staff of fire", "Craft Staff", "missing"),
        ("wand of fireball (caster level 13)", "Caster level 13", "missing"),
    ],
)
def test_prerequisites_are_judged(name, text, standing):
    assert standings(planned(*wizard(), name))[text] == standing


@pytest.mark.parametrize(
    ("levels", "spell", "name", "price"),
    [
        ("sorcerer 8", "fireball", "Wand of fireball (caster level 6)", 13_500),
        ("bard 8", "hideous laughter", "Wand of hideous laughter (spell level 1, caster level 2)", 1_500),
    ],
)
def test_a_wand_is_made_at_the_crafters_own_spell_level(levels, spell, name, price):
    body = f'abilities = {{ cha = 16 }}\n[spells.{levels.split()[0]}]\nknown = ["{spell}"]'
    table, caster = with_character(body, levels=levels)
    plan = planned(table, caster, f"wand of {spell}")
    assert (plan.gear.name, plan.gold) == (name, price * GP // 2)
    assert read_item(name, table.library)[0] == plan.design


def test_an_artifact_cannot_be_made():
    assert planned(*wizard(), "staff of the magi").faults == ("no way of making it is known",)


@pytest.mark.parametrize(
    ("before", "after", "gold", "xp", "days"),
    [
        ("masterwork longsword", "+1 longsword", 1000, 80, 2),
        ("+1 longsword", "+1 flaming longsword", 3000, 240, 6),
        ("+1 flaming longsword", "+1 flaming burst longsword", 5000, 400, 10),
        ("+1 cold iron longsword", "+2 cold iron longsword", 3000, 240, 6),
        ("masterwork longsword", "flame tongue", 10_200, 816, 21),
        ("cloak of resistance +1", "cloak of resistance +3", 4000, 320, 8),
    ],
)
def test_an_upgrade_costs_the_difference(before, after, gold, xp, days):
    table, mira = wizard(f'"{before}"')
    plan = planned(table, mira, after, upgrading=last_item(table))
    assert (plan.faults, plan.gold, plan.xp, plan.recipe.days) == ((), gold * GP, xp, days)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("longsword", "+1 longsword"),
        ("longsword", "masterwork longsword"),
        ("+2 longsword", "+1 vorpal longsword"),
        ("+1 flaming longsword", "+3 longsword"),
        ("+1 longsword", "+2 greatsword"),
        ("+1 longsword", "+2 adamantine longsword"),
        ("flame tongue", "+5 longsword"),
        ("cloak of resistance +1", "cloak of charisma +4"),
        ("cloak of resistance +2", "cloak of resistance +1"),
        ("wand of fireball", "wand of fireball (caster level 9)"),
    ],
)
def test_an_upgrade_only_adds_magic(before, after):
    table, mira = wizard(f'"{before}"')
    assert planned(table, mira, after, upgrading=last_item(table)).faults


def test_a_rule_has_its_say_on_an_upgrade():
    table, mira = wizard('"+2 longsword"', rules=["one-property"])
    assert (
        "only at an enhancement" in planned(table, mira, "+2 flaming longsword", upgrading=last_item(table)).faults[0]
    )


def test_the_improvements_of_an_item():
    table, mira = wizard('"+1 longsword"')
    holding, outfitter = next(iter(table.sheet(mira).fitted)), table.rulebook.outfitter
    names = {outfitter.gear(found).name for found in improvements(holding.item.design, holding.gear, outfitter)}
    assert {"+2 longsword", "+1 keen longsword", "Flame tongue"} <= names
    assert not {"+1 longsword", "+1 distance longsword", "Sun blade"} & names


def test_what_can_be_made_now():
    names = {plan.gear.name for plan in makeable(bench_of(*wizard()))}
    assert {"Wand of fireball", "Potion of haste", "Boots of speed", "+1 longsword", "Acid", "Dagger"} <= names
    assert not {"Potion of shield", "Potion of stoneskin", "Wand of bless", "Staff of fire", "Sunrod"} & names
