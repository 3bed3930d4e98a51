"""A GM at the keyboard of the real window."""

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop.window import MainWindow
from models.campaign.fight import Fight
from tests.fight_builders import Loaded
from tests.window_fixtures import shown
from views.encounter.figure_line import STATE


class GameMaster:
    def __init__(self, qtbot, document):
        self.document, self.strokes = document, 0
        self.window = shown(qtbot, MainWindow(document))
        self.view = self.window.workspace.page("Encounter").fight
        self.dice()

    def dice(self, *faces):
        self.document.table.dice = Loaded(*faces)

    def press(self, *keys):
        for key in keys:
            self.strokes += 1
            QTest.keySequence(self.window.focusWidget(), QKeySequence(key))
            QApplication.processEvents()
            self._reactivate()

    def type(self, text):
        for letter in text:
            self.strokes += 1
            QTest.keyClicks(self.window.focusWidget(), letter)
            QApplication.processEvents()

    def go_to(self, name):
        self.press("Home", *["Down"] * self.names.index(name))

    def _reactivate(self):
        """As a window manager does when a dialog closes."""
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            QApplication.processEvents()

    @property
    def fight(self):
        return Fight.now(self.document.campaign)

    @property
    def lines(self):
        return [self.view.board.rows.line(row) for row in range(self.view.board.rows.rowCount())]

    @property
    def names(self):
        return [line.name for line in self.lines]

    def line(self, name):
        return self.lines[self.names.index(name)]

    def marks(self, name):
        return self.line(name).text(STATE)

    def creature(self, name):
        return self.document.table.creature(self.line(name).figure.creature)

    @property
    def turn(self):
        return f"{self.view.round.text()}, {self.view.whose.text()}"

    @property
    def selected(self):
        return [self.fight.name(figure) for figure in self.view.board.chosen]

    @property
    def odds(self):
        return [[getattr(cell, "text", cell).strip() for cell in row.cells] for row in self.view.attack.odds.rows.rows]

    @property
    def refusal(self):
        label = self.window.workspace.refusal
        return label.text() if label.isVisible() else ""

    @property
    def explanation(self):
        return self.window.workspace.panel.explanation

    @property
    def log(self):
        return [line.text for line in reversed(self.document.log_page(0, 500))]


def typing(text):
    """A step that types into a dialog."""
    return lambda dialog: QTest.keyClicks(dialog.focusWidget(), text)
