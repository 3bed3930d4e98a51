import pytest
from PySide6.QtCore import Qt

from models.exchange.characters.reading import read_character
from tests.builders import character_file


@pytest.fixture
def opened(qtbot, document):
    """`opened(Tab, body, levels=...)` shows a tab on a new character."""

    def open_tab(tab_type, body="", **head):
        document.apply(read_character, character_file(body, **head))
        tab = tab_type(document)
        qtbot.addWidget(tab)
        tab.resize(820, 560)
        tab.show()
        return tab

    return open_tab


@pytest.fixture
def click(qtbot):
    """A click on a cell, found by its row's key."""

    def click_cell(view, key, column):
        view.select_key(key, column)
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.currentIndex()).center())

    return click_cell


@pytest.fixture
def type_in(qtbot):
    """Typing over a cell, and leaving it."""

    def type_over(view, key, column, text):
        view.select_key(key, column)
        qtbot.keyClicks(view, text[0])
        editor = view.indexWidget(view.currentIndex())
        qtbot.keyClicks(editor, text[1:])
        qtbot.keyClick(editor, Qt.Key.Key_Return)
        qtbot.waitUntil(lambda: view.state() is not view.State.EditingState)

    return type_over


@pytest.fixture
def texts():
    def column_texts(view, column):
        return [view.rows.index(number, column).data() for number in range(view.rows.rowCount())]

    return column_texts
