"""Reading and working the Compendium page, as a user does."""

import re

from PySide6.QtCore import QUrl


def listed(page):
    return [row.cells[0].text for row in page.results.rows.rows]


def text_of(page):
    return " ".join(page.reader.toPlainText().split())


def command(button, *path):
    menu = button.menu()
    for text in path:
        action = next(action for action in menu.actions() if action.text().replace("&", "") == text)
        menu = action.menu() if text != path[-1] else menu
    return action


def follow(page, text):
    address = re.search(rf'href="([^"]+)"[^>]*>(?:<span[^>]*>)?{re.escape(text)}<', page.reader.toHtml())[1]
    page.reader.anchorClicked.emit(QUrl(address))


def press(page, text):
    next(add for add in page.bar.add_buttons if add.isVisible() and add.text() == text).click()
