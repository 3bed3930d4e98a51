import pytest
from PySide6.QtCore import Qt

from models.actions.clock import pass_time
from models.core.clock import DAY
from models.exchange.characters.reading import read_character
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from tests.builders import character_file
from tests.desk_builders import lines
from tests.window_fixtures import choose, command
from views.document import Document
from views.rules.action_form import ActionForm
from views.rules.desk_panel import DeskPanel

CRAFTING = ("materia", "herbalism", "skill-identify", "rituals")


def panel_of(qtbot, document, rule):
    document.apply(flip_rule, RULES[rule])
    panel = DeskPanel(document, document.table.ruleset.desks[-1])
    qtbot.addWidget(panel)
    panel.show()
    return panel


@pytest.fixture
def materia(qtbot, document):
    document.apply(read_character, character_file(levels="wizard 5"))
    return panel_of(qtbot, document, "materia")


def shown(listing):
    return [[cell.text for cell in row.cells] for row in listing.table.rows.rows]


@pytest.mark.parametrize("rule", CRAFTING)
@pytest.mark.parametrize("campaign", ["document", "sample"])
def test_every_listing_is_a_sound_model_and_every_form_acts_or_says_why_not(
    qtbot, qtmodeltester, request, rule, campaign
):
    document = request.getfixturevalue(campaign)
    panel = panel_of(qtbot, document, rule)
    for action in panel.desk.actions:
        form = ActionForm(panel, document, action)
        form.accept()
        assert form.change is not None or form.error.text(), action.label
    for listing in panel.listings.values():
        listing.refresh()
        qtmodeltester.check(listing.table.rows)


def test_a_creature_is_found_by_typing_and_its_harvest_undoes_and_outlasts_a_restart(qtbot, materia, answer):
    document = materia.listings["Stocks"].document

    def fill(form):
        form.editors["slain"].setEditText("no such beast")
        form.accept()
        assert "from the list" in form.error.text()
        form.editors["slain"].setEditText("troll")
        assert form.outlook.text() == "CR 5: 36 gp of troll Materia, in a minute."
        qtbot.keyClick(form.editors["count"], Qt.Key_Return)

    answer(fill)
    materia.listings["The slain"].buttons["Harvest Materia from a compendium creature"].click()
    stock = ["Bren", "Troll", "giant", "36 gp"]
    assert shown(materia.listings["Stocks"]) == [stock]
    document.undo()
    assert shown(materia.listings["Stocks"]) == []
    document.redo()
    document.close()
    again = Document(document.path)
    assert lines(again.table, "Materia", "Stocks") == [tuple(stock)]
    again.close()


def test_the_selected_line_fills_in_the_form(qtbot, materia, answer):
    places = materia.listings["Places"]
    materia.groups.setCurrentIndex(1)

    def add(name, period):
        def fill(form):
            qtbot.keyClicks(form.editors["name"], name)
            form.editors["period"].setCurrentText(period)
            form.accept()

        answer(fill)
        places.buttons["Add a place that gathers Materia"].click()

    def change(form):
        assert (form.values["name"], form.values["period"]) == ("<b>Well", "week")
        form.editors["rate"].setValue(70)
        form.accept()

    add("Pool", "Day")
    add("<b>Well", "Week")
    places.table.selectRow(1)
    answer(change)
    places.buttons["Change a place that gathers Materia"].click()
    places.document.apply(pass_time, 2 * DAY)
    assert [(row[0], row[-1]) for row in shown(places)] == [("Pool", "20 gp"), ("<b>Well", "20 gp")]


def test_the_palette_has_the_actions_of_the_rules_that_are_on(window, sample, answer):
    sample.apply(flip_rule, RULES["materia"])
    answer(choose("add materia"), lambda form: form.accept())
    command(window, "Find anything…")
    assert lines(sample.table, "Materia", "Stocks")[0][1:] == ("Untyped", "", "100 gp")
