import pytest

from models.creature.routine import full_attack
from models.creature.warnings import warnings
from tests.builders import attack_with
from tests.rules_builders import hero, monster, row, row_text

TWO_WEAPONS = ["Two-Weapon Fighting", "Improved Two-Weapon Fighting", "Greater Two-Weapon Fighting"]
RIDER = {"skills": {"Ride": 1}, "feats": ["Mounted Combat", "Ride-By Attack", "Spirited Charge"]}


def routine(sheet):
    return [row_text(attack) for attack in full_attack(sheet.attacks, sheet.attacks[0])]


@pytest.mark.parametrize(
    ("feats", "off", "expected"),
    [
        ([], "longsword", ["-2 1d8+3", "-6 1d8+1"]),
        ([], "dagger", ["+0 1d8+3", "-4 1d4+1"]),
        (["Two-Weapon Fighting"], "longsword", ["+0 1d8+3", "+0 1d8+1"]),
        (["Two-Weapon Fighting"], "dagger", ["+2 1d8+3", "+2 1d4+1"]),
    ],
)
def test_two_weapons_follow_the_table_of_penalties(feats, off, expected):
    assert routine(hero(scores="str 16 dex 15", feats=feats, main="longsword", off=off)) == expected


def test_each_two_weapon_feat_adds_an_off_hand_attack():
    sheet = hero("fighter 11", scores="dex 19", feats=TWO_WEAPONS, main="kukri", off="kukri")
    assert routine(sheet) == ["+9/+4/-1 1d4"] * 2


def test_a_str_penalty_is_whole_in_the_off_hand():
    assert routine(hero(scores="str 6", main="dagger", off="dagger"))[1] == "-9 1d4-2"


def test_power_attack_costs_a_light_off_hand_weapon_and_gives_it_nothing():
    feats = ["Power Attack", "Two-Weapon Fighting"]
    sheet = hero("fighter 4", scores="str 14 dex 15", feats=feats, main="longsword", off="kukri", when="power attack 3")
    assert routine(sheet) == ["+1 1d8+5", "+1 1d4+1"]


def test_the_ends_of_a_double_weapon_have_their_own_dice_and_magic():
    sheet = hero("fighter 2", "dwarf", "str 14 dex 15", feats=TWO_WEAPONS[:1], both="+2 flaming dwarven urgrosh")
    assert routine(sheet) == ["+4 1d8+4 + 1d6 fire", "+3 1d6+1"]


def test_both_ends_of_a_double_weapon_are_of_its_material():
    sheet = hero(scores="dex 15", feats=TWO_WEAPONS[:1], both="silver two-bladed sword")
    assert routine(sheet) == ["-5 1d8-1"] * 2


def test_shillelagh_is_on_both_ends_of_a_staff():
    sheet = hero(scores="dex 15", feats=TWO_WEAPONS[:1], both="quarterstaff", effects="shillelagh")
    assert routine(sheet) == ["+0 2d6+1"] * 2


@pytest.mark.parametrize(
    ("effects", "expected"), [([], ["-3 1d8", "-6/-6 1d4+1"]), (["haste"], ["-2/-2 1d8", "-5 1d4+1"])]
)
def test_a_weapon_of_speed_attacks_again_in_the_off_hand_unless_haste_does(effects, expected):
    assert routine(hero(main="longsword", off="+1 dagger of speed", effects=effects)) == expected


def test_haste_and_a_weapon_of_speed_give_one_attack_between_them():
    assert row(hero(main="+1 speed longsword", effects="haste"), "longsword") == "+3/+3 1d8+1"


def test_a_crossbow_in_each_hand_is_shot_one_handed_and_as_two_light_weapons():
    assert routine(hero(main="light crossbow", off="light crossbow")) == ["-5 1d8", "-9 1d8"]


@pytest.mark.parametrize(
    ("race", "weapon", "use", "expected"),
    [
        ("human", "Large longsword", "main", "+2 2d6+4"),
        ("human", "Small greatsword", "main", "+2 1d10+3"),
        ("human", "Small longsword", "both", "+2 1d6+3"),
        ("halfling", "Medium short sword", "main", "+2 1d6+2"),
        ("halfling", "greataxe", "both", "+4 1d10+3"),
        ("human", "bastard sword", "main", "+0 1d10+3"),
        ("human", "bastard sword", "both", "+4 1d10+4"),
        ("dwarf", "dwarven waraxe", "main", "+4 1d10+3"),
        ("human", "rapier", "both", "+4 1d6+3"),
        ("human", "silver longsword", "main", "+4 1d8+2"),
        ("human", "adamantine longsword", "main", "+5 1d8+3"),
    ],
)
def test_size_grip_and_material_change_a_weapon(race, weapon, use, expected):
    assert row_text(hero(race=race, scores="str 16", **{use: weapon}).attacks[0]) == expected


