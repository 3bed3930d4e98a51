"""The shipped creatures carry what a fight needs to resolve their attacks and defenses."""

import re
from functools import cache

import pytest

from models.content.entry import DamageRoll, Result
from models.content.library import Library
from models.core.dice import parse_dice
from models.creature.arms import arms
from models.creature.situation import read_situation
from tests.builders import attack_with, sheet_of, with_monster

LIBRARY = Library()
PHYSICAL = {"bludgeoning", "piercing", "slashing"}


@cache
def monster(name, **fields):
    table, creature_id = with_monster(name, **fields)
    return table.sheet(creature_id)


def specials(sheet):
    return [(source, attack) for source in sheet.sources_in_force for attack in source.gives.special_attacks]


def every_special():
    for entry in LIBRARY.creatures:
        if any(feature.special_attacks for feature in entry.features):
            sheet = monster(entry.id)
            yield from ((sheet, source, attack) for source, attack in specials(sheet))


def special(sheet, name):
    return next(attack for source, attack in specials(sheet) if (attack.name or source.name) == name)


def dc_of(sheet, attack):
    return attack.dc if isinstance(attack.dc, int) else sheet.stat(attack.dc).total


def damage_of(sheet, name):
    source, attack = next(pair for pair in specials(sheet) if pair[0].name == name)
    roll = (attack.always.damage or attack.failed.damage)[0]
    return parse_dice(roll.dice).plus(sheet.modifiers.value(roll.bonus, source))


def results(attack):
    parts = (attack, *attack.cases)
    return [*(r for part in parts for r in (part.always, part.failed, part.saved)), attack.later or Result()]


def tags(sheet, family):
    return {tag.removeprefix(f"has:{family}:") for tag in sheet.tags if tag.startswith(f"has:{family}:")}


def test_every_save_has_the_dc_that_its_summary_prints():
    wrong = []
    for sheet, source, attack in every_special():
        printed = {int(dc) for dc in re.findall(r"DC (?:of )?(\d+)", source.gives.summary)}
        if "breath's DC" in source.gives.summary:
            printed = {dc_of(sheet, special(sheet, "Breath weapon"))}
        if source.name == "Lethal shock":
            printed = {10 + 2}
        if (attack.save or attack.dc) and dc_of(sheet, attack) not in printed:
            wrong.append((sheet.body.id, source.name, dc_of(sheet, attack), printed))
    assert wrong == []


def test_damage_that_follows_strength_comes_to_what_its_summary_prints():
    strong = [
        (sheet, source)
        for sheet, source, attack in every_special()
        if any("str_mod" in str(roll.bonus) for result in results(attack) for roll in result.damage)
    ]
    assert len(strong) > 100
    assert [
        (sheet.body.id, source.name)
        for sheet, source in strong
        if source.name != "Paralytic tentacles"
        and damage_of(sheet, source.name) != parse_dice(re.search(r"\d+d\d+([+-]\d+)?", source.gives.summary)[0])
    ] == []


def test_special_attacks_name_only_weapons_pools_and_effects_that_exist():
    for sheet, source, attack in every_special():
        place = (sheet.body.id, source.name)
        assert set(attack.weapons) <= {arm.id for arm in arms(sheet).values()}, place
        assert attack.pool in ("", *(pool.name for pool in sheet.pools)), place
        assert all(LIBRARY.lasting(effect) for result in results(attack) for effect in result.effects), place
        assert any(result != Result() for result in results(attack)), place


def test_whatever_a_natural_weapon_carries_is_a_special_attack_of_that_weapon():
    carried = r"poison|paralysis|disease|drain|rot|petrification|fear|slow|wound|slime|not hit points"
    for entry in LIBRARY.creatures:
        if any(re.search(carried, weapon.plus) for weapon in entry.attacks):
            sheet = monster(entry.id)
            on_hit = [attack for _, attack in specials(sheet) if attack.trigger == "hit"]
            for arm in arms(sheet).values():
                if arm.natural and re.search(carried, arm.natural.plus):
                    assert any(arm.id in (attack.weapons or (arm.id,)) for attack in on_hit), (entry.id, arm.id)


def test_every_grab_and_trip_names_a_weapon_of_its_creature():
    for entry in LIBRARY.creatures:
        for feature in entry.features:
            if family := {"Improved grab": "improved-grab", "Trip": "trips"}.get(feature.name):
                sheet = monster(entry.id)
                assert set() < tags(sheet, family) <= {arm.id for arm in arms(sheet).values()}, entry.id


def test_only_the_tarrasque_regenerates_from_everything():
    regenerating = [e.id for e in LIBRARY.creatures if any(m.target == "regeneration" for m in e.modifiers)]
    assert len(regenerating) == 11
    assert [name for name in regenerating if not tags(monster(name), "lethal")] == ["tarrasque"]


def test_every_natural_weapon_but_a_touch_has_a_damage_type():
    assert [
        (entry.id, arm.id)
        for entry in LIBRARY.creatures
        for arm in arms(monster(entry.id)).values()
        if arm.natural and arm.dice and not arm.natural.touch and not arm.weapon.types
    ] == []


