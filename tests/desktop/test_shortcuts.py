"""Help lists every key that is bound, and no key has two meanings in one place."""

import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication

import views
from desktop.frame.menus import menus
from desktop.shortcuts.listing import FIGHT, shortcuts
from desktop.window import MainWindow
from models.houserules.flipping import flip_rule
from models.houserules.registry import RULES
from tests.desktop.keyboard import keys, type_in
from tests.desktop.pages import every_view
from tests.window_fixtures import shown
from views.widgets.keys import Keys


def plain(key):
    return (QKeySequence(key).toString() or key).replace("Enter", "Return")


def listed(window, place=None):
    found = shortcuts(menus(window), window.document.table)
    return [plain(key) for each in found if place in (None, each.place) for key in each.keys.split("; ")]


def live_keys(window):
    """Each once for everything that would answer to it now."""
    everywhere = [
        each for each in window.findChildren(QShortcut) if each.context() is Qt.ShortcutContext.WindowShortcut
    ]
    bound = [each.keys() for each in everywhere if each.parent().isVisible()]
    bound += [[each.shortcut()] for each in window.findChildren(QAbstractButton) if each.isVisible()]
    for action in window.findChildren(QAction):
        if action in window.commands or any(holder.isVisible() for holder in action.associatedObjects()):
            bound.append(action.shortcuts())
    return [key for each in bound for key in {plain(key.toString()) for key in each} if key]


@pytest.mark.parametrize("campaign", ["sample", "fighting"])
def test_every_key_of_every_page_is_listed_and_has_one_meaning(campaign, request, qtbot):
    window = shown(qtbot, MainWindow(request.getfixturevalue(campaign)))
    known, titles = set(listed(window)), [QKeySequence.mnemonic(title).toString() for title in menus(window)]
    for view in every_view(window):
        QApplication.processEvents()
        live = live_keys(window)
        assert set(live) <= known, view
        assert [key for key, count in Counter(live + titles).items() if count > 1] == [], view


def test_a_key_that_a_dialog_binds_by_its_name_is_listed(window):
    source = "".join(path.read_text("utf-8") for path in Path(views.__file__).parent.rglob("*.py"))
    named = re.findall(r'(?:setShortcut|QKeySequence)\("([^"]+)"\)', source)
    assert {plain(key) for key in named} <= set(listed(window))


def test_every_declared_key_is_listed(window):
    found = {(each.keys, each.does) for each in shortcuts(menus(window), None)}
    assert {(key.keys, key.does) for place in Keys.__subclasses__() for key in place} <= found


def test_every_key_of_the_board_is_listed_and_none_is_a_menus(qtbot, fighting):
    fighting.apply(flip_rule, RULES["crowds"])
    window = shown(qtbot, MainWindow(fighting))
    view, known = window.workspace.show_page("Encounter").fight, listed(window, FIGHT)
    for _ in range(7):
        offered = [plain(command.key) for command in view.commands() if command.key and command.offered()]
        assert len(offered) == len(set(offered)) > 30
        assert {plain(command.key) for command in view.commands() if command.key} <= set(known)
        view.press("N")
    assert not set(known) & {plain(key.toString()) for action in window.commands for key in action.shortcuts()}


def test_f1_lists_the_keys_of_a_fight_before_any_campaign_is_open(qtbot, answer):
    shown(qtbot, MainWindow())

    def search(dialog):
        qtbot.waitUntil(dialog.search.hasFocus)
        type_in("fight full attack")
        assert [row.value.keys for row in dialog.list.rows.rows] == ["F", "Shift+D", "Shift+F"]
        keys("Down", "Down", "Down")
        assert dialog.list.current.keys == "Shift+F"
        keys("Esc")

    answer(search)
    keys("F1")
