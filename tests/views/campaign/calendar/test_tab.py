import pytest
from PySide6.QtCore import Qt

from models.actions.downtime.passing import foresee
from models.actions.downtime.plans import plan_of
from models.campaign.records import Deadline
from models.campaign.roster import party
from models.core.clock import DAY, HOUR
from views.campaign.calendar.downtime import DowntimeForm
from views.document import Document

KEY = Qt.Key


@pytest.fixture
def tab(window):
    return window.workspace.show_page("Campaign").show_tab("Calendar")


def test_the_keys_walk_the_days_and_the_months(qtbot, qtmodeltester, tab):
    qtmodeltester.check(tab.grid.month)
    qtmodeltester.check(tab.list.rows)
    seen = []
    for key in (KEY.Key_Right, KEY.Key_Down, KEY.Key_PageDown, KEY.Key_End, KEY.Key_Right, KEY.Key_Home):
        qtbot.keyClick(tab.grid, key)
        seen.append(tab.date.text())
    assert seen == [
        "Plowday, 13 Seedtime 412: in 1 day",
        "Plowday, 19 Seedtime 412: in 7 days",
        "Plowday, 19 Blossom 412: in 37 days",
        "Restday, 30 Blossom 412: in 48 days",
        "Plowday, 1 Haymonth 412: in 49 days",
        "Restday, 12 Seedtime 412: today",
    ]


def test_a_click_chooses_a_day_and_enter_adds_a_repeating_deadline_on_it(qtbot, answer, tab, sample):
    def fill(form):
        form.editors["name"].setText("Rent")
        form.editors["every"].setText("month")
        form.accept()

    place = tab.grid.visualRect(tab.grid.month.index_of(14)).center()
    qtbot.mouseClick(tab.grid.viewport(), Qt.MouseButton.LeftButton, pos=place)
    answer(fill)
    qtbot.keyClick(tab.grid, KEY.Key_Return)
    assert sample.campaign.all(Deadline)[-1].due == 14 * DAY + 12 * HOUR
    qtbot.keyClick(tab.grid, KEY.Key_PageDown)
    assert [row.value.name for row in tab.list.rows.rows] == ["Rent"]


def test_another_calendar_renames_the_days_everywhere_and_is_there_after_a_restart(
    answer, window, tab, sample, tmp_path
):
    def fill(form):
        form.preset.setCurrentText("The real world's")
        form.months.appendPlainText("Nonsense")
        assert "is not a month" in form.outlook.text()
        form.months.undo()
        form.era.setText("AD")
        form.accept()

    answer(fill)
    next(action for action in window.commands if action.text().startswith("Months and weekdays")).trigger()
    assert (tab.title.text(), window.workspace.clock.time.text()) == ("January 1601 AD", "12 January, 14:20")
    calendar = sample.campaign.calendar
    sample.close()
    again = Document(tmp_path / "sample.muster")
    assert again.campaign.calendar == calendar
    again.close()


def test_with_no_calendar_the_grid_shows_numbered_days(answer, window, tab):
    def fill(form):
        form.preset.setCurrentIndex(form.preset.count() - 1)
        form.accept()

    answer(fill)
    next(action for action in window.commands if action.text().startswith("Months and weekdays")).trigger()
    assert (tab.title.text(), window.workspace.clock.time.text()) == ("Days 1 to 28", "Day 12, 14:20")


def test_downtime_is_previewed_and_undoes_in_one_step(qtbot, qtmodeltester, answer, tab, sample):
    before = []

    def fill(form):
        qtmodeltester.check(form.plans.rows)
        form.plans.setCurrentIndex(form.plans.rows.index(0, 3))
        form.plans.rows.setData(form.plans.currentIndex(), "2 gp")
        form.share_button.click()
        qtbot.waitUntil(lambda: form.preview.toPlainText().count("pays 6 gp in upkeep") == 4)
        before.append(sample.campaign)
        form.accept()

    tab.go_to(14)
    answer(fill)
    tab.pass_button.click()
    assert tab.date.text() == "Wellday, 15 Seedtime 412: today"
    sample.undo()
    assert sample.campaign == before[0]
    assert {plan_of(sample.campaign, each.id).upkeep for each in party(sample.campaign)} == {200}


def test_a_long_downtime_is_previewed_off_the_ui_thread(qtbot, window, sample):
    form = DowntimeForm(sample, window, 200)
    assert (form.work.busy, form.preview.toPlainText()) == (True, "Working out 200 days…")
    qtbot.waitUntil(lambda: not form.work.busy, timeout=20_000)
    assert form.preview.toPlainText() == "\n".join(foresee(sample.table, 200))


@pytest.mark.usefixtures("progress_shows")
def test_a_long_downtime_passes_off_the_ui_thread_in_one_step(qtbot, window, sample, answer):
    form, before = DowntimeForm(sample, window, 40), sample.campaign
    answer(lambda progress: qtbot.waitUntil(progress.isHidden, timeout=20_000))
    form.accept()
    assert (sample.undo_label, sample.campaign.now > before.now) == ("40 days of downtime", True)
    sample.undo()
    assert sample.campaign == before
