import pytest

from models.actions.homebrew import save_entry
from models.actions.items import give_item
from models.content.items import Design, Use
from models.content.library import Library
from models.core.errors import MusterError
from models.core.money import GP
from models.crafting.custom import Custom, custom_entry, custom_price
from models.crafting.estimates import BONUSES, Bonus, BonusSpell, Resistance, SpellEffect
from models.creature.spell_items import powers
from tests.builders import do, totals
from tests.crafting_builders import last_item, planned, wizard

LIBRARY = Library()
DEX, RING = Bonus("ability", 2, "dex"), Bonus("deflection", 3)


@pytest.mark.parametrize(
    ("abilities", "options", "gold"),
    [
        ([DEX], {}, 4000),
        ([RING], {}, 18_000),
        ([Bonus("ac-insight", 1)], {"slot": "free"}, 5000),
        ([Bonus("skill", 5, "hide")], {}, 2500),
        ([Bonus("save-luck", 2)], {"uncustomary": True}, 12_000),
        ([Resistance(21)], {}, 90_000),
        ([BonusSpell(3)], {"slot": ""}, 9000),
        ([SpellEffect("teleport", "command", 9, 3)], {}, 48_600),
        ([SpellEffect("invisibility-purge", "use")], {"slot": ""}, 30_000),
        ([SpellEffect("haste", "continuous")], {}, 120_000),
        ([SpellEffect("shield", "continuous")], {}, 4000),
        ([SpellEffect("barkskin", "continuous")], {}, 18_000),
        ([SpellEffect("mage-armor", "continuous")], {}, 2000),
        ([SpellEffect("endure-elements", "continuous")], {}, 1000),
        ([SpellEffect("light", "charged-command")], {}, 450),
        ([SpellEffect("stoneskin", "trigger")], {"slot": ""}, 33_500),
        ([SpellEffect("stoneskin", "command")], {}, 50_400 + 25_000),
        ([SpellEffect("stoneskin", "command", 0, 1)], {}, 10_080 + 12_500),
        ([DEX, RING], {}, 18_000 + 6000),
        ([DEX, RING], {"slot": ""}, 22_000),
        ([DEX, RING, Bonus("armor", 1)], {"slot": "", "similar": True}, 18_000 + 3000 + 500),
        ([DEX], {"limit": "class or alignment"}, 2800),
    ],
)
def test_the_table_of_estimates(abilities, options, gold):
    assert custom_price(Custom("It", tuple(abilities), **{"slot": "neck"} | options), LIBRARY).total == gold * GP


def wearing(*abilities):
    table, mira = wizard()
    entry = custom_entry(Custom("Torc", abilities, slot="neck"), table.library)
    table = do(do(table, save_entry, entry), give_item, mira, Design(item=entry.id), use=Use.WORN)
    return table, mira


def test_bonuses_and_continuous_spells_reach_the_sheet():
    table, mira = wearing(
        DEX, Resistance(15), SpellEffect("barkskin", "continuous", 9), Bonus("skill", 3, "sense-motive")
    )
    assert totals(table.sheet(mira), "ability.dex", "spell_resistance", "ac", "skill.sense_motive") == (12, 15, 14, 3)


@pytest.mark.parametrize("kind", [kind for kind in BONUSES if kind not in ("ability", "skill")])
def test_every_bonus_works(kind):
    table, mira = wearing(Bonus(kind, 2))
    assert sum(totals(table.sheet(mira), "ac", "save.ref")) == 10 + 4 + 2


def test_spells_have_their_own_uses():
    table, mira = wearing(SpellEffect("haste", "command", 0, 2), SpellEffect("light"), SpellEffect("fly", "trigger"))
    assert [power.left_text for power in powers(table.sheet(mira))] == ["2 of 2", "at will", "50 charges"]


def test_its_recipe_has_its_spells_and_their_components():
    recipe = planned(*wearing(SpellEffect("stoneskin", "command", 0, 1), DEX), "torc").recipe
    assert (recipe.spells, recipe.caster_level) == (("stoneskin", "cats-grace"), 7)
    assert (recipe.gold, recipe.xp, recipe.days) == ((8040 + 12_500) * GP, 644, 17)


def test_an_ability_added_to_a_worn_item_costs_half_again():
    table, mira = wizard('"ring of protection +2"')
    ring = table.library.items.find("ring of protection +2")
    entry = custom_entry(Custom("Shy ring", (SpellEffect("invisibility"),), onto=ring), table.library)
    plan = planned(do(table, save_entry, entry), mira, "shy ring", upgrading=last_item(table))
    assert (plan.faults, plan.recipe.base) == ((), 16_200 * GP)


@pytest.mark.parametrize(
    ("abilities", "cause"),
    [
        ((), "at least one"),
        ((Resistance(12),), "13 or more"),
        ((SpellEffect("fireball", "continuous"),), "instantaneous"),
        ((SpellEffect("fireball", caster_level=4),), "caster level 5"),
        ((SpellEffect("fireball", "single"), DEX), "single use"),
    ],
)
def test_a_senseless_item_is_refused(abilities, cause):
    with pytest.raises(MusterError, match=cause):
        custom_entry(Custom("It", abilities), LIBRARY)
