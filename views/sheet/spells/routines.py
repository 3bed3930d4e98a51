"""Making, editing and casting routines."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDialog, QWidget

from models.actions import routines as actions
from models.campaign.routine import Cast, Routine
from models.core.errors import MusterError
from models.core.words import capitalized, counted, listed
from models.creature.creature import Creature
from models.creature.metamagic import version_name
from models.gear.item import Item
from views.document import Document
from views.sheet.spells.casting import CastDialog, castings
from views.sheet.spells.explaining import spell_details
from views.widgets.controls import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    combo_box,
    label,
    line_edit,
    row,
    run_dialog,
    set_choices,
)
from views.widgets.forms import FormDialog, sentence
from views.widgets.keys import RoutineKey
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_FIRST_NAME = "Morning buffs"
_COLUMNS = (Column("", 2, ">"), Column("Caster", 11), Column("Spell", 25), Column("On", 20), Column("Now"))
_EMPTY = "A routine casts a list of spells in one step, such as the party's morning buffs.\nAdd the first casting."


def edit_routines(document: Document, parent: QWidget) -> None:
    run_dialog(RoutinesDialog(document, parent))


class RoutinesDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Spell routines")
        self.document = document
        self.names = combo_box("Routine", ())
        self.table = RowsView(None, "Castings", _COLUMNS, _EMPTY)
        self.status, self.error = ElidedLabel(tone="dim"), label(tone="bad", wrap=True)
        self.new = button("New…", partial(self._ask_name, False), "Start another routine")
        self.rename = button("Rename…", partial(self._ask_name, True))
        self.delete = button("Delete", self._delete, "Delete this routine")
        self.add = button("Add a casting…", self._add)
        RoutineKey.ADD.press(self.add)
        self.change = button("Edit…", self._edit, "Change the selected casting's targets (Enter)")
        self.remove = button("Remove", self._remove, "Remove the selected casting (Delete)")
        self.up, self.down = button("Up", partial(self._move, -1)), button("Down", partial(self._move, 1))
        self.prune = button("Remove what is gone", self._prune, "Drop casters, targets and items that are gone")
        self.cast = button("Cast all", self._cast, "Cast the whole routine in one step", primary=True)
        RoutineKey.CAST.press(self.cast)
        top = row(label("Routine"), (self.names, 1), self.new, self.rename, self.delete)
        edits = row(self.add, self.change, self.remove, self.up, self.down, STRETCH, self.prune)
        foot = row((self.status, 1), self.cast, button("Close", self.reject))
        self.setLayout(column(top, (self.table, 1), edits, self.error, foot, spacing=8, margin=12))
        self.resize(150 * self.fontMetrics().averageCharWidth(), 28 * self.fontMetrics().height())
        RoutineKey.UNDO.bind(self, document.undo)
        RoutineKey.REDO.bind(self, document.redo)
        document.changed.connect(self._refresh)
        document.refused.connect(self._refuse)
        self.names.currentIndexChanged.connect(self._refresh)
        self.table.selectionModel().currentRowChanged.connect(self._follow_selection)
        self._refresh()
        (self.cast if self.cast.isEnabled() else self.add).setFocus()

    @property
    def _routine(self) -> Routine | None:
        return self.document.campaign.find(Routine, self.names.currentData())

    def _refresh(self) -> None:
        with QSignalBlocker(self.names):
            routines = self.document.campaign.all(Routine)
            set_choices(self.names, ((each.name, each.id) for each in routines), self.names.currentData())
        table, routine = self.document.table, self._routine
        casts, faults = (routine.casts, actions.rehearse(table, routine)[1]) if routine else ((), [])
        self.table.set_rows([self._row(place, casting, faults[place]) for place, casting in enumerate(casts)])
        failing = sum(map(bool, faults))
        state = (
            f"{failing} of {len(casts)} cannot be cast now" if failing else f"{counted(len(casts), 'casting')} ready"
        )
        self.status.setText(state if casts else "")
        for widget in (self.names, self.rename, self.delete):
            widget.setEnabled(routine is not None)
        self.cast.setEnabled(bool(casts) and not failing)
        self.prune.setVisible(any(actions.what_is_gone(table, casting) for casting in casts))
        self.error.hide()
        self._follow_selection()

    def _refuse(self, message: str) -> None:
        self.error.setText(sentence(message))
        self.error.show()

    def _follow_selection(self) -> None:
        for widget in (self.change, self.remove, self.up, self.down):
            widget.setEnabled(self.table.current is not None)

    def _held(self, casting: Cast) -> Cast:
        """An item is used by whoever has it now."""
        item = self.document.campaign.find(Item, casting.item)
        return replace(casting, caster=item.holder) if item else casting

    def _row(self, place: int, casting: Cast, fault: str) -> Row:
        def name(creature_id: str) -> str:
            creature = self.document.campaign.find(Creature, creature_id)
            return creature.name if creature else "(gone)"

        terms = ", ".join(filter(None, (casting.choice.replace("-", " "), "from an item" if casting.item else "")))
        spell = version_name(casting.version, self.document.library) + f" ({terms})" * bool(terms)
        cells = [
            Cell(str(place + 1), tone="dim"),
            Cell(name(self._held(casting).caster)),
            Cell(spell),
            Cell(listed(name(target.creature) for target in casting.targets)),
            Cell(capitalized(fault), tone="warning") if fault else Cell("Ready", tone="good"),
        ]
        return Row(place, cells, place, on_activate=self._edit, on_delete=self._remove)

    def _ask_name(self, renaming: bool) -> None:
        routine = self._routine if renaming else None
        name = line_edit("Name", routine.name if routine else "", _FIRST_NAME)
        name.selectAll()

        def submit() -> None:
            if routine:
                self.document.apply(actions.rename_routine, routine.id, name.text())
            else:
                added = self.document.apply(actions.add_routine, name.text() or _FIRST_NAME)
                self.names.setCurrentIndex(self.names.findData(added.put[0].id))

        FormDialog(self, "Rename the routine" if routine else "New routine", [("Name", name)], submit).run()

    def _delete(self) -> None:
        self.document.act(actions.remove_routine, self.names.currentData())

    def _add(self) -> None:
        """What is spent today can be cast tomorrow, so nothing is closed."""
        table, choices = self.document.table, []
        for creature in self.document.creatures():
            for found in castings(table.sheet(creature.id)):
                choices.append(Choice(found.text, found.value, f"{creature.name}, {found.note}"))
        if not choices:
            self._refuse("nobody has a spell yet: prepare or learn some on the Spells tab")
            return
        spells = self.document.library.spells
        casting = pick(self, "Add a casting", choices, lambda found: spell_details(spells[found.version.spell]))
        if casting:
            self._ask_terms(casting, len(self.table.rows.rows))

    def _edit(self) -> None:
        if (routine := self._routine) and (place := self.table.current) is not None:
            self._ask_terms(self._held(routine.casts[place]), place)

    def _ask_terms(self, casting: Cast, place: int) -> None:
        def keep(kept: Cast) -> None:
            if routine := self._routine:
                casts = (*routine.casts[:place], kept, *routine.casts[place + 1 :])
                self.document.apply(actions.set_casts, routine.id, casts)
            else:
                self.document.apply(actions.add_routine, _FIRST_NAME, (kept,))
            self.table.select_key(place)

        try:
            dialog = CastDialog(self.document, self, casting, keep=keep)
        except MusterError as error:  # its caster, class or item is gone
            self._refuse(str(error))
        else:
            dialog.run()

    def _remove(self) -> None:
        if (routine := self._routine) and (place := self.table.current) is not None:
            self.document.act(actions.set_casts, routine.id, routine.casts[:place] + routine.casts[place + 1 :])

    def _move(self, step: int) -> None:
        routine, place = self._routine, self.table.current
        if routine and place is not None and 0 <= place + step < len(routine.casts):
            casts = list(routine.casts)
            casts.insert(place + step, casts.pop(place))
            self.document.act(actions.set_casts, routine.id, tuple(casts))
            self.table.select_key(place + step)

    def _prune(self) -> None:
        self.document.act(actions.drop_the_gone, self.names.currentData())

    def _cast(self) -> None:
        if self.document.act(actions.run_routine, self.names.currentData()):
            self.accept()
