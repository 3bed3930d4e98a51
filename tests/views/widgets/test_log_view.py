import pytest
from PySide6.QtCore import Qt

from models.core.change import Change, LogLine
from tests.window_fixtures import shown
from views.widgets.breakdown_panel import BreakdownPanel
from views.widgets.log_model import PAGE, TEXT
from views.widgets.log_view import LogView


def write(document, *texts, hidden=False):
    document.apply(lambda table: Change("Note", log=table.log(*texts, hidden=hidden)))


def texts(view):
    return [view.model.index(number, TEXT).data() for number in range(view.model.rowCount())]


@pytest.fixture
def view(qtbot, document):
    return shown(qtbot, LogView(document))


def test_the_log_is_read_a_page_at_a_time_as_the_reader_scrolls_back(qtbot, document, qtmodeltester):
    write(document, *map(str, range(2 * PAGE + 5)))
    view = shown(qtbot, LogView(document))
    assert view.model.rowCount() == PAGE
    write(document, "new")
    view.table.verticalScrollBar().setValue(0)
    assert view.table.indexAt(view.table.viewport().rect().topRight()).data() == str(PAGE + 5)
    view.table.verticalScrollBar().setValue(0)
    assert texts(view) == [*map(str, range(2 * PAGE + 5)), "new"]
    qtmodeltester.check(view.model)


def test_new_lines_are_not_read_from_the_file(view, document, monkeypatch):
    assert "written here" in view.empty.text()
    monkeypatch.delattr(type(document), "log_page")
    write(document, "one", "two")
    assert (texts(view), view.empty.text()) == (["one", "two"], "")


def test_undo_and_redo_take_lines_away_and_back_and_keep_the_selection(view, document):
    write(document, "first", "same")
    write(document, "same", "same")
    view.table.setCurrentIndex(view.model.index(0, TEXT))
    document.undo()
    assert (texts(view), view.table.currentIndex().data()) == (["first", "same"], "first")
    document.redo()
    assert texts(view) == ["first", "same", "same", "same"]


def test_a_log_that_was_out_of_sight_catches_up(view, document):
    write(document, "one")
    view.hide()
    document.undo()
    write(document, "two")
    view.show()
    assert texts(view) == ["two"]


def test_hidden_lines_are_marked_and_can_be_left_out(qtbot, document):
    write(document, "open")
    write(document, *["secret"] * 3 * PAGE, hidden=True)
    view = shown(qtbot, LogView(document))
    assert texts(view)[-1] == "[hidden] secret"
    qtbot.keyClick(view.with_hidden, Qt.Key_Space)
    write(document, "more", hidden=True)
    assert texts(view) == ["open"]


def test_a_long_line_wraps(view, document):
    write(document, "word " * 100, "short")
    assert view.table.rowHeight(0) > 2 * view.table.rowHeight(1)


def test_selecting_a_roll_shows_its_parts_as_text(qtbot, view, document):
    panel = shown(qtbot, BreakdownPanel(document))
    document.apply(lambda _: Change("Roll", log=(LogLine(0, "A roll", detail="Spot: 14\n11 d20\n+3 <b>Wis\nDark"),)))
    view.table.setCurrentIndex(view.model.index(0, TEXT))
    assert " ".join(panel.text.toPlainText().split()).endswith("A roll Spot: 14 +11 d20 +3 <b>Wis Dark")


def test_the_log_keeps_to_its_end_unless_the_reader_has_scrolled_back(view, document):
    bar = view.table.verticalScrollBar()
    write(document, *map(str, range(60)))
    write(document, "attack", "damage")
    assert (bar.value(), view.model.fresh) == (bar.maximum(), 2)
    document.undo()
    write(document, "word " * 100)
    assert bar.value() == bar.maximum() > 40
    bar.setValue(40)
    write(document, "more")
    assert bar.value() == 40


def test_a_change_that_brings_the_log_into_view_is_listed_once(qtbot, document):
    holder = []
    document.changed.connect(lambda: holder[0].show())
    holder.append(view := LogView(document))
    qtbot.addWidget(view)
    write(document, "A fight begins.")
    assert texts(view).count("A fight begins.") == 1
