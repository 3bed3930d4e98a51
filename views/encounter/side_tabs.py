"""Beside the attack panel: the log, the dice box, and what the house rules keep for a fight."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QTabWidget, QWidget

from models.campaign.desk import Desk
from models.campaign.fight import Fight
from views.dice.box import DiceBox
from views.document import Document
from views.encounter.prepare.panel import EncounterPanel
from views.encounter.skirmish.strength import StrengthPanel
from views.widgets.controls import STRETCH, boxed, column, combo_box
from views.widgets.lazy import load
from views.widgets.log_view import LogView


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
