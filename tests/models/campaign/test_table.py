from models.actions.creatures import change_hit_points, edit_creature
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import do, with_character


def test_a_change_to_one_creature_keeps_the_sheets_of_the_others():
    table, bren = with_character()
    table, ilsa = with_character(table=table, name="Ilsa")
    before = table.sheet(bren)
    assert do(table, edit_creature, ilsa, "scores", abilities={"str": 18}).sheet(bren) is before


def test_a_wound_keeps_the_numbers_and_an_edit_does_not():
    table, bren = with_character()
    before = table.sheet(bren)
    wounded = do(table, change_hit_points, bren, -3).sheet(bren)
    stronger = do(table, edit_creature, bren, "scores", abilities={"con": 14}).sheet(bren)
    assert (wounded.has_numbers_of(before), wounded.hit_points_left, before.hit_points_left) == (True, 7, 10)
    assert (stronger.has_numbers_of(before), stronger.hit_points_left) == (False, 12)


def test_a_house_rule_reaches_a_sheet_that_was_already_computed():
    table, bren = with_character(levels="fighter 6")
    assert table.sheet(bren).stat("ac").total == 10
    assert do(table, switch_rule, RULES["graded-armor"], True).sheet(bren).stat("ac").total == 13
