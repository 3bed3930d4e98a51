"""Beside the attack panel: the log, the dice box, and what the house rules keep for a fight."""

from PySide6.QtWidgets import QTabWidget

from models.campaign.fight import Fight
from views.dice.box import DiceBox
from views.document import Document
from views.encounter.desks import Desks
from views.encounter.skirmish.strength import StrengthPanel
from views.widgets.controls import STRETCH, boxed, column
from views.widgets.log_view import LogView


class SideTabs(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__(documentMode=True)
        self.setAccessibleName("Log, dice and house rules")
        self._document = document
        self.log, self.dice, self.desks = LogView(document, headed=False), DiceBox(document), Desks(document)
        self.log.setContentsMargins(0, 4, 0, 0)
        self._dice_page = boxed(column(self.dice, STRETCH, margin=6))
        self.tabBar().setDrawBase(False)
        for page, title in ((self.log, "Log"), (self._dice_page, "Dice"), (self.desks, "Rules")):
            self.addTab(page, title)
        self.strength = StrengthPanel(document)
        self.insertTab(2, self.strength, "Strength")
        self.setCornerWidget(self.log.with_hidden)
        self.currentChanged.connect(lambda: self.log.with_hidden.setVisible(self.currentWidget() is self.log))

    def refresh(self) -> None:
        self.desks.refresh_in(self)
        self.strength.refresh_in(self, Fight.running(self._document.campaign))

    def show_dice(self) -> None:
        self.setCurrentWidget(self._dice_page)
        self.dice.entry.setFocus()
        self.dice.entry.selectAll()

    def next_tab(self) -> None:
        """Each rule's desk counts as one."""
        choice = self.desks.choice
        if self.currentWidget() is self.desks and choice.currentIndex() + 1 < choice.count():
            choice.setCurrentIndex(choice.currentIndex() + 1)
            return
        choice.setCurrentIndex(0)
        later = range(self.currentIndex() + 1, self.count())
        self.setCurrentIndex(next(filter(self.isTabVisible, later), 0))
