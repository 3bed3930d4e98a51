"""Taking on a job: what it needs, what it costs, and how long it takes, all shown before anything is spent."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCompleter, QDialog, QFormLayout, QTextBrowser, QWidget

from models.actions import crafting
from models.actions.designs import store_draft, with_draft
from models.campaign.roster import in_play
from models.content.items import Design, ItemKind
from models.core.errors import MusterError
from models.crafting.mundane import COMPLEXITIES, CRAFT, trade_of
from models.crafting.plan import Order, Plan
from models.crafting.prerequisites import Requirement, Standing
from models.gear.reading import read_item
from views.document import Document
from views.widgets.breakdown_panel import explanation_html
from views.widgets.controls import (
    STRETCH,
    Tone,
    button,
    column,
    combo_box,
    label,
    line_edit,
    row,
    run_dialog,
    set_choices,
    spin_box,
)
from views.widgets.forms import sentence
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.workshop.explaining import figures
from views.workshop.method_box import MethodBox
from views.workshop.rule_panels import payment_control
from views.workshop.upgrading import starting_points

_MARKS: dict[Standing, tuple[str, Tone]] = {
    "met": ("✓ Met", "good"),
    "helped": ("✓ Helped", "accent"),
    "missing": ("✗ Missing", "bad"),
    "open": ("? Ask", "warning"),
}
_MOST_COUNT, _MOST_CASTER_LEVEL = 1000, 40


def start_job(
    document: Document,
    parent: QWidget,
    design: Design | None,
    count: int = 1,
    upgrading: str | None = None,
    draft: ItemKind | None = None,
) -> bool:
    """Whether a job was taken on. `upgrading` is the id of the item that is to become `design`.

    `draft` is the entry that the design is made on, if that is to be stored along with the job.
    """
    if not document.creature_id:
        document.refused.emit("a job needs a crafter; make a character on the Party page first")
        return False
    return run_dialog(NewJobDialog(document, parent, design, count, upgrading or "", draft))


class NewJobDialog(QDialog):
    def __init__(
        self,
        document: Document,
        parent: QWidget,
        design: Design | None,
        count: int,
        upgrading: str,
        draft: ItemKind | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("New job")
        self._document, self._design, self._unread = document, design, ""
        self._draft, self._table = draft, document.table.after(store_draft(document.table, draft, checked=False))
        library, table = self._table.library, self._table
        name = table.rulebook.outfitter.gear(design, table.sheet(document.creature_id).body.size).name if design else ""
        self.item = line_edit("Item", name, "masterwork longsword, wand of bless, cloak of resistance +2")
        completer = QCompleter([kind.name for kind in library.items], self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.item.setCompleter(completer)
        self.count = spin_box("Count", 1, max(count, _MOST_COUNT), count)
        crafters = ((each.name, each.id) for each in in_play(document.campaign, also=document.creature_id))
        self.crafter = combo_box("Crafter", crafters, document.creature_id)
        self.source = combo_box("Made from", ())
        self.caster_level = spin_box("Caster level", 0, _MOST_CASTER_LEVEL, design.caster_level if design else 0)
        self.caster_level.setSpecialValueText("Least")
        self.skill = combo_box("Craft skill", ((s.name, s.id) for s in library.skills if s.family == CRAFT))
        self.complexity = combo_box("Complexity", ((f"{n}, DC {dc}", str(dc)) for dc, n in COMPLEXITIES.items()), "10")
        self.method = MethodBox()
        self.waiver = line_edit("The GM’s reason", placeholder="The GM’s reason for doing without what is missing")
        controls = {each.name: payment_control(document, each.name) for each in table.ruleset.crafting.resources}
        self.payments = {resource: control for resource, control in controls.items() if control}
        needs = Column("Needs"), Column("", 9), Column("")
        self.checklist = RowsView(None, "Prerequisites", needs, "Type what is to be made.")
        self.costs = RowsView(None, "Costs and odds", (Column("Costs and odds"), Column("", 16, ">")))
        self.about = QTextBrowser(openLinks=False)
        self.about.setAccessibleName("Breakdown")
        self.fault = label(tone="bad", wrap=True)
        self.start_button = button("Start", self.accept, "Pay the costs and take the job on", primary=True)
        self._lay_out()
        self._offer_sources(upgrading)
        self._follow_edits()
        self._show()

    def _lay_out(self) -> None:
        self._trade = row((self.skill, 1), (self.complexity, 1))
        self._form = QFormLayout()
        self._form.addRow(label("Item"), row((self.item, 1), label("Count"), self.count))
        self._form.addRow(label("Crafter"), self.crafter)
        self._form.addRow(label("Made from"), self.source)
        self._form.addRow(label("Caster level"), self.caster_level)
        self._form.addRow(label("Craft"), self._trade)
        self._form.addRow(label("Checks"), self.method)
        numbers = row((self.costs, 1), (self.about, 1))
        buttons = row((self.waiver, 9), STRETCH, self.start_button, button("Cancel", self.reject))
        foot = column(*self.payments.values(), self.fault, buttons, spacing=8)
        self.setLayout(column(self._form, (self.checklist, 1), (numbers, 1), foot, spacing=8, margin=12))
        self.start_button.setDefault(True)
        self.resize(115 * self.fontMetrics().averageCharWidth(), min(640, 34 * self.fontMetrics().height()))

    def _follow_edits(self) -> None:
        self.item.textChanged.connect(self._read)
        self.crafter.currentIndexChanged.connect(self._follow_crafter)
        for box in (self.source, self.skill, self.complexity):
            box.currentIndexChanged.connect(self._show)
        self.count.valueChanged.connect(self._show)
        self.caster_level.valueChanged.connect(self._show)
        self.method.chosen.connect(self._show)
        self.costs.selectionModel().currentRowChanged.connect(self._explain)

    def _read(self, typed: str) -> None:
        self._design, self._unread = None, ""
        try:
            if typed.strip():
                self._design, count = read_item(typed, self._table.library)
                with QSignalBlocker(self.count), QSignalBlocker(self.caster_level):
                    self.count.setValue(count)
                    self.caster_level.setValue(self._design.caster_level)
        except MusterError as error:
            self._unread = str(error)
        self._follow_crafter()

    def _follow_crafter(self) -> None:
        self._offer_sources(self.source.currentData() or "", only_if_fit=True)
        self._show()

    def _offer_sources(self, chosen: str, only_if_fit: bool = False) -> None:
        table, crafter = self._table, self.crafter.currentData()
        found = starting_points(table, crafter, self._design, "" if only_if_fit else chosen) if self._design else []
        with QSignalBlocker(self.source):
            set_choices(self.source, [("New materials, all bought", ""), *found], chosen)

    def _order(self, design: Design) -> Order:
        return Order(
            replace(design, caster_level=self.caster_level.value()) if design.spell else design,
            self.count.value(),
            self.source.currentData() or "",
            self.method.method(self.skill.currentData() or ""),
            int(self.complexity.currentData()),
            self.waiver.text(),
        )

    def _show(self) -> None:
        plan, fault, crafter = None, self._unread, self.crafter.currentData()
        try:
            if self._design:
                plan = crafting.plan_job(self._table, crafter, self._order(self._design))
                fault = "; ".join(plan.faults)
        except MusterError as error:
            fault = str(error)
        needs = plan.prerequisites + plan.means if plan else ()
        self.checklist.set_rows([_need_row(number, need) for number, need in enumerate(needs)])
        found = figures(plan) if plan else []
        self.costs.set_rows([Row(each.title, [each.title, Cell(each.total, bold=True)], each) for each in found])
        if found and not self.costs.currentIndex().isValid():
            self.costs.select_key(found[0].title)
        self._explain()
        self._show_controls(plan)
        self._object(fault)

    def _show_controls(self, plan: Plan | None) -> None:
        mundane, recipe = bool(plan and plan.parts), plan.recipe if plan else None
        self._form.setRowVisible(self.source, self.source.count() > 1)
        self._form.setRowVisible(self.caster_level, bool(plan and plan.design.spell))
        self._form.setRowVisible(self._trade, bool(plan and mundane and not trade_of(plan.gear)))
        self._form.setRowVisible(self.method, mundane)
        self.waiver.setVisible(bool(plan and any(need.standing == "missing" for need in plan.prerequisites)))
        self.start_button.setEnabled(bool(plan and not plan.faults))
        for resource, control in self.payments.items():
            control.setVisible(bool(recipe and resource in recipe.resources))
            if recipe and resource in recipe.resources:
                control.show_due(self.crafter.currentData(), recipe)

    def _explain(self) -> None:
        self.about.setHtml(explanation_html(self.costs.current) if self.costs.current else "")

    def _object(self, reason: str) -> None:
        self.fault.setText(sentence(reason) if reason else "")
        self.fault.setVisible(bool(reason))

    def accept(self) -> None:
        if not self._design:
            return
        self.count.interpretText()
        self.caster_level.interpretText()
        choices = {name: control.choices() for name, control in self.payments.items() if not control.isHidden()}
        try:
            order = replace(self._order(self._design), choices=choices)
            start = partial(crafting.start_job, crafter_id=self.crafter.currentData(), order=order)
            self._document.apply(with_draft, self._draft, start)
        except MusterError as error:
            self._object(str(error))
        else:
            super().accept()


def _need_row(number: int, need: Requirement) -> Row:
    mark, tone = _MARKS[need.standing]
    return Row(number, [need.text, Cell(mark, tone=tone, bold=True), Cell(need.note, tone="dim")])
