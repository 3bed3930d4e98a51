"""The half of the dialog in which the GM says who fights, and how."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from models.actions.fight.skirmish.trials import usual_entrants
from models.campaign.campaign import Campaign
from models.encounter.trials.forces import Assumptions, Entrant
from models.encounter.unit import MEMBERS, Army
from views.widgets.controls import column, combo_box, heading, label, spin_box
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView

_COLUMNS = Column("Army"), Column("Side", 5, "^"), Column("Breaks at", 11, "^")
_BREAKING = {100: "never", 75: "75% lost", 50: "50% lost", 33: "33% lost", 25: "25% lost", 10: "10% lost"}
_TARGETS = ("Spread along the line", ""), ("On the weakest", "concentrated")
_INITIATIVE = ("By kind", ""), ("By army", "side")
_RUNS = [(f"{runs:,}", str(runs)) for runs in (200, 1000, 10_000)]


class Terms(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, usual = campaign, Assumptions()
        self._entrants = {entrant.army: entrant for entrant in usual_entrants(campaign)}
        self._absent: set[str] = set()
        self.armies = RowsView(None, "Armies that fight", _COLUMNS, "Make two armies and add their units first.")
        self.missile_rounds = spin_box("Rounds of missiles before contact", 0, 20, usual.missile_rounds)
        self.engaging = spin_box("Figures that can engage one", 1, 20, usual.engaging)
        self.reaching = spin_box("Members who reach a hero", 1, MEMBERS, usual.reaching)
        self.targets, self.initiative = combo_box("Attacks", _TARGETS), combo_box("Initiative", _INITIATIVE)
        self.runs = combo_box("Battles to play", _RUNS, "1000")
        self.wounded = QCheckBox("Begin with present wounds")
        self.wounded.setChecked(True)
        numbers, choices = QFormLayout(), QFormLayout()
        for spin in (self.missile_rounds, self.engaging, self.reaching):
            numbers.addRow(label(spin.accessibleName()), spin)
            spin.valueChanged.connect(self.changed)
        for combo in (self.targets, self.initiative, self.runs):
            choices.addRow(label(combo.accessibleName()), combo)
            combo.currentIndexChanged.connect(self.changed)
        self.wounded.toggled.connect(self.changed)
        assuming = column(heading("Assuming"), numbers, choices, self.wounded)
        self.setLayout(column((column(heading("Armies"), self.armies), 1), assuming, spacing=12))
        self._show_armies()

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for army_id, entrant in self._entrants.items() if army_id not in self._absent]

    @property
    def assumptions(self) -> Assumptions:
        return Assumptions(
            missile_rounds=self.missile_rounds.value(),
            engaging=self.engaging.value(),
            concentrated=bool(self.targets.currentData()),
            reaching=self.reaching.value(),
            by_side=bool(self.initiative.currentData()),
        )

    def _show_armies(self) -> None:
        self.armies.set_rows([self._row(entrant) for entrant in self._entrants.values()])
        self.changed.emit()

    def _row(self, entrant: Entrant) -> Row:
        key, breaking = entrant.army, [(text, share) for share, text in _BREAKING.items()]
        name = self._campaign.get(Army, key).name
        side = Edit(entrant.side, partial(self._set, key, "side"), (1, max(2, len(self._entrants))))
        breaks = Edit(entrant.breaks_at, partial(self._set, key, "breaks_at"), choices=breaking)
        cells = [
            Cell(name, checked=key not in self._absent, on_check=partial(self._enter, key)),
            Cell(str(entrant.side), "Armies with the same number fight together", edit=side),
            Cell(_BREAKING[entrant.breaks_at], "It flees once this share of its troops has fallen", edit=breaks),
        ]
        return Row(key, cells, key)

    def _enter(self, army_id: str, fights: bool) -> None:
        (self._absent.discard if fights else self._absent.add)(army_id)
        self._show_armies()

    def _set(self, army_id: str, field: str, value: int) -> None:
        self._entrants[army_id] = replace(self._entrants[army_id], **{field: value})
        self._show_armies()
