"""The upgrades that a budget buys the selected creature. They are tried on in slices, between the window's events."""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from models.actions.designs import buy_improvement, buy_in_use
from models.armory.comparing import expected_damage
from models.armory.upgrades import Candidate, Goal, Upgrade, best, candidates, tried
from models.core.money import GP, money_text
from models.core.words import capitalized, listed
from models.creature.sheet import Sheet
from models.gear.labels import description
from views.armory.bench import Bench
from views.document import Document
from views.explanation import Explanation
from views.widgets.controls import STRETCH, button, column, combo_box, label, row, spin_box
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_GOALS = (("AC", "ac"), ("Melee damage", "melee"), ("Ranged damage", "ranged"))
_SLICE = 0.03  # seconds
_MOST_GOLD = 10_000_000
_COLUMNS = (
    Column("Upgrade"),
    Column("Price", 11, ">"),
    Column("Gain", 6, ">"),
    Column("Gold a point", 10, ">"),
    Column("Also"),
)


class UpgradesTab(QWidget):
    def __init__(self, document: Document, bench: Bench, show_design: Callable[[], object]) -> None:
        super().__init__()
        self._document, self._bench, self._show_design = document, bench, show_design
        self._whose = ""  # the creature whose purse the budget was last set to
        self._search: Iterator[None] = iter(())
        self._timer = QTimer(self, interval=0)
        self.budget = spin_box("Budget", 0, _MOST_GOLD)
        self.budget.setSuffix(" gp")
        self.budget.setSingleStep(500)
        self.budget.setGroupSeparatorShown(True)
        self.goal = combo_box("What to gain", _GOALS)
        self.against = spin_box("Target's AC", 0, 99, 20)
        self.purse = label(tone="dim")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Trying upgrades")
        self.progress.setFixedHeight(6)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.list = RowsView(document, "Upgrades", _COLUMNS)
        self.buy_button = button("Buy", self._buy, "Pay for it, and put it to use", primary=True)
        self.open_button = button("Open as a design", self._open)
        self.list.enables(self.buy_button, self.open_button)
        asked = row(
            label("Spend up to"),
            self.budget,
            label("on"),
            self.goal,
            label("Foe's AC"),
            self.against,
            STRETCH,
            self.purse,
        )
        hint = label("The most gain for the gold comes first. Each is reckoned alone.", "dim", wrap=True)
        self.setLayout(
            column(asked, self.progress, (self.list, 1), row((hint, 1), self.open_button, self.buy_button), margin=8)
        )
        self._timer.timeout.connect(self._work)
        for changed in (
            self.budget.valueChanged,
            self.against.valueChanged,
            self.goal.currentIndexChanged,
            bench.changed,
        ):
            changed.connect(self._start)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        super().hideEvent(event)

    def _start(self) -> None:
        sheet = self._document.sheet
        if not self.isVisible():
            return
        if sheet and sheet.creature.id != self._whose:
            self._whose = sheet.creature.id
            self.budget.setValue(min(_MOST_GOLD, sheet.creature.coins.value // GP))
        self.purse.setText(f"In the purse: {money_text(sheet.creature.coins.value)}" if sheet else "")
        self.list.empty = "Trying upgrades…" if sheet else "Make a character on the Party page first."
        self.list.set_rows([])
        self._search = self._searching(sheet, self.goal.currentData()) if sheet else iter(())
        self.progress.setRange(0, 0)
        self.progress.show()
        self._timer.start()

    def _work(self) -> None:
        until = monotonic() + _SLICE
        for _ in self._search:
            if monotonic() > until:
                return
        self._timer.stop()
        self.progress.hide()

    def _searching(self, sheet: Sheet, goal: Goal) -> Iterator[None]:
        waiting: list[Candidate] = []
        for candidate in candidates(sheet, goal, self.budget.value() * GP):
            waiting.append(candidate)
            yield
        self.progress.setRange(0, len(waiting))
        found = []
        for done, candidate in enumerate(waiting, 1):
            if (upgrade := tried(sheet, candidate, goal, self.against.value())).gain > 0:
                found.append(upgrade)
            self.progress.setValue(done)
            yield
        self.list.empty = "Nothing within this budget is a gain. Try a larger one."
        self.list.set_rows([self._row(upgrade, goal) for upgrade in best(found)])
        self.list.viewport().update()

    def _row(self, upgrade: Upgrade, goal: Goal) -> Row:
        candidate, gain = upgrade.candidate, f"{float(upgrade.gain):+.{0 if goal == 'ac' else 2}f}"
        also = "; ".join(_side_effects(upgrade, goal, self.against.value()))
        each = f"{round(candidate.price / upgrade.gain / GP):,}"
        cells = (candidate.gear.name, money_text(candidate.price), Cell(gain, bold=True), each, Cell(also, tone="dim"))
        said = (
            also and f"{capitalized(also)}.",
            *description(candidate.gear),
            *(f"{found.name}: {found.summary}" for found, _ in candidate.gear.properties),
        )
        about = Explanation(candidate.gear.name, gain, text="\n\n".join(filter(None, said)))
        return Row(candidate.design, cells, candidate, lambda _: about, self._open)

    def _buy(self) -> None:
        if candidate := self.list.current:
            buy = (
                partial(buy_improvement, item_id=candidate.improving)
                if candidate.improving
                else partial(buy_in_use, holder_id=self._whose)
            )
            self._document.act(buy, design=candidate.design)

    def _open(self) -> None:
        if not (candidate := self.list.current):
            return
        if candidate.gear.form == "other":
            self._document.open_entry(candidate.gear.kind)
        else:
            self._show_design()
            self._bench.open(candidate.design, candidate.improving)


def _side_effects(upgrade: Upgrade, goal: Goal, armor_class: int) -> Iterator[str]:
    found = upgrade.comparison
    if goal != "ac" and found.change("ac"):
        yield f"AC {found.change('ac'):+}"
    if goal == "ac":
        before, after = (expected_damage(routine, armor_class) for routine in found.routines())
        if after != before:
            yield f"damage {float(after - before):+.1f}"
    if found.change("speed"):
        yield f"speed {found.change('speed'):+} ft"
    if found.change("spell_failure") and any(caster.casting.tradition == "arcane" for caster in found.before.casters):
        yield f"spell failure {found.change('spell_failure'):+}%"
    if owned := found.before.fitted.by_id.get(upgrade.candidate.improving):
        yield f"improves {owned.name}"
    if found.replaced:
        yield f"replaces {listed(found.replaced)}"
    if found.stowed:
        yield f"{listed(found.stowed)} put away"
