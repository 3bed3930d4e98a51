"""The Forms tab, with a part for each way in which this creature can be changed."""

from typing import Literal

from PySide6.QtWidgets import QTabWidget, QWidget

from models.actions.companions import companions, open_bonds
from models.content.magic import Spell
from models.creature.open_forms import can_cast, form_entries
from models.creature.sheet import Sheet
from views.document import Document
from views.sheet.forms.companion_panel import CompanionPanel
from views.sheet.forms.form_panel import FormPanel
from views.sheet.forms.growth_panel import GrowthPanel
from views.sheet.forms.template_panel import TemplatePanel
from views.widgets.controls import column
from views.widgets.view import CreatureView, focus_on


class FormsTab(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self._creature_id = ""
        self.form = FormPanel(document)
        self.companions = CompanionPanel(document)
        self.growth = GrowthPanel(document)
        self.templates = TemplatePanel(document)
        self.parts = QTabWidget()
        self.parts.setAccessibleName("Ways to change the creature")
        self.parts.addTab(self.form, "Other forms")
        self.parts.addTab(self.companions, "Companions")
        self.parts.addTab(self.growth, "Hit Dice and size")
        self.parts.addTab(self.templates, "Templates")
        self.setLayout(column(self.parts, margin=6))

    def show_part(self, name: Literal["form", "companions", "templates"]) -> None:
        part = {"form": self.form, "companions": self.companions, "templates": self.templates}[name]
        if self.parts.isTabVisible(self.parts.indexOf(part)):
            self.parts.setCurrentWidget(part)
            focus_on(part)
        else:
            self.document.refused.emit(f"none of {self.sheet.creature.name}'s classes gives a companion")

    def show_sheet(self, sheet: Sheet) -> None:
        """Anyone can be polymorphed or given a template. For another creature, its most likely part opens."""
        creature = sheet.creature
        applies: dict[QWidget, bool] = {
            self.form: bool(sheet.form) or _changes_itself(sheet),
            self.companions: bool(sheet.master or open_bonds(sheet) or companions(self.document.table, creature.id)),
            self.growth: bool(sheet.library.race(creature.race).hit_dice or creature.extra_hit_dice or creature.size),
            self.templates: bool(creature.templates),
        }
        for part in (self.companions, self.growth):
            self.parts.setTabVisible(self.parts.indexOf(part), applies[part])
        if creature.id != self._creature_id:
            self._creature_id = creature.id
            if not applies[self.parts.currentWidget()]:
                self.parts.setCurrentWidget(next((part for part in applies if applies[part]), self.form))


def _changes_itself(sheet: Sheet) -> bool:
    return any(not isinstance(entry, Spell) or can_cast(sheet, entry) for entry in form_entries(sheet))
