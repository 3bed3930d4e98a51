"""The readings of docs/readings.md that bear on a sheet."""

import pytest

from models.core.clock import HOUR, duration
from models.core.errors import MusterError
from models.core.weight import POUND
from models.creature.routine import full_attack
from models.creature.warnings import warnings
from tests.builders import attack_with, totals
from tests.rules_builders import hero, made, monster, outfitter, priced, row, total

LIBRARY = outfitter().library

# Bonuses and feats


def test_initiative_is_a_dexterity_check():
    assert total(hero(carried="luckstone", effects="shaken"), "initiative") == -1


def test_racial_bonuses_stack():
    clan = {"target": "skill.spot", "type": "racial", "value": 1, "source": "Clan"}
    assert total(hero(race="elf", modifiers=[clan]), "skill.spot") == 3


def test_a_feat_without_its_prerequisites_gives_nothing_unless_granted():
    grapples = [total(hero(feats={"name": "Improved Grapple", "reason": why}), "grapple") for why in ("", "A boon")]
    assert grapples == [1, 5]


def test_a_modifier_to_attack_rolls_does_not_reach_grapple():
    assert total(hero(effects="heroism"), "grapple") == 1


def test_the_costliest_item_keeps_a_crowded_slot():
    sheet = hero(worn=["gauntlets of ogre power", "gloves of Dexterity +4"])
    assert totals(sheet, "ability.str", "ability.dex") == (10, 14)


# Armor class


def test_whatever_grants_a_monks_ac_bonus_grants_its_wisdom_part():
    assert total(hero("cleric 1", scores="wis 16", worn="monk's belt"), "ac") == 14


def test_force_armor_counts_against_an_incorporeal_touch():
    assert total(hero(effects="mage armor", when="vs incorporeal"), "ac.touch") == 14


def test_mithral_armor_is_lighter_for_proficiency_too():
    assert warnings(hero("rogue 1", worn="mithral breastplate")) == []


def test_a_buckler_keeps_its_bonus_on_the_sheet_beside_a_two_handed_weapon():
    assert total(hero(worn="buckler", both="greatsword"), "ac") == 11


def test_armor_that_magic_shrinks_keeps_its_bonus():
    assert total(hero(race="gnome", worn="chain shirt", effects="reduce person"), "ac") == 17


@pytest.mark.parametrize(("hands", "expected"), [({"main": "rapier"}, 12), ({}, 12), ({"both": "longbow"}, 10)])
def test_empty_hands_are_a_melee_weapon_for_canny_defense(hands, expected):
    assert total(hero("fighter 6, duelist 2", scores="int 16", **hands), "ac") == expected


@pytest.mark.parametrize(("levels", "expected"), [("bard 1", 0), ("bard 1, cleric 1", 0), ("bard 1, wizard 1", 20)])
def test_a_bards_light_armor_is_free_only_with_no_other_arcane_class(levels, expected):
    assert total(hero(levels, worn="chain shirt"), "spell_failure") == expected


# Attacks


def test_finesse_is_used_only_where_it_is_better():
    assert row(hero(scores="str 16 dex 12", feats="Weapon Finesse", main="dagger"), "dagger") == "+4 1d4+3"


@pytest.mark.parametrize(
    ("weapon", "feats", "shots"),
    [
        ("sling", [], 1),
        ("light crossbow", [], 1),
        ("light crossbow", "Rapid Reload (light crossbow)", 2),
        ("dart", [], 2),
    ],
)
def test_what_is_slow_to_reload_shoots_once(weapon, feats, shots):
    assert len(attack_with(hero("fighter 6", feats=feats, carried=weapon), weapon, "ranged").bonuses) == shots


def test_a_bow_of_another_size_still_takes_two_hands():
    assert row(hero(carried="Large longbow"), "longbow", "ranged") == "-1 2d6"


@pytest.mark.parametrize(("feats", "ends"), [([], 1), ("Two-Weapon Fighting", 2)])
def test_a_double_weapon_leads_with_both_ends_only_for_the_trained(feats, ends):
    attacks = hero(scores="dex 15", feats=feats, both="quarterstaff").attacks
    assert len(full_attack(attacks, attacks[0])) == ends


