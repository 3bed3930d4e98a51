import pytest

from models.core.weight import POUND
from models.creature.labels import load_costs
from tests.builders import sheet_of, totals
from tests.rules_builders import hero, total

BASE = ("bab", "save.fort", "save.ref", "save.will", "hp")


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ("barbarian 7", (7, 5, 2, 2, 54)),
        ("bard 7", (5, 2, 5, 5, 30)),
        ("cleric 7", (5, 5, 2, 5, 38)),
        ("druid 7", (5, 5, 2, 5, 38)),
        ("fighter 7", (7, 5, 2, 2, 46)),
        ("monk 7", (5, 5, 5, 5, 38)),
        ("paladin 7", (7, 5, 2, 2, 46)),
        ("ranger 7", (7, 5, 5, 2, 38)),
        ("rogue 7", (5, 2, 5, 2, 30)),
        ("sorcerer 7", (3, 2, 2, 5, 22)),
        ("wizard 7", (3, 2, 2, 5, 22)),
        ("wizard 1, sorcerer 1, rogue 1", (0, 0, 2, 4, 11)),
        ("fighter 7, dwarven defender 3", (10, 8, 3, 5, 67)),
        ("fighter 1, wizard 5, eldritch knight 4", (7, 7, 2, 5, 41)),
        ("wizard 25", (13, 8, 8, 14, 76)),
        ("fighter 20, wizard 2", (21, 13, 7, 7, 130)),
    ],
)
def test_classes_give_what_their_tables_say(levels, expected):
    assert totals(hero(levels), *BASE) == expected


def test_a_con_penalty_leaves_a_point_for_each_hit_die():
    assert total(hero("wizard 3", scores="con 3", feats="Toughness"), "hp") == 6


def test_an_eldritch_knight_loses_one_level_of_spellcasting():
    assert total(hero("fighter 1, wizard 5, eldritch knight 4"), "caster_level.wizard") == 8


@pytest.mark.parametrize(
    ("levels", "race", "fields", "expected"),
    [
        ("fighter 1", "halfling", {"worn": "breastplate"}, 15),
        ("barbarian 1", "human", {"worn": "full plate"}, 20),
        ("barbarian 1", "human", {"worn": "mithral full plate"}, 30),
        ("barbarian 1", "dwarf", {"worn": "breastplate"}, 30),
        ("barbarian 1", "dwarf", {"worn": "full plate"}, 20),
        ("barbarian 1", "human", {"worn": "boots of striding and springing", "effects": "longstrider"}, 50),
        ("fighter 1", "halfling", {"effects": "haste"}, 40),
        ("barbarian 1", "halfling", {"effects": "haste"}, 60),
        ("fighter 1", "halfling", {"effects": "expeditious retreat"}, 50),
        ("fighter 1", "human", {"worn": "full plate", "effects": "haste"}, 40),
        ("monk 6", "human", {"effects": "haste"}, 60),
        ("monk 12", "human", {"effects": "haste"}, 70),
        ("monk 3, barbarian 1", "human", {}, 50),
    ],
)
def test_speed_takes_its_bonuses_and_then_armor(levels, race, fields, expected):
    assert total(hero(levels, race, "str 16", **fields), "speed") == expected


def test_haste_at_most_doubles_any_speed():
    assert totals(hero(effects=["haste", "spider climb", "fly"]), "speed.climb", "speed.fly") == (40, 90)


@pytest.mark.parametrize("race", ["human", "dwarf"])
def test_armor_slows_magical_flight_once(race):
    assert total(hero(race=race, worn="breastplate", effects="fly"), "speed.fly") == 40


@pytest.mark.parametrize(
    ("race", "strength", "expected"),
    [
        ("human", 1, [3, 6, 10]),
        ("human", 19, [116, 233, 350]),
        ("human", 23, [200, 400, 600]),
        ("human", 29, [466, 933, 1400]),
        ("human", 32, [692, 1384, 2080]),
        ("halfling", 12, [24.75, 49.5, 75]),
    ],
)
def test_carrying_capacity_follows_the_table(race, strength, expected):
    assert [most / POUND for most in hero(race=race, scores=f"str {strength}").load.limits.values()] == expected


@pytest.mark.parametrize(
    ("coins", "state", "expected"),
    [
        (1650, "light", (14, 0, 30)),
        (1651, "medium", (13, -3, 20)),
        (5000, "heavy", (11, -6, 20)),
        (5001, "overloaded", (10, -6, 5)),
    ],
)
def test_one_coin_tips_a_load(coins, state, expected):
    sheet = hero(scores="dex 18", coins={"gp": coins})
    assert (sheet.load.burden.name, totals(sheet, "ac", "check_penalty", "speed")) == (state, expected)


@pytest.mark.parametrize(
    ("levels", "race", "fields", "expected"),
    [
        ("rogue 1", "halfling", {}, {"hide": 5, "jump": -5, "climb": 1, "move_silently": 3}),
        ("barbarian 1", "human", {}, {"jump": 4}),
        ("fighter 1", "human", {"worn": "breastplate"}, {"jump": -10, "swim": -8, "ride": 0}),
        ("wizard 1", "human", {"worn": "chain shirt"}, {"ride": -2, "climb": -2, "spot": 0}),
        ("rogue 2", "human", {"skills": {"Bluff": 4.5}}, {"bluff": 4, "diplomacy": 0}),
        ("rogue 1", "elf", {"worn": ["cloak of elvenkind", "+1 shadow leather armor"]}, {"hide": 6}),
        ("rogue 1", "elf", {"feats": ["Alertness", "Skill Focus (Spot)"]}, {"spot": 7, "listen": 4}),
        ("druid 2", "human", {"skills": {"Survival": 5}}, {"survival": 7}),
        ("wizard 2", "human", {"skills": {"Knowledge (arcana)": 5, "Spellcraft": 1}}, {"spellcraft": 3}),
    ],
)
def test_skills_take_size_speed_armor_and_synergy(levels, race, fields, expected):
    sheet = hero(levels, race, **fields)
    assert {name: total(sheet, f"skill.{name}") for name in expected} == expected


@pytest.mark.parametrize(
    ("levels", "fields", "lapsed"),
    [
        ("monk 6", {"feats": ["Improved Grapple", "Deflect Arrows", "Improved Trip"]}, []),
        ("monk 5", {"feats": ["Improved Grapple", "Improved Trip"]}, ["Improved Trip"]),
        ("monk 1", {"feats": ["Improved Grapple", "Stunning Fist"]}, ["Stunning Fist"]),
        ("monk 1", {"feats": ["Improved Grapple"], "choices": {"monk feat 1": "stunning fist"}}, ["Improved Grapple"]),
    ],
)
def test_a_monks_bonus_feat_listed_among_her_feats_needs_no_prerequisites(levels, fields, lapsed):
    assert list(hero(levels, **fields).lapsed_feats) == lapsed


def test_a_feat_lapses_with_the_score_that_it_needs():
    fields = {"feats": ["Power Attack", "Improved Bull Rush"], "scores": "str 13"}
    assert not hero(**fields).lapsed_feats
    assert set(hero(**fields, effects="fatigued").lapsed_feats) == {"Power Attack", "Improved Bull Rush"}


def test_a_load_is_not_said_to_slow_a_dwarf():
    laden = 'gear = [{ item = "crowbar", count = 8 }]'
    assert load_costs(sheet_of(laden)) == "max Dex +3, check penalty -3, reduced speed"
    assert load_costs(sheet_of(laden, race="dwarf")) == "max Dex +3, check penalty -3"
