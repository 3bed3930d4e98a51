"""What is left to choose and what breaks a rule, with the button that fills in the rest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QHeaderView

from models.actions.filling import fill_in
from models.advancement.finding import Finding, Topic
from models.advancement.problems import findings
from models.advancement.wealth import usual_budget
from models.core.money import GP
from models.creature.sheet import Sheet
from views.document import Document
from views.widgets.controls import STRETCH, button, column, heading, row, spin_box, tooltip
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView

_MOST_GOLD = 99_000_000


def left_to_do(sheet: Sheet) -> list[Finding]:
    found = list(dict.fromkeys(findings(sheet)))
    if not sheet.creature.abilities and not sheet.creature.stock:  # six 10s are legal, but nobody means them
        found.insert(0, Finding("abilities", "Ability scores left to choose", unfinished=True))
    return found


class Checklist(CreatureView):
    """`go` shows the place where a topic is settled. Without `shops`, gear is left out unless it is asked for."""

    def __init__(self, document: Document, go: Callable[[Topic], object], shops: bool = True) -> None:
        super().__init__(document)
        self._go, self._shops = go, shops
        self.list = RowsView(
            document, "Left to do", [Column("", 1, "^"), Column("")], "✓ Nothing is left, and all is legal."
        )
        self.list.setWordWrap(True)
        self.list.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.with_gear = QCheckBox("with gear worth")
        self.with_gear.setToolTip(tooltip("Add gear until all that it owns, coins included, is worth this much"))
        self.wealth = spin_box("Worth of gear, in gold pieces", 1, _MOST_GOLD)
        self.wealth.setSuffix(" gp")
        self.wealth.setGroupSeparatorShown(True)
        self.wealth.setEnabled(False)
        self.with_gear.toggled.connect(self.wealth.setEnabled)
        self.fill = button("Fill in the rest", self._fill, "Make sensible choices for all that is left", primary=True)
        title = row(heading("Left to do"), STRETCH, self.fill)
        self.setLayout(column(title, (self.list, 1), row(STRETCH, self.with_gear, self.wealth), spacing=4))
        self._shown: tuple[str, bool] | None = None
        self._budget = -1

    def show_sheet(self, sheet: Sheet) -> None:
        rows = []
        for finding in left_to_do(sheet):
            mark = Cell("○", "Left to choose", "dim") if finding.unfinished else Cell("⚠", "Against the rules", "bad")
            rows.append(Row(finding.text, [mark, finding.text], on_activate=partial(self._go, finding.topic)))
        self.list.set_rows(rows)
        creature, budget = sheet.creature, usual_budget(sheet) // GP
        if self._shown != (shown := (creature.id, bool(sheet.items))):
            self._shown = shown
            self.with_gear.setChecked(self._shops and not sheet.items and not (creature.stock and not creature.levels))
        if budget != self._budget:
            self._budget = budget
            self.wealth.setValue(budget)

    def _fill(self) -> None:
        self.wealth.interpretText()
        wealth = self.wealth.value() * GP if self.with_gear.isChecked() else 0
        self.document.act(fill_in, self.document.creature_id, wealth=wealth)
