import pytest

from models.actions.building import insert_levels, set_roll
from models.actions.filling import fill_in
from models.actions.forms import set_hit_dice
from models.advancement.build import Build
from models.advancement.experience import effective_level
from models.advancement.problems import problems
from tests.builders import do, sheet_of, totals, with_character, with_monster


@pytest.mark.parametrize(
    ("race", "scores", "hit_dice", "effective", "feats", "points", "bab"),
    [
        ("ogre", (20, 8, 14, 6, 10, 6), 5, 7, [1, 3], [4, 1, 1, 1, 6], 3),
        ("kobold", (6, 12, 8, 10, 10, 10), 1, 1, [1], [32], 0),
        ("pixie", (6, 18, 10, 16, 14, 16), 1, 5, [1], [44], 0),
        ("lizardfolk", (12, 10, 12, 8, 10, 10), 3, 4, [1, 3], [4, 1, 7], 1),
    ],
)
def test_a_monster_with_one_rogue_level(race, scores, hit_dice, effective, feats, points, bab):
    sheet = sheet_of(race=race, levels="rogue 1")
    build = Build(sheet)
    assert totals(sheet, *(f"ability.{name}" for name in ("str", "dex", "con", "int", "wis", "cha"))) == scores
    assert (sheet.level, effective_level(sheet), sheet.stat("bab").total) == (hit_dice, effective, bab)
    assert ([slot.level for slot in build.feats.slots], build.skills.points) == (feats, points)


@pytest.mark.parametrize("race", ["ogre", "kobold", "pixie", "lizardfolk"])
def test_a_monster_character_is_filled_in_without_problems(race):
    table, who = with_character(race=race, levels="fighter 6")
    assert problems(do(table, fill_in, who).sheet(who)) == []


def test_a_class_level_replaces_a_lone_hit_die_with_its_saves():
    assert totals(sheet_of(race="pixie"), "hp", "bab", "save.fort", "save.ref", "save.will") == (10, 1, 2, 4, 2)


def test_a_class_level_replaces_a_fraction_of_a_hit_die_whole():
    assert sheet_of(race="grig", levels="rogue 1").stat("hp").total == 6 + 1


def test_a_stock_monster_gives_up_the_roll_and_ranks_of_the_replaced_die():
    table, who = with_monster("pixie")
    table = do(do(table, set_roll, who, 0, 2), insert_levels, who, "rogue")
    assert (table.sheet(who).level, table.creature(who).rolls) == (1, ())
    assert problems(table.sheet(who)) == ["44 skill points left to spend", "1 feat left to choose"]


def test_more_racial_hit_dice_bring_the_first_back_and_leave_rolls_with_their_levels():
    table, who = with_character("hit_dice = [7]", race="pixie")
    table = do(table, set_hit_dice, who, 2)
    assert (table.sheet(who).level, table.creature(who).rolls) == (3, (0, 0, 7))
    assert do(table, set_hit_dice, who, 1).creature(who).rolls == (7,)


def test_a_wererat_keeps_its_animal_hit_die():
    table, who = with_monster("Wererat (hybrid form)")
    assert table.sheet(who).level == 2


def test_a_race_takes_no_score_below_1_and_int_no_lower_than_3():
    assert sheet_of("abilities = { int = 5 }", race="ogre").score("int") == 3
    assert sheet_of("abilities = { str = 3 }", race="kobold").score("str") == 1
