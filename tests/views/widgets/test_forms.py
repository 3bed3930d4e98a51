from PySide6.QtWidgets import QApplication, QPushButton

from models.core.errors import MusterError
from tests.window_fixtures import shown
from views.widgets.controls import button, line_edit, relabel, spin_box
from views.widgets.forms import FormDialog
from views.widgets.rows import Column, Row
from views.widgets.rows_view import RowsView


def test_a_long_refusal_neither_widens_a_form_nor_squeezes_its_fields(qtbot):
    def refuse():
        raise MusterError(f"{'W' * 500} {'is not an amount of money; ' * 8}")

    field = line_edit("Amount")
    form = FormDialog(None, "Pay", [("Amount", field)], refuse)
    qtbot.addWidget(form)
    form.show()
    width, height = form.width(), field.height()
    qtbot.keyClicks(field, "\r")
    QApplication.processEvents()
    assert (form.error.isVisible(), form.width(), field.height()) == (True, width, height)


def test_enter_presses_the_button_that_has_the_focus(qtbot):
    pressed = []
    extra = button("Add", lambda: pressed.append("add"))
    form = FormDialog(None, "Row", [("", extra)], lambda: pressed.append("submit"))
    qtbot.addWidget(form)
    form.show()
    qtbot.keyClicks(extra, "\r")
    assert pressed == ["add"]


def test_a_button_for_the_current_row_is_enabled_only_while_there_is_one(qtbot):
    table, remove = RowsView(None, "Rows", [Column("")]), QPushButton()
    qtbot.addWidget(table)
    table.enables(remove)
    table.set_rows([Row("a", ["A"], "a")])
    states = [remove.isEnabled()]
    table.select_key("a")
    states.append(remove.isEnabled())
    table.set_rows([])
    assert [*states, remove.isEnabled()] == [False, True, False]


def test_a_relabelled_button_shows_and_speaks_its_new_words(qtbot):
    made = button("Write", print)
    qtbot.addWidget(made)
    relabel(made, "Read & print")
    assert (made.text(), made.accessibleName()) == ("Read && print", "Read & print")


def test_a_number_typed_into_a_new_form_replaces_the_one_that_it_offers(qtbot):
    level = spin_box("Caster level", 1, 99, 7)
    form = FormDialog(None, "Stoneskin", [("Caster level", level), ("Lasts", line_edit("Lasts"))], print)
    qtbot.keyClicks(shown(qtbot, form).focusWidget(), "9\t")
    assert level.value() == 9
