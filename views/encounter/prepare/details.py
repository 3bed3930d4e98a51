"""An encounter's sides, its treasure and its notes."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit

from models.actions.fight.setup import encounters
from models.actions.fight.setup.loot import treasure_lot
from models.campaign.fight import Fight
from models.core import limits
from models.encounter.records import Encounter, Side
from views.document import Document
from views.encounter.prepare.panel import EncounterPanel
from views.load.inventory_rows import gold_text
from views.widgets.controls import STRETCH, button, column, label, line_edit, row
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView

_SIDE_COLUMNS = Column("Side"), Column("Color", 10), Column("Friendly", 8), Column("Creatures", 9, ">")
_TREASURE_COLUMNS = Column("Treasure"), Column("Count", 6, ">"), Column("Worth", 12, ">"), Column("", 8, "^")


class SidesPanel(EncounterPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.table = RowsView(document, "Sides", _SIDE_COLUMNS)
        self.add = button("Add a side", lambda: document.act(encounters.add_side, self.encounter_id))
        self.remove = button("Remove", lambda: self._remove(self.table.current))
        self.table.enables(self.remove)
        hint = "Friendly sides are allies of each other and give no XP, and the players see their hit points."
        self.setLayout(column(row(self.add, STRETCH, self.remove), (self.table, 1), label(hint, "dim", wrap=True)))

    def show_fight(self, fight: Fight) -> None:
        self.table.set_rows([self._row(fight, side) for side in fight.encounter.sides])

    def _row(self, fight: Fight, side: Side) -> Row:
        edit, colors = partial(self._edit, side.id), list(encounters.COLORS.items())
        color = next((name for name, value in colors if value == side.color), side.color)
        cells: list[Cell | str] = [
            Cell(side.name, edit=Edit(side.name, partial(edit, "name"))),
            Cell(f"{color} ▾", edit=Edit(side.color, partial(edit, "color"), choices=colors)),
            Cell(checked=side.friendly, on_check=partial(edit, "friendly")),
            str(sum(figure.side == side.id for figure in fight.figures)),
        ]
        return Row(side.id, cells, side.id, on_delete=partial(self._remove, side.id))

    def _edit(self, side_id: str, field: str, value: object) -> None:
        self.document.act(encounters.edit_side, self.encounter_id, side_id, **{field: value})

    def _remove(self, side_id: str) -> None:
        self.document.act(encounters.remove_side, self.encounter_id, side_id)


class TreasurePanel(EncounterPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.typed = line_edit(
            "Treasure", placeholder="One at a time: “120 gp 40 sp”, “+1 longsword”, “20 arrows”"
        )
        self.typed.returnPressed.connect(self._add)
        empty = "Type coins or an item above. What the foes carry is loot too, and need not be listed."
        self.table = RowsView(document, "Treasure", _TREASURE_COLUMNS, empty)
        self.remove = button("Remove", lambda: self.table.current())
        self.table.enables(self.remove)
        self.total = label(tone="dim")
        adding = row((self.typed, 1), button("Add", self._add), button("Roll…", self._roll), self.remove)
        self.setLayout(column(adding, (self.table, 1), self.total))

    def show_fight(self, fight: Fight) -> None:
        encounter = fight.encounter
        rows, worth = [], encounter.coins.value
        if encounter.coins.count:
            clear = partial(self._set_coins, "")
            coins = Cell(str(encounter.coins), edit=Edit(str(encounter.coins), self._set_coins))
            cells: list[Cell | str] = [coins, "", gold_text(worth), _taken(encounter.coins_taken)]
            rows.append(Row("coins", cells, clear, on_delete=clear))
        for place, treasure in enumerate(encounter.treasure):
            each = treasure_lot(self.document.table, place, replace(treasure, count=1))
            recount = partial(self._count, place)
            count = Cell(f"{treasure.count:,}", edit=Edit(treasure.count, recount, (0, limits.NUMBER)))
            name = each.label + " (unidentified)" * treasure.unidentified
            cells = [name, count, gold_text(each.worth * treasure.count), _taken(treasure.taken)]
            rows.append(Row(place, cells, partial(recount, 0), on_delete=partial(recount, 0)))
            worth += each.worth * treasure.count
        self.table.set_rows(rows)
        self.total.setText(f"Worth {gold_text(worth)} in all." if rows else "")

    def _roll(self) -> None:
        load("campaign.treasure.roll_dialog.ask_roll")(self.document, self, self.encounter_id)

    def _set_coins(self, typed: str) -> None:
        self.document.act(encounters.set_coins, self.encounter_id, typed)

    def _count(self, place: int, count: int) -> None:
        self.document.act(encounters.count_treasure, self.encounter_id, place, count)

    def _add(self) -> None:
        if self.document.act(encounters.add_treasure, self.encounter_id, self.typed.text()):
            self.typed.clear()


def _taken(taken: bool) -> Cell:
    return Cell("taken" * taken, tone="dim")


class NotesPanel(EncounterPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.text = _Notes(self)
        self._shown = ("", "")  # the encounter, and its notes as they were stored
        self.setLayout(column(self.text))

    def show_fight(self, fight: Fight) -> None:
        if self._shown != (now := (fight.encounter.id, fight.encounter.notes)):
            self._shown = now
            if self.text.toPlainText() != now[1]:
                self.text.setPlainText(now[1])

    def store(self) -> None:
        encounter_id, before = self._shown
        if self.text.toPlainText() != before and self.document.campaign.find(Encounter, encounter_id):
            self.document.act(encounters.write_notes, encounter_id, self.text.toPlainText())


class _Notes(QPlainTextEdit):
    def __init__(self, panel: NotesPanel) -> None:
        super().__init__(placeholderText="Ground, tactics, morale. The players never see this.", tabChangesFocus=True)
        self.setAccessibleName("Notes")
        self._panel = panel

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._panel.store()
