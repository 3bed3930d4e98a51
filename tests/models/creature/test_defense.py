import pytest

from tests.builders import totals
from tests.rules_builders import hero, monster, total

AC = ("ac", "ac.touch", "ac.flat_footed")
WORN = ("ac", "check_penalty", "spell_failure", "speed")


@pytest.mark.parametrize(
    ("armor", "expected"),
    [
        ("padded armor", (19, 0, 5, 30)),
        ("leather armor", (18, 0, 10, 30)),
        ("studded leather", (18, -1, 15, 30)),
        ("chain shirt", (18, -2, 20, 30)),
        ("hide armor", (17, -3, 20, 20)),
        ("scale mail", (17, -4, 25, 20)),
        ("chainmail", (17, -5, 30, 20)),
        ("breastplate", (18, -4, 25, 20)),
        ("splint mail", (16, -7, 40, 20)),
        ("banded mail", (17, -6, 35, 20)),
        ("half-plate", (17, -7, 40, 20)),
        ("full plate", (19, -6, 35, 20)),
        ("buckler", (21, -1, 5, 30)),
        ("light wooden shield", (21, -1, 5, 30)),
        ("heavy steel shield", (22, -2, 15, 30)),
        ("tower shield", (16, -10, 50, 30)),
        ("darkwood tower shield", (16, -8, 50, 30)),
        ("+1 mithral heavy steel shield", (23, 0, 5, 30)),
        ("+1 mithral breastplate", (21, -1, 15, 30)),
        ("+2 elven chain", (21, -2, 20, 30)),
        ("+1 mithral shirt", (21, 0, 10, 30)),
        ("+1 adamantine full plate", (20, -5, 35, 20)),
        ("dragonhide breastplate", (18, -3, 25, 20)),
        ("celestial armor", (26, -2, 15, 30)),
    ],
)
def test_armor_and_shields_follow_their_table(armor, expected):
    assert totals(hero(scores="str 18 dex 30", worn=armor), *WORN) == expected


@pytest.mark.parametrize(("armor", "expected"), [("chain shirt", 1), ("breastplate", 2), ("full plate", 3)])
def test_adamantine_armor_reduces_damage_by_its_weight(armor, expected):
    assert total(hero(worn=f"adamantine {armor}"), "dr.none") == expected


def test_the_shield_spell_overlaps_a_shield_but_stops_a_ghost():
    sheet = {"off": "+1 heavy steel shield", "effects": ["shield", "mage armor"]}
    assert totals(hero(**sheet), *AC) == (18, 10, 18)
    assert total(hero(**sheet, when="vs incorporeal"), "ac.touch") == 18


def test_ghost_touch_armor_counts_against_an_incorporeal_touch_alone():
    gear = {"scores": "str 14", "worn": "+1 ghost touch chain shirt", "off": "heavy steel shield"}
    assert [total(hero(**gear, when=when), "ac.touch") for when in ([], ["vs incorporeal"])] == [10, 15]


def test_magic_vestment_overlaps_the_armors_own_enhancement():
    assert total(hero(worn="+1 chain shirt", effects={"name": "magic vestment", "caster_level": 12}), "ac") == 17


def test_dodge_bonuses_add_and_all_go_when_flat_footed():
    when = ["combat expertise 2", "fighting defensively"]
    sheet = hero("fighter 2", scores="dex 14 int 13", feats="Combat Expertise", effects="haste", when=when)
    assert totals(sheet, *AC) == (17, 17, 10)


def test_natural_armor_takes_one_enhancement():
    sheet = hero("sorcerer 5, dragon disciple 4", worn="amulet of natural armor +1", effects="barkskin")
    assert totals(sheet, *AC) == (14, 10, 14)


@pytest.mark.parametrize(
    ("hands", "when", "expected"),
    [
        ({"main": "dagger", "off": "dagger"}, [], (13, 12, 11)),
        ({"main": "dagger", "off": "dagger"}, ["fighting defensively"], (16, 14, 12)),
        ({"both": "quarterstaff"}, [], (13, 12, 11)),
        ({"main": "dagger"}, [], (12, 12, 10)),
        ({"main": "dagger", "off": "unarmed strike"}, [], (12, 12, 10)),
    ],
)
def test_two_weapon_defense_counts_with_two_weapons_in_hand(hands, when, expected):
    feats = ["Two-Weapon Fighting", "Two-Weapon Defense"]
    assert totals(hero(scores="dex 15", feats=feats, when=when, **hands), *AC) == expected


