import pytest

from models.actions.filling import fill_in
from models.advancement.problems import problems
from models.content.check import faults
from models.content.entry import Prerequisites
from models.creature.prerequisites import computed_texts
from tests.builders import attack_with, do, empty_table, sheet_of, with_character


def mentions(words, body, levels):
    return any(words in text for text in problems(sheet_of(body, levels=levels)))


@pytest.mark.parametrize(("schools", "lacking"), [(["illusion"], True), (["illusion", "evocation"], False)])
def test_an_archmage_needs_spell_focus_in_two_schools(schools, lacking):
    feats = [f"Spell Focus ({school})" for school in schools]
    assert mentions("2 Spell Focus feats", f"feats = {feats}", "wizard 13, archmage 1") is lacking


@pytest.mark.parametrize(("feats", "lacking"), [(["Extend Spell"], True), (["Extend Spell", "Brew Potion"], False)])
def test_a_loremaster_needs_three_feats_of_which_scribe_scroll_is_one(feats, lacking):
    assert mentions("3 metamagic or item creation feats", f"feats = {feats}", "wizard 7, loremaster 1") is lacking


def test_counted_feats_are_put_in_the_slots_before_the_class():
    feats = ["Dodge", "Run", "Toughness", "Extend Spell", "Still Spell"]
    assert not mentions("3 metamagic", f"feats = {feats}", "wizard 7, loremaster 3")


@pytest.mark.parametrize("levels", ["cleric 7, loremaster 1", "sorcerer 14, archmage 1"])
def test_filling_in_takes_the_feats_that_a_class_counts(levels):
    table, who = with_character(levels=levels)
    assert problems(do(table, fill_in, who).sheet(who)) == []


@pytest.mark.parametrize(
    ("score", "gear", "lacking"),
    [(16, "", True), (18, "", False), (16, '{ item = "headband of intellect +2", use = "worn" }', False)],
)
def test_a_secret_goes_by_the_level_at_which_it_is_learned(score, gear, lacking):
    body = (
        f'abilities = {{ int = {score} }}\nchoices = {{ secret = ["Secret knowledge of avoidance"] }}\ngear = [{gear}]'
    )
    assert mentions("loremaster level + Int modifier of 5", body, "wizard 7, loremaster 5") is lacking


@pytest.mark.parametrize(
    ("weapon", "score", "bonus"), [("bastard sword", 12, -2), ("bastard sword", 13, 2), ("kama", 12, 2)]
)
def test_a_bastard_sword_in_one_hand_needs_str_13(weapon, score, bonus):
    body = f"""abilities = {{ str = {score} }}
    feats = ["Exotic Weapon Proficiency ({weapon})"]
    gear = [{{ item = "{weapon}", use = "main hand" }}, {{ item = "heavy steel shield", use = "worn" }}]"""
    assert attack_with(sheet_of(body), weapon).bonuses == (bonus,)


def test_computed_prerequisites_are_put_in_words():
    requires = Prerequisites(
        abilities_for={"bastard-sword": {"str": 13}}, feat_counts={"spell-focus": 2}, formulas={"size > 0": "Large"}
    )
    texts = ["Str 13 for bastard sword", "2 Spell Focus feats", "Large"]
    assert list(computed_texts(requires, empty_table().library)) == texts


def test_an_unknown_list_of_feats_or_a_formula_that_feats_can_change_is_refused():
    requires = Prerequisites(feat_counts={"metamagic|metamagik": 1}, formulas={"speed > 30": "fast"})
    assert {fault.field for fault in faults(requires, empty_table().library)} == {"feat_counts", "formulas"}