def test_a_weapon_too_large_to_wield_is_a_problem():
    assert warnings(hero(both="Large greatsword")) == ["Large greatsword is the wrong size to wield"]


@pytest.mark.parametrize(
    ("race", "weapon", "expected"),
    [
        ("human", "javelin", "+3 1d6+3"),
        ("human", "spear", "+3 1d8+3"),
        ("human", "sling", "+3 1d4+3"),
        ("human", "longbow", "+3 1d8"),
        ("human", "composite longbow", "+3 1d8"),
        ("human", "composite shortbow (+2 Str)", "+3 1d6+2"),
        ("human", "+2 heavy crossbow", "+5 1d10+2"),
        ("human", "alchemist's fire", "+3 1d6"),
        ("human", "+1 throwing longsword", "+4 1d8+4"),
        ("halfling", "dagger", "+6 1d3+2"),
        ("halfling", "sling", "+6 1d3+2"),
        ("halfling", "shortbow", "+5 1d4"),
        ("halfling", "Medium longbow", "+3 1d8"),
    ],
)
def test_ranged_weapons_aim_with_dex_and_use_str_in_their_own_ways(race, weapon, expected):
    sheet = hero(race=race, scores="str 16 dex 14", carried=weapon)
    assert row(sheet, "", "ranged") == expected


def test_a_weapon_of_throwing_has_a_range_of_ten_feet():
    assert attack_with(hero(main="+1 throwing returning longsword"), "longsword", "ranged").range == 10


def test_a_javelin_in_hand_can_stab_at_a_penalty():
    assert row(hero(scores="str 14", main="javelin"), "javelin") == "-1 1d6+2"


@pytest.mark.parametrize(
    ("race", "spell", "held", "thrown", "shot"),
    [
        ("human", "enlarge person", "1d6", "1d4", "2d6"),
        ("halfling", "enlarge person", "1d4", "1d3", "1d8"),
        ("human", "reduce person", "1d3", "1d4", "1d6"),
    ],
)
def test_what_a_resized_creature_throws_returns_to_its_own_size(race, spell, held, thrown, shot):
    sheet = hero(race=race, effects=spell, carried=["dagger", "longbow"])
    rows = (("dagger", "melee"), ("dagger", "ranged"), ("longbow", "ranged"))
    assert [str(attack_with(sheet, *found).dice) for found in rows] == [held, thrown, shot]


@pytest.mark.parametrize(
    ("weapon", "expected"), [("dagger", 5), ("spiked chain", 1), ("longsword", 1), ("Small longsword", -1)]
)
def test_finesse_needs_a_light_or_named_weapon_of_ones_own_size(weapon, expected):
    assert hero(scores="dex 18", feats="Weapon Finesse", main=weapon).attacks[0].to_hit.total == expected


def test_a_buckler_costs_a_two_handed_weapon_one_and_a_bow_nothing():
    sheet = hero(worn="buckler", both="greatsword", carried="longbow")
    assert (row(sheet, "greatsword"), row(sheet, "longbow", "ranged")) == ("+0 2d6", "+1 1d8")


def test_untrained_armor_and_weapon_penalties_add():
    assert (
        row(hero("wizard 2", scores="str 14", worn="chain shirt", off="heavy steel shield", main="flail"), "flail")
        == "-5 1d8+2"
    )


@pytest.mark.parametrize(
    ("shield", "expected"), [("spiked heavy steel shield", "+1 1d6"), ("+3 bashing light steel shield", "+2 1d6+1")]
)
def test_a_shield_made_for_bashing_has_a_row(shield, expected):
    assert row(hero(off=shield), "bash") == expected


@pytest.mark.parametrize(("levels", "expected"), [("wizard 2", "+1 1d8"), ("fighter 2", "+4 1d8+1")])
def test_bracers_of_archery_teach_a_bow_or_improve_one_already_known(levels, expected):
    shot = attack_with(hero(levels, worn="greater bracers of archery", both="composite longbow"), "bow", "ranged")
    assert row_text(shot) == expected
    assert all(part.value >= 0 for part in shot.to_hit.parts)


def test_a_charge_is_one_attack_with_one_weapon():
    sheet = hero("fighter 11", main="longsword", off="dagger", effects="haste", when="charging")
    assert routine(sheet) == ["+14 1d8"]


def test_only_a_pouncing_creature_makes_a_full_attack_on_a_charge():
    assert routine(monster("owlbear", "charging")) == ["+11 1d6+5"]
    assert routine(monster("lion", "charging")) == ["+9/+9 1d4+5", "+4 1d8+2"]


def test_manyshot_is_one_attack_roll():
    sheet = hero("ranger 11", choices={"combat style": "archery"}, both="longbow", when="manyshot 3")
    assert row(sheet, "longbow", "ranged") == "+5 1d8"