def test_flanking_gives_sneak_attack_in_melee_only():
    sheet = hero("rogue 1", main="dagger", when="flanking")
    assert [len(attack_with(sheet, "dagger", kind).extra) for kind in ("melee", "ranged")] == [1, 0]


def test_levels_past_20th_count_in_base_attack_but_give_no_further_attacks():
    assert attack_with(hero("wizard 23"), "unarmed").bonuses == (12, 7)


# Speed


def test_speed_bonuses_come_before_armor():
    assert total(hero(worn=["breastplate", "boots of striding and springing"]), "speed") == 30


def test_each_halving_counts_and_speed_rounds_down_to_whole_squares():
    assert total(hero(effects=["slow", "entangled"]), "speed") == 5


def test_a_monks_speed_bonus_is_on_land_only():
    assert totals(hero("monk 3", effects="fly"), "speed", "speed.fly") == (40, 60)


def test_haste_doubles_a_speed_with_its_other_bonuses():
    assert total(hero("barbarian 1", "gnome", effects="haste"), "speed") == 60


# Spells and class features


@pytest.mark.parametrize(("levels", "expected"), [("druid 9", 14), ("wizard 9", 12)])
def test_a_spell_is_at_the_creatures_own_level_if_on_its_list_else_the_least(levels, expected):
    assert total(hero(levels, effects="barkskin"), "ac") == expected


def test_rolled_values_and_durations_use_the_average():
    assert total(hero(effects="touch of idiocy"), "ability.int") == 7
    assert duration("4d12 hours", 1) == 26 * HOUR


def test_bless_and_bane_cancel():
    to_hit = hero(effects=["bless", "bane"]).attacks[0].to_hit
    assert (to_hit.total, {line.source for line in to_hit.suppressed}) == (1, {"Bless", "Bane"})


def test_the_text_stands_where_errata_differ():
    assert hero(effects="divine favor 18").attacks[0].to_hit.total == 7
    assert totals(hero(effects="righteous might"), "ability.str", "ability.con") == (18, 14)


def test_turning_levels_add_and_daily_uses_do_not():
    assert totals(hero("cleric 2, paladin 5"), "special.turning_level", "pool.turn_undead") == (4, 3)


# Items


def test_cold_irons_surcharge_is_part_of_the_base_price():
    assert priced("+1 cold iron longsword")["craft"] == {"gold": 2330, "xp": 160, "days": 4, "caster_level": 3}


def test_a_description_outranks_a_table_on_price():
    assert priced("assassin's dagger")["price"] == 18302


def test_a_potion_is_priced_by_the_formula_and_not_the_table():
    assert priced("potion of enlarge person")["price"] == 50


def test_crafting_rounds_days_and_xp_up():
    assert [priced("wand of web")["craft"]["days"], priced("scroll of light")["craft"]["xp"]] == [5, 1]


def test_a_hafted_weapon_can_be_darkwood_or_cold_iron_but_not_mithral():
    assert [priced(f"{material} spear")["price"] for material in ("darkwood", "cold iron")] == [362, 4]
    with pytest.raises(MusterError, match="cannot be made of mithral"):
        made("mithral spear")


def test_no_shield_is_made_of_adamantine():
    with pytest.raises(MusterError, match="cannot be made of adamantine"):
        made("adamantine heavy steel shield")


def test_a_mithral_shirt_weighs_what_its_entry_says_and_a_mithral_chain_shirt_half():
    assert [priced(name)["weight"] for name in ("+1 mithral shirt", "+1 mithral chain shirt")] == [10, 12.5]


def test_a_bonus_in_brackets_after_a_composite_bow_is_its_strength_rating():
    assert priced("composite longbow (+2)")["price"] == 300


def test_containers_have_a_capacity_and_classes_starting_gold():
    assert (made("backpack").capacity, LIBRARY.classes["fighter"].starting_gold) == (60 * POUND, "6d4")


# Monsters


def test_a_dragons_bite_adds_its_str_once():
    dragon = monster("adult red dragon")
    assert attack_with(dragon, "bite").damage_bonus.total == dragon.modifier("str")


def test_each_form_of_a_lycanthrope_is_its_own_entry():
    assert len([entry for entry in LIBRARY.creatures if entry.name.startswith("Werewolf (")]) == 3
