"""The Rules page, drawn wholly from the rules' declarations."""

from functools import partial

from PySide6.QtWidgets import QFrame, QScrollArea

from models.houserules.consequences import flip_rule
from models.houserules.registry import RULES
from models.houserules.rule import HouseRule
from models.houserules.switches import is_on
from views.document import Document
from views.rules.rule_card import RuleCard
from views.rules.wording import by_topic
from views.widgets.controls import column, label, row
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View


class RulesPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.list = RowsView(None, "House rules", [Column("")])
        self.list.setAlternatingRowColors(False)
        self.list.setFixedWidth(27 * self.fontMetrics().horizontalAdvance("0"))
        self.card = RuleCard(document, next(iter(RULES.values())))
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setAccessibleName("About the rule")
        self._scroll.setWidget(self.card)
        note = label("With every rule off, the numbers are the SRD's. Turning a rule off deletes nothing.", "dim", True)
        self.setLayout(column((row(self.list, (self._scroll, 1), spacing=14), 1), note, spacing=8, margin=10))
        self.list.selectionModel().currentRowChanged.connect(self._show_rule)

    def refresh(self) -> None:
        rows = []
        for topic, rules in by_topic().items():
            rows += [Row(("topic", topic), [Cell(topic, tone="accent", bold=True)], rules[0]), *map(self._row, rules)]
        self.list.set_rows(rows)
        if not self.list.current:
            self.list.select_key(self.card.rule.id)
        self.card.refresh()

    def _row(self, rule: HouseRule) -> Row:
        flip = partial(self._flip, rule)
        return Row(rule.id, [Cell(rule.name, checked=is_on(self.document.campaign, rule), on_check=flip)], rule)

    def _flip(self, rule: HouseRule, _: bool) -> None:
        self.document.act(flip_rule, rule)

    def _show_rule(self) -> None:
        if (rule := self.list.current) and rule is not self.card.rule:
            self.card = RuleCard(self.document, rule)
            self.card.refresh()
            self._scroll.setWidget(self.card)
