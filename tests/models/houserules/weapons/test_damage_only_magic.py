import pytest

from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import do, totals, with_character
from tests.models.houserules.arming import armed, gear_lines, lost, table_with

RULE = "damage-only-magic"


def test_an_enhancement_adds_to_damage_and_is_listed_as_lost_to_the_attack():
    attack = armed(table_with(RULE), "+3 longsword").attacks[0]
    assert (attack.bonuses, attack.damage_text) == ((1,), "1d8+3")
    assert "damage only" in lost(attack.to_hit)["+3 longsword"]


def test_masterwork_goes_with_it():
    attack = armed(table_with(RULE), "masterwork longsword").attacks[0]
    assert (attack.bonuses, attack.damage_text, list(lost(attack.to_hit))) == ((1,), "1d8", ["Masterwork"])


def test_bane_adds_to_damage_alone():
    attack = armed(table_with(RULE), "+1 dragon bane longsword", when=["vs dragon"]).attacks[0]
    assert (attack.bonuses, str(attack.damage)) == ((1,), "1d8+3")


def test_a_cursed_weapon_keeps_its_penalty():
    assert armed(table_with(RULE), "cursed -2 sword").attacks[0].bonuses == (-1,)


@pytest.mark.parametrize(("name", "damage"), [("+1 longsword", "2d6"), ("+2 dagger", "1d8"), ("longsword", "1d8")])
def test_each_plus_can_be_a_step_of_the_dice(name, damage):
    attack = armed(table_with(RULE, damage="steps"), name).attacks[0]
    assert (attack.bonuses, attack.damage_text) == ((1,), damage)
    assert any("larger" in note for note in attack.damage_bonus.notes) == name.startswith("+")


WORN = ("+1 shadow leather armor", "ring of protection +2", "cloak of resistance +3", "boots of elvenkind")
KEYS = ("ac", "save.will", "skill.move_silently", "skill.hide")


def test_other_items_count_by_default():
    assert totals(armed(table_with(RULE), "club", worn=WORN), *KEYS) == (15, 3, 5, 5)


def test_the_whole_way_leaves_only_armor_and_shields():
    sheet = armed(table_with(RULE, all_items=True), "club", worn=WORN)
    assert totals(sheet, *KEYS) == (13, 0, 0, 5)
    assert list(lost(sheet.stat("ac")).values()) == ["no item but armor and shields adds to AC"]


def test_turning_it_off_restores_the_bonus():
    table, who = with_character(gear_lines("+3 longsword"), rules=[RULE])
    assert do(table, switch_rule, RULES[RULE], False).sheet(who).attacks[0].bonuses == (4,)
