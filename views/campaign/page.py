"""The Campaign page: the campaign's name over its tabs."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabWidget, QWidget

from models.actions.campaign_info import rename_campaign
from views.campaign.tabs import TABS
from views.document import Document
from views.widgets.controls import column, line_edit
from views.widgets.lazy import Lazy
from views.widgets.theme import font
from views.widgets.view import View, finish_typing


class CampaignPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.name = line_edit("The campaign's name")
        self.name.setFont(font(1.2, bold=True))
        self.name.editingFinished.connect(self._rename)
        self.start = self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Parts of the campaign")
        self._views = {name: Lazy(document, path) for name, path in TABS.items()}
        for name, view in self._views.items():
            self.tabs.addTab(view, name)
        self.setLayout(column(column(self.name, margin=10), (self.tabs, 1), spacing=0))
        for keys, step in (("Ctrl+Tab", 1), ("Ctrl+Shift+Tab", -1)):  # or tabs within a tab would keep the keys
            QShortcut(QKeySequence(keys), self, partial(self._step, step))

    def _step(self, step: int) -> None:
        finish_typing(self.window())
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def show_tab(self, name: str) -> QWidget:
        self.tabs.setCurrentWidget(self._views[name])
        view: QWidget = self._views[name].view
        return view

    def refresh(self) -> None:
        self.name.setText(self.document.campaign.info.name)

    def _rename(self) -> None:
        if self.name.text().strip() != self.document.campaign.info.name:
            self.document.act(rename_campaign, self.name.text())
        self.refresh()
