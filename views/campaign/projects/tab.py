"""The desks that the rules in force have for this tab, or else a word on what those rules are."""

from PySide6.QtWidgets import QTabWidget, QWidget

from models.campaign.desk import Desk
from views.document import Document
from views.rules.desk_panel import ListingPanel
from views.widgets.controls import STRETCH, boxed, button, column, heading, label, literal, row
from views.widgets.view import View

_ABOUT = {
    "Skill challenges": "A scene that the party wins with so many successful checks before so many failures. Muster "
    "keeps the score, and gives the exact chance of winning with the skills chosen.",
    "Projects": "Long work, such as mending a ship or digging in before a siege, watch by watch. Everyone takes a "
    "role, totals grow toward named goals, and each watch may bring trouble.",
}


class ProjectsTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._desks: list[Desk] = []
        self.tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.setAccessibleName("Kinds of undertaking")
        self.rules_button = button("Go to the Rules page", lambda: document.page_wanted.emit("Rules"), primary=True)
        about = [part for name, text in _ABOUT.items() for part in (heading(name), label(text, wrap=True))]
        opening = label("This tab serves two house rules, and both are off.", "dim", wrap=True)
        self.empty = boxed(column(opening, *about, row(self.rules_button, STRETCH), STRETCH, spacing=10, margin=20))
        self.setLayout(column(self.empty, self.tabs, margin=4))

    def refresh(self) -> None:
        desks = [desk for desk in self.document.table.ruleset.desks if desk.page == "Projects"]
        if desks != self._desks:
            self._desks, shown = desks, self.tabs.tabText(self.tabs.currentIndex())
            while page := self.tabs.widget(0):
                self.tabs.removeTab(0)
                page.deleteLater()
            for title, page in self._pages().items():
                place = self.tabs.addTab(page, title)
                if title == shown:
                    self.tabs.setCurrentIndex(place)
        self.empty.setVisible(not desks)
        self.tabs.setVisible(bool(desks))

    def _pages(self) -> dict[str, QWidget]:
        """One for each desk, and one for each group of listings that it sets apart."""
        panels: dict[str, list[tuple[QWidget, int]]] = {}
        for desk in self._desks:
            for listing in desk.listings:
                title = literal(f"{desk.title}: {listing.group.lower()}" if listing.group else desk.title)
                panels.setdefault(title, []).append((ListingPanel(self.document, listing), 1))
        return {title: boxed(column(*parts, spacing=10, margin=6)) for title, parts in panels.items()}
