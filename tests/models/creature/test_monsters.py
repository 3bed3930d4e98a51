import pytest

from models.actions.effects import add_effect
from models.content.creatures import Monster
from models.content.entry import NaturalWeapon
from models.content.library import Library
from models.core.ids import Ids
from models.core.names import slug
from models.creature.labels import defenses
from models.creature.routine import full_attack
from models.creature.rules import Rulebook
from models.creature.sheet import Sheet
from models.creature.stock import stock_creature
from models.creature.warnings import warnings
from models.stats.modifier import BonusType
from tests.builders import attack_with, do, sheet_of, totals, with_monster

CORE = ("ac", "ac.touch", "ac.flat_footed", "grapple", "hp", "save.fort", "save.ref", "save.will", "initiative")
RULEBOOK = Rulebook(Library())
CREATURES = RULEBOOK.library.creatures


def typical(name, rulebook=RULEBOOK):
    return Sheet(*stock_creature(rulebook.library.creatures.find(name), Ids()), (), rulebook)


def under(name, *effects):
    table, creature_id = with_monster(name)
    for effect in effects:
        table = do(table, add_effect, creature_id, effect)
    return table.sheet(creature_id)


def routines(sheet):
    """Each full attack in a line."""
    return [
        ", ".join(f"{a.name.lower()} {a.bonuses_text} {a.damage_text}" for a in full_attack(sheet.attacks, first))
        for first in sheet.attacks
        if first.wielding.leads
    ]


def printed_parts(breakdown):
    return [part.value for part in breakdown.parts if part.type is BonusType.PRINTED]


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Orc", (13, 10, 13, 4, 5, 3, 0, -2, 0)),
        ("Goblin", (15, 12, 14, -3, 5, 3, 1, -1, 1)),
        ("Kobold", (15, 12, 14, -4, 4, 2, 1, -1, 1)),
        ("Dwarf warrior", (16, 10, 16, 2, 6, 4, 0, -1, 0)),
        ("Svirfneblin", (23, 16, 18, -3, 8, 5, 3, 2, 1)),
        ("Gnoll", (15, 10, 15, 3, 11, 4, 0, 0, 0)),
        ("Bugbear", (17, 11, 16, 4, 16, 2, 4, 1, 1)),
        ("Ogre", (16, 8, 16, 12, 29, 6, 0, 1, -1)),
        ("Ogre barbarian", (19, 10, 19, 19, 79, 12, 2, 2, 0)),
        ("Troll", (16, 11, 14, 14, 63, 11, 4, 3, 2)),
        ("Hill giant", (20, 8, 20, 20, 102, 12, 3, 4, -1)),
        ("Owlbear", (15, 10, 14, 14, 52, 9, 5, 2, 1)),
        ("Cat", (14, 14, 12, -12, 2, 2, 4, 1, 2)),
        ("Toad", (15, 15, 14, -17, 1, 2, 3, 2, 1)),
        ("Wolf", (14, 12, 12, 2, 13, 5, 5, 1, 2)),
        ("Brown bear", (15, 10, 14, 16, 51, 9, 6, 3, 1)),
        ("Heavy warhorse", (14, 10, 13, 11, 30, 7, 5, 2, 1)),
        ("Dire tiger", (17, 11, 15, 24, 120, 13, 12, 11, 2)),
        ("Human warrior skeleton", (15, 11, 14, 1, 6, 0, 1, 2, 5)),
        ("Human commoner zombie", (11, 9, 11, 2, 16, 0, -1, 3, -1)),
        ("Stone golem", (26, 8, 26, 23, 107, 4, 3, 4, -1)),
        ("Huge air elemental", (21, 17, 12, 24, 136, 9, 19, 5, 13)),
        ("Gelatinous cube", (3, 3, 3, 11, 54, 9, -4, -4, -5)),
        ("Nymph", (17, 17, 14, 3, 27, 7, 12, 12, 3)),
        ("Derro", (19, 13, 17, -1, 16, 2, 5, 6, 6)),
        ("Balor", (35, 16, 28, 36, 290, 22, 19, 19, 11)),
        ("Solar", (35, 14, 30, 35, 209, 18, 18, 20, 9)),
        ("Werewolf (hybrid form)", (16, 12, 14, 4, 20, 8, 5, 2, 6)),
        ("Hound archon", (19, 10, 19, 8, 33, 6, 5, 6, 4)),
        ("Wyrmling white dragon", (14, 12, 14, -5, 22, 4, 3, 3, 0)),
        ("Great wyrm gold dragon", (42, 2, 42, 75, 717, 33, 22, 33, 0)),
        ("Tarrasque", (35, 5, 32, 81, 858, 38, 29, 20, 7)),
    ],
)
def test_a_creature_has_its_printed_figures_from_its_parts_alone(name, figures):
    sheet = typical(name)
    assert totals(sheet, *CORE) == figures
    assert not [key for key in CORE if printed_parts(sheet.stat(key))]


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("Orc", "falchion +4 2d4+4"),
        ("Ogre barbarian", "+1 greatclub +16/+11 2d8+13"),
        ("Owlbear", "claw +9/+9 1d6+5, bite +4 1d8+2"),
        ("Wolf", "bite +3 1d6+1"),
        ("Heavy horse", "hoof -1/-1 1d6+1"),
        ("Centaur", "longsword +7 2d6+6, hoof +3/+3 1d6+2"),
        ("Lizardfolk", "claw +2/+2 1d4+1, bite +0 1d4"),
        ("Troglodyte", "club +1 1d6, bite -1 1d4, claw -1 1d4"),
        ("Ettin", "morningstar +12/+7 2d6+6, morningstar +12/+7 2d6+6"),
        ("Marilith", "longsword +25/+20/+15/+10 2d6+9, longsword +25/+25/+25/+25/+25 2d6+4, tail slap +22 4d6+4"),
        ("Chimera", "dragon bite +12 2d6+4, lion bite +12 1d8+4, gore +12 1d8+4, claw +10/+10 1d6+2"),
        ("Hell hound", "bite +5 1d8+1 + 1d6 fire"),
        ("Unicorn", "horn +11 1d8+8, hoof +3/+3 1d4+2"),
        ("Adult red dragon", "bite +31 2d8+11, claw +29/+29 2d6+5, wing +29/+29 1d8+5, tail slap +29 2d6+16"),
    ],
)
def test_the_first_full_attack_is_the_usual_one(name, first):
    assert routines(typical(name))[0] == first


