import pytest

from models.actions.clock import pass_time
from models.houserules.registry import RULES
from models.houserules.resources.milestones.earning import give
from models.houserules.switches import switch_rule
from tests.views.sheet.test_sheet_tab import click, field, press, row_named, texts


@pytest.fixture
def panel(window):
    return window.workspace.show_page("Party").show_tab("Sheet").pools


def shown(panel, name):
    return texts(panel.table)[row_named(panel.table, name, 0)][:2]


def test_a_pool_of_ones_own_refills_by_a_typed_span_and_amount(qtbot, qtmodeltester, window, panel, answer):
    def fill(dialog):
        field(dialog, "Name").setText("Luck")
        field(dialog, "Refills").setCurrentText("Some other time after use")
        field(dialog, "After").setText("5 Rounds")
        field(dialog, "By").setText("1")
        dialog.accept()

    answer(fill)
    press(panel, "Add…")
    for _ in range(2):
        click(qtbot, panel.table, row_named(panel.table, "Luck", 0), 2)
    assert shown(panel, "Luck") == ["Luck (+1 in 5 rounds)", "1 / 3"]
    window.document.apply(pass_time, 6)
    assert shown(panel, "Luck") == ["Luck (+1 in 4 rounds)", "2 / 3"]
    qtmodeltester.check(panel.table.rows)


def test_a_rules_pool_is_spent_through_the_rules_own_form(qtbot, window, panel, answer):
    document = window.document
    document.apply(switch_rule, RULES["milestones"], True)
    document.apply(give, document.creature_id, 2)
    document.edit("wound", damage=1)
    answer(lambda form: form.accept())
    click(qtbot, panel.table, row_named(panel.table, "Milestones", 0), 2)
    assert (shown(panel, "Milestones"), panel.sheet.creature.damage) == (["Milestones", "1"], 0)
    document.undo()
    assert shown(panel, "Milestones") == ["Milestones", "2"]
