"""The levels in the order taken, each with its class, its hit points and any ability increase."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions import building
from models.advancement.build import build_of
from models.advancement.experience import effective_level, multiclass_penalty, progress_text
from models.advancement.history import History
from models.campaign.table import Table
from models.core import limits
from models.core.change import Change
from models.core.words import ordinal
from models.creature.progression import usual_roll
from models.creature.sheet import Sheet
from models.stats.abilities import ABILITIES, Ability
from views.document import Document
from views.explanation import stat_explainer
from views.sheet.build.pickers import pick_class
from views.widgets.controls import STRETCH, ElidedLabel, button, column, heading, label, row, spin_box
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView

_COLUMNS = (
    Column("", 2, ">"),
    Column("Class"),
    Column("Hit points", 11, ">"),
    Column("", 3, "^"),
    Column("Increase", 8),
)
_INCREASES = (("None", None), *((f"{ability.title()} +1", ability) for ability in ABILITIES))


def add_levels(document: Document, parent: QWidget, index: int | None = None, count: int = 1) -> Change | None:
    """Ask for a class, and put so many levels of it at a place among the class levels, or after the last."""
    creature = document.table.creature(document.creature_id)
    index = len(creature.levels) if index is None else index

    def use(table: Table, class_id: str) -> Change:
        return building.insert_levels(table, creature.id, class_id, index, count)

    return pick_class(document, parent, f"{creature.name}: {ordinal(index + 1)} class level", index, use)


class LevelsPanel(CreatureView):
    """With `gains`, a further column says what each level brought."""

    def __init__(self, document: Document, gains: bool = False) -> None:
        super().__init__(document)
        columns = (_COLUMNS[0], Column("Class", 18), *_COLUMNS[2:], Column("Gains")) if gains else _COLUMNS
        self.levels = RowsView(document, "Levels", columns, "No levels yet. Choose “Add” to pick a class.")
        self.count = spin_box("Levels to add", 1, limits.LEVELS, 1)
        self.add = button("Add…", self._add, "Add levels of a class after the last")
        self.insert = button("Insert…", self._insert, "Put a level before the selected one")
        self.remove = button("Remove", lambda: self._remove(self.levels.current), "Remove the selected level")
        self.experience = ElidedLabel(tone="dim")
        title = row(heading("Levels"), (self.experience, 1), spacing=10)
        self.experience.setMinimumHeight(self.count.sizeHint().height())  # level with the panel beside it
        buttons = row(self.add, label("×"), self.count, STRETCH, self.insert, self.remove, spacing=4)
        self.setLayout(column(title, (self.levels, 1), buttons, spacing=4))
        self.levels.selectionModel().currentChanged.connect(self._enable)

    def show_sheet(self, sheet: Sheet) -> None:
        history = build_of(sheet).history
        self.levels.set_rows([self._row(history, die) for die in range(history.level)])
        self.start = self.levels if history.level else self.add
        self.experience.setText(_experience(history.sheet))
        self._enable()

    def select_latest(self) -> None:
        """At its hit points, so that a roll can be typed."""
        self.refresh()
        self.levels.select_key(self.sheet.level - 1, 2)

    def _row(self, history: History, die: int) -> Row:
        creature, entry, level = history.creature, history.dice[die], die + 1
        index = die - history.racial if die >= history.racial else None
        number = level if index is None else creature.levels[: index + 1].count(entry.id)
        name = f"{entry.name} Hit Die" if index is None else f"{entry.name} {number}"
        rolled = creature.rolls[die] if die < len(creature.rolls) else 0
        usual = f"{(entry.hit_die + 1) / 2:g}" if creature.stock else str(usual_roll(entry.hit_die, first=not die))
        gains = dict.fromkeys(g.feature.name for g in history.features if level in g.levels and g.owner.id == entry.id)
        cells: list[Cell | str] = [
            Cell(str(level), tone="dim"),
            Cell(name, ", ".join(gains) or name, tone="dim" if index is None else ""),
            Cell(
                f"{rolled or usual} of d{entry.hit_die}",
                "Type the roll; 0 is the average" if rolled else "Not rolled. Select and type the roll",
                "" if rolled else "dim",
                edit=Edit(rolled, partial(self._set_roll, die), (0, entry.hit_die)),
            ),
            Cell("roll", tone="accent", on_click=partial(self.document.act, building.roll_hit_die, creature.id, die)),
            self._increase(history, level),
            Cell(", ".join(gains), tone="dim"),
        ]
        change = partial(self.document.open_entry, entry) if index is None else partial(self._change, index)
        return Row(die, cells, index, stat_explainer(creature.id, "hp"), change, partial(self._remove, index))

    def _increase(self, history: History, level: int) -> Cell:
        if level not in history.increase_levels:
            return Cell()
        place, increases = history.increase_levels.index(level), history.creature.increases
        ability: Ability | None = increases[place] if place < len(increases) else None
        commit = partial(self._set_increase, place)
        text = f"{ability.title()} +1" if ability else "choose…"
        return Cell(
            text,
            "Enter or a double click chooses",
            "" if ability else "warning",
            edit=Edit(ability, commit, choices=_INCREASES),
        )

    def _set_roll(self, die: int, roll: int) -> None:
        self.document.act(building.set_roll, self.document.creature_id, die, roll)

    def _set_increase(self, place: int, ability: Ability | None) -> None:
        self.document.act(building.set_increase, self.document.creature_id, place, ability)

    def _enable(self) -> None:
        for control in (self.insert, self.remove):
            control.setEnabled(self.levels.current is not None)

    def _add(self) -> None:
        if add_levels(self.document, self, count=self.count.value()):
            self.count.setValue(1)
            self.select_latest()

    def _insert(self) -> None:
        add_levels(self.document, self, self.levels.current)

    def _change(self, index: int) -> None:
        def use(table: Table, class_id: str) -> Change:
            return building.change_level(table, self.document.creature_id, index, class_id)

        pick_class(self.document, self, f"Change the {ordinal(index + 1)} class level", index, use)

    def _remove(self, index: int | None) -> None:
        if index is not None:
            self.document.act(building.remove_level, self.document.creature_id, index)


def _experience(sheet: Sheet) -> str:
    if sheet.creature.stock or not sheet.level:
        return ""
    level, penalty = effective_level(sheet), multiclass_penalty(sheet)
    parts = [f"effective level {level}"] * (level != sheet.level)
    parts += [f"{penalty}% multiclass XP penalty"] * bool(penalty)
    return " · ".join((*parts, progress_text(sheet)))
