"""The effects on the selected creature, to tick on and off."""

from functools import partial

from PySide6.QtWidgets import QWidget

from models.actions.effects import remove_effect, switch_effect
from models.content.magic import Spell
from models.creature.creature import Effect
from models.creature.sheet import Sheet
from models.creature.time_left import time_left
from views.document import Document
from views.explanation import Explanation
from views.widgets.controls import STRETCH, Tone, button, column, heading, row
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView


def add_effect(document: Document, parent: QWidget) -> None:
    load("sheet.effect_dialog.add_effect_dialog")(document, parent)


class EffectsPanel(CreatureView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        columns = [Column(""), Column("", 14, ">")]
        self.table = RowsView(document, "Effects", columns, "No spells or conditions. Add one, and the numbers follow.")
        add = button("Add…", lambda: add_effect(document, self), "Add a spell or condition (Ctrl+E)")
        remove = button("Remove", self._remove, "Remove the selected effect (Delete)")
        self.table.enables(remove)
        self.setLayout(column(row(heading("Effects"), STRETCH, add, remove), (self.table, 1), spacing=4))

    def show_sheet(self, sheet: Sheet) -> None:
        self.table.set_rows([self._row(sheet, effect) for effect in sheet.effects])

    def _row(self, sheet: Sheet, effect: Effect) -> Row:
        document, entry = self.document, sheet.library.lasting(effect.entry)
        bearer = sheet.inventory.by_id.get(effect.on or "")
        level = f"CL {effect.level}" if isinstance(entry, Spell) else str(effect.level or "")
        terms = ", ".join(filter(None, (effect.choice.replace("-", " "), level, f"on {bearer.name}" if bearer else "")))
        name = f"{entry.name} ({terms})" if terms else entry.name
        left = time_left(effect, document.campaign.now) if effect.active else "off"
        tone: Tone = "" if effect.active else "dim"
        tick = Cell(name, entry.summary, tone, checked=effect.active, on_check=partial(self._switch, effect.id))
        return Row(
            effect.id,
            [tick, Cell(left, tone=tone)],
            effect.id,
            lambda _: Explanation(name, text=f"{entry.summary}\n\nEnter opens its compendium entry."),
            partial(document.open_entry, entry),
            partial(document.act, remove_effect, effect.id),
        )

    def _switch(self, effect_id: str, active: bool) -> None:
        self.document.act(switch_effect, effect_id, active)

    def _remove(self) -> None:
        if effect_id := self.table.current:
            self.document.act(remove_effect, effect_id)