def test_secondary_weapons_that_follow_a_sword_stand_alone_only_once_it_is_gone():
    armed = typical("Centaur")
    assert "hoof +3/+3 1d6+2" not in routines(armed)
    assert routines(armed.but(items=())) == ["hoof +3/+3 1d6+2"]


def test_the_claw_that_a_club_leaves_free_is_no_routine_of_its_own():
    assert routines(typical("Troglodyte").but(items=())) == ["claw +1/+1 1d4, bite -1 1d4"]


def test_a_stack_in_the_off_hand_is_one_attack_without_more_arms():
    gear = 'gear = [{ item = "longsword", use = "main hand" }, { item = "dagger", use = "off hand", count = 3 }]'
    assert len(attack_with(sheet_of(gear), "dagger").bonuses) == 1


def test_a_creature_with_no_attack_does_not_punch():
    assert typical("Bat").attacks == ()


def test_a_swarm_neither_grapples_nor_rolls_to_hit():
    sheet = typical("Rat swarm")
    assert sheet.stat("grapple").absent
    assert "hits all in its space with no roll" in sheet.attacks[0].notes


@pytest.mark.parametrize(
    ("name", "key", "total"),
    [
        ("Cat", "skill.hide", 14),
        ("Cat", "skill.climb", 6),
        ("Goblin", "skill.move_silently", 5),
        ("Ogre", "speed", 30),
        ("Ogre", "reach", 10),
        ("Heavy warhorse", "reach", 5),
        ("Janni", "speed.fly", 15),
        ("Troll", "regeneration", 5),
        ("Succubus", "spell_resistance", 18),
        ("Old gold dragon", "dr.magic", 10),
        ("Basilisk", "special.petrifying_gaze_dc", 13),
        ("Harpy archer", "special.captivating_song_dc", 17),
        ("Ogre mage", "pool.cone_of_cold", 1),
        ("Ogre barbarian", "pool.rage", 2),
    ],
)
def test_skills_movement_defenses_and_uses_are_as_printed(name, key, total):
    assert typical(name).stat(key).total == total


def test_defenses_read_as_a_stat_block_lists_them():
    assert defenses(typical("Vrock")) == [
        *("DR 10/good", "resist acid 10", "resist cold 10", "resist fire 10", "SR 17"),
        "immune to electricity, poison",
    ]


