"""The odds of a dispel, and a dispel by a typed caster level."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from models.actions.fight.play import perform
from models.actions.fight.wards.dispelling import MOST_LEVEL, Dispel, caster_level, way_named
from models.campaign.routine import Target
from models.encounter.dispel import WAYS, Dispeller, dispeller_of
from views.document import Document
from views.encounter.magic.dialog import figures_in_order, likely_targets
from views.sheet.spells.dispel_odds import DispelOdds
from views.sheet.spells.targets import TargetList
from views.widgets.controls import combo_box, label, spin_box
from views.widgets.forms import FormDialog

_HINT = "For a spell-like ability, or by the GM's word: it spends nothing. Cast a spell (C) spends the slot."


class DispelDialog(FormDialog):
    def __init__(self, parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
        sheet = document.table.sheet(actor)
        super().__init__(parent, f"{sheet.creature.name} dispels magic", (), self._finish, "Dispel", _HINT)
        self._document, self._actor = document, actor
        dispels = (spell for spell in document.library.spells if dispeller_of(spell, actor, 1))
        self.spell = combo_box("As the spell", ((spell.name, spell.id) for spell in dispels))
        self.level = spin_box("Caster level", 1, MOST_LEVEL, caster_level(sheet))
        self.way = combo_box("Choice", ((way, way) for way in WAYS))
        ticked = likely_targets(document, actor, selected)
        self.targets = TargetList(document, figures_in_order(document), map(Target, ticked), suggested=len(ticked) < 2)
        self.odds = DispelOdds(document)
        for control in (self.level, self.spell, self.way):
            self.form.addRow(label(control.accessibleName()), control)
        self.form.addRow(self.targets)
        self.form.addRow(self.odds)
        for signal in (self.level.valueChanged, self.spell.currentIndexChanged, self.way.currentIndexChanged):
            signal.connect(self._foresee)
        self.targets.changed.connect(self._foresee)
        self._foresee()
        self.setMinimumWidth(90 * self.fontMetrics().averageCharWidth())
        self.level.setFocus()

    def _dispel(self, targets: tuple[Target, ...]) -> Dispel:
        spell, level = self._document.library.spells[self.spell.currentData()], self.level.value()
        dispeller = dispeller_of(spell, self._actor, level) or Dispeller(self._actor, level)
        return Dispel(dispeller=dispeller, way=way_named(self.way.currentData()), targets=targets)

    def _foresee(self) -> None:
        self.odds.foresee(self._dispel(self.targets.chosen))

    def _finish(self) -> None:
        self._document.apply(perform, self._dispel(self.targets.targets()))


def dispel_magic(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    DispelDialog(parent, document, actor, selected).run()
