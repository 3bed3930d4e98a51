from fractions import Fraction

import pytest

from models.actions.forms import choose_for_template, switch_template
from models.campaign.records import Homebrew
from models.content.creatures import Template
from models.content.kinds import kind_of
from models.content.library import Library
from models.content.pack import read_entry
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.challenge import challenge
from models.creature.labels import defenses, features
from models.creature.qualifying import template_warnings
from models.creature.situation import read_situation
from tests.builders import attack_with, do, empty_table, sheet_of, totals, with_character, with_monster

LIBRARY = Library()
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
BLOCK = ("hp", "ac", "ac.touch", "ac.flat_footed", "initiative", "bab", "grapple", "save.fort", "save.ref", "save.will")


def monster(name, *templates, **fields):
    table, who = with_monster(name, templates=templates, **fields)
    return table.sheet(who)


def scores(sheet):
    return tuple(map(sheet.score, ABILITIES))


def blow(sheet, weapon):
    found = attack_with(sheet, weapon)
    return found.bonuses, str(found.damage)


@pytest.mark.parametrize(
    ("name", "printed", "rating"),
    [
        ("wolf", (13, 15, 13, 12, 7, 1, 2, 0, 3, 3), 1),
        ("owlbear", (32, 13, 11, 11, 6, 2, 11, 1, 3, 4), 2),
        ("troll", (39, 14, 12, 11, 7, 3, 13, 2, 5, 5), 3),
        ("chimera", (58, 13, 11, 11, 6, 4, 12, 3, 5, 6), 4),
    ],
)
def test_a_skeleton_has_its_printed_block(name, printed, rating):
    sheet = monster(name, "skeleton")
    assert (totals(sheet, *BLOCK), challenge(sheet).rating) == (printed, rating)


@pytest.mark.parametrize(
    ("name", "printed", "rating"),
    [
        ("troglodyte", (29, 16, 8, 16, -2, 2, 3, 1, -1, 4), 1),
        ("minotaur", (81, 16, 8, 16, -1, 6, 15, 4, 3, 8), 4),
        ("gray render", (133, 21, 8, 21, -1, 10, 21, 6, 5, 12), 6),  # the printed AC 16 leaves out half its hide
    ],
)
def test_a_zombie_has_its_printed_block(name, printed, rating):
    sheet = monster(name, "zombie")
    assert (totals(sheet, *BLOCK), challenge(sheet).rating) == (printed, rating)


def test_a_skeleton_loses_its_levels_feats_and_skills_but_not_its_proficiencies():
    body = """abilities = { str = 13, dex = 11 }
feats = ["Weapon Focus (scimitar)"]
skills = { Climb = 4 }
templates = ["skeleton"]
gear = [{ item = "scimitar", use = "main hand" }, { item = "heavy steel shield", use = "worn" }]"""
    sheet = sheet_of(body, levels="fighter 6")
    assert totals(sheet, *BLOCK) == (6, 15, 11, 14, 5, 0, 1, 0, 1, 2)
    assert (blow(sheet, "scimitar"), blow(sheet, "claw")) == (((1,), "1d6+1"), ((1, 1), "1d4+1"))
    assert (scores(sheet), sheet.ranks("climb"), sheet.class_levels) == ((13, 13, None, None, 10, 1), 0, {})
    assert (challenge(sheet).rating, len(sheet.creature.levels)) == (Fraction(1, 3), 6)


def test_a_skeleton_has_no_wings_no_poison_and_claws_only_for_hands():
    sheet = monster("wyvern", "skeleton")
    assert (sheet.other_speeds, attack_with(sheet, "sting").notes) == ((), ())
    assert [attack.name for attack in monster("wolf", "skeleton").attacks] == ["Bite"]


def test_a_fiery_skeleton_stays_immune_to_fire_and_loses_its_alignment_subtypes():
    sheet = monster("hell hound", "skeleton")
    assert (sheet.has("has:immune:fire"), sheet.has("is:lawful"), sheet.has("is:evil")) == (True, False, True)
    assert "Immunity to fire" not in [source.name for source in features(monster("wolf", "skeleton"))]


