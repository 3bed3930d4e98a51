import gc
import weakref

from msgspec.structs import replace

from models.actions.creatures import change_hit_points, edit_creature
from models.actions.effects import add_effect
from models.core.change import Change
from models.creature.attack_table import attack_table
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


def test_an_item_that_changes_hands_reaches_the_sheets_of_both():
    table, bren = with_character('gear = [{ item = "leather armor", use = "worn" }]')
    table, ilsa = with_character(table=table, name="Ilsa")
    assert [table.sheet(each).stat("ac").total for each in (bren, ilsa)] == [12, 10]
    after = table.after(Change("", (replace(table.sheet(bren).items[0], holder=ilsa),)))
    assert [after.sheet(each).stat("ac").total for each in (bren, ilsa)] == [10, 12]


def test_a_sheet_is_computed_once_for_two_tables_that_agree_and_an_earlier_table_keeps_its_own():
    table, bren = with_character()
    before, change = table.sheet(bren), add_effect(table, bren, "mage-armor")
    warded = table.after(change).sheet(bren)
    assert table.after(change).sheet(bren) is warded
    assert table.sheet(bren) is before
    assert table.after(Change("", (table.creature(bren),))).sheet(bren).stat("ac").total == 10


def test_a_dropped_sheet_is_freed_without_the_collector():
    table, bren = with_character('gear = ["backpack", "longsword"]', race="dwarf")
    collecting = gc.isenabled()
    gc.disable()
    try:
        sheet = table.sheet(bren).but()
        assert attack_table(sheet)
        assert all(map(sheet.stat, sheet.keys))
        watched = weakref.ref(sheet)
        del sheet
        assert watched() is None
    finally:
        if collecting:
            gc.enable()
