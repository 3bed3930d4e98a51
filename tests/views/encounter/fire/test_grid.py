import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSpinBox

from models.campaign.fight import Fight
from models.houserules.hazards.fire import RULE
from models.houserules.hazards.fire.site import Site
from models.houserules.switches import switch_rule
from tests.window_fixtures import shown
from views.document import Document
from views.encounter.figure_line import figure_line
from views.encounter.fire.panel import FirePanel
from views.encounter.page import EncounterPage
from views.encounter.players.window import PlayerWindow

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def page(qtbot, fighting):
    fighting.apply(switch_rule, RULE, True)
    page = EncounterPage(fighting)
    page.resize(820, 630)
    shown(qtbot, page).fight.tabs.setCurrentWidget(page.fight.tabs.desks)
    return page


@pytest.fixture
def panel(page):
    return page.findChild(FirePanel)


def site(document):
    return Site.running(document.campaign)


def drag(qtbot, canvas, first, last):
    start, end = (canvas.box(spot).center().toPoint() for spot in (first, last))
    qtbot.mousePress(canvas, LEFT, pos=start)
    qtbot.mouseMove(canvas, end)
    qtbot.mouseRelease(canvas, LEFT, pos=end)


def light_four_squares(qtbot, canvas):
    for keys, arrows in (("2]] ", (Qt.Key.Key_Right, Qt.Key.Key_Down)), ("6 ", (Qt.Key.Key_Left, Qt.Key.Key_Up))):
        for arrow in arrows:
            qtbot.keyClick(canvas, arrow, Qt.KeyboardModifier.ShiftModifier)
        qtbot.keyClicks(canvas, keys)


def test_the_keyboard_paints_and_lights_a_fire_that_takes_typed_damage_on_its_row(qtbot, page, panel, fighting):
    explained = []
    fighting.explained.connect(explained.append)
    light_four_squares(qtbot, panel.canvas)
    assert "Hit points 52" in [section.heading for section in explained[-1](fighting.table).sections]
    fight, board = Fight.now(fighting.campaign), page.fight.board
    fire = next(figure for figure in fight.order if not figure.creature)
    board.selectRow(fight.order.index(fire))
    qtbot.keyClicks(page.fight.typing.entry, "-6 cold")
    qtbot.keyClick(page.fight.typing.entry, Qt.Key.Key_Return)
    assert str(figure_line(fighting.table, fight, fire).health) == "46/46"
    assert not page.grab().isNull()


def test_a_drag_is_one_undo_step_and_outlasts_a_restart(qtbot, panel, fighting, tmp_path):
    panel.tool.setCurrentIndex(panel.tool.findData("wall"))
    drag(qtbot, panel.canvas, (1, 1), (4, 1))
    fighting.undo()
    assert site(fighting) is None
    fighting.redo()
    fighting.close()
    again = Document(tmp_path / "sample.muster")
    assert list(site(again).squares) == ["B2", "C2", "D2", "E2"]
    again.close()


def test_figures_are_placed_one_after_another_dragged_and_taken_off(qtbot, panel, fighting):
    qtbot.keyClicks(panel.canvas, "8 ")
    drag(qtbot, panel.canvas, (3, 3), (3, 3))
    drag(qtbot, panel.canvas, (0, 0), (2, 0))
    assert sorted(site(fighting).tokens.values()) == [(2, 0), (3, 3)]
    qtbot.keyClick(panel.canvas, Qt.Key.Key_Delete)
    assert list(site(fighting).tokens.values()) == [(3, 3)]


def test_the_grid_is_resized_and_shown_to_the_players_until_the_rule_is_off(qtbot, panel, fighting, answer):
    def set_up(dialog):
        dialog.findChild(QSpinBox).setValue(5)
        dialog.findChild(QCheckBox).setChecked(True)
        dialog.accept()

    players, enlarged = shown(qtbot, PlayerWindow(fighting)), panel.open_window()
    (extra,) = players.extras.values()
    assert not extra.isVisible()
    answer(set_up)
    enlarged.panel.setup.click()
    assert extra.isVisible()
    assert extra.grid.scene.site.width == 5
    assert not enlarged.grab().isNull()
    fighting.apply(switch_rule, RULE, False)
    assert not players.extras
    assert not enlarged.isVisible()
