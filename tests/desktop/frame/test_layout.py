"""What is as it was left when the user comes back."""

import shutil

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication, QPushButton, QSplitter, QWidget

from desktop.frame import layout
from desktop.frame.recent import Bookmark, add_recent, recent_campaigns
from desktop.window import MainWindow
from models.actions.creatures import remove_creature
from tests.desktop.keyboard import keys
from tests.window_fixtures import choose, command, shown
from views import preferences
from views.armory.page import ArmoryPage
from views.document import Document
from views.widgets.view import focus_on

LEFT, RIGHT = QRect(0, 0, 1920, 1080), QRect(1920, 0, 1920, 1080)


@pytest.fixture
def screens(monkeypatch):
    rooms = [LEFT, RIGHT]
    monkeypatch.setattr(layout, "screens", lambda: rooms)
    return rooms


def again(qtbot, window, **options):
    path = window.document.path
    window.close()
    return shown(qtbot, MainWindow(Document(path), **options))


def left_at(qtbot, area):
    window = shown(qtbot, MainWindow())
    window.setGeometry(area)
    QApplication.processEvents()
    return window


def test_size_and_place_are_remembered(qtbot, screens):
    left_at(qtbot, area := QRect(2000, 90, 1400, 800)).close()
    window = shown(qtbot, MainWindow())
    assert (window.geometry(), window.isMaximized()) == (area, False)


def test_a_maximized_window_comes_back_so_and_keeps_its_smaller_size(qtbot, screens):
    window = left_at(qtbot, QRect(50, 90, 1400, 800))
    window.showMaximized()
    window.close()
    window = shown(qtbot, MainWindow())
    assert window.isMaximized()
    assert window.normalGeometry().size().toTuple() == (1400, 800)


def test_a_window_left_on_a_screen_that_is_gone_comes_to_one_that_is_there(qtbot, screens):
    left_at(qtbot, QRect(2000, 90, 1400, 800)).close()
    screens.remove(RIGHT)
    window = shown(qtbot, MainWindow())
    assert window.size().toTuple() == (1400, 800)
    assert LEFT.contains(window.geometry().center())


@pytest.mark.parametrize(("height", "maximized"), [(720, True), (1080, False)])
def test_a_first_window_is_maximized_only_if_its_foot_would_be_off_the_screen(qtbot, screens, height, maximized):
    screens[:] = [QRect(0, 0, 1280, height)]
    assert shown(qtbot, MainWindow()).isMaximized() is maximized


@pytest.mark.parametrize("text", ["wide", "1 2 3", "0 0 -5 0", "0 0 99999999999 5", "{"])
def test_spoiled_preferences_give_the_usual_window(qtbot, sample, screens, text):
    for key in ("window/geometry", "bookmarks", "splitters/Workspace", "recent-campaigns"):
        preferences.remember(key, text)
    window = shown(qtbot, MainWindow(sample))
    assert window.size().toTuple() == (1280, 720)
    assert window.workspace.bookmark.page == "Party"
    assert window.workspace.panel.width() > 200


@pytest.mark.parametrize("page", ["Party", "Compendium", "Encounter"])
def test_a_splitter_stays_where_it_was_dragged(qtbot, fighting, page):
    def splitter():
        view = window.workspace.show_page(page)
        QApplication.processEvents()
        return (window.workspace.panel.parent() if page == "Party" else None) or view.findChild(QSplitter)

    window = shown(qtbot, MainWindow(fighting))
    usual = splitter().sizes()
    splitter().moveSplitter(usual[0] - 40, 1)
    dragged = splitter().sizes()
    window = again(qtbot, window)
    assert splitter().sizes() == dragged != usual


@pytest.mark.parametrize("page", ["Party", "Compendium", "Encounter"])
def test_keys_resize_the_pane_that_has_the_keyboard_and_it_stays_so(qtbot, fighting, page):
    def splitter():
        view = window.workspace.show_page(page)
        QApplication.processEvents()
        return window.workspace.panel.parent() if page == "Party" else view.findChild(QSplitter)

    window = shown(qtbot, MainWindow(fighting))
    usual = splitter().sizes()[0]
    focus_on(splitter().widget(0))
    keys("Ctrl+,")
    assert splitter().sizes()[0] == usual - 40
    keys("Ctrl+.")
    assert splitter().sizes()[0] == usual
    focus_on(splitter().widget(1))
    keys("Ctrl+.")
    window = again(qtbot, window)
    assert splitter().sizes()[0] == usual - 40


def test_from_the_sidebar_the_keys_resize_the_page(window):
    usual = window.workspace.panel.width()
    keys("Ctrl+,")
    assert window.workspace.panel.width() == usual + 40


@pytest.mark.parametrize(("page", "tab"), [("Party", "Spells"), ("Campaign", "Journal")])
def test_the_page_its_tab_and_the_creature_are_remembered(qtbot, window, page, tab):
    last = window.document.creatures()[-1].id
    window.document.select(last)
    window.workspace.show_page(page).show_tab(tab)
    window = again(qtbot, window)
    tabs = window.workspace.page(page).tabs
    assert (tabs.isVisible(), tabs.tabText(tabs.currentIndex()), window.document.creature_id) == (True, tab, last)


def test_a_bookmark_to_what_is_gone_is_passed_over(qtbot, sample):
    gone = sample.creatures()[-1].id
    sample.apply(remove_creature, gone)
    add_recent(sample.path, Bookmark("Cellar", "Wine", gone))
    assert shown(qtbot, MainWindow(sample)).workspace.bookmark == Bookmark("Party", "Sheet", sample.creatures()[0].id)


def test_a_remembered_page_that_fails_does_not_keep_the_campaign_shut(qtbot, sample, monkeypatch):
    add_recent(sample.path, Bookmark("Armory"))
    monkeypatch.setattr(ArmoryPage, "_design_tab", lambda self: 1 / 0)
    with qtbot.captureExceptions() as caught:
        window = shown(qtbot, MainWindow(sample))
    assert {kind for kind, *_ in caught} == {ZeroDivisionError}
    assert window.workspace.bookmark.page == "Party"


def test_a_window_that_does_not_remember_neither_reads_nor_writes_the_layout(qtbot, window):
    window.resize(1400, 800)
    window.workspace.show_page("Rules")
    window = again(qtbot, window, remembers=False)
    assert (window.width(), window.workspace.bookmark.page) == (1280, "Party")
    window = again(qtbot, window)
    assert (window.width(), window.workspace.bookmark.page) == (1400, "Rules")


def test_recent_campaigns_are_offered_latest_first_without_one_that_was_deleted(qtbot, sample_path, tmp_path, answer):
    window = shown(qtbot, MainWindow())
    paths = [shutil.copy(sample_path, tmp_path / f"{name}.muster") for name in ("Ash", "Birch", "Cedar")]
    for path in paths:
        window.open_campaign(path)
    window.close()
    paths[1].unlink()
    window = shown(qtbot, MainWindow())
    offered = [each.text() for each in window.findChildren(QPushButton) if each.text().startswith("Reopen")]
    assert offered == ["Reopen Cedar", "Reopen Ash"]
    answer(choose("ash"))
    command(window, "Open a recent campaign…")
    assert window.document.path == paths[0]


def test_a_campaign_on_a_drive_that_was_away_is_offered_again(qapp, tmp_path):
    away, here = tmp_path / "away.muster", tmp_path / "here.muster"
    here.touch()
    add_recent(away)
    add_recent(here)
    away.touch()
    assert recent_campaigns() == [here, away]


def test_a_window_with_no_parent_has_the_programs_icon(window):
    assert not QWidget().windowIcon().isNull()
