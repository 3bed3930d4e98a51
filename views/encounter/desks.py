"""What the house rules keep for an encounter, before its fight and during it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QWidget

from models.campaign.desk import Desk
from views.document import Document
from views.encounter.panel import EncounterPanel
from views.widgets.controls import column, combo_box
from views.widgets.lazy import load


class Desks(QWidget):
    """One at a time, as several rules' titles would not fit on the tabs."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._desks = document, list[Desk]()
        self._encounter_id = ""
        self.choice = combo_box("House rule", ())
        self.area = QScrollArea(widgetResizable=True)
        self.area.setFrameShape(QFrame.Shape.NoFrame)
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.choice, (self.area, 1), spacing=0))
        self.setContentsMargins(0, 4, 0, 0)
        self.choice.currentIndexChanged.connect(self._show_desk)

    def refresh_in(self, tabs: QTabWidget) -> None:
        """Its tab shows while any rule in force has a desk."""
        desks = [desk for desk in self._document.table.ruleset.desks if desk.page == "Encounter"]
        if desks != self._desks:
            chosen, self._desks = self.choice.currentText(), desks
            self.choice.clear()
            self.choice.addItems([desk.title for desk in desks])
            self.choice.setCurrentText(chosen)
        if tabs.isTabVisible(place := tabs.indexOf(self)) != bool(desks):
            tabs.setTabVisible(place, bool(desks))

    def turn_to(self, encounter_id: str) -> None:
        self._encounter_id = encounter_id
        if isinstance(panel := self.area.widget(), EncounterPanel):
            panel.turn_to(encounter_id)

    def _show_desk(self, place: int) -> None:
        if old := self.area.takeWidget():
            old.deleteLater()
        if place >= 0 and self._desks[place].panel:
            self.area.setWidget(load(self._desks[place].panel)(self._document))
            self.turn_to(self._encounter_id)
        elif place >= 0:
            self.area.setWidget(load("rules.desk_panel.DeskPanel")(self._document, self._desks[place]))
