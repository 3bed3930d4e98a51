import pytest
from msgspec.structs import replace

from models.advancement.fill_spells import _favorites, fill_spells
from models.advancement.spells import spell_problems
from models.content.library import Library
from models.creature.spell_list import spell_lists
from tests.spell_builders import SCORES, with_caster

CASTERS = [entry.id for entry in Library().classes if entry.casting]
EVOKER = 'choices = { specialty = "evocation", "prohibited schools" = ["enchantment", "necromancy"] }'


def sheet_with(*arguments, **options):
    table, who = with_caster(*arguments, **options)
    return table.sheet(who)


def filled(sheet):
    return sheet.updated(replace(sheet.creature, spells=fill_spells(sheet)))


def test_a_spellbook_starts_with_three_spells_and_the_int_bonus_and_gains_two_a_level():
    assert spell_problems(sheet_with("wizard 3", '{ known = ["sleep"] }')) == [
        "9 wizard spells left to choose for the spellbook"
    ]


def test_later_gains_in_int_add_no_starting_spells():
    body = 'increases = ["int", "int"]\ngear = [{ item = "headband of intellect +4", use = "worn" }]'
    assert len(filled(sheet_with("wizard 8", body=body)).creature.spells["wizard"].known) == 6 + 14


def test_a_wizards_free_spells_are_of_the_levels_that_were_open_at_the_time():
    book = spell_lists(filled(sheet_with("wizard 5")))[0].levels
    assert [len(level.book) for level in book[1:]] == [8, 4, 2]


def test_a_sorcerer_is_told_of_spells_left_to_choose_and_of_too_many():
    assert spell_problems(sheet_with("sorcerer 1", '["sleep", "shield", "grease", "web", "light"]')) == [
        "3 sorcerer spells of level 1 known, of 2 allowed",
        "1 sorcerer spell of level 2 known, of none allowed",
        "3 sorcerer spells left to choose: 3 of level 0",
    ]


def test_a_bard_knows_spells_of_a_level_with_no_slots_only_by_having_a_bonus_spell():
    dull = sheet_with("bard 2", scores="abilities = { cha = 11 }")
    assert spell_problems(dull) == ["5 bard spells left to choose: 5 of level 0"]
    assert spell_problems(sheet_with("bard 2")) == ["7 bard spells left to choose: 5 of level 0 and 2 of level 1"]


def test_empty_slots_are_no_problem():
    assert spell_problems(sheet_with("druid 9")) == []


@pytest.mark.parametrize(
    ("levels", "spells", "body", "problem"),
    [
        ("wizard 1", '{ known = ["sleep"] }', EVOKER, "Sleep is of a prohibited school, enchantment"),
        ("sorcerer 1", '["bless"]', "", "Bless is not on the sorcerer list"),
        ("cleric 1", '["bless x3"]', "", "1 cleric spell too many prepared in 1st-level slots"),
        ("cleric 1", '["protection from good"]', 'alignment = "LG"', "is evil, and its caster good"),
        ("cleric 3", '["extended bless"]', "", "Extended Bless is prepared, but needs Extend Spell"),
        ("cleric 13", '["destruction"]', "", "needs Wis 17"),
        ("cleric 1", '[{ name = "bless", slot = "domain" }]', 'choices = { domains = "sun" }', "these domains"),
        ("cleric 3", '[{ name = "aid", level = 1 }]', "", "needs a 2nd-level slot"),
    ],
)
def test_an_illegal_choice_is_a_problem(levels, spells, body, problem):
    assert any(problem in found for found in spell_problems(sheet_with(levels, spells, body)))


@pytest.mark.parametrize("class_id", CASTERS)
@pytest.mark.parametrize("scores", [SCORES, "abilities = { int = 9, wis = 11, cha = 12 }", SCORES.replace("16", "30")])
def test_filling_leaves_no_problem_at_any_level(class_id, scores):
    first = sheet_with(f"{class_id} 1", body='choices = { domains = ["fire", "war"] }', scores=scores)
    for level in range(1, 21):
        sheet = filled(first.but(replace(first.creature, levels=(class_id,) * level)))
        assert spell_problems(sheet) == []
        assert fill_spells(sheet) == sheet.creature.spells


def test_filling_keeps_what_was_chosen_and_fills_a_specialists_every_slot():
    sheet = sheet_with("wizard 9", '["jump", "jump"]', EVOKER.replace("evocation", "illusion"))
    before, after = sheet.creature.spells["wizard"], filled(sheet)
    assert after.creature.spells["wizard"].prepared[:2] == before.prepared
    assert after.creature.spells["wizard"].known[0] == "jump"
    assert [level.empty for level in spell_lists(after)[0].levels] == [()] * 6
    assert spell_problems(after) == []


def test_each_class_of_a_theurge_is_filled_to_its_advanced_level():
    lists = spell_lists(filled(sheet_with("wizard 3 / cleric 3 / mystic theurge 2")))
    assert [(found.class_id, len(found.levels[3].spells)) for found in lists] == [("wizard", 2), ("cleric", 2)]


def test_every_favorite_is_a_spell():
    spells = Library().spells
    assert [spell_id for favorites in _favorites().values() for spell_id in favorites if spell_id not in spells] == []
