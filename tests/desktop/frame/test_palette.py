import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
)

from desktop.frame.page_actions import PAGE_ACTIONS, run_action
from desktop.frame.workspace import PAGES
from desktop.window import MainWindow
from models.encounter.records import Encounter
from models.encounter.unit import Army
from models.houserules.registry import RULES
from models.houserules.switches import is_on
from tests.desktop.keyboard import keys
from tests.window_fixtures import choose, command, shown


def find(qtbot, window, answer, text):
    answer(lambda palette: qtbot.keyClicks(palette.focusWidget(), f"{text}\r"))
    qtbot.keyClick(window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)


def test_the_palette_reaches_a_creature(window, qtbot, answer):
    party = window.workspace.show_page("Party")
    command(window, "Rules page")
    find(qtbot, window, answer, "grusk")
    assert (party.isVisible(), party.heading.name.text()) == (True, "Grusk")


def test_the_palette_reaches_a_command(window, qtbot, answer):
    find(qtbot, window, answer, "pass hour")
    assert window.workspace.clock.time.text() == "12 Seedtime, 15:20"


def test_the_palette_reaches_a_house_rule(window, qtbot, answer):
    find(qtbot, window, answer, "flat armor")
    assert is_on(window.document.campaign, RULES["flat-armor"])


def test_the_palette_reaches_an_entry(window, qtbot, answer):
    find(qtbot, window, answer, "fireball")
    assert window.workspace.sidebar.pages.current == "Compendium"
    assert window.workspace.show_page("Compendium").reader.toPlainText().startswith("Fireball")


def test_the_palette_makes_an_army_from_another_page(window, qtbot, answer):
    before = len(window.document.campaign.all(Army))
    answer(choose("army"), lambda form: qtbot.keyClicks(form.findChild(QLineEdit), "Levy\r"))
    keys("Ctrl+K")
    assert [army.name for army in window.document.campaign.all(Army)[before:]] == ["Levy"]
    assert window.workspace.sidebar.pages.current == "Skirmish"


def test_the_palette_reaches_an_army_and_an_encounter_by_name(window, qtbot, answer):
    army, encounter = (window.document.campaign.all(kind)[-1] for kind in (Army, Encounter))
    find(qtbot, window, answer, army.name)
    assert window.workspace.page("Skirmish").armies.current == army.id
    answer(choose(encounter.name))
    command(window, "Find anything…")
    assert window.workspace.page("Encounter").prepare.list.current == encounter.id


def test_the_palette_reaches_a_tab_of_the_campaign_page(window, qtbot, answer):
    find(qtbot, window, answer, "ledger tab")
    assert (window.workspace.bookmark.page, window.workspace.bookmark.tab) == ("Campaign", "Ledger")


def test_an_action_on_another_tab_turns_to_that_tab(window, qtbot, answer):
    find(qtbot, window, answer, "upgrades budget")
    budget = window.workspace.page("Armory").upgrades.budget
    assert budget.isVisible() and window.focusWidget() is budget


def test_an_action_that_cannot_be_taken_says_what_it_needs(document, qtbot, answer):
    window = shown(qtbot, MainWindow(document))
    find(qtbot, window, answer, "who wins")
    assert "needs two armies with units" in window.workspace.refusal.text()


def test_every_page_has_actions():
    assert PAGE_ACTIONS.keys() == PAGES.keys()


@pytest.mark.parametrize("campaign", ["sample", "document", "fighting"])
def test_every_page_action_runs_or_says_what_it_needs(campaign, request, qtbot):
    window, refusals = shown(qtbot, MainWindow(request.getfixturevalue(campaign))), []
    window.document.refused.connect(refusals.append)
    leave = QTimer(window, interval=5)
    leave.timeout.connect(
        lambda: (top := QApplication.activePopupWidget() or QApplication.activeModalWidget()) and top.close()
    )
    leave.start()
    for page, actions in PAGE_ACTIONS.items():
        for action in actions if page != "Party" or window.document.creature_id else ():
            run_action(window.workspace, page, action)
            assert window.workspace.sidebar.pages.current == page
    assert [refusal for refusal in refusals if refusal.endswith("needs ")] == []
