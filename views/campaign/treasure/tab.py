"""The Treasure tab: the stash, the splits that have been made, and each character's wealth."""

from PySide6.QtWidgets import QTabWidget

from views.campaign.treasure.splits_panel import SplitsPanel
from views.campaign.treasure.stash_panel import StashPanel
from views.campaign.treasure.wealth_panel import WealthPanel
from views.document import Document
from views.widgets.controls import column
from views.widgets.view import View


class TreasureTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.stash, self.splits, self.wealth = StashPanel(document), SplitsPanel(document), WealthPanel(document)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Parts of the treasure")
        for name, panel in (("Stash", self.stash), ("Splits", self.splits), ("Wealth", self.wealth)):
            self.tabs.addTab(panel, name)
        self.setLayout(column(self.tabs))
