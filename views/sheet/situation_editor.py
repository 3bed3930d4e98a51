"""Putting a situation together: foes, maneuvers and buffs."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from models.content.magic import Lasting, Spell, Status
from models.core.words import capitalized
from models.creature.attack_table import PROPOSED_AMOUNT, most_amount, open_situations, situational_tags
from models.creature.forms import manner_name
from models.creature.sheet import Sheet
from models.creature.situation import Assumed, Situation, foes
from models.creature.sources import usual_level
from models.stats.condition import condition_text
from views.sheet.effect_dialog import ask_choice
from views.widgets.controls import STRETCH, button, column, row
from views.widgets.picker import Choice, pick
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView


class SituationEditor(QWidget):
    def __init__(self, sheet: Sheet, situation: Situation, changed: Callable[[], object]) -> None:
        super().__init__()
        self.situation = situation
        self._sheet, self._changed = sheet, changed
        columns = [Column("What holds"), Column("Amount", 6, ">")]
        self.table = RowsView(None, "Situation", columns, "Nothing special. Add a foe, a maneuver or a buff.")
        self.table.fit_rows(5)
        self.table.setMinimumWidth(45 * self.fontMetrics().horizontalAdvance("0"))
        remove = button("Remove", lambda: self._remove(self.table.current))
        self.table.enables(remove)
        buttons = row(button("Add…", self._add), remove, STRETCH)
        self.setLayout(column(self.table, buttons))
        self._show()

    def set_situation(self, situation: Situation) -> None:
        self.situation = situation
        self._show()
        self._changed()

    def _show(self) -> None:
        rows = [self._assumed_row(assumed) for assumed in self.situation.assumed]
        self.table.set_rows(rows + [self._row(tag, capitalized(condition_text(tag))) for tag in self.situation.tags])

    def _row(self, key: str, *cells: Cell | str) -> Row:
        return Row(key, cells, key, on_delete=lambda: self._remove(key))

    def _assumed_row(self, assumed: Assumed) -> Row:
        entry = self._sheet.library.lasting(assumed.entry)
        name = Situation(assumed=(replace(assumed, level=0),)).describe(self._sheet.library)
        if isinstance(entry, Status) and not entry.amount:
            return self._row(entry.id, name)

        def set_level(level: int) -> None:
            levels = tuple(replace(a, level=level) if a is assumed else a for a in self.situation.assumed)
            self.set_situation(replace(self.situation, assumed=levels))

        return self._row(
            entry.id,
            name,
            Cell(
                str(assumed.level or ""),
                "The amount, or a spell's caster level",
                edit=Edit(assumed.level, set_level, (1, 99)),
            ),
        )

    def _remove(self, key: str | None) -> None:
        tags = tuple(tag for tag in self.situation.tags if tag != key)
        self.set_situation(Situation(tags, tuple(a for a in self.situation.assumed if a.entry != key)))

    def _add(self) -> None:
        picked = pick(self, "What holds?", list(self._choices()), lambda value: getattr(value, "summary", ""))
        if isinstance(picked, str):
            self.set_situation(self.situation + Situation(tags=(picked,)))
        elif picked and (choice := ask_choice(self, self._sheet, picked)) is not None:
            self.set_situation(self.situation + Situation(assumed=(Assumed(picked.id, self._level(picked), choice),)))

    def _level(self, entry: Lasting) -> int:
        if isinstance(entry, Status) and entry.amount:
            return max(1, min(PROPOSED_AMOUNT, most_amount(self._sheet, entry)))
        return next((e.level for e in self._sheet.effects if e.entry == entry.id), usual_level(self._sheet, entry))

    def _choices(self) -> Iterator[Choice[str | Spell | Status]]:
        sheet, library = self._sheet, self._sheet.library
        usable = open_situations(sheet)
        yield from (Choice(status.name, status, status.category) for status in usable)
        named = {f"when:{entry.name.lower()}" for entry in (*library.effects, *library.spells)}
        for tag in dict.fromkeys([*situational_tags(sheet), *(f"vs:{foe}" for foe in foes(library))]):
            if tag not in named:
                yield Choice(capitalized(condition_text(tag)), tag, "foe" if tag.startswith("vs:") else "circumstance")
        yield from (Choice(s.name, s, "spell") for s in library.spells if s.modifiers or s.dice or manner_name(s))
        yield from (
            Choice(s.name, s, s.category) for s in library.effects if s.category != "situation" and s not in usable
        )