def test_a_zombie_ogre_slams_as_printed():
    sheet = monster("ogre", "zombie")
    assert (blow(sheet, "slam"), sheet.stat("hp").total) == (((9,), "1d8+9"), 55)


def test_a_zombie_doubles_a_fraction_of_a_hit_die():
    sheet = monster("cat", "zombie")
    assert (sheet.level, sheet.stat("hp").total, challenge(sheet).rating) == (1, 9, Fraction(1, 4))


def test_a_celestial_lion_is_a_magical_beast_with_an_animals_hit_dice():
    sheet = monster("lion", "celestial")
    assert totals(sheet, *BLOCK) == totals(monster("lion"), *BLOCK)
    assert (sheet.body.type, sheet.score("int"), challenge(sheet).rating) == ("magical-beast", 3, 4)
    assert defenses(sheet) == ["DR 5/magic", "resist acid 5", "resist cold 5", "resist electricity 5", "SR 10"]
    smiting = sheet.under(read_situation(["smite evil"], LIBRARY))
    assert (blow(sheet, "claw"), blow(smiting, "claw")) == (((7, 7), "1d4+5"), ((7, 7), "1d4+10"))
    assert [source.name for source in features(sheet)].count("Darkvision 60 ft.") == 1


def test_a_fiendish_dire_rat_has_no_damage_reduction_and_its_own_challenge():
    sheet = monster("dire rat", "fiendish")
    assert defenses(sheet) == ["resist cold 5", "resist fire 5", "SR 6"]
    assert (challenge(sheet).rating, sheet.shape.alignment) == (Fraction(1, 3), "neutral evil")


def test_fiendish_vermin_gain_a_mind():
    assert monster("giant bee", "fiendish").score("int") == 3


def test_a_half_dragon_fighter_keeps_its_class_dice_and_bites_beside_its_sword():
    body = """abilities = { str = 16, dex = 13, con = 12 }
templates = ["half-dragon"]
choices = { "half-dragon variety" = "black" }
gear = [{ item = "greatsword", use = "both hands" }]"""
    sheet = sheet_of(body, levels="fighter 4")
    assert (scores(sheet), totals(sheet, "hp", "ac")) == ((24, 13, 14, 12, 10, 12), (36, 15))
    assert [(a.name, a.bonuses_text, a.damage_text) for a in sheet.attacks] == [
        ("Greatsword", "+11", "2d6+10"),
        ("Bite", "+6", "1d6+3"),
        ("Claw", "+11/+11", "1d4+7"),
        ("Bite", "+6", "1d6+3"),
    ]
    assert (sheet.has("has:immune:acid"), sheet.stat("special.breath_weapon_dc").total) == (True, 12)
    assert (sheet.other_speeds, sheet.body.level_adjustment, challenge(sheet).rating) == ((), 3, 6)


def test_a_half_dragon_ogre_has_larger_dice_and_wings_but_a_giants_attack_and_saves():
    table, who = with_monster("ogre")
    table = do(table, switch_template, who, "half-dragon", True)
    sheet = do(table, choose_for_template, who, "half-dragon variety", ("red-half-dragon",)).sheet(who)
    assert totals(sheet, "hp", "bab", "save.fort", "save.ref", "ac") == (37, 3, 7, 0, 20)
    assert (sheet.body.speeds, blow(sheet, "claw")[1], sheet.has("has:immune:fire")) == ({"fly": 80}, "1d6+9", True)
    assert totals(do(table, switch_template, who, "half-dragon", False).sheet(who), "hp", "ac") == (29, 16)


def test_a_half_dragon_keeps_its_own_bite_if_that_is_better_but_leads_with_claws():
    sheet = monster("tyrannosaurus", "half-dragon")
    assert [(attack.name, str(attack.dice), attack.wielding.secondary) for attack in sheet.attacks] == [
        ("Claw", "1d8", False),
        ("Bite", "3d6", True),
    ]