@pytest.mark.parametrize(
    ("weapon", "rider", "when", "damage", "critical"),
    [
        ("lance", {}, ["charging"], "1d8+3", "3d8+9"),
        ("lance", {}, ["charging", "mounted"], "2d8+4", "4d8+8"),
        ("lance", RIDER, ["charging", "mounted"], "3d8+6", "5d8+10"),
        ("longsword", RIDER, ["charging", "mounted"], "2d8+4", "3d8+6"),
    ],
)
def test_a_mounted_charge_multiplies_damage_and_adds_to_a_critical(weapon, rider, when, damage, critical):
    found = hero(scores="str 14", main=weapon, when=when, **rider).attacks[0]
    assert (str(found.damage), str(found.critical_damage)) == (damage, critical)


@pytest.mark.parametrize(
    ("race", "dice"),
    [("human", ["1d6", "1d8", "1d10", "2d6", "2d8", "2d10"]), ("gnome", ["1d4", "1d6", "1d8", "1d10", "2d6", "2d8"])],
)
def test_a_monks_fists_follow_the_table(race, dice):
    assert [str(hero(f"monk {level}", race).attacks[0].dice) for level in (1, 4, 8, 12, 16, 20)] == dice


def test_an_enlarged_monks_fists_follow_the_large_column():
    dice = [str(hero(f"monk {level}", effects="enlarge person").attacks[0].dice) for level in (1, 4, 8, 12, 16, 20)]
    assert dice == ["1d8", "2d6", "2d8", "3d6", "3d8", "4d8"]


def test_a_monk_has_no_off_hand_when_unarmed():
    assert routine(hero("monk 4", scores="str 16", main="kama", off="unarmed strike"))[1] == "-2 1d8+3"


@pytest.mark.parametrize("grip", [{"both": "kama"}, {"both": "quarterstaff"}, {"main": "sai", "off": "kama"}])
def test_a_flurry_adds_str_once_in_any_grip(grip):
    sheet = hero("monk 1", scores="str 16", when="flurry of blows", **grip)
    assert {found.damage_bonus.total for found in full_attack(sheet.attacks, sheet.attacks[0])} == {3}


def test_a_flurry_takes_haste_and_other_classes_but_no_other_weapon():
    sheet = hero("monk 5, fighter 3", effects="haste", carried="longsword", when="flurry of blows")
    assert (row(sheet, "unarmed"), row(sheet, "longsword")) == ("+6/+6/+6/+1 1d8", "+7/+7/+2 1d8")


def test_an_amulet_of_mighty_fists_and_magic_fang_overlap():
    fang = {"name": "greater magic fang", "caster_level": 12}
    assert row(hero("monk 1", worn="amulet of mighty fists +2", effects=fang), "unarmed") == "+3 1d6+3"


def test_buffs_of_different_types_add_and_of_one_type_do_not():
    effects = ["bless", "heroism", "prayer", {"name": "divine favor", "caster_level": 9}, "haste", "magic weapon"]
    assert row(hero("cleric 4", main="mwk heavy mace", effects=effects), "mace") == "+10/+10 1d8+4"


@pytest.mark.parametrize(("level", "expected"), [(4, "+2 1d3+1"), (8, "+3 1d3+2"), (20, "+5 1d3+4")])
def test_inspire_courage_follows_the_level_of_an_allied_bard(level, expected):
    assert row(hero(effects={"name": "inspire courage", "caster_level": level}), "unarmed") == expected


def test_a_smite_is_wasted_on_a_good_foe():
    assert row(hero("paladin 5", scores="cha 16", main="flail", when=["smite evil", "vs good"]), "flail") == "+5 1d8"


def test_divine_power_gives_a_fighters_attacks():
    assert row(hero("cleric 11", main="heavy mace", effects="divine power"), "mace") == "+14/+9/+4 1d8+3"


def test_a_bane_weapon_betters_a_spells_enhancement_too():
    spell = {"name": "greater magic weapon", "caster_level": 12}
    sheet = hero(main="+1 undead bane longsword", effects=spell, when="vs undead")
    assert row(sheet, "longsword") == "+6 1d8+5 + 2d6 bane"


def test_sneak_attack_from_two_classes_adds():
    assert row(hero("rogue 5, assassin 3", main="dagger", when="flanking"), "dagger") == "+7 1d4 + 5d6 sneak attack"


@pytest.mark.parametrize(("shield", "fits"), [("heavy steel shield", False), ("+1 animated heavy steel shield", True)])
def test_only_an_animated_shield_leaves_both_hands_free(shield, fits):
    assert (warnings(hero(scores="str 14", worn=shield, both="greatsword")) == []) is fits
