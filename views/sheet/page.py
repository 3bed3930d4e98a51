"""The Party page: the selected creature's heading over its tabs."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedLayout, QTabWidget, QWidget

from views.document import Document
from views.sheet.heading import Heading
from views.sheet.roster_commands import add_monster_from_compendium, new_character
from views.widgets.controls import STRETCH, boxed, button, column, label, row
from views.widgets.lazy import Lazy
from views.widgets.theme import font
from views.widgets.view import View

TABS = {
    "Sheet": "sheet.sheet_tab.SheetTab",
    "Build": "sheet.build.build_tab.BuildTab",
    "Skills": "sheet.build.skills_tab.SkillsTab",
    "Feats": "sheet.build.feats_tab.FeatsTab",
    "Features": "sheet.features_tab.FeaturesTab",
    "Gear": "load.gear_tab.GearTab",
    "Spells": "sheet.spells.spells_tab.SpellsTab",
    "Forms": "sheet.forms.forms_tab.FormsTab",
    "States": "sheet.states_tab.StatesTab",
}


class PartyPage(View):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Parts of the sheet")
        self._views = {name: Lazy(document, path) for name, path in TABS.items()}
        for name, view in self._views.items():
            self.tabs.addTab(view, name)
        self.heading = Heading(document, lambda: self.show_tab("Build"))
        sheet = boxed(column(self.heading, (self.tabs, 1), spacing=0))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(sheet)
        self._stack.addWidget(self._empty())
        self.refresh()

    def show_tab(self, name: str) -> QWidget:
        self.tabs.setCurrentWidget(self._views[name])
        view: QWidget = self._views[name].view
        return view

    def refresh(self) -> None:
        self._stack.setCurrentIndex(0 if self.document.creature_id else 1)

    def _empty(self) -> QWidget:
        title = label("Nobody has mustered yet")
        title.setFont(font(1.6, bold=True))
        hint = label("Make a character step by step, or take a monster from the compendium.", "dim")
        for text in (title, hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        new = button("New character…", lambda: new_character(self.document, self), primary=True)
        monster = button("Add a monster…", lambda: add_monster_from_compendium(self.document, self))
        return boxed(column(STRETCH, title, hint, row(STRETCH, new, monster, STRETCH), STRETCH, spacing=12))
