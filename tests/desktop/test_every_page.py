"""What holds for every page and tab: the keyboard reaches it, it fits, and its controls have names."""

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
    QWidget,
)

from desktop.frame.workspace import PAGES
from desktop.window import MainWindow
from models.actions.campaign_info import rename_campaign
from tests.desktop.pages import every_view
from tests.window_fixtures import command, shown
from views.sheet.page import TABS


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
    assert (panel.whose.text(), panel.explanation.total) == ("Ilsa", str(window.document.sheet.stat("ac").total))
