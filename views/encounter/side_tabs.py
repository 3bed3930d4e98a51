"""Beside the attack panel: the log, the dice box, and what the house rules keep for a fight."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QWidget

from models.campaign.desk import Desk
from views.dice.box import DiceBox
from views.document import Document
from views.widgets.controls import STRETCH, column, literal
from views.widgets.lazy import load
from views.widgets.log_view import LogView

_OWN = 2  # tabs before the rules'


class SideTabs(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__(documentMode=True)
        self.setAccessibleName("Log, dice and house rules")
        self._document, self._desks = document, list[Desk]()
        self.log, self.dice = LogView(document, headed=False), DiceBox(document)
        self.log.setContentsMargins(0, 4, 0, 0)
        self.tabBar().setDrawBase(False)
        self.addTab(self.log, "Log")
        self.setCornerWidget(self.log.with_hidden)
        self.currentChanged.connect(lambda place: self.log.with_hidden.setVisible(place == 0))
        self._dice_page = QWidget()
        self._dice_page.setLayout(column(self.dice, STRETCH, margin=6))
        self.addTab(self._dice_page, "Dice")

    def refresh(self) -> None:
        desks = [desk for desk in self._document.table.ruleset.desks if desk.page == "Encounter"]
        if desks != self._desks:
            self._desks = desks
            while (old := self.widget(_OWN)) is not None:
                self.removeTab(_OWN)
                old.deleteLater()
            for desk in desks:
                self.addTab(_scrolling(load("rules.desk_panel.DeskPanel")(self._document, desk)), literal(desk.title))

    def show_dice(self) -> None:
        self.setCurrentWidget(self._dice_page)
        self.dice.entry.setFocus()
        self.dice.entry.selectAll()

    def next_tab(self) -> None:
        self.setCurrentIndex((self.currentIndex() + 1) % self.count())


def _scrolling(panel: QWidget) -> QScrollArea:
    """A desk may be larger than its corner of the page."""
    area = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel)
    return area
