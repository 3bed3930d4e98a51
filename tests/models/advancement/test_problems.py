import pytest
from msgspec.structs import replace

from models.actions.building import insert_levels, take_feat
from models.actions.creatures import edit_creature
from models.actions.homebrew import with_new_entry
from models.advancement.build import build_of
from models.advancement.problems import findings, problems
from models.content.characters import Feat
from models.creature.creature import GrantedRanks, TakenFeat
from tests.builders import do, empty_table, sheet_of, with_character, with_monster


def about(topic, body="", **head):
    return [finding.text for finding in findings(sheet_of(body, **head)) if finding.topic == topic]


def test_free_feat_slots_are_counted_by_what_they_can_hold():
    assert about("feats", levels="fighter 2") == ["2 fighter bonus feats left to choose", "2 feats left to choose"]
    assert about("feats", 'feats = ["Blind-Fight"]', race="elf") == ["1 feat left to choose"]


def test_a_feat_names_the_prerequisites_that_it_lacks():
    assert about("feats", 'feats = ["Cleave"]', race="elf", levels="wizard 1") == [
        "Cleave needs Str 13 and Power Attack"
    ]


def test_a_feat_must_have_been_open_at_the_level_of_its_slot():
    assert about("feats", 'feats = ["Weapon Finesse"]', race="elf", levels="rogue 2") == [
        "Weapon Finesse needs base attack +1, too late for the free slot at 1st level",
        "1 feat left to choose",
    ]
    assert about("feats", 'feats = ["Weapon Finesse", "Run"]', race="elf", levels="rogue 3") == []


def test_an_increase_opens_a_feat_only_from_its_own_level():
    body = 'abilities = { str = 12 }\nincreases = ["str"]\nfeats = ["Power Attack", "Run"]'
    assert "Power Attack needs Str 13, too late" in about("feats", body, race="dwarf", levels="warrior 4")[0]


def test_an_item_can_meet_a_feats_prerequisite():
    gear = 'gear = [{ item = "gauntlets of ogre power", use = "worn" }]'
    body = f'abilities = {{ str = 11 }}\nfeats = ["Power Attack"]\n{gear}'
    assert about("feats", body, race="dwarf", levels="warrior 2") == []


def test_a_feat_comes_before_the_feats_that_rest_on_it():
    sheet = sheet_of('abilities = { str = 13 }\nfeats = ["Cleave", "Power Attack"]', race="elf", levels="warrior 3")
    assert [build_of(sheet).feats.slot_of[index].level for index in (0, 1)] == [3, 1]


def test_a_bonus_slot_holds_only_feats_of_its_list():
    assert about("feats", 'feats = ["Run", "Alertness"]', race="elf")[0] == (
        "Alertness has no slot: it is not a fighter bonus feat"
    )


@pytest.mark.parametrize(
    ("feats", "expected"),
    [
        ('"Run", "Run"', ["Run is taken twice, and does not stack"]),
        ('"Toughness", "Toughness"', []),
        ('"Run", "Skill Focus"', ["Skill Focus needs a skill to be named"]),
        ('"Run", "Toughness", "Iron Will"', ["Iron Will is one feat too many"]),
    ],
)
def test_repeats_missing_choices_and_surplus_feats(feats, expected):
    assert about("feats", f"feats = [{feats}]", levels="warrior 1") == expected


def test_a_granted_feat_needs_no_slot_and_a_flaw_gives_one():
    table, who = with_character(race="elf", levels="wizard 1")
    table = do(table, take_feat, who, TakenFeat("cleave", reason="a boon"))
    table = do(table, with_new_entry, Feat(name="Frail", lists=("flaw",)), lambda t, i: take_feat(t, who, TakenFeat(i)))
    assert [f.text for f in findings(table.sheet(who)) if f.topic == "feats"] == ["2 feats left to choose"]


@pytest.mark.parametrize(
    ("body", "race", "levels", "left"),
    [
        ("", "elf", "fighter 1", 8),
        ("", "human", "fighter 2", 15),
        ("abilities = { int = 3 }", "human", "fighter 2", 10),
        ("", "elf", "rogue 1, fighter 1", 34),
        ("", "elf", "fighter 1, rogue 1", 16),
        ('abilities = { int = 13 }\nincreases = ["int"]', "elf", "wizard 5", 12 + 3 + 3 + 4 + 4),
        ('gear = [{ item = "headband of intellect +4", use = "worn" }]', "elf", "wizard 2", 10),
        ("skills = { Climb = 4, Hide = 1.5 }", "elf", "fighter 1", 1),
        ('choices = { domains = ["trickery", "sun"] }\nskills = { Hide = 4 }', "elf", "cleric 1", 4),
        ('choices = { "class skills" = ["hide-class-skill"] }\nskills = { Hide = 4, Spot = 2 }', "elf", "expert 1", 16),
        # Eight of the rogue's points buy eight ranks, and the ninth takes two of the fighter's.
        ("skills = { Hide = 5, Spot = 4 }", "elf", "fighter 1, rogue 1", 6),
        # The fifth rank was out of reach at 1st level, so it took both of the fighter's points.
        ("skills = { Hide = 5 }", "elf", "rogue 1, fighter 1", 28),
    ],
)
def test_skill_points_left(body, race, levels, left):
    assert about("skills", body, race=race, levels=levels) == [f"{left} skill point{'s' * (left > 1)} left to spend"]


