"""The page's two halves."""

import pytest
from PySide6.QtCore import Qt

from models.actions.fight.setup.staging import add_monsters
from models.campaign.fight import Fight
from tests.window_fixtures import command, shown
from views.encounter.ending.dialog import EndFightDialog
from views.encounter.page import EncounterPage
from views.encounter.players.window import show_players
from views.encounter.prepare.adding import AddCreaturesDialog
from views.widgets.view import focus_on


def test_other_encounters_can_be_prepared_while_the_fight_goes_on(gm, qtbot):
    command(gm.window, "Prepare encounters")
    page = gm.window.workspace.page("Encounter")
    assert page.prepare.isVisible()
    qtbot.mouseClick(page.back, Qt.MouseButton.LeftButton)
    gm.press("N")
    assert gm.turn == "Round 1, Ilsa's turn"


def test_the_keyboard_follows_the_page_when_a_fight_ends_and_when_it_is_back(gm, answer):
    page = gm.window.workspace.page("Encounter")
    answer(lambda dialog: dialog.accept())
    gm.press("Shift+X")
    assert page.prepare.isAncestorOf(gm.window.focusWidget())
    gm.press("Ctrl+Z", "N")
    assert gm.turn == "Round 1, Ilsa's turn"


def test_the_end_of_the_fight_is_offered_once_no_foe_stands(gm, answer):
    page = gm.window.workspace.page("Encounter")
    gm.go_to("Goblin 1")
    gm.press(*["Shift+Down"] * 3)
    assert not page.end.isVisible()
    gm.type("-200 fire")
    gm.press("Return")
    assert page.end.isVisible()
    answer(lambda dialog: dialog.accept())
    page.end.click()
    assert (Fight.running(gm.document.campaign), page.end.isVisible()) == (None, False)


def test_with_no_encounter_the_keyboard_is_on_the_button_that_makes_one(qtbot, document):
    page = shown(qtbot, EncounterPage(document))
    focus_on(page)
    assert page.focusWidget() is page.prepare.new


def test_escape_leaves_the_player_windows_full_screen_and_then_closes_it(gm, qtbot):
    players = show_players(gm.window, gm.document)
    for key in (Qt.Key.Key_F11, Qt.Key.Key_Escape):
        qtbot.keyClick(players, key)
    assert (players.isVisible(), players.isFullScreen()) == (True, False)
    qtbot.keyClick(players, Qt.Key.Key_Escape)
    assert not players.isVisible()


def test_adding_says_how_many_it_will_add_and_what_it_has_added(gm, qtbot):
    dialog = shown(qtbot, AddCreaturesDialog(gm.window, gm.document, gm.fight.encounter.id))
    qtbot.keyClicks(dialog.search, "4 orcs")
    assert dialog.add_button.text() == "Add 4"
    dialog.add()
    assert (dialog.add_button.text(), dialog.status.text().split(".")[0]) == ("Add", "Added Orc ×4")


@pytest.mark.usefixtures("progress_shows")
def test_a_large_fight_is_ended_off_the_ui_thread_and_no_coins_need_no_tick(gm, qtbot, answer):
    document = gm.document
    document.apply(add_monsters, gm.fight.encounter.id, document.library.creatures.find("orc"), 30)
    dialog = shown(qtbot, EndFightDialog(gm.window, document))
    assert not dialog.loot.coins.isVisible()
    answer(lambda progress: qtbot.waitUntil(progress.isHidden, timeout=20_000))
    dialog.accept()
    assert (Fight.running(document.campaign), document.undo_label) == (None, "End Ambush")
