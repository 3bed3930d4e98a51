"""The real window, driven whole: through its menus, keys and dialogs."""

import shutil
import sqlite3
from argparse import Namespace
from contextlib import closing

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPushButton,
    QTabBar,
    QTableView,
    QTabWidget,
    QWidget,
)

from desktop import application
from desktop.frame.workspace import PAGES
from desktop.window import MainWindow
from models.actions.campaign_info import rename_campaign
from models.creature.labels import description
from models.houserules.registry import RULES
from models.houserules.switches import is_on
from tests.views.printing.reading import page_texts
from tests.window_fixtures import choose, command, shown
from views.campaign.tabs import TABS as CAMPAIGN_TABS
from views.sheet.page import TABS


def press(qtbot, parent, text):
    QApplication.processEvents()  # what has just been laid out is shown
    found = next(b for b in parent.findChildren(QPushButton) if b.text() == text and b.isVisible())
    qtbot.mouseClick(found, Qt.MouseButton.LeftButton)


def name_file(path):
    def step(chooser):
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()

    return step


def armor_class(window):
    return window.document.sheet.stat("ac").total


def test_a_character_is_made_equipped_undone_reopened_and_printed(qtbot, answer, tmp_path):
    path, pdf = tmp_path / "Ford.muster", tmp_path / "Thora.pdf"
    window = shown(qtbot, MainWindow())
    answer(name_file(path))
    press(qtbot, window, "New campaign…")
    assert window.windowTitle() == "Ford – Muster"

    def build(guide):
        qtbot.keyClicks(guide.page.identity.name, "Thora\r")
        guide.page.races.select_key("dwarf")
        qtbot.keyClicks(guide.page.races, " ")
        press(qtbot, guide, "Next")
        press(qtbot, guide, "Add…")
        guide.checklist.with_gear.setChecked(False)
        press(qtbot, guide, "Fill in the rest")
        press(qtbot, guide, "Done")

    answer(build, choose("fighter"))
    press(qtbot, window, "New character…")
    assert description(window.document.sheet) == "Dwarf fighter 1"
    bare = armor_class(window)

    def equip(dialog):
        qtbot.keyClicks(dialog.search, "+1 dwarven waraxe\rchain shirt\r")
        press(qtbot, dialog, "Close")

    command(window, "Gear tab")
    answer(equip)
    press(qtbot, window, "Add gear…")
    assert armor_class(window) == bare + 4
    command(window, "Undo")
    assert armor_class(window) == bare
    command(window, "Redo")
    assert armor_class(window) == bare + 4
    window.close()

    window = shown(qtbot, MainWindow())
    answer(name_file(path))
    command(window, "Open…")
    assert armor_class(window) == bare + 4
    qtbot.mouseClick(window.workspace.undo_button, Qt.MouseButton.LeftButton)
    assert armor_class(window) == bare
    press(qtbot, window, "Redo")

    def save(dialog):
        qtbot.waitUntil(dialog.save_button.isEnabled, timeout=60_000)
        press(qtbot, dialog, "Save PDF…")
        press(qtbot, dialog, "Close")

    answer(save, name_file(pdf))
    command(window, "Print sheets…")
    fight = page_texts(pdf.read_bytes())[0].lower()
    assert "thora" in fight
    assert f"armor class {bare + 4}" in fight
    assert "+1 dwarven waraxe" in fight


# Files


def told_on_opening(window, answer, path):
    told = []
    answer(name_file(path), lambda box: (told.append(box.text()), box.accept()))
    command(window, "Open…")
    return told[0]


def test_a_second_window_on_the_same_file_is_told_so(window, qtbot, answer):
    second, before = shown(qtbot, MainWindow()), window.document.path.read_bytes()
    assert "open in another Muster" in told_on_opening(second, answer, window.document.path)
    assert (second.windowTitle(), window.document.path.read_bytes()) == ("Muster", before)
    command(window, "Pass: hour")
    assert window.document.undo_label


def test_a_file_that_is_no_campaign_is_refused_and_the_open_one_stays(window, sample, answer, tmp_path):
    path = tmp_path / "notes.muster"
    path.write_text("Buy rope.")
    assert "is not a Muster campaign" in told_on_opening(window, answer, path)
    assert (window.document, path.read_text()) == (sample, "Buy rope.")


def test_a_newer_file_is_refused_untouched(window, sample, sample_path, answer, tmp_path):
    path = shutil.copy(sample_path, tmp_path / "newer.muster")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    assert "from a newer version of Muster" in told_on_opening(window, answer, path)
    assert (window.document, path.read_bytes()) == (sample, before)


def test_a_new_campaign_never_replaces_a_file(window, sample, sample_path, answer):
    before = sample_path.read_bytes()
    answer(name_file(sample_path), lambda box: box.accept())
    command(window, "New campaign…")
    assert (window.document, sample_path.read_bytes()) == (sample, before)


def test_muster_starts_on_the_last_campaign_unless_it_was_closed(qtbot, qapp, answer, tmp_path, monkeypatch):
    titles = []

    def use_and_quit():
        window = next(w for w in qapp.topLevelWidgets() if isinstance(w, MainWindow) and w.isVisible())
        titles.append(window.windowTitle())
        if len(titles) == 1:
            answer(name_file(tmp_path / "Ford"))
            command(window, "New campaign…")
        elif len(titles) == 2:
            command(window, "Close campaign")
        command(window, "Quit")

    monkeypatch.setattr(application, "start", lambda: Namespace(exec=use_and_quit))
    for _ in range(3):
        application.open_window(Namespace(campaign=None, sample=False))
    assert titles == ["Muster", "Ford – Muster", "Muster"]


