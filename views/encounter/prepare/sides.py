"""An encounter's sides."""

from functools import partial

from models.actions.fight.setup import encounters
from models.campaign.fight import Fight
from models.encounter.records import Side
from views.document import Document
from views.encounter.panel import EncounterPanel
from views.widgets.controls import STRETCH, button, column, label, row
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView

_COLUMNS = Column("Side"), Column("Color", 10), Column("Friendly", 8), Column("Creatures", 9, ">")


class SidesPanel(EncounterPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.table = RowsView(document, "Sides", _COLUMNS)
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
