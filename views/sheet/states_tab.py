"""Named states side by side: the creature as it is, raging, buffed, or as a bear."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.actions.creatures import edit_creature
from models.core.errors import MusterError
from models.creature.attack_table import row_of
from models.creature.creature import State
from models.creature.labels import stat_label, stat_text
from models.creature.sheet import Sheet
from models.creature.situation import Situation
from views.document import Document
from views.explanation import stat_explainer
from views.sheet.attack_explanation import explain_attack
from views.sheet.situation_editor import SituationEditor
from views.widgets.controls import button, column, label, line_edit, row
from views.widgets.forms import FormDialog
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView

_FIRST = ("ac", "ac.touch", "ac.flat_footed", "hp")
_LAST = ("initiative", "speed", "grapple", "ability.str", "ability.dex", "ability.con")
_ATTACKS_SHOWN = 3


class StatesTab(CreatureView):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.table = RowsView(document, "States", [Column("Now")])
        self.table.setSelectionBehavior(RowsView.SelectionBehavior.SelectItems)
        hint = label(
            "Compare this creature raging, buffed or in another form. States are printed on its sheet.",
            "dim",
            wrap=True,
        )
        self._for_a_state = button("Edit…", self._edit_current), button("Remove", self._remove)
        buttons = button("Add state…", partial(self._edit, None), primary=True), *self._for_a_state
        self.setLayout(column(row((hint, 1), *buttons), (self.table, 1), margin=10))

    def show_sheet(self, sheet: Sheet) -> None:
        states = (State("Now", Situation()), *sheet.creature.states)
        sheets = [sheet.under(state.situation) for state in states]
        self.table.set_columns([Column("", 13), *(Column(state.name, 0, "^") for state in states)])
        keys = (*_FIRST, *sheet.saves, *_LAST)
        rows = [Row(key, [stat_label(sheet, key), *(_stat_cell(sheet, each, key) for each in sheets)]) for key in keys]
        for number in range(min(_ATTACKS_SHOWN, max(len(each.attacks) for each in sheets))):
            by_state = [_attack_cells(each, number) for each in sheets]
            for line, title in enumerate((f"Attack {number + 1}", "     to hit", "     damage")):
                rows.append(Row((number, line), [title, *(cells[line] for cells in by_state)]))
        self.table.set_rows(rows)
        for control in self._for_a_state:
            control.setEnabled(bool(sheet.creature.states))

    def _current_place(self) -> int | None:
        """The state of the selected column; with none selected, the last."""
        count, place = len(self.sheet.creature.states), self.table.currentIndex().column() - 2
        return place if 0 <= place < count else count - 1 if count else None

    def _edit_current(self) -> None:
        self._edit(self._current_place())

    def _edit(self, place: int | None) -> None:
        sheet, states = self.sheet, list(self.sheet.creature.states)
        start = State("", Situation()) if place is None else states[place]
        name = line_edit("Name", start.name, "Named after its situation")
        editor = SituationEditor(sheet, start.situation, lambda: None)

        def submit() -> None:
            if not editor.situation:
                raise MusterError("add something that holds in this state")
            state = State(name.text().strip() or editor.situation.describe(sheet.library), editor.situation)
            changed = [*states, state] if place is None else [*states[:place], state, *states[place + 1 :]]
            self.document.apply(edit_creature, sheet.creature.id, state.name, states=tuple(changed))

        FormDialog(self, "State", (("Name", name), ("Situation", editor)), submit).run()

    def _remove(self) -> None:
        if (place := self._current_place()) is not None:
            states = self.sheet.creature.states
            self.document.edit(f"remove {states[place].name}", states=states[:place] + states[place + 1 :])


def _stat_cell(now: Sheet, sheet: Sheet, key: str) -> Cell:
    difference = sheet.stat(key).total - now.stat(key).total
    text = stat_text(key, sheet.stat(key)) + (f"  ({difference:+})" if difference else "")
    explain = stat_explainer(sheet.creature.id, key, sheet.situation)
    return Cell(
        text, tone="good" if difference > 0 else "bad" if difference else "", bold=bool(difference), explain=explain
    )


def _attack_cells(sheet: Sheet, number: int) -> tuple[Cell, Cell, Cell]:
    if number >= len(sheet.attacks):
        return Cell(), Cell(), Cell()
    attack = sheet.attacks[number]
    explain = partial(explain_attack, sheet.creature.id, replace(row_of(attack), situation=sheet.situation))
    to_hit, damage = partial(explain, "attack"), partial(explain, "damage")
    return (
        Cell(attack.name, bold=True, explain=to_hit),
        Cell(attack.bonuses_text, explain=to_hit),
        Cell(attack.damage_text, explain=damage),
    )