def test_strength_reaches_every_natural_weapon_at_its_own_rate():
    assert routines(under("Adult red dragon", "bulls-strength"))[0] == (
        "bite +33 2d8+13, claw +31/+31 2d6+6, wing +31/+31 1d8+6, tail slap +31 2d6+19"
    )


def test_constitution_reaches_hit_points_fortitude_and_a_breath_weapons_dc():
    keys = ("hp", "save.fort", "special.breath_weapon_dc")
    assert totals(under("Adult red dragon"), *keys) == (253, 18, 26)
    assert totals(under("Adult red dragon", "bears-endurance"), *keys) == (297, 20, 28)


def test_charisma_reaches_a_nymphs_armor_class_and_saves():
    assert totals(under("Nymph", "eagles-splendor"), "ac", "save.will") == (19, 14)


def test_a_lycanthrope_has_the_same_hit_points_in_every_form():
    assert {typical(f"Werebear ({form} form)").stat("hp").total for form in ("human", "bear", "hybrid")} == {62}


def test_a_monster_as_a_character_has_its_adjustments_and_not_the_typical_ones_scores():
    sheet = sheet_of("abilities = { str = 14 }", race="orc")
    assert (sheet.score("str"), sheet.score("wis"), sheet.level) == (18, 8, 1)


def test_a_printed_part_stays_fixed_under_an_effect():
    assert totals(under("Huge shark"), "save.will") == (4,)
    wiser = under("Huge shark", "owls-wisdom").stat("save.will")
    assert (wiser.total, printed_parts(wiser)) == (6, [-2])


def test_a_printed_total_for_an_attack_beside_a_weapon_leaves_the_natural_routine_alone():
    assert routines(typical("Troll hunter"))[:2] == [
        "claw +16/+16 1d6+7, bite +11 1d6+3",
        "+1 battleaxe +17/+12 2d6+8, bite +12 1d6+3, claw +12 1d6+3",
    ]


def test_a_printed_total_stands_for_a_number_that_the_rules_deny():
    mist = Monster(
        name="Mist", hit_dice=2, lacks=("str",), attacks=(NaturalWeapon(name="Touch"),), printed={"grapple": 7}
    )
    grapple = typical("Mist", Rulebook(Library([mist]))).stat("grapple")
    assert (grapple.absent, grapple.total) == (False, 7)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Bear, Brown", "Brown bear"),
        ("Red Dragon, Young Adult", "Young adult red dragon"),
        ("Orc, 1st-Level Warrior", "Orc"),
        ("dwarf", "Dwarf warrior"),
        ("Hamatula", "Barbed devil"),
        ("werewolf", "Werewolf (hybrid form)"),
    ],
)
def test_a_printed_or_common_name_finds_its_creature(typed, name):
    assert CREATURES.find(typed).name == name


def test_all_566_have_a_summary_and_an_id_that_no_race_has():
    assert len(CREATURES.offered) == 566
    assert [c.name for c in CREATURES if not c.summary or c.id != slug(c.name) or c.id in RULEBOOK.library.races] == []


def test_every_typical_creature_has_its_feats_in_force_and_its_gear_in_order():
    sheets = [typical(creature.name) for creature in CREATURES]
    assert [sheet.creature.name for sheet in sheets if sheet.lapsed_feats or warnings(sheet)] == []


def test_few_creatures_need_a_printed_part():
    """The SRD has 32 blocks that disagree with themselves; of the other 534, one in twenty may need one."""
    assert sum(any(key in creature.printed for key in CORE) for creature in CREATURES) <= 32 + 534 // 20


@pytest.mark.parametrize(
    ("name", "weapon", "bonus", "damage"),
    [
        ("balor", "longsword", 33, "2d6+8"),
        ("minotaur", "gore", 9, "1d8+4"),
        ("marilith", "tail-slap", 24, "4d6+9"),
        ("wyvern", "talon", 10, "2d6+4"),
        ("xill", "longbow", 8, "1d8"),
    ],
)
def test_a_weapon_used_alone_has_the_figures_of_the_single_attack(name, weapon, bonus, damage):
    rows = (each for each in typical(name).attacks if each.wielding.arm.id == weapon)
    alone = next(each for each in rows if not (each.wielding.paired or each.wielding.secondary))
    assert (alone.bonuses[0], str(alone.damage)) == (bonus, damage)


def test_what_is_printed_for_a_pair_of_weapons_stays_with_the_pair():
    assert [each.bonuses[0] for each in typical("balor").attacks[:2]] == [31, 30]
