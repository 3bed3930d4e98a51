"""The controls for how an item is made and enchanted."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QTabBar, QWidget

from models.content.entry import Pick
from models.content.items import Design, Property
from models.core.money import copper, money_text
from models.gear.gear import second_name
from models.gear.legality import MOST_ENHANCEMENT, objections, property_objection
from models.gear.parts import Make, has_second, make_of, with_make
from models.gear.reading import with_spikes
from models.stats.size import Size
from views.armory.bench import Bench
from views.explanation import Explanation
from views.widgets.controls import STRETCH, column, combo_box, label, row, spin_box, tooltip
from views.widgets.forms import sentence
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_MOST_STRENGTH = 20


class MakeForm(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self.made_for = combo_box("Size", [("Its owner's", ""), *((size.title(), size.value) for size in Size)])
        self.strength, self._strength_label = spin_box("Strength rating", 0, _MOST_STRENGTH), label("Str rating")
        self.spikes, self.barding = QCheckBox("Spikes"), QCheckBox("Barding")
        self.part = QTabBar(expanding=False, drawBase=False)
        self.part.setAccessibleName("Which part")
        self.part.addTab("")
        self.part.addTab("")
        self.material = combo_box("Material", ())
        self.masterwork = QCheckBox("Masterwork")
        self.enhancement = spin_box("Enhancement", 0, MOST_ENHANCEMENT)
        columns = [Column("Property"), Column("Costs", 8, ">"), Column("Notes")]
        self.properties = RowsView(bench.document, "Special properties", columns)
        self.properties.setMinimumHeight(7 * self.fontMetrics().height())
        for box in (self.strength, self.enhancement):
            box.setPrefix("+")
        self._arrange()
        self.made_for.activated.connect(
            lambda: bench.edit(size=Size(s) if (s := self.made_for.currentData()) else None)
        )
        self.strength.valueChanged.connect(lambda rating: bench.edit(strength=rating))
        self.spikes.clicked.connect(self._set_spikes)
        self.barding.clicked.connect(lambda on: bench.edit(barding=on))
        self.part.currentChanged.connect(self._show)
        self.material.activated.connect(lambda: self._edit(material=self.material.currentData()))
        self.masterwork.clicked.connect(lambda on: self._edit(masterwork=on))
        self.enhancement.valueChanged.connect(lambda plus: self._edit(enhancement=plus))
        bench.changed.connect(self._show)

    def _arrange(self) -> None:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.addWidget(label("Size"), 0, 0)
        grid.addLayout(row((self.made_for, 1), self._strength_label, self.strength, self.spikes, self.barding), 0, 1)
        grid.addWidget(self.part, 1, 0, 1, 2)
        grid.addWidget(label("Material"), 2, 0)
        grid.addWidget(self.material, 2, 1)
        grid.addWidget(label("Enhancement"), 3, 0)
        grid.addLayout(row(self.enhancement, self.masterwork, STRETCH, spacing=12), 3, 1)
        self.made_for.setMinimumContentsLength(8)
        self.setLayout(column(grid, (self.properties, 1)))

    @property
    def _second(self) -> bool:
        return self.part.currentIndex() == 1

    @property
    def _make(self) -> Make:
        """A finished item shows the make that it is built on."""
        gear = self._bench.gear
        return make_of(gear.design if gear.is_finished else self._bench.design, gear, self._second)

    def _with(self, **fields: Any) -> Design:
        return with_make(self._bench.design, self._bench.gear, self._second, replace(self._make, **fields))

    def _edit(self, **fields: Any) -> None:
        self._bench.set_design(self._with(**fields))

    def _set_spikes(self, on: bool) -> None:
        self._bench.set_design(with_spikes(self._bench.design, on, self._bench.table.library) or self._bench.design)

    def _refusal(self, design: Design, standing: list[str]) -> str:
        """What the rules would say against the design that they do not say already."""
        found = objections(design, self._bench.table.rulebook.outfitter)
        return next((reason for reason in found if reason not in standing), "")

    def _show(self) -> None:
        design, gear, library = self._bench.design, self._bench.gear, self._bench.table.library
        with QSignalBlocker(self.part), QSignalBlocker(self.strength), QSignalBlocker(self.enhancement):
            self.part.setVisible(has_second(gear))
            self.part.setCurrentIndex(int(self._second and has_second(gear)))
            self.part.setTabText(0, "Shield" if gear.is_shield else "Armor" if gear.armor else "First end")
            self.part.setTabText(1, second_name(gear.ordinary).capitalize() + " as a weapon" * bool(gear.armor))
            self.strength.setValue(design.strength)
            self.enhancement.setValue(self._make.enhancement)
        self.made_for.setCurrentIndex(self.made_for.findData(design.size.value if design.size else ""))
        for control in (self.strength, self._strength_label):
            control.setVisible(bool(design.strength or (gear.weapon and gear.weapon.strength == "rated")))
        spiked = with_spikes(design, True, library)
        self.spikes.setVisible(bool(gear.armor))
        self.spikes.setEnabled(spiked is not None and not gear.is_finished)
        self.spikes.setToolTip(tooltip("" if spiked else f"{gear.kind.name} takes no spikes."))
        self.spikes.setChecked(spiked == design)
        self.barding.setVisible(bool(gear.armor) and not gear.is_shield)
        self.barding.setChecked(design.barding)
        bare = self._bench.table.rulebook.outfitter.gear(self._with(masterwork=False))
        implied = any(part.masterwork for part in bare.parts[self._second :][:1])
        self.masterwork.setChecked(implied or self._make.masterwork)
        self.masterwork.setEnabled(not implied and not gear.is_finished)
        for box in (self.material, self.enhancement, self.strength):
            box.setEnabled(not gear.is_finished)
        self.masterwork.setToolTip(tooltip("Its magic or its material makes it masterwork." if implied else ""))
        self._show_materials()
        self.properties.set_rows(list(self._property_rows()))

    def _show_materials(self) -> None:
        self.material.clear()
        self.material.addItem("Ordinary", "")
        standing = objections(self._with(material=""), self._bench.table.rulebook.outfitter)
        for place, material in enumerate(self._bench.table.library.materials, 1):
            reason = self._refusal(self._with(material=material.id), standing)
            self.material.addItem(material.name + " (not allowed)" * bool(reason), material.id)
            tip = tooltip(sentence(reason) if reason else material.summary)
            self.material.setItemData(place, tip, Qt.ItemDataRole.ToolTipRole)
        self.material.setCurrentIndex(self.material.findData(self._make.material))

    def _property_rows(self) -> Iterator[Row]:
        """Those for this kind of item come first. A property with a choice can be taken once for each choice."""
        table, make, standing = self._bench.table, self._make, self._bench.objections
        magic = self._with(enhancement=make.enhancement or 1)
        part = table.rulebook.outfitter.gear(magic).parts[-1 if self._second else 0]
        objection = partial(property_objection, gear=part, library=table.library)
        for found in sorted(table.library.properties, key=lambda found: bool(objection(found))):
            taken = [chosen for chosen in make.properties if chosen.id == found.id]
            yield from (self._row(found, chosen, "") for chosen in taken)
            if found.options or not taken:
                choice = next((option for option in found.options if Pick(id=found.id, choice=option) not in taken), "")
                added = self._adding(Pick(id=found.id, choice=choice))
                yield self._row(found, None, objection(found) or self._refusal(added, standing))

    def _row(self, found: Property, taken: Pick | None, refusal: str) -> Row:
        name = f"{found.name} ({taken.choice})" if taken and taken.choice else found.name
        toggle = partial(self._remove, taken) if taken else partial(self._add, found)
        on_check = None if self._bench.gear.is_finished else lambda _: toggle()
        price = f"+{found.bonus}" if found.bonus else money_text(copper(found.price))
        said = f"Not allowed: {refusal}." if refusal else ""
        cells = (
            Cell(name, tone="dim" if refusal else "", bold=bool(taken), checked=bool(taken), on_check=on_check),
            Cell(price, tone="dim" if refusal else ""),
            Cell(f"✕ {refusal}", tone="warning") if refusal else Cell(found.summary, tone="dim"),
        )
        about = Explanation(found.name, price, text="\n\n".join(filter(None, (said, found.summary))))
        return Row((found.id, taken.choice if taken else ""), cells, found, lambda _: about)

    def _adding(self, chosen: Pick) -> Design:
        """A property needs at least +1, so the first brings that with it."""
        make = self._make
        return self._with(properties=(*make.properties, chosen), enhancement=make.enhancement or 1)

    def _add(self, found: Property) -> None:
        choice = pick(self, found.name, [Choice(option, option) for option in found.options]) if found.options else ""
        if choice is not None:
            self._bench.set_design(self._adding(Pick(id=found.id, choice=choice)))

    def _remove(self, taken: Pick) -> None:
        self._edit(properties=tuple(chosen for chosen in self._make.properties if chosen != taken))
