from PySide6.QtCore import Qt

from desktop.window import MainWindow
from models.actions.clock import rest
from models.actions.deadlines import set_deadline
from models.actions.effects import add_effect
from models.actions.items import give_item
from models.campaign.records import Deadline
from models.content.items import Design
from models.core.clock import HOUR, MINUTE
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.window_fixtures import choose, shown
from views.document import Document
from views.load.inventory_rows import Spot

CLOCK_KEYS = Qt.ControlModifier | Qt.ShiftModifier


def typing(qtbot, *texts):
    def step(form):
        for text in texts:
            qtbot.keyClicks(form.focusWidget(), text)
            form.focusNextChild()
        qtbot.keyClick(form, Qt.Key_Return)

    return step


def test_the_bars_buttons_move_the_clock(qtbot, window, answer):
    bar, start, passed = window.workspace.clock, window.document.campaign.now, []
    answer(typing(qtbot, "50x50"), typing(qtbot), typing(qtbot, "400 ft"))
    for text in ("Fight", "Search", "Search", "Travel", "Rest"):
        next(each for each in bar.buttons if each.text() == text).click()
        passed.append((window.document.campaign.now - start) // MINUTE)
    assert passed == [2, 12, 22, 24, 24 + 8 * 60]
    assert window.minimumSizeHint().width() <= 1280


def test_a_deadline_is_added_changed_and_removed_in_the_list_of_what_is_due(qtbot, window, answer, qtmodeltester):
    def work(dialog):
        panel = dialog.panel
        panel.add_button.click()
        assert window.workspace.clock.next_due.text() == "Next: Orcs && co, 2 min"
        assert {row.value.kind for row in panel.table.rows.rows} == {"deadline", "effect", "job"}
        qtmodeltester.check(panel.table.rows)
        panel.table.setCurrentIndex(panel.table.rows.index(0, 0))
        qtbot.keyClick(panel.table, Qt.Key_Return)
        assert [each.name for each in window.document.campaign.all(Deadline)[2:]] == ["Ogres"]
        qtbot.keyClick(panel.table, Qt.Key_Delete)
        dialog.reject()

    answer(work, typing(qtbot, "Orcs & co", "2 min"), typing(qtbot, "Ogres"))
    qtbot.keyClick(window, Qt.Key_D, CLOCK_KEYS)
    assert window.document.campaign.all(Deadline)[2:] == []


def test_the_notice_of_a_deadline_outlives_a_restart_and_lets_the_rest_go_on(qtbot, sample):
    start = sample.campaign.now
    sample.apply(set_deadline, "<b>Orcs", start + HOUR)
    sample.apply(rest)
    sample.close()
    window = shown(qtbot, MainWindow(Document(sample.path)))
    notice = window.workspace.notice.view
    assert notice.isVisible()
    assert (notice.text.text(), notice.go_on_button.text()) == (
        "⚠ <b>Orcs (12 Seedtime 412, 15:20)",
        "Go on resting for 7 h",
    )
    qtbot.keyClick(window, Qt.Key_G, CLOCK_KEYS)
    assert (notice.isVisible(), window.document.campaign.now) == (False, start + 8 * HOUR)
    window.document.undo()
    assert notice.isVisible()
    qtbot.keyClick(window, Qt.Key_X, CLOCK_KEYS)
    assert (notice.isVisible(), window.document.campaign.now) == (False, start + HOUR)


def test_a_torch_is_lit_on_the_load_page_and_put_out_from_the_clock(qtbot, window, answer):
    document = window.document
    torch = document.apply(give_item, document.creature_id, Design(item="torch")).put[0]
    table = window.workspace.show_page("Load").table
    table.select_spot(Spot(torch.holder, torch.id))
    table.setFocus()
    qtbot.keyClick(table, Qt.Key_T)
    qtbot.keyClick(window, Qt.Key_F7)
    note = table.currentIndex().siblingAtColumn(table.rows.columnCount() - 1)
    assert note.data() == "lit, 50 min left, 20 ft"
    answer(choose("put out"))
    qtbot.keyClick(window, Qt.Key_L, CLOCK_KEYS)
    assert note.data() == "out, 50 min left"


def test_the_sheet_counts_fights_under_encounter_durations(window):
    document = window.document
    document.apply(switch_rule, RULES["encounter-durations"], True)
    document.apply(add_effect, document.creature_id, "bless")
    effects = window.workspace.show_page("Party").show_tab("Sheet").effects.table.rows
    assert effects.index(effects.rowCount() - 1, 1).data() == "2 fights left"
