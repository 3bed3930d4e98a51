"""Each side's strength by round: beside the log of a battle, and on its encounter afterwards."""

from PySide6.QtWidgets import QTabWidget

from models.campaign.fight import Fight
from models.campaign.skirmish import is_battle, strengths
from views.document import Document
from views.encounter.panel import EncounterPanel
from views.widgets.controls import column
from views.widgets.plot import Plot, Series


class StrengthPanel(EncounterPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.plot = Plot("Plot of each side's hit points by round", "After round", "Hit points")
        self.setLayout(column(self.plot))
        self.setContentsMargins(0, 4, 0, 0)

    def refresh_in(self, tabs: QTabWidget, fight: Fight | None) -> None:
        """Its tab shows for a battle that has begun."""
        shown = fight is not None and fight.encounter.stage != "prepared" and is_battle(self.document.table, fight)
        if tabs.isTabVisible(place := tabs.indexOf(self)) != shown:
            tabs.setTabVisible(place, shown)
        self.turn_to(fight.encounter.id if fight and shown else "")

    def show_fight(self, fight: Fight) -> None:
        rounds, lines, words = strengths(self.document.table, fight), [], []
        for side in fight.encounter.sides:
            if points := [(number, each[side.id]) for number, each in enumerate(rounds) if side.id in each]:
                start, now = points[0][1], points[-1][1]
                lines.append(Series(f"{side.name} {now / start:.0%}" if start else side.name, points, side.color))
                words.append(f"{side.name}: {', '.join(f'{value:,}' for _, value in points)}")
        self.plot.show_lines(lines, "; ".join(words))
        self.plot.setToolTip("The hit points of all who are still fighting, with the whole pool of each unit")
