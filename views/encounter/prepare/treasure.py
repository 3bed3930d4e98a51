"""The treasure that is laid out for an encounter."""

from functools import partial

from msgspec.structs import replace

from models.actions.fight.setup import encounters
from models.actions.fight.setup.loot import treasure_lot
from models.campaign.fight import Fight
from models.core import limits
from views.document import Document
from views.encounter.panel import EncounterPanel
from views.load.inventory_rows import gold_text
from views.widgets.controls import button, column, label, line_edit, row
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView

_COLUMNS = Column("Treasure"), Column("Count", 6, ">"), Column("Worth", 12, ">"), Column("", 8, "^")


class TreasurePanel(EncounterPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.typed = line_edit(
            "Treasure", placeholder="One at a time: “120 gp 40 sp”, “+1 longsword”, “20 arrows”"
        )
        self.typed.returnPressed.connect(self._add)
        empty = "Type coins or an item above. What the foes carry is loot too, and need not be listed."
        self.table = RowsView(document, "Treasure", _COLUMNS, empty)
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