@pytest.mark.parametrize("effect", ["unconscious", "paralyzed", "pinned", "hold person", "sleep"])
def test_a_monk_who_cannot_move_loses_her_bonus_and_is_told_why(effect):
    found = hero("monk 5", scores="wis 16", effects=effect).stat("ac")
    reasons = [line.reason for line in found.suppressed if "Monk" in line.source]
    assert found.total == 5
    assert reasons in (["not while helpless"], ["not while immobilized"])


@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        ({"worn": "bracers of armor +2"}, (16, 50)),
        ({"worn": "monk's belt"}, (15, 50)),
        ({"worn": "buckler"}, (11, 30)),
        ({"carried": "crowbar x8"}, (10, 20)),
    ],
)
def test_a_monk_keeps_her_bonuses_only_unarmored_and_unencumbered(gear, expected):
    assert totals(hero("monk 6", scores="wis 16", **gear), "ac", "speed") == expected


@pytest.mark.parametrize(
    ("effects", "expected"),
    [
        (["stunned"], (8, 3, 3, 30)),
        (["blinded"], (8, 3, 3, 15)),
        (["fatigued", "exhausted"], (10, 0, 0, 15)),
        (["shaken", "frightened"], (13, 1, 1, 30)),
        (["shaken", "sickened"], (13, -1, -1, 30)),
        (["shaken", "doom"], (13, 1, 1, 30)),
        (["entangled", "exhausted"], (8, -2, -2, 5)),
        (["deafened", "slow"], (12, 2, -1, 15)),
        (["haste", "slow"], (13, 3, 3, 30)),
        (["enlarge person", "reduce person"], (13, 3, 3, 30)),
        (["cat's grace", "reduce person"], (17, 6, 6, 30)),
    ],
)
def test_conditions_and_spells_combine(effects, expected):
    assert totals(hero(scores="dex 16", effects=effects), "ac", "save.ref", "initiative", "speed") == expected


def test_negative_levels_short_of_death_lower_saves_and_initiative():
    sheet = hero(levels="fighter 3", scores="dex 16", effects=["negative level 2"])
    assert totals(sheet, "ac", "save.ref", "initiative", "speed") == (13, 2, 1, 30)


@pytest.mark.parametrize(("dex", "reflex"), [(16, 3), (6, -2)])
def test_a_pinned_creature_has_dex_0_for_armor_class_alone(dex, reflex):
    assert totals(hero(scores=f"dex {dex}", effects="pinned"), "ac", "save.ref") == (5, reflex)


def test_only_force_armors_a_gaseous_creature():
    fields = {"worn": ["breastplate", "amulet of natural armor +1"], "effects": ["gaseous form", "mage armor"]}
    assert totals(hero(**fields), "ac", "speed", "speed.fly") == (14, 0, 10)


def test_saves_take_one_bonus_of_each_type():
    worn, effects = ["cloak of resistance +2"], ["resistance", "prayer", "heroism", "good hope"]
    sheet = hero("paladin 2", "halfling", "cha 14", worn=worn, carried="luckstone", effects=effects)
    assert totals(sheet, "save.fort", "save.ref", "save.will") == (11, 9, 8)


@pytest.mark.parametrize(("damage", "expected"), [(0, 1), (3, 1), (4, 0), (9, 0)])
def test_a_penalty_with_a_floor_does_not_lift_a_score(damage, expected):
    sheet = hero(scores="str 4", ability_damage={"str": damage}, effects="ray of enfeeblement 10")
    assert total(sheet, "ability.str") == expected


def test_a_construct_does_not_heal_by_resting():
    assert monster("iron golem").has("has:no-natural-healing")


def test_a_barbarian_stops_tiring_at_17th_level():
    assert [hero(f"barbarian {level}").has("has:tireless:barbarian-rage") for level in (16, 17)] == [False, True]
