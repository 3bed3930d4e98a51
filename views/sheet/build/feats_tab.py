"""The Feats tab: each slot with its feat, and the feats that classes, race or the GM give."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QHeaderView, QWidget

from models.actions.building import drop_feat
from models.actions.filling import fill_in
from models.advancement.build import build_of
from models.advancement.feats import FLAW, FeatPlan
from models.content.characters import Feat
from models.core.words import counted, listed
from models.creature.sheet import Sheet
from models.creature.sources import feat_name
from views.document import Document
from views.explanation import Explanation
from views.sheet.build.feat_picker import FeatPicker
from views.widgets.controls import STRETCH, ElidedLabel, button, column, heading, row
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView


class FeatsTab(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        columns = (Column("Feat", 26), Column("From", 22), Column("What it does"))
        self.feats = RowsView(document, "Feats", columns, "No feats, and no slot for one yet. Add a level first.")
        self.feats.setWordWrap(True)
        self.feats.verticalHeader().setMinimumSectionSize(2 * self.fontMetrics().height() + 6)
        self.feats.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.slots = heading("")
        self.add = button("Add…", self._add, "Choose a feat", primary=True)
        self.grant = button("Grant…", partial(self._add, grant=True), "The GM gives a feat, for no slot")
        self.flaw = button("Flaw…", partial(self._add, flaw=True), "Take a flaw, and gain a feat for it")
        self.change = button("Change…", lambda: FeatPicker(document, self, self.feats.current).run())
        self.remove = button("Remove", lambda: self._remove(self.feats.current))
        self.fill = button("Fill the slots", lambda: document.act(fill_in, document.creature_id, ["feats"]))
        hint = ElidedLabel("Enter opens a feat's entry, and Delete removes it.", "dim")
        top = row(self.slots, STRETCH, self.add, self.grant, self.flaw)
        self.setLayout(column(top, (self.feats, 1), row((hint, 1), self.change, self.remove, self.fill), margin=10))
        self.feats.selectionModel().currentChanged.connect(self._enable)
        self.start = self.add

    def show_sheet(self, sheet: Sheet) -> None:
        plan = build_of(sheet).feats
        last = len(plan.slots)
        order = sorted(
            range(len(plan.taken)), key=lambda i: plan.slots.index(plan.slot_of[i]) if i in plan.slot_of else last
        )
        free = (
            Row(("free", n), [Cell("Choose…", tone="warning", on_click=self._add), str(slot)], on_activate=self._add)
            for n, slot in enumerate(plan.free)
        )
        self.feats.set_rows([*free, *(self._taken(sheet, plan, index) for index in order), *self._given(sheet)])
        self.slots.setText(f"{counted(len(plan.free), 'feat')} left to choose" if plan.free else "No slot is free")
        self.fill.setEnabled(bool(plan.free))
        self._enable()

    def _taken(self, sheet: Sheet, plan: FeatPlan, index: int) -> Row:
        taken, feat, name = plan.taken[index], plan.entry(index), plan.name(index)
        if index in plan.slot_of:
            source = Cell(str(plan.slot_of[index]), tone="dim")
        elif index in plan.chosen:
            source = Cell("⚠ no slot", tone="bad")
        else:
            flaw = FLAW in feat.lists
            source = Cell("Flaw" if flaw else f"Granted: {taken.reason}" if taken.reason else "Stat block", tone="dim")
        lacking = sheet.lapsed_feats.get(name)
        warning = f"⚠ Does nothing without {listed(lacking)}. " if lacking else ""
        key = taken, plan.taken[:index].count(taken)
        return self._row(key, name, feat, source, warning, index)

    def _given(self, sheet: Sheet) -> Iterator[Row]:
        for number, source in enumerate(source for source in sheet.sources if not source.reason):
            for given in source.gives.grants:
                feat = sheet.library.feats[given.id]
                name = feat_name(feat, given.choice.replace("{choice}", source.choice), sheet.library)
                origin = source.origin.title() if source.name == feat.name else source.name
                yield self._row((name, origin, number), name, feat, Cell(origin, tone="dim"), "", None)

    def _row(self, key: object, name: str, feat: Feat, source: Cell, warning: str, index: int | None) -> Row:
        text = warning + (feat.summary or "A name alone. Open it to fill it in.")
        cells = [Cell(name, bold=True), source, Cell(text, tone="bad" if warning else "")]
        about = Explanation(name, text=text)
        opened = partial(self.document.open_entry, feat)
        return Row(key, cells, index, lambda _: about, opened, partial(self._remove, index))

    def _enable(self) -> None:
        for control in (self.change, self.remove):
            control.setEnabled(self.feats.current is not None)

    def _add(self, grant: bool = False, flaw: bool = False) -> None:
        FeatPicker(self.document, self).run(grant, flaw)

    def _remove(self, index: int | None) -> None:
        if index is not None:
            self.document.act(drop_feat, self.document.creature_id, index)
