from PySide6.QtCore import Qt

from models.actions.effects import add_effect
from tests.fight_builders import Loaded
from tests.window_fixtures import choose, shown
from views.dice.box import DiceBox
from views.dice.hidden_rolls import HiddenRolls
from views.widgets.picker import Choice


def test_a_roll_shows_its_range_and_logs_every_die(qtbot, document):
    box = shown(qtbot, DiceBox(document))
    document.table.dice = Loaded(5, 1, 6, 3)
    qtbot.keyClicks(box.entry, "4d6kh3+1 strength")
    assert box.outlook.text() == "4 to 19, mean 13.24"
    box.secret.setChecked(True)
    qtbot.keyClick(box.entry, Qt.Key_Return)
    (line,) = document.log_page(0, 5)
    assert (line.text, line.hidden) == ("Strength: 4d6kh3+1 = 15 (5, 1 dropped, 6, 3)", True)
    assert line.detail.splitlines()[:2] == ["+14 4d6kh3: 5, 1 dropped, 6, 3", "+1 modifier"]


def test_a_bad_roll_says_why_and_stays_to_be_mended(qtbot, document):
    box = shown(qtbot, DiceBox(document))
    qtbot.keyClicks(box.entry, "2000d6\r")
    assert (box.entry.text(), document.log_page(0, 1)) == ("2000d6", [])
    assert box.outlook.text() == "⚠ A roll can have 1,000 dice at most."


def test_up_and_down_go_through_earlier_rolls(qtbot, document):
    box = shown(qtbot, DiceBox(document))
    qtbot.keyClicks(box.entry, "1d4\r1d6, a, b\r3d")
    seen = []
    for key in (Qt.Key_Up, Qt.Key_Up, Qt.Key_Down, Qt.Key_Down):
        qtbot.keyClick(box.entry, key)
        seen.append(box.entry.text())
    assert seen == ["1d6, a, b", "1d4", "1d6, a, b", "3d"]


def test_the_dice_box_opens_from_any_page(qtbot, window, answer):
    def roll(dialog):
        qtbot.keyClicks(dialog.focusWidget(), "d1+2\r")
        assert dialog.log.model.lines[-1].text == "1d1+2 = 3 (1)"
        qtbot.keyClick(dialog, Qt.Key_Escape)

    answer(roll)
    qtbot.keyClick(window, Qt.Key_B, Qt.ControlModifier)
    assert window.document.undo_label == "Roll 1d1+2"


def test_the_party_rolls_spot_in_secret_by_keyboard(qtbot, window, answer, qtmodeltester):
    def roll(dialog):
        qtbot.keyClicks(dialog.focusWidget(), "15")
        rows = dialog.table.rows
        assert [rows.index(0, column).data() for column in range(3)] == ["Ilsa", "+1", "35%"]
        qtmodeltester.check(rows)
        dialog.table.setCurrentIndex(rows.index(1, 0))
        qtbot.keyClick(dialog.table, Qt.Key_Space)
        qtbot.keyClick(dialog.dc, Qt.Key_Return)
        dialog.reject()

    answer(choose("spot"), roll)
    qtbot.keyClick(window, Qt.Key_H, Qt.ControlModifier)
    lines = [line for line in window.document.log_page(0, 9) if line.hidden]
    assert {line.text.split(",")[0] for line in lines[1:]} == {"Ilsa", "Dagna", "Sefirel"}
    window.document.undo()
    assert not window.document.log_page(0, 1)[0].hidden


def test_a_character_who_is_down_is_not_ticked_for_a_hidden_roll(qtbot, sample):
    sample.apply(add_effect, sample.creatures()[0].id, "dead")
    dialog = HiddenRolls(sample, None, Choice("Spot", "skill.spot"))
    qtbot.addWidget(dialog)
    assert [row.cells[0].checked for row in dialog.table.rows.rows[:2]] == [False, True]
