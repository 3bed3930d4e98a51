"""Where the focus goes, and what the window's keys do while a field has it."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox

from desktop.frame.workspace import PAGES
from desktop.window import MainWindow
from tests.desktop.keyboard import keys, type_in
from tests.window_fixtures import choose, command, shown
from views.sheet.page import TABS


def tab(window, name):
    command(window, f"{name} tab")
    return window.workspace.show_page("Party").show_tab(name)


def test_a_stray_space_at_the_start_changes_nothing(window):
    type_in(" ")
    assert window.document.undo_label is None


def test_enter_on_an_empty_campaign_begins_a_character(document, qtbot, answer):
    shown(qtbot, MainWindow(document))
    answer(lambda guide: guide.accept())
    keys("Return")
    assert len(document.creatures()) == 1


def test_enter_reopens_the_campaign_that_was_closed(window):
    path = window.document.path
    keys("Ctrl+W")
    QApplication.processEvents()
    keys("Return")
    assert window.document.path == path


def test_going_to_a_page_or_tab_takes_the_keyboard_there(window):
    for number, name in enumerate(list(PAGES)[:9], 1):
        keys(f"Ctrl+{number}")
        assert window.workspace.show_page(name).isAncestorOf(QApplication.focusWidget()), name
    for name in TABS:
        assert tab(window, name).isAncestorOf(QApplication.focusWidget()), name


def test_tab_leads_from_the_sidebar_to_the_page(window):
    window.workspace.sidebar.buttons[-1].setFocus()
    keys("Tab")
    assert window.workspace.show_page("Party").isAncestorOf(QApplication.focusWidget())


def test_enter_in_the_roster_opens_the_sheet(window):
    command(window, "Rules page")
    window.workspace.sidebar.roster.setFocus()
    keys("Down", "Return")
    assert (window.workspace.sidebar.pages.current, window.document.sheet.creature.name) == ("Party", "Grusk")


def test_undo_and_redo_reach_damage_from_the_field_where_it_was_typed(window):
    before = window.document.sheet.hit_points_left
    keys("Ctrl+D")
    type_in("-7\r")
    keys("Ctrl+Z")
    assert (window.document.sheet.hit_points_left, QApplication.focusWidget().text()) == (before, "")
    keys("Ctrl+Shift+Z")
    assert window.document.sheet.hit_points_left == before - 7


def test_undo_takes_back_typing_first_and_then_the_campaigns_last_step(window):
    keys("F8", "Ctrl+D")
    type_in("-7")
    keys("Ctrl+Z")
    assert (QApplication.focusWidget().text(), window.document.redo_label) == ("", None)
    keys("Ctrl+Z")
    assert window.document.undo_label is None


def test_undo_works_from_a_spin_box(window):
    keys("F8")
    tab(window, "Sheet").findChild(QSpinBox).setFocus()
    keys("Ctrl+Z")
    assert window.document.undo_label is None


def test_undo_after_adding_from_the_search_takes_back_what_was_added(window):
    command(window, "Compendium page")
    type_in("owlbear")
    keys("Ctrl+Return")
    assert window.document.undo_label
    keys("Ctrl+Z")
    assert (window.document.undo_label, QApplication.focusWidget().text()) == (None, "owlbear")


def test_a_cell_being_edited_is_stored_for_its_own_creature_when_another_is_chosen(window):
    document = window.document
    ilsa, grusk = document.creatures()[:2]
    tab(window, "Build")
    type_in("7")
    assert QApplication.focusWidget().accessibleName()
    keys("Ctrl+]")
    assert document.table.creature(ilsa.id).abilities["str"] == 7
    assert document.sheet.creature == grusk


def test_undo_closes_a_cells_editor(window):
    tab(window, "Build")
    before = window.document.sheet.creature
    type_in("7\r")
    QApplication.processEvents()
    keys("F2", "Ctrl+Z")
    assert (window.document.sheet.creature, QApplication.focusWidget().accessibleName()) == (before, "Ability scores")


def test_a_name_half_typed_is_kept_when_another_creature_is_chosen(window):
    tab(window, "Build").identity.name.setFocus()
    type_in(" Thorn")
    keys("Ctrl+]")
    assert [creature.name for creature in window.document.creatures()[:2]] == ["Ilsa Thorn", "Grusk"]


def test_undoing_a_removal_selects_the_creature_again(window):
    keys("Ctrl+]")
    command(window, "Remove")
    keys("Ctrl+Z")
    assert window.document.sheet.creature.name == "Grusk"


def test_a_homebrew_feat_is_written_and_taken_without_the_mouse(window, answer):
    def write(form):
        QTest.keyClicks(form.focusWidget(), "Ford Warden")
        form.save_button.click()

    answer(choose("new homebrew"), choose("feat"), write)
    keys("Ctrl+K")
    window.activateWindow()
    QApplication.processEvents()
    keys("Ctrl+Return")
    assert "Ford Warden" in [source.name for source in window.document.sheet.sources]


@pytest.mark.parametrize("text", ["Cast a spell…", "Companions and familiars"])
def test_a_command_that_the_creature_has_no_use_for_says_so(window, text):
    window.document.select(window.document.creatures()[-1].id)
    command(window, text)
    assert window.document.sheet.creature.name in window.workspace.refusal.text()
