"""The choices that go with unit cards: of what, with which other pages, and whether wounds are ticked."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from models.campaign.campaign import Campaign
from models.encounter.records import Encounter
from views.preview.order import Battle
from views.printing.battle.printout import CARDS_ALONE, PARTS
from views.widgets.controls import column, combo_box


class BattleOptions(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        encounters = ((f"Encounter: {each.name}", each.id) for each in campaign.all(Encounter))
        self.source = combo_box("Whose cards", [("The armies", ""), *encounters])
        self.parts = {part: QCheckBox(text) for part, text in PARTS.items()}
        self.wounds = QCheckBox("Tick present wounds")
        grid = QGridLayout()
        for place, (part, box) in enumerate(self.parts.items()):
            box.setChecked(part in CARDS_ALONE)
            grid.addWidget(box, *divmod(place, 2))
        self.setLayout(column(self.source, grid, self.wounds))
        self.source.currentIndexChanged.connect(self.changed)
        for box in (*self.parts.values(), self.wounds):
            box.clicked.connect(self.changed)

    @property
    def chosen(self) -> Battle:
        parts = frozenset(part for part, box in self.parts.items() if box.isChecked())
        return Battle(self.source.currentData(), parts, self.wounds.isChecked())

    def choose_whole(self, encounter_id: str) -> None:
        for box in (*self.parts.values(), self.wounds):
            box.setChecked(True)
        self.source.setCurrentIndex(self.source.findData(encounter_id))
        self.changed.emit()
