from functools import partial

import pytest

from models.actions.crafting import plan_job
from models.actions.designs import buy_improvement, save_design, with_draft
from models.actions.items import give_item
from models.content.items import Design, ItemKind, Weapon
from models.core.errors import MusterError
from models.core.money import GP
from models.crafting.plan import Order
from models.gear.price import cost
from models.gear.reading import read_item
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from models.stats.size import Size
from tests.builders import do, empty_table, with_character
from tests.crafting_builders import wizard

DRAFT = ItemKind(name="Hook", weapon=Weapon(damage="1d6"))


def design_of(table, name):
    return read_item(name, table.library)[0]


def saved(name, table=None):
    table = table or empty_table()
    return do(table, save_design, design_of(table, name), "Heirloom")


@pytest.mark.parametrize("size", [Size.SMALL, Size.MEDIUM, Size.LARGE])
@pytest.mark.parametrize(
    "name", ["+1 flaming cold iron longsword", "mithral spiked breastplate", "+2 frost arrow", "+1/+2 quarterstaff"]
)
def test_a_saved_design_costs_and_weighs_what_the_design_does_at_any_size(name, size):
    table = saved(name)
    entry, design = (table.rulebook.outfitter.gear(design_of(table, each), size) for each in ("Heirloom", name))
    assert (entry.name, entry.weight, entry.design) == ("Heirloom", design.weight, design.design)
    assert cost(entry, table.library) == cost(design, table.library)


def test_a_saved_design_follows_a_house_rule_that_changes_its_price():
    table = do(saved("+1 leather armor"), switch_rule, RULES["graded-armor"], True)
    assert cost(table.rulebook.outfitter.gear(Design(item="heirloom")), table.library).price.total == 1250 * GP


def test_a_saved_design_is_made_with_the_feat_and_spells_of_its_magic():
    table, mira = wizard()
    table = saved("+1 quarterstaff (other end: +1 flaming)", table)
    recipe = plan_job(table, mira, Order(Design(item="heirloom"))).recipe
    assert (recipe.feats, recipe.gold, recipe.xp) == (("craft-magic-arms-and-armor",), 5600 * GP, 400)
    assert "fireball" in recipe.spells[0]


@pytest.mark.parametrize(
    ("design", "name", "reason"),
    [
        ("+1 longsword", " ", "needs a name"),
        ("+1 longsword", "Dagger", "already"),
        ("flaming longsword", "Ember", "at least a \\+1"),
        ("flame tongue", "Ember", "specific item"),
    ],
)
def test_saving_is_refused_with_the_reason(design, name, reason):
    table = empty_table()
    with pytest.raises(MusterError, match=reason):
        save_design(table, design_of(table, design), name)


def test_a_draft_is_stored_in_the_step_that_uses_it():
    table, bren = with_character()
    table = do(table, with_draft, DRAFT, partial(give_item, holder_id=bren, design=Design(item="hook", enhancement=1)))
    assert table.sheet(bren).attacks[0].damage_text == "1d6+1"


def test_a_bare_draft_is_saved_as_one_entry_and_an_enchanted_one_as_two():
    table = empty_table()
    assert len(save_design(table, Design(item="hook"), "Gaff", draft=DRAFT).put) == 1
    assert len(save_design(table, Design(item="hook", enhancement=1), "Gaff", draft=DRAFT).put) == 2


def test_an_improvement_costs_the_difference_and_takes_only_part_of_a_stack():
    table, bren = with_character('coins = { gp = 2000 }\ngear = ["+1 arrow (50)"]')
    table = do(table, buy_improvement, table.sheet(bren).items[0].id, design_of(table, "+2 arrow"), 10)
    assert sorted(holding.label for holding in table.sheet(bren).fitted) == ["+1 arrow ×40", "+2 arrow ×10"]
    assert table.creature(bren).coins.value == 800 * GP


def test_an_improvement_cannot_take_the_other_ends_property_away():
    table, bren = with_character('coins = { gp = 90000 }\ngear = ["+1 quarterstaff (other end: +1 frost)"]')
    with pytest.raises(MusterError, match="frost"):
        buy_improvement(table, table.sheet(bren).items[0].id, design_of(table, "+3/+3 quarterstaff"))