def test_a_half_celestial_flies_and_gains_spells_by_hit_dice():
    sheet = sheet_of('templates = ["half-celestial"]', levels="fighter 5")
    assert (totals(sheet, "speed.fly", "spell_resistance", "dr.magic"), challenge(sheet).rating) == ((60, 15, 5), 6)
    pools = {pool.name: pool.size for pool in sheet.pools}
    assert (pools["Protection from evil"], pools["Neutralize poison"], "Holy smite" in pools) == (3, 1, False)


def test_a_lich_has_d12s_for_its_classes_and_no_con():
    body = 'abilities = { con = 14 }\nfeats = ["Craft Wondrous Item"]\ntemplates = ["lich"]'
    sheet = sheet_of(body, levels="wizard 11")
    assert totals(sheet, "hp", "ac", "bab", "save.fort", "skill.spot") == (82, 15, 5, 3, 9)
    assert (blow(sheet, "touch"), challenge(sheet).rating, template_warnings(sheet)) == (((5,), "1d8+5"), 13, [])


def test_a_vampire_has_its_feats_and_a_slam():
    sheet = sheet_of('abilities = { str = 16, dex = 13 }\ntemplates = ["vampire"]', levels="fighter 5")
    assert totals(sheet, "ac", "initiative", "save.ref", "fast_healing") == (19, 7, 6, 5)
    assert blow(sheet, "slam") == ((11,), "1d6+9")


def test_a_ghost_has_deflection_for_its_hide_and_touches_with_dex():
    sheet = monster("troll", "ghost", choices={"ghostly powers": ("corrupting-touch",)})
    assert (totals(sheet, "ac", "ac.touch", "speed.fly"), blow(sheet, "corrupting")) == ((12, 12, 30), ((5,), "1d6"))


def test_inherited_templates_come_before_acquired_ones_whatever_the_order():
    sheet = monster("ogre", "ghost", "half-dragon")
    assert (sheet.body.type, template_warnings(sheet), sheet.stat("hp").total) == ("undead", [], 29)


def test_a_template_on_a_creature_that_does_not_qualify_is_computed_and_warned_of():
    sheet = monster("wolf", "vampire")
    assert sheet.score("str") == 19
    assert template_warnings(sheet) == ["Vampire needs the humanoid or monstrous humanoid type"]
    assert template_warnings(monster("wolf", "half-fiend")) == ["Half-fiend needs Int 4"]
    assert template_warnings(monster("cloud giant", "zombie")) == ["Zombie needs no more than 10 Hit Dice"]


def test_a_homebrew_template_can_change_size():
    giant = Template(name="Giant", size_steps=1, adjustments={"wis": "level // 2"}, challenge=1)
    table, who = with_monster(
        "wolf", table=empty_table().after(Change("", (Homebrew.of(giant),))), templates=("giant",)
    )
    assert (scores(table.sheet(who)), blow(table.sheet(who), "bite")[1]) == ((21, 13, 19, 2, 13, 6), "1d8+7")


def test_a_bad_formula_in_a_template_is_refused_with_its_field():
    with pytest.raises(MusterError, match=r"natural_armor: .*hide"):
        read_entry(kind_of(Template), {"name": "Odd", "natural_armor": "hide + 1"})


@pytest.mark.parametrize("template", LIBRARY.templates.offered, ids=lambda template: template.id)
def test_every_template_computes_on_a_character_and_on_monsters_of_every_type(template):
    table, who = with_character(f'templates = ["{template.name}"]')
    kinds = {kind.type: kind.name for kind in LIBRARY.creatures}
    for sheet in (table.sheet(who), *(monster(name, template.id) for name in kinds.values())):
        assert all(sum(part.value for part in sheet.stat(key).parts) == sheet.stat(key).total for key in sheet.keys)
        assert all(attack.bonuses for attack in sheet.attacks) and challenge(sheet).rating > 0
