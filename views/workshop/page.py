"""The Workshop page: the party's jobs, what can be made, and the tabs that house rules add."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from models.campaign.records import Switch
from models.content.items import Design
from models.crafting.job import Job
from views.document import Document
from views.widgets.controls import STRETCH, button, column, heading, literal, row
from views.widgets.keys import WorkshopKey
from views.widgets.view import View
from views.workshop.custom_item import design_custom_item
from views.workshop.ideas_panel import IdeasPanel
from views.workshop.jobs_panel import JobsPanel
from views.workshop.new_job import start_job
from views.workshop.rule_panels import rule_tabs
from views.workshop.upgrading import pick_upgrade


class WorkshopPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.new = button("New job…", lambda: self._start(None), "Make anything, by its name", primary=True)
        self.upgrade = button("Upgrade…", self._upgrade, "Add magic to an item, for the difference in price")
        self.custom = button("Custom item…", self._invent, "Price a magic item of your own invention")
        self.jobs, self.ideas = JobsPanel(document), IdeasPanel(document, self._start)
        WorkshopKey.NEW.press(self.new)
        WorkshopKey.WORK.press(self.jobs.work)
        WorkshopKey.FILTER.bind(self.ideas, self.ideas.search.setFocus)
        top, bench = row(heading("Jobs"), STRETCH, self.new, self.upgrade, self.custom), QWidget()
        bench.setLayout(column(column(top, self.jobs), (self.ideas, 1), spacing=14, margin=10))
        self.tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.tabs.setAccessibleName("Workshop")
        self.tabs.addTab(bench, "Jobs")
        self.setLayout(column(self.tabs))
        self._switches: list[Switch] | None = None

    def refresh(self) -> None:
        for control in (self.new, self.upgrade, self.custom):
            control.setEnabled(bool(self.document.creature_id))
        self.jobs.start = self.jobs.table if self.document.campaign.all(Job) else self.new
        if (switches := self.document.campaign.all(Switch)) != self._switches:
            self._switches = switches
            self._ask_rules()

    def _ask_rules(self) -> None:
        shown = self.tabs.tabText(self.tabs.currentIndex())
        while old := self.tabs.widget(1):
            self.tabs.removeTab(1)
            old.deleteLater()
        for title, tab in rule_tabs(self.document):
            place = self.tabs.addTab(tab, literal(title))
            if literal(title) == shown:
                self.tabs.setCurrentIndex(place)
        # Tab would stop dead at a tab bar that is hidden.
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.tabs.count() > 1 else Qt.FocusPolicy.NoFocus)

    def _start(self, design: Design | None, count: int = 1, upgrading: str | None = None) -> None:
        if start_job(self.document, self, design, count, upgrading):
            self.jobs.table.select_key(self.document.campaign.all(Job)[-1].id)
            self.jobs.work.setFocus()

    def _upgrade(self) -> None:
        if chosen := pick_upgrade(self.document, self):
            design, holding = chosen
            self._start(design, holding.item.count if holding.gear.ordinary.ammunition else 1, holding.item.id)

    def _invent(self) -> None:
        if chosen := design_custom_item(self.document, self):
            self._start(chosen[0], upgrading=chosen[1])
