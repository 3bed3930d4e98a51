from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from views.widgets.rows import Cell, Column, Edit, Row, RowsModel
from views.widgets.rows_view import RowsView

COLUMNS = [Column("Name"), Column("Count", 4, ">")]


def rows(keys, mark=""):
    return [Row(key, [f"row {key}", mark if key == 2 else ""], key) for key in keys]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(st.lists(st.lists(st.integers(0, 8), unique=True), min_size=2, max_size=4))
def test_the_model_stays_sound_through_any_change_of_rows(qapp, qtmodeltester, versions):
    model = RowsModel(COLUMNS)
    qtmodeltester.check(model)
    for keys in versions:
        model.set_rows(rows(keys))
        assert [model.index(n, 0).data() for n in range(model.rowCount())] == [f"row {key}" for key in keys]


def test_only_the_cell_that_changed_is_signalled(qapp):
    model, changed = RowsModel(COLUMNS), []
    model.set_rows(rows(range(5)))
    model.dataChanged.connect(lambda first, last: changed.append((first.row(), first.column(), last.column())))
    model.set_rows(rows(range(5), "new"))
    assert changed == [(2, 1, 1)]


def test_selection_and_scrolling_survive_a_change(qtbot):
    view = RowsView(None, "Rows", COLUMNS)
    qtbot.addWidget(view)
    view.show()
    view.set_rows(rows(range(100)))
    view.select_key(60)
    scrolled = view.verticalScrollBar().value()
    view.set_rows(rows([*range(90), 200], "new"))
    assert (view.current, view.verticalScrollBar().value()) == (60, scrolled)
    view.set_rows(rows([60, *range(60)]))
    assert view.current == 60


def test_the_keyboard_ticks_edits_activates_and_deletes(qtbot):
    done = []
    view = RowsView(None, "Rows", COLUMNS)
    qtbot.addWidget(view)
    view.show()
    cells = [Cell("a", checked=False, on_check=done.append), Cell("3", edit=Edit(3, done.append, (0, 99)))]
    view.set_rows([Row(0, cells, on_activate=lambda: done.append("open"), on_delete=lambda: done.append("delete"))])
    view.select_key(0)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Delete, Qt.Key.Key_Right, Qt.Key.Key_Return):
        qtbot.keyClick(view, key)
    editor = view.indexWidget(view.currentIndex())
    qtbot.keyClicks(editor, "12")
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: done == [True, "open", "delete", 12])


def test_a_tooltip_shows_markup_as_it_was_typed(qapp):
    model = RowsModel(COLUMNS)
    model.set_rows([Row(0, [Cell("x", "<b>R&D</b>")])])
    assert model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole) == "<qt>&lt;b&gt;R&amp;D&lt;/b&gt;</qt>"
