import pytest
from PySide6.QtCore import Qt

from models.exchange.characters.reading import read_character
from tests.builders import character_file
from views.compendium.page import CompendiumPage


@pytest.fixture
def open_page(qtbot, document):
    def opened():
        page = CompendiumPage(document)
        qtbot.addWidget(page)
        page.resize(820, 630)
        page.show()
        page.activateWindow()
        qtbot.waitUntil(page.isActiveWindow)
        return page

    return opened


@pytest.fixture
def page(document, open_page):
    document.apply(read_character, character_file(levels="wizard 5"))
    return open_page()


@pytest.fixture
def find(qtbot, page):
    def type_in(text, kind="Everything"):
        page.filters.kind.setCurrentText(kind)
        page.search.clear()
        qtbot.keyClicks(page.search, text)
        qtbot.keyClick(page.search, Qt.Key.Key_Return)

    return type_in
