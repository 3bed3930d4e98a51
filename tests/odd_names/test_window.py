"""No page, tab, menu, tooltip or dialog misreads an odd name, or is stretched by one."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QPushButton, QTableView, QTextEdit, QWidget

from desktop.frame.workspace import PAGES
from desktop.window import MainWindow
from models.actions.fight.setup.staging import add_encounter
from models.content.kinds import KINDS
from models.core.errors import MusterError
from tests.odd_names.campaign import MARKUP, NAMES, SPACED, UNBROKEN, cut
from tests.odd_names.sweep import HEIGHT, WIDTH, each_tab, faults
from tests.window_fixtures import shown
from views.encounter.players.window import show_players
from views.widgets.controls import label
from views.widgets.theme import font

at_rest = pytest.mark.parametrize("document", ["at_rest"], indirect=True)
in_a_fight = pytest.mark.parametrize("document", ["in_a_fight"], indirect=True)


@pytest.fixture
def window(qtbot, document):
    return shown(qtbot, MainWindow(document))


def select(document, name):
    document.select(next(creature.id for creature in document.creatures() if creature.name == name))


def select_rows(page, name):
    """So that the side panel explains them, and the page shows their particulars."""
    for table in (table for table in page.findChildren(QTableView) if table.isVisible()):
        model = table.model()
        for found in model.match(model.index(0, 0), Qt.ItemDataRole.DisplayRole, name[:20]):
            table.setCurrentIndex(found)


def test_the_sweep_finds_each_kind_of_fault(qtbot):
    def with_tip(tip):
        return QWidget(toolTip=tip)

    for careless in (QLabel(MARKUP), QPushButton(MARKUP), with_tip(MARKUP), with_tip(UNBROKEN), label(SPACED)):
        assert faults(shown(qtbot, careless))


@pytest.mark.parametrize(
    ("document", "long_name"),
    [("at_rest", SPACED), ("in_a_fight", UNBROKEN)],
    indirect=["document"],
    ids=["rest", "fight"],
)
def test_no_page_or_tab_misreads_a_name_or_outgrows_the_window(window, long_name):
    found = {}
    for title in PAGES:
        page = window.workspace.show_page(title)
        for tab in each_tab(page):
            for name in (MARKUP, long_name):
                select(window.document, name)
                select_rows(page, name)
                found |= dict.fromkeys(faults(window), (title, *tab))
                window.resize(WIDTH, HEIGHT)
    assert found == {}


@in_a_fight
def test_no_dialog_of_the_menus_misreads_a_name_or_outgrows_the_screen(window, monkeypatch):
    for asking, nothing in (("getOpenFileName", ""), ("getOpenFileNames", []), ("getSaveFileName", "")):
        monkeypatch.setattr(QFileDialog, asking, lambda *_, nothing=nothing, **__: (nothing, ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    found, titles, timer = {}, set(), QTimer(interval=5)

    def look():
        if dialog := QApplication.activeModalWidget():
            try:
                titles.add(dialog.windowTitle())
                for _ in each_tab(dialog):
                    found.update(dict.fromkeys(faults(dialog), dialog.windowTitle()[:40]))
            finally:
                dialog.reject()

    timer.timeout.connect(look)
    timer.start()
    for name in (MARKUP, UNBROKEN):
        for action in (action for action in window.commands if action.text().endswith("…")):
            select(window.document, name)
            action.trigger()
    timer.stop()
    assert found == {}
    assert {"Find anything", "Export", "Print"} <= titles


def test_the_player_window_has_the_names(window, qtbot):
    players = shown(qtbot, show_players(window, window.document))
    assert {UNBROKEN, SPACED} <= {seen.name for seen in players.board.order}
    assert faults(players) == []


@at_rest
def test_homebrew_of_each_kind_is_shown_under_its_name(window):
    page, library = window.workspace.show_page("Compendium"), window.document.library
    for kind in KINDS:
        for name in (MARKUP, cut(UNBROKEN)):
            page.show_entry(next(entry for entry in library.shelf(kind.type) if entry.name == name))
            assert any(name in text.toPlainText() for text in page.findChildren(QTextEdit)), kind.singular
            assert faults(window) == [], kind.singular


@at_rest
def test_the_undo_label_the_news_and_a_refusal_have_the_name(window):
    document, workspace = window.document, window.workspace

    def refuse(_, name):
        raise MusterError(f"no {name}")

    for name in NAMES:
        document.act(add_encounter, name)
        assert name[:12] in workspace.undo_button.text().replace("&&", "&")
        assert name[:200] in workspace.news.text()
        assert faults(window) == []
        document.act(refuse, name)
        assert name in workspace.refusal.text()
        assert faults(window) == []


def test_a_wrapped_label_shows_all_of_a_long_word(qtbot):
    wrapped = label(UNBROKEN, wrap=True)
    assert wrapped.text() == UNBROKEN
    assert wrapped.heightForWidth(300) > 8 * wrapped.fontMetrics().height()


def test_a_long_title_is_cut_short_and_is_whole_in_its_tooltip(qtbot):
    title = label(wrap=True)
    title.setFont(font(1.25))
    title.setText(SPACED)
    assert title.text() == SPACED[:119] + "…"
    assert SPACED in title.toolTip()
