"""Designing a weapon from a size, a category and traits."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from models.core.words import capitalized
from models.houserules.weapons.traits import CATEGORIES, FINESSE, SIZES, TRAITS, Build, Trait, build_of
from models.stats.size import Size
from views.armory.bench import Bench
from views.widgets.controls import STRETCH, column, combo_box, heading, label, line_edit, row
from views.widgets.forms import sentence
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView

_COLUMNS = (Column("Trait"), Column("Rank", 4, "^"), Column("Cost", 4, "^"), Column("Effect"))


class TraitDesigner(QWidget):
    """One line for the weapon on the bench, which unfolds. Any change makes a new weapon, and leaves that one alone."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self._build = Build("one-handed", "martial")
        self.summary, self.unfold = label(wrap=True), QCheckBox("Design your own")
        self.name = line_edit("Name of the new weapon")
        self.sizes = combo_box("Weapon size", ((text, size) for size, text in SIZES.items()))
        self.categories = combo_box("Category", ((text, category) for category, text in CATEGORIES.items()))
        self.budget, self.faults = label(wrap=True), label(tone="bad", wrap=True)
        self.traits = RowsView(None, "Traits", _COLUMNS)
        self.traits.fit_rows(len(TRAITS))
        self.details = QWidget()
        self.about = label(tone="dim", wrap=True)
        for choice in (self.sizes, self.categories):
            choice.setMinimumContentsLength(6)
        fields = row((self.name, 1), self.sizes, self.categories)
        self.details.setLayout(column(fields, self.budget, self.traits, self.about, self.faults))
        self.setLayout(column(row(heading("Traits"), STRETCH, self.unfold), self.summary, self.details, spacing=4))
        self.traits.selectionModel().currentChanged.connect(self._explain)
        self.details.hide()
        self.unfold.toggled.connect(self.details.setVisible)
        self.name.editingFinished.connect(self._rename)
        self.sizes.activated.connect(self._reshape)
        self.categories.activated.connect(self._reshape)

    def refresh(self) -> None:
        gear = self._bench.gear
        build = build_of(gear.ordinary.weapon) if not gear.is_finished else None
        self.setVisible(build is not None)
        if not build:
            return
        self._build, wielder, draft = build, gear.size, self._bench.draft
        self.summary.setText(str(build))
        self.name.setPlaceholderText(self._usual_name())
        if not self.name.isModified():
            self.name.setText(draft.name if draft else "")
        self.sizes.setCurrentIndex(self.sizes.findData(build.size))
        self.categories.setCurrentIndex(self.categories.findData(build.category))
        paid = f", {build.budget - build.free} of them paid for by drawbacks" * (build.budget > build.free)
        self.budget.setText(f"{build.spent} of {build.budget} benefits used{paid}.")
        self.faults.setText(" ".join(map(sentence, build.objections(wielder))))
        self.faults.setVisible(bool(self.faults.text()))
        self.traits.set_rows([self._row(trait, wielder) for trait in TRAITS])
        self._explain()

    def _explain(self) -> None:
        """The selected trait in full, as its row has room for only the start."""
        self.about.setText(self.traits.current or "")
        self.about.setVisible(bool(self.about.text()))

    def _row(self, trait: Trait, wielder: Size) -> Row:
        build, set_rank = self._build, partial(self._set_rank, trait)
        rank, barred = build.rank(trait), self._barred(trait, wielder)
        caveat = capitalized(barred)
        if trait is FINESSE and not rank and build.finesse_unasked(wielder):
            caveat = f"A Light weapon has it unasked, for a {wielder.title()} wielder"
        elif trait.kind == "drawback" and build.pays(trait) < rank:
            caveat = "It pays for nothing where it cannot bite"
        cost = {"benefit": str(rank or 1), "drawback": f"-{build.pays(trait) if rank else 1}", "free": "0"}
        cells = (
            Cell(trait.name, tone="dim" if barred else "", checked=bool(rank), on_check=lambda on: set_rank(int(on))),
            Cell(str(rank), edit=Edit(rank, set_rank, (0, trait.most))) if trait.most > 1 else "",
            Cell(cost[trait.kind], tone="" if rank else "dim"),
            Cell("✕ " * bool(barred) + (caveat or trait.effect), tone="dim" if barred else ""),
        )
        return Row(trait.id, cells, " ".join(map(sentence, filter(None, (trait.effect, caveat)))))

    def _barred(self, trait: Trait, wielder: Size) -> str:
        """Why a trait that it lacks cannot be added."""
        if self._build.rank(trait):
            return ""
        more, known = self._build.with_rank(trait, 1), set(self._build.misfits(wielder))
        over = "no budget is left" if trait.kind == "benefit" and more.spent > more.budget else ""
        return next((reason for reason in more.misfits(wielder) if reason not in known), over)

    def _usual_name(self) -> str:
        draft = self._bench.draft
        return draft.name if draft else capitalized(f"{self._bench.gear.ordinary.name} variant")

    def _set_rank(self, trait: Trait, rank: int) -> None:
        self._design(self._build.with_rank(trait, rank))

    def _reshape(self) -> None:
        self._design(replace(self._build, size=self.sizes.currentData(), category=self.categories.currentData()))

    def _rename(self) -> None:
        if self.name.isModified():
            self._design(self._build)

    def _design(self, build: Build) -> None:
        bench, name = self._bench, " ".join(self.name.text().split()) or self._usual_name()
        self.name.setModified(False)
        if designed := bench.table.ruleset.gear.designed_weapon:
            bench.design_on(designed(name, build.weapon()))
            if bench.design.strength:
                bench.edit(strength=0)
