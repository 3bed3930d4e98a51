"""A sheet lends what it has worked out to its variants, which must come out as if they were made afresh."""

import pytest
from msgspec.structs import replace

from models.actions.building import take_feat
from models.actions.creatures import change_hit_points, edit_creature
from models.actions.homebrew import add_entry, save_entry
from models.content.characters import Feat
from models.content.entry import Feature, NaturalWeapon, Prerequisites
from models.creature.attack_table import situational_tags
from models.creature.creature import Spent, TakenFeat
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.stats.modifier import BonusType, Modifier
from tests.builders import do, with_character, with_monster

DRAGON = Situation(tags=("vs:dragon",))
ARMED = 'abilities = { str = 14 }\ngear = [{ item = "+1 holy longsword", use = "main hand" }, "longbow"]\n'


def figures(sheet):
    attacks = [(a.name, a.to_hit, a.damage_bonus, a.bonuses, a.extra, a.openings) for a in sheet.attacks]
    return {key: sheet.stat(key) for key in sheet.keys}, attacks, sheet.tags, sheet.load


def afresh(sheet, situation):
    return Sheet(sheet.creature, sheet.items, sheet.effects, sheet.rulebook, situation)


def assert_variants_are_as_if_afresh(sheet):
    before, tags = figures(sheet), situational_tags(sheet)
    differing = 0
    for situation in (Situation(tags=(tag,)) for tag in tags):
        found = figures(sheet.under(situation))
        assert found == figures(afresh(sheet, situation)), situation
        differing += found != before
    assert differing
    assert figures(afresh(sheet, Situation())) == before == figures(sheet)


@pytest.mark.parametrize("rules", [(), ("trait-weapons",), ("three-alignments",)])
def test_a_character_in_each_situation_that_it_asks_about(rules):
    body = ARMED + 'effects = ["protection from evil", "bless"]\nfeats = ["dodge", "mobility"]'
    table, ranger = with_character(body, race="dwarf", levels="ranger 5, rogue 3", rules=rules)
    assert_variants_are_as_if_afresh(table.sheet(ranger))


@pytest.mark.parametrize("name", ["dwarf", "gnome", "hound archon"])
def test_a_monster_in_each_situation_that_it_asks_about(name):
    table, monster = with_monster(name)
    assert_variants_are_as_if_afresh(table.sheet(monster))


def with_feat(**fields):
    table, fighter = with_character(ARMED)
    table = do(table, add_entry, Feat(id="wyrm-rage", name="Wyrm Rage", **fields))
    sheet = do(table, take_feat, fighter, TakenFeat("wyrm-rage")).sheet(fighter)
    figures(sheet)
    return sheet


def test_a_score_that_a_foe_raises_reaches_the_attacks():
    sheet = with_feat(modifiers=(Modifier("ability.str", BonusType.MORALE, 4, when="vs:dragon"),))
    assert sheet.under(DRAGON).attacks[0].to_hit.total == sheet.attacks[0].to_hit.total + 2


def test_a_feat_whose_prerequisite_is_a_foe_comes_into_force_against_it():
    requires = Prerequisites(conditions={"vs:dragon": "a dragon to fight"})
    sheet = with_feat(requires=requires, modifiers=(Modifier("save.will", BonusType.MORALE, 3),))
    assert sheet.under(DRAGON).stat("save.will").total == sheet.stat("save.will").total + 3


@pytest.mark.parametrize(
    "gives", [{"tags": ("uncanny-dodge",)}, {"attacks": (NaturalWeapon(name="Bite", damage="1d6"),)}]
)
def test_a_tag_or_a_natural_weapon_can_depend_on_the_foe(gives):
    table, fighter = with_character(ARMED)
    human = table.library.races["human"]
    features = (*human.features, Feature(name="Wyrm blood", when="vs:dragon", **gives))
    sheet = do(table, save_entry, replace(human, features=features)).sheet(fighter)
    had = sheet.tags, set(sheet.arms)
    assert (sheet.under(DRAGON).tags, set(sheet.under(DRAGON).arms)) != had


def test_a_variant_that_is_kept_across_an_edit_has_the_new_wounds_name_and_uses():
    table, paladin = with_character(levels="paladin 1")
    before = table.sheet(paladin)
    smites, whole = before.under(DRAGON).pools[0], before.hit_points_left
    table = do(table, change_hit_points, paladin, -3)
    table = do(table, edit_creature, paladin, "name", name="Ilsa", spent={smites.key: Spent(1)})
    after = table.sheet(paladin).under(DRAGON)
    assert (after.creature.name, after.hit_points_left, after.pools[0].left) == ("Ilsa", whole - 3, smites.left - 1)
    assert after.has_numbers_of(before.under(DRAGON))
    assert before.under(DRAGON).hit_points_left == whole
