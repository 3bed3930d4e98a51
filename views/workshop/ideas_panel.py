"""“What can I make now?” for the selected crafter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox

from models.actions.crafting import bench_of, plan_job
from models.campaign.table import Table
from models.content.items import Design
from models.core.money import money_text
from models.core.names import words
from models.core.words import percent
from models.crafting.ideas import makeable
from models.crafting.plan import Bench, Order, Plan
from views.document import Document
from views.explanation import Explanation
from views.load.inventory_rows import gold_text
from views.widgets.controls import ElidedLabel, column, combo_box, heading, line_edit, row, set_choices
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View
from views.workshop.explaining import explain_plan, time_text

_COLUMNS = (
    Column("Item"),
    Column("Cost", 11, ">"),
    Column("XP", 5, ">"),
    Column("Time", 12, ">"),
    Column("Outlook", 20, ">"),
)
_MOST_SHOWN = 200


class IdeasPanel(View):
    def __init__(self, document: Document, make: Callable[[Design], object]) -> None:
        super().__init__(document)
        self._make = make
        self._bench: Bench | None = None
        self._plans: list[Plan] = []
        self.means = ElidedLabel(tone="dim")
        self.search = line_edit("Filter what can be made", placeholder="Type to filter; Enter on a row starts it")
        self.category = combo_box("Kind of item", ())
        self.affordable = QCheckBox("Only what is affordable")
        self.affordable.setChecked(True)
        self.table = RowsView(document, "What can be made now", _COLUMNS)
        filters = row((self.search, 1), self.category, self.affordable)
        self.setLayout(column(row(heading("What can I make now?"), (self.means, 1), spacing=12), filters, self.table))
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._go_to_table)
        self.category.currentIndexChanged.connect(self._filter)
        self.affordable.toggled.connect(self._filter)

    def refresh(self) -> None:
        old, crafter = self._bench, self.document.creature_id
        self._bench = bench = bench_of(self.document.table, crafter) if crafter else None
        if not bench:
            self._plans = []
        elif old and bench.is_like(old):
            self._plans = [bench.costed(plan) for plan in self._plans]
        else:
            self._plans = sorted(makeable(bench), key=lambda plan: (not plan.recipe, plan.gear.name.lstrip("+1 ")))
        if bench:
            creature = bench.sheet.creature
            self.means.setText(f"{creature.name}: {gold_text(creature.coins.value)}, {bench.spare_xp:,} XP to spare")
        self._offer_categories()
        self._filter()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self._go_to_table()
        else:
            super().keyPressEvent(event)

    def _go_to_table(self) -> None:
        if self.table.rows.rows:
            self.table.select_key(self.table.rows.rows[0].key)
            self.table.setFocus()

    def _offer_categories(self) -> None:
        categories = sorted({plan.gear.kind.category for plan in self._plans})
        choices = (("Everything", ""), *((each.capitalize(), each) for each in categories))
        with QSignalBlocker(self.category):
            set_choices(self.category, choices, self.category.currentData())

    def _filter(self) -> None:
        wanted, category = words(self.search.text()), self.category.currentData()
        named = [p for p in self._plans if all(word in " ".join(words(p.gear.name)) for word in wanted)]
        found = [plan for plan in named if category in ("", plan.gear.kind.category)]
        shown = [plan for plan in found if plan.ready or not self.affordable.isChecked()]
        rows = [self._row(plan) for plan in shown[:_MOST_SHOWN]]
        if len(shown) > _MOST_SHOWN:
            rows.append(Row("more", [Cell(f"And {len(shown) - _MOST_SHOWN:,} more: type to filter", tone="dim")]))
        self.table.empty = "Nothing matches." if self._bench else "Make a character on the Party page first."
        if found:
            self.table.empty = "Nothing is affordable. Untick “Only what is affordable” to see what is lacking."
        self.table.set_rows(rows)
        self.table.viewport().update()

    def _row(self, plan: Plan) -> Row:
        worth = plan.gold + (sum(plan.recipe.resources.values()) if plan.recipe else 0)
        cost = Cell(gold_text(worth), plan.recipe.cost_text if plan.recipe else money_text(worth))
        cells = plan.gear.name, cost, f"{plan.xp:,}" if plan.xp else "", time_text(plan), _remark(plan)
        explain = partial(_explain, self.document.creature_id, plan.design)
        return Row(plan.design, cells, plan.design, explain, partial(self._make, plan.design))


def _remark(plan: Plan) -> Cell:
    if short := [need.text for need in plan.means if need.standing == "missing"]:
        return Cell(f"Needs {', '.join(short)}", tone="bad")
    if helped := [need for need in plan.prerequisites if need.standing != "met"]:
        return Cell("With help" if helped[0].standing == "helped" else "Ask the GM", helped[0].note, "warning")
    chance = min((each.success for each in plan.odds()), default=None)
    return Cell("" if chance is None else f"{percent(chance)} a check", tone="dim")


def _explain(crafter_id: str, design: Design, table: Table) -> Explanation:
    return explain_plan(plan_job(table, crafter_id, Order(design)))