@pytest.mark.parametrize(
    ("name", "weapon", "types"),
    [
        ("wolf", "bite", PHYSICAL),
        ("chimera", "lion-bite", PHYSICAL),
        ("deinonychus", "talons", {"piercing", "slashing"}),
        ("boar", "gore", {"piercing"}),
        ("crocodile", "tail-slap", {"bludgeoning"}),
        ("hill giant", "rock", {"bludgeoning"}),
        ("will-o-wisp", "shock", {"electricity"}),
    ],
)
def test_a_natural_weapon_deals_the_damage_of_its_kind(name, weapon, types):
    assert {frozenset(arm.weapon.types) for arm in arms(monster(name)).values() if arm.id == weapon} == {
        frozenset(types)
    }


@pytest.mark.parametrize(
    ("name", "family", "expected"),
    [
        ("troll", "lethal", {"fire", "acid"}),
        ("chain devil", "lethal", {"silver", "good"}),
        ("pit fiend", "lethal", {"good-and-silver", "good-and-spell"}),
        ("wolf", "trips", {"bite"}),
        ("tiger", "improved-grab", {"claw", "bite"}),
        ("nightwalker", "strikes-as", {"magic"}),
        ("rat swarm", "half-damage", {"slashing", "piercing"}),
        ("locust swarm", "vulnerable", {"area"}),
        ("will-o-wisp", "immune", {"magic"}),
    ],
)
def test_a_creature_has_the_tags_that_a_fight_reads(name, family, expected):
    assert tags(monster(name), family) == expected


def test_a_pit_fiends_poison_saps_and_then_kills():
    sheet = monster("pit fiend")
    poison = special(sheet, "Poison")
    assert (poison.weapons, poison.save, dc_of(sheet, poison)) == (("bite",), "fort", 27)
    assert (poison.failed, poison.later) == (Result(ability_damage={"con": "1d6"}), Result(kills=True))


def test_filth_fever_incubates():
    fever = special(monster("dire rat"), "Filth fever")
    assert (fever.incubates, fever.delay, fever.failed) == (True, "1d3 days", Result())
    assert fever.later.ability_damage == {"dex": "1d3", "con": "1d3"}


def test_elves_shrug_off_a_ghouls_paralysis_but_not_a_ghasts():
    assert [special(monster(name), "Paralysis").only for name in ("ghoul", "ghast")] == ["!is:elf", ""]


def test_a_dragons_two_breaths_share_one_recharge():
    sheet = monster("adult silver dragon")
    cold, gas = special(sheet, "Breath weapon"), special(sheet, "Paralyzing gas")
    assert (cold.failed.damage, cold.halves) == ((DamageRoll(dice="12d8", type="cold"),), True)
    assert gas.failed == Result(effects=("paralyzed",), lasts="1d6+6 rounds")
    assert [(p.size, p.refill) for p in sheet.pools if p.name == cold.pool == gas.pool] == [(1, "1d4 rounds")]


def test_rend_and_poison_grow_with_the_creature():
    assert damage_of(monster("troll", templates=("half-dragon",)), "Rend") == parse_dice("2d6+15")
    wyvern = monster("wyvern", extra_hit_dice=1)
    assert dc_of(wyvern, special(wyvern, "Poison")) == 10 + 8 // 2 + wyvern.stat("ability.con").total // 2 - 5 + 2


def test_a_shadows_touch_takes_strength_and_no_hit_points():
    sheet = monster("shadow")
    assert [weapon.harmless for weapon in sheet.body.attacks] == [True]
    assert special(sheet, "Strength damage").always.ability_damage == {"str": "1d6"}


def test_the_incorporeal_and_the_always_invisible_are_tagged_so():
    bodiless = [entry.id for entry in LIBRARY.creatures if "incorporeal" in entry.subtypes]
    assert [monster(name).has("has:insubstantial") for name in bodiless] == [True] * 6
    assert [monster(name).has("has:invisible") for name in ("invisible stalker", "will-o-wisp")] == [True, False]


def test_a_zombie_loses_its_special_attacks_and_the_touch_that_carried_one():
    sheet = monster("lamia", templates=("zombie",))
    assert specials(sheet) == []
    assert "touch" not in {arm.id for arm in arms(sheet).values()}


def test_a_half_dragon_breathes_the_energy_of_its_variety():
    sheet = sheet_of('templates = ["half-dragon"]\nchoices = { "half-dragon variety" = "blue" }')
    breath = special(sheet, "Breath weapon")
    assert (breath.failed.damage, dc_of(sheet, breath)) == ((DamageRoll(dice="6d8", type="electricity"),), 11)
    assert breath.pool in {pool.name for pool in sheet.pools}


def test_a_vampire_drains_two_levels_and_a_lich_paralyzes():
    vampire = sheet_of('templates = ["vampire"]', levels="fighter 6")
    drain = special(vampire, "Energy drain")
    assert (drain.always.negative_levels, dc_of(vampire, drain)) == ("2", 15)
    lich = sheet_of('templates = ["lich"]', levels="wizard 12")
    touch = special(lich, "Paralyzing touch")
    assert (touch.failed, dc_of(lich, touch)) == (Result(effects=("paralyzed",)), 17)


@pytest.mark.parametrize(
    ("name", "damage"), [("rhinoceros", "4d6+24"), ("triceratops", "4d8+20"), ("minotaur", "4d6+6")]
)
def test_a_powerful_charge_deals_its_printed_damage(name, damage):
    charging = monster(name).under(read_situation(["charging"], LIBRARY))
    assert attack_with(charging, "gore").damage == parse_dice(damage)