def test_ranks_over_the_most_and_points_overspent_are_named():
    assert about("skills", "skills = { Climb = 5, Hide = 2.5 }", race="elf") == [
        "Climb has 5 ranks, over the most of 4",
        "Hide has 2½ ranks, over the most of 2 for a cross-class skill",
        "2 skill points too many spent",
    ]


def test_early_points_cannot_buy_ranks_that_only_a_later_level_allows():
    (text,) = about("skills", "skills = { Hide = 5, Spot = 5 }", race="elf", levels="rogue 1, fighter 1")
    assert "cannot be paid for" in text


def test_granted_ranks_cost_nothing():
    sheet = sheet_of(race="elf")
    granted = sheet.but(replace(sheet.creature, granted_ranks=(GrantedRanks("hide", 9, "upbringing"),)))
    assert problems(granted) == problems(sheet)


def test_increases_and_rolls_are_checked():
    assert about("increases", levels="fighter 8") == ["2 ability increases left to choose"]
    assert about("increases", 'increases = ["str"]', levels="fighter 3") == ["1 ability increase too many"]
    assert about("hit points", "hit_dice = [10, 5]", levels="fighter 1, wizard 1") == [
        "The Hit Die at 2nd level is a d4, not 5"
    ]


@pytest.mark.parametrize(
    ("levels", "choices", "expected"),
    [
        ("cleric 1", 'domains = ["sun"]', ["Domains: 1 left to choose"]),
        ("cleric 1", 'domains = ["sun", "war"]', ["Favored weapon: 1 left to choose"]),
        ("cleric 1", 'domains = ["sun", "sun"]', ["Domains: Sun is already chosen"]),
        ("cleric 1", 'domains = ["sun", "air", "law"]', ["Domains: 1 too many (Law)"]),
        ("wizard 1", "", []),
        ("wizard 1", 'specialty = "evocation"', ["Prohibited schools: 2 left to choose"]),
        ("wizard 1", 'specialty = "divination", "prohibited schools" = ["illusion"]', []),
        (
            "wizard 1",
            'specialty = "evocation", "prohibited schools" = ["evocation", "divination"]',
            ["Prohibited schools: Evocation is the specialty", "Prohibited schools: Divination cannot be chosen"],
        ),
        (
            "ranger 5",
            '"combat style" = "archery", "favored enemy" = ["undead", "giant"], "favored enemy increase" = ["fey"]',
            ["Favored enemy increase: Fey is not a favored enemy at 5th level"],
        ),
    ],
)
def test_class_choices(levels, choices, expected):
    assert about("choices", f"choices = {{ {choices} }}", levels=levels) == expected


def test_alignment_and_most_levels_are_checked():
    assert about("levels", 'alignment = "chaotic good"', levels="monk 1") == ["Monk needs a lawful alignment"]
    assert about("levels", levels="wizard 13, archmage 6")[0] == "Archmage has 5 levels at most, not 6"


def test_a_prestige_class_asks_for_what_the_character_had_before_entering_it():
    body = 'skills = { "Knowledge (geography)" = 8 }'
    assert about("levels", body, levels="ranger 5, horizon walker 1") == []
    assert about("levels", body, levels="ranger 4, horizon walker 1, ranger 3") == [
        "Horizon walker needs Knowledge (geography) 8 ranks before 5th level"
    ]


def test_feats_for_a_prestige_class_must_fit_in_the_slots_before_it():
    ranks = 'skills = { Hide = 10, "Move Silently" = 8, "Perform (dance)" = 5 }\nabilities = { dex = 14 }\n'
    body = ranks + 'feats = ["Run", "Mobility", "Dodge", "Combat Reflexes"]'
    assert about("levels", body, race="elf", levels="rogue 7, shadowdancer 2") == []


def test_no_monster_has_a_problem_of_building_as_it_is_printed():
    table = empty_table()
    for monster in table.library.creatures:
        with_it, who = with_monster(monster.name, table=table)
        assert (monster.name, problems(with_it.sheet(who))) == (monster.name, [])


def test_only_what_is_added_to_a_stock_monster_is_counted():
    table, who = with_monster("ogre")
    assert problems(do(table, insert_levels, who, "barbarian", count=4).sheet(who)) == [
        "1 ability increase left to choose",
        "8 skill points left to spend",
        "1 feat left to choose",
    ]


def test_a_mindless_creature_gains_no_feats_or_skills():
    table, who = with_monster("iron golem")
    advanced = do(table, edit_creature, who, "advance", extra_hit_dice=3).sheet(who)
    assert problems(advanced) == ["1 ability increase left to choose"]
