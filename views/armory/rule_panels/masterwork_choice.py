"""Choosing the benefit that a masterwork weapon gains, or the drawback that it loses."""

from typing import cast

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QWidget

from models.core.words import capitalized
from models.houserules.weapons.masterwork_traits import (
    choose_trait,
    chosen_trait,
    gain_text,
    plain_build,
    trait_objection,
    with_trait,
)
from models.houserules.weapons.traits import TRAITS
from views.armory.bench import Bench
from views.widgets.controls import button, combo_box, heading, row

_TRAITS = tuple(trait for trait in TRAITS if trait.kind != "free")


class MasterworkChoice(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self.choice = combo_box("Masterwork trait", [("", ""), *((trait.name, trait.id) for trait in _TRAITS)])
        self.choice.setMaxVisibleItems(len(TRAITS))
        self.keep = button("Apply", self._keep, "Give the owned weapon this choice, at no cost")
        self.setLayout(row(heading("Masterwork"), (self.choice, 1), self.keep, spacing=10))
        self.choice.activated.connect(self._choose)

    def refresh(self) -> None:
        gear = self._bench.gear
        self.setVisible(plain_build(gear) is not None)
        self.choice.setEnabled(gear.masterwork)
        first = "Gain a benefit or lose a drawback" if gear.masterwork else "Only if masterwork or magic"
        self.choice.setItemText(0, first)
        for place, trait in enumerate(_TRAITS, 1):
            reason = trait_objection(gear, trait)
            self.choice.setItemText(place, f"{trait.name}: {reason}" if reason else capitalized(gain_text(trait)))
            cast(QStandardItemModel, self.choice.model()).item(place).setEnabled(not reason)
        chosen = chosen_trait(gear.design) if gear.masterwork else None
        self.choice.setCurrentIndex(max(0, self.choice.findData(chosen.id)) if chosen else 0)
        owned = self._bench.owned
        self.keep.setVisible(bool(owned and owned.gear.masterwork))
        self.keep.setEnabled(bool(owned and chosen and chosen is not chosen_trait(owned.item.design)))

    def _keep(self) -> None:
        if (owned := self._bench.owned) and (trait := chosen_trait(self._bench.design)):
            self._bench.document.act(choose_trait, owned.item.id, trait)

    def _choose(self, place: int) -> None:
        self._bench.set_design(with_trait(self._bench.design, _TRAITS[place - 1] if place else None))
