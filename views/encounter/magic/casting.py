"""Casting one of the acting figure's spells, or using one of its items."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from models.actions.fight.magic.casting import is_personal
from models.actions.fight.magic.onslaughts import are_allies
from models.campaign.routine import Cast, Target
from models.encounter.cures import is_healed_by
from models.encounter.vitality import is_dead
from views.document import Document
from views.encounter.magic.dialog import AimDialog, figures_in_order, likely_targets
from views.sheet.spells.casting import castable
from views.sheet.spells.terms import Terms


class SpellDialog(AimDialog[tuple[Cast, bool]]):
    def __init__(self, parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
        sheet, likely = document.table.sheet(actor), likely_targets(document, actor, selected)
        super().__init__(parent, document, f"{sheet.creature.name} casts", "Cast", castable(sheet), likely)
        self._actor, self._likely, self._selected = actor, likely, list(selected)
        self.terms: Terms | None = None
        self._place = QVBoxLayout()
        self.form.addRow(self._place)
        self.targets.changed.connect(lambda: self.terms and self.terms.foresee(self.targets.chosen))
        self.begin()

    def show_choice(self, value: tuple[Cast, bool] | None) -> None:
        if self.terms:
            self._place.removeWidget(self.terms)
            self.terms.hide()
            self.terms.deleteLater()
        self.terms = terms = Terms(self.document, value[0], traded=value[1]) if value else None
        self.about.setText(terms.spell.summary if terms else "")
        if terms:
            self._place.addWidget(terms)
            self._follow_targets(terms)
            terms.changed.connect(self._aim)
            self.targets.suggest(self._suggestion(terms))
        self._aim()

    def _follow_targets(self, terms: Terms) -> None:
        """A widget that is made late would come after the buttons, for the Tab key."""
        before: QWidget = self.targets.list
        for control in terms.controls():
            self.setTabOrder(before, control)
            before = control

    def _suggestion(self, terms: Terms) -> list[str]:
        """A kindly spell is for the ally whose row is selected; or else a cure for the worst hurt, or its caster."""
        if terms.spell.summons:
            return []
        if is_personal(terms.spell):
            return [self._actor]
        if terms.is_for_caster or "harmless" in terms.spell.save:
            healing = terms.spell.healing
            return self._allies(self._selected) or (self._worst_hurt(healing.energy) if healing else [self._actor])
        return self._likely

    def _allies(self, creature_ids: Iterable[str]) -> list[str]:
        return [each for each in creature_ids if are_allies(self.document.table, self._actor, each)]

    def _worst_hurt(self, energy: str) -> list[str]:
        hurt = self._allies(each.id for each in figures_in_order(self.document) if each.damage)
        sheets = (s for s in map(self.document.table.sheet, hurt) if is_healed_by(s, energy) and not is_dead(s))
        worst = min(sheets, key=lambda sheet: sheet.hit_points_left / max(1, sheet.stat("hp").total), default=None)
        return [worst.creature.id if worst else self._actor]

    def _aim(self) -> None:
        self.targets.aim(self.terms.onslaught() if self.terms else None)

    def resolve(self, value: tuple[Cast, bool], targets: tuple[Target, ...]) -> None:
        if self.terms:
            self.terms.cast_on(targets)


def cast_spell(parent: QWidget, document: Document, actor: str, selected: Sequence[str]) -> None:
    if castable(document.table.sheet(actor)):
        SpellDialog(parent, document, actor, selected).run()
    else:
        document.refused.emit(f"{document.table.creature(actor).name} has no spell ready, and no item that casts one")
