"""The form that gives or takes XP by hand."""

from PySide6.QtWidgets import QCheckBox, QWidget

from models.actions.ledger import share_xp
from models.advancement.experience import xp_lost_with_a_level
from models.core import limits
from views.campaign.xp.party import characters
from views.document import Document
from views.widgets.controls import button, combo_box, line_edit, row, spin_box
from views.widgets.forms import FormDialog
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_MOST_ROWS = 8


class XpForm(FormDialog):
    """An award starts with the whole party ticked, if the selected creature is of it; a loss with that one alone."""

    def __init__(self, parent: QWidget, document: Document, taking: bool) -> None:
        self.points, self.reason = spin_box("Points", 1, limits.NUMBER, 100), line_edit("Reason")
        self.split = combo_box("How it is counted", (("shared equally", ""), ("for each", "each")), "each" * taking)
        self.who, self.penalty = RowsView(None, "Who", [Column("")]), QCheckBox("Apply any multiclass penalty")
        selected, verb = document.table.creature(document.creature_id), "Take" if taking else "Award"
        self.lost_level = button("As for a lost level", self._lose_level, "Down to the middle of the level before")
        last: QWidget = self.lost_level if taking else self.penalty
        fields = ("Points", row((self.points, 1), self.split)), ("Reason", self.reason), ("Who", self.who), ("", last)
        super().__init__(parent, f"{verb} XP", fields, self._book, verb)
        self._document, self._sign = document, -1 if taking else 1
        together = not taking and selected.role == "pc" and selected.standing == "active" and not selected.master
        self._ticked = {s.creature.id: together or s.creature is selected for s in characters(document)}
        self.who.fit_rows(min(len(self._ticked), _MOST_ROWS))
        self.penalty.setChecked(True)
        self.points.setFocus()
        self.points.selectAll()
        self._show()

    @property
    def _chosen(self) -> list[str]:
        return [who for who, ticked in self._ticked.items() if ticked]

    def _show(self) -> None:
        self.who.set_rows([self._row(who) for who in self._ticked])
        self.lost_level.setEnabled(len(self._chosen) == 1 and bool(self._lost()))

    def _row(self, who: str) -> Row:
        def tick(ticked: bool) -> None:
            self._ticked[who] = ticked
            self._show()

        return Row(who, [Cell(self._document.table.creature(who).name, checked=self._ticked[who], on_check=tick)])

    def _lost(self) -> int:
        return xp_lost_with_a_level(self._document.table.sheet(self._chosen[0]))

    def _lose_level(self) -> None:
        self.points.setValue(self._lost())
        self.reason.setText(self.reason.text() or "a lost level")

    def _book(self) -> None:
        self.points.interpretText()
        total = self._sign * self.points.value() * (len(self._chosen) if self.split.currentData() else 1)
        self._document.apply(share_xp, self._chosen, total, self.reason.text().strip(), self.penalty.isChecked())


def ask_xp(document: Document, parent: QWidget, taking: bool) -> None:
    XpForm(parent, document, taking).run()
