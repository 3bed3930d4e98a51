import pytest

from models.core.errors import MusterError
from models.gear.legality import objections
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule
from models.houserules.weapons import traits as t
from models.houserules.weapons.masterwork_traits import choose_trait, with_trait
from tests.builders import do, empty_table, with_character
from tests.models.houserules.arming import armed, gear_lines, gear_of, lost, table_with

RULE = "masterwork-traits"


def fine(name, trait):
    table, who = with_character(gear_lines(name), rules=["trait-weapons", RULE], levels="fighter 6")
    (item,) = table.sheet(who).items
    return do(table, choose_trait, item.id, trait), who


def stepping(*rules):
    return do(do(empty_table(*rules), set_rule, RULES[RULE], "gives", "damage"), switch_rule, RULES[RULE], True)


def test_masterwork_gives_no_bonus_to_hit():
    attack = armed(table_with("trait-weapons", RULE), "masterwork longsword").attacks[0]
    assert (attack.bonuses, lost(attack.to_hit)) == ((1,), {"Masterwork": "masterwork gives a trait instead"})


def test_it_gains_a_benefit_beyond_its_budget():
    table, who = fine("masterwork rapier", t.TRIPPING)
    assert "advantage on trips" in table.sheet(who).attacks[0].notes


def test_it_loses_a_drawback():
    table, who = fine("masterwork sling", t.RELOAD)
    assert table.sheet(who).attacks[0].bonuses == (6, 1)


def test_a_magic_weapon_has_both():
    table, who = fine("+1 scimitar", t.INCREASED)
    attack = table.sheet(who).attacks[0]
    assert (attack.bonuses, attack.damage_text) == ((7, 2), "1d8+1")


@pytest.mark.parametrize(
    ("name", "trait", "reason"),
    [
        ("masterwork rapier", t.INCREASED, "Finesse leaves"),
        ("masterwork rapier", t.PAIRED, "already"),
        ("masterwork rapier", t.RELOAD, "no Slow Reload to lose"),
        ("masterwork club", t.TRIPPING, "only Ranged and Hybrid"),
    ],
)
def test_the_other_limits_stand(name, trait, reason):
    table = table_with("trait-weapons", RULE)
    design = with_trait(gear_of(table, name).design, trait)
    assert reason in "; ".join(objections(design, table.rulebook.outfitter))


def test_an_ordinary_weapon_cannot_be_given_one():
    with pytest.raises(MusterError, match="not masterwork"):
        fine("longsword", t.TRIPPING)


def test_a_specific_magic_weapon_can():
    table, who = fine("flame tongue", t.TRIPPING)
    assert "advantage on trips" in table.sheet(who).attacks[0].notes


def test_traits_need_trait_weapons():
    with pytest.raises(MusterError, match="needs trait-weapons"):
        empty_table(RULE)


@pytest.mark.parametrize(("rules", "dice"), [((), "2d6"), (("trait-weapons",), "1d12")])
def test_by_a_setting_it_is_a_step_of_damage(rules, dice):
    table = stepping(*rules)
    attack = armed(table, "masterwork longsword").attacks[0]
    assert (attack.bonuses, attack.damage_text) == ((1,), dice)
    assert str(gear_of(table, "masterwork longsword").damage) == dice


def test_the_choice_outlasts_the_rule():
    table, who = fine("masterwork scimitar", t.INCREASED)
    off = do(table, switch_rule, RULES[RULE], False)
    assert (off.sheet(who).attacks[0].bonuses, off.sheet(who).attacks[0].damage_text) == ((7, 2), "1d6")
    assert do(off, switch_rule, RULES[RULE], True).sheet(who).attacks[0].damage_text == "1d8"
