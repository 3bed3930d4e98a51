"""One check for the whole party, or any creatures, rolled out of the players' sight."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from models.actions.fight.checking import RollForAll, checks_for, why_not
from models.actions.fight.play import perform
from models.campaign.roster import party
from models.campaign.table import Table
from models.core.errors import MusterError
from models.core.words import percent
from models.creature.creature import Creature
from models.creature.skills import skill_key
from models.encounter.vitality import is_out
from models.stats.abilities import ABILITIES
from models.stats.targets import target_label
from views.document import Document
from views.explanation import stat_explainer
from views.widgets.controls import STRETCH, button, column, label, literal, row, run_dialog, spin_box
from views.widgets.forms import sentence
from views.widgets.log_view import LogView
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_COLUMNS = (Column("Who"), Column("Bonus", 9, ">"), Column("Chance", 7, ">"), Column(""))
_HINT = "Enter rolls. Space ticks who does. Select a line for its breakdown."
_MOST_ROWS = 7


def _choices(table: Table) -> Iterator[Choice[str]]:
    """The skills that a GM usually rolls come first."""
    skills = sorted((skill for skill in table.library.skills if skill.ability), key=lambda skill: skill.name)
    yield from (Choice(skill.name, skill_key(skill), "skill") for skill in skills if skill.secret)
    yield from (Choice(target_label(key), key, "save") for key in table.ruleset.creature.saves)
    yield from (Choice(target_label(f"check.{each}"), f"check.{each}", "ability") for each in ABILITIES)
    yield from (Choice(skill.name, skill_key(skill), "skill") for skill in skills if not skill.secret)


def _pick_check(document: Document, parent: QWidget) -> Choice[str] | None:
    return pick(parent, "What to roll", [Choice(each.text, each, each.note) for each in _choices(document.table)])


class HiddenRolls(QDialog):
    """It stays open after a roll, with the results at the end of its log."""

    def __init__(self, document: Document, parent: QWidget, check: Choice[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Hidden rolls")
        self.document, self._check = document, check
        self._chosen = {each.id for each in party(document.table.campaign) if not is_out(document.table.sheet(each.id))}
        self.check_button = button("What to roll", self._pick, "Choose another skill, save or ability")
        self.dc = spin_box("DC", 0, 999)
        self.dc.setSpecialValueText("none")
        self.dc.setKeyboardTracking(True)
        self.secret = QCheckBox("Hidden from the players")
        self.secret.setChecked(True)
        self.table = RowsView(document, "Who rolls", _COLUMNS, "There are no creatures yet. Make a character first.")
        self.table.fit_rows(min(_MOST_ROWS, max(2, len(document.creatures(fighting=True)))))
        self.log = LogView(document)
        self.said = label(_HINT, "dim", wrap=True)
        self.roll_button = button("Roll", self.roll, primary=True)
        terms = row(self.check_button, label(" against DC"), self.dc, self.secret, STRETCH, self.roll_button)
        closing = row((self.said, 1), button("Close", self.reject))
        self.setLayout(column(terms, self.table, (self.log, 1), closing, spacing=8, margin=12))
        self.roll_button.setDefault(True)
        self.resize(84 * self.fontMetrics().horizontalAdvance("0"), 33 * self.fontMetrics().height())
        self.dc.valueChanged.connect(self._show)
        self._show()
        self.dc.setFocus()

    def roll(self) -> None:
        who = tuple(creature.id for creature in self.document.creatures(fighting=True) if creature.id in self._chosen)
        deed = RollForAll(creatures=who, key=self._check.value, dc=self._dc, hidden=self.secret.isChecked())
        try:
            change = self.document.apply(perform, deed)
        except MusterError as error:
            self.said.setText(f"⚠ {sentence(str(error))}")
            return
        self.said.setText(_HINT)
        self.dc.selectAll()
        if not change.log:  # a player must answer a question first
            self.accept()

    @property
    def _dc(self) -> int | None:
        return self.dc.value() or None

    def _pick(self) -> None:
        self._check = _pick_check(self.document, self) or self._check
        self._show()
        self.dc.setFocus()

    def _tick(self, creature_id: str, chosen: bool) -> None:
        (self._chosen.add if chosen else self._chosen.discard)(creature_id)
        self._show()

    def _show(self) -> None:
        self.check_button.setText(literal(f"{self._check.text}…"))
        self.table.set_rows([self._row(creature) for creature in self.document.creatures(fighting=True)])

    def _row(self, creature: Creature) -> Row:
        table, key, chosen = self.document.table, self._check.value, creature.id in self._chosen
        cells = [Cell(creature.name, checked=chosen, on_check=partial(self._tick, creature.id))]
        for check in checks_for(table, [creature.id], key, self._dc) if chosen else ():
            edge = {1: "advantage", -1: "disadvantage"}.get(check.edge, "")
            why = ", ".join(check.advantage + check.disadvantage).lower()
            chance = percent(check.chance()) if check.dc else ""
            cells += [Cell(f"{check.bonus.total:+}"), Cell(chance), Cell(edge and f"{edge}: {why}", tone="warning")]
        if chosen and len(cells) == 1:
            cells.append(Cell(why_not(table.sheet(creature.id), key), tone="dim"))
        return Row(creature.id, cells, creature.id, stat_explainer(creature.id, key), self.roll)


def ask_hidden_rolls(document: Document, parent: QWidget) -> None:
    if check := _pick_check(document, parent):
        run_dialog(HiddenRolls(document, parent, check))