# The palette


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


# Every page


def every_view(window):
    """Show each page, tab and tab within a tab in turn."""
    for name in PAGES:
        page = window.workspace.show_page(name)
        yield page
        for tab in {"Party": TABS, "Campaign": CAMPAIGN_TABS}.get(name, ()):
            view = page.show_tab(tab)
            yield view
            for inner in view.findChildren(QTabWidget):
                for number in range(inner.count()):
                    inner.setCurrentIndex(number)
                    yield view


def tab_stops(window):
    """Where Tab goes, once round the window."""
    window.workspace.sidebar.pages.setFocus()
    stops = []
    while QApplication.focusWidget() not in stops:
        stops.append(QApplication.focusWidget())
        for _ in range(30):  # Tab stays in a text while it steps through its links
            QTest.keyClick(stops[-1], Qt.Key.Key_Tab)
            if QApplication.focusWidget() is not stops[-1]:
                break
    return stops


@pytest.mark.parametrize("campaign", ["sample", "fighting"])
def test_tab_reaches_every_control(campaign, request, qtbot):
    window = shown(qtbot, MainWindow(request.getfixturevalue(campaign)))
    kinds = QPushButton | QCheckBox | QComboBox | QAbstractSpinBox | QLineEdit | QTableView
    for view in every_view(window):
        QApplication.processEvents()
        usable = [w for w in view.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible() and w.isEnabled()]
        stops = tab_stops(window)
        assert [w.accessibleName() or w for w in usable if (w.focusProxy() or w) not in stops] == [], view


def is_nameless(widget):
    if not widget.isVisible() or not widget.focusPolicy() & Qt.FocusPolicy.TabFocus or widget.focusProxy():
        return False
    if isinstance(widget, QTabBar) or isinstance(widget.parent(), QAbstractSpinBox | QComboBox):
        return False  # named by its tabs, or by what it is a part of
    return not (widget.accessibleName() or (isinstance(widget, QAbstractButton) and widget.text()))


@pytest.mark.parametrize("campaign", ["sample", "document", "fighting"])
def test_every_page_opens_fits_and_has_sound_models_and_named_controls(campaign, request, qtbot, qtmodeltester):
    window = shown(qtbot, MainWindow(request.getfixturevalue(campaign)))
    for view in every_view(window):
        QApplication.processEvents()
        assert [widget for widget in window.findChildren(QWidget) if is_nameless(widget)] == [], view
        assert window.size().toTuple() == (1280, 720)
    least = window.minimumSizeHint()
    assert least.width() <= 1280 and least.height() <= 720
    tables = [view for view in window.findChildren(QAbstractItemView) if not isinstance(view, QHeaderView)]
    assert len(tables) > len(PAGES) + len(TABS)
    for table in tables:
        qtmodeltester.check(table.model())


@pytest.mark.parametrize("campaign", ["sample", "document", "fighting"])
def test_every_command_runs_and_every_dialog_can_be_left(campaign, request, qtbot):
    window = shown(qtbot, MainWindow(request.getfixturevalue(campaign)))
    leave = QTimer(window, interval=5)
    leave.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    leave.start()
    began = window.document.campaign.now
    for action in window.commands:
        if action.text() not in ("Open the sample", "Close campaign", "Quit"):
            action.trigger()
    assert window.document.campaign.now > began
    assert QApplication.activeModalWidget() is None


@pytest.mark.parametrize("name", ["W" * 500, "<b>R&D</b> Дракон"], ids=["long", "markup"])
def test_no_name_widens_the_window_or_is_read_as_markup(window, name):
    document = window.document
    document.apply(rename_campaign, name)
    document.edit("name", name=name)
    document.edit("notes", notes=name)
    for _ in every_view(window):
        QApplication.processEvents()
        assert window.size().toTuple() == (1280, 720)
    document.refused.emit(name)
    QApplication.processEvents()
    assert window.minimumSizeHint().width() <= 1280
    named = [label for label in window.findChildren(QLabel) if name[:10] in label.text()]
    assert named and all(label.textFormat() is Qt.TextFormat.PlainText for label in named)
    assert not [pushed for pushed in window.findChildren(QAbstractButton) if "R&D" in pushed.text()]


def test_the_window_fits_in_a_larger_font(qapp, qtbot, sample, request):
    usual, larger = qapp.font(), qapp.font()
    request.addfinalizer(lambda: qapp.setFont(usual))
    larger.setPointSize(12)
    qapp.setFont(larger)
    window = shown(qtbot, MainWindow(sample))
    for _ in every_view(window):
        QApplication.processEvents()
        assert window.size().toTuple() == (1280, 720)
    attacks = window.workspace.show_page("Party").show_tab("Sheet").attacks.table
    assert attacks.columnWidth(1) > attacks.fontMetrics().horizontalAdvance("+1 flaming greataxe")


def test_the_side_panel_names_whose_number_it_is_and_leaves_a_page_behind(window):
    panel = window.workspace.panel
    command(window, "Skirmish page")
    assert panel.explanation.creature != window.document.creature_id
    command(window, "Party page")
    assert (panel.whose.text(), panel.explanation.total) == ("Ilsa", str(armor_class(window)))
