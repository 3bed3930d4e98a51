"""The same moves in the real window, which is turned to the page of each, and painted after it."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from desktop.frame.workspace import PAGES
from desktop.window import MainWindow
from tests.stateful.machine import CampaignMachine
from views.campaign.tabs import TABS as CAMPAIGN_TABS
from views.sheet.page import TABS as PARTY_TABS

TABS = {"Party": PARTY_TABS, "Campaign": CAMPAIGN_TABS}


class WindowMachine(CampaignMachine):
    window = None

    def open(self):
        if self.window is None:
            self.window = MainWindow()
            self.window.show()
        self.window.open_campaign(self.path)
        self.document = self.window.document
        self.paint()

    def close(self):
        self.window.close_campaign()

    def teardown(self):
        super().teardown()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def turn_to(self, page, chance):
        """The clock and imports are at hand on any page."""
        page = "Encounter" if page == "Fight" else page if page in PAGES else chance.choice(list(PAGES))
        view = self.window.workspace.show_page(page)
        if page in TABS:
            view.show_tab(chance.choice(list(TABS[page])))
        self.tally["Shown", page] += 1
        self.paint()

    def make(self, page, move, chance):
        made = super().make(page, move, chance)
        self.paint()
        return made

    def travel(self, way, times=1):
        super().travel(way, times)
        self.paint()

    def paint(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
