"""What a dispel may end, with the chance of each."""

from models.actions.fight.wards.dispelling import Dispel, prospects
from models.core.words import percent
from views.document import Document
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_ROWS = 4


class DispelOdds(RowsView):
    def __init__(self, document: Document) -> None:
        columns = [Column("Magic"), Column("On"), Column("Caster level", 12, ">"), Column("Chance", 8, ">")]
        super().__init__(None, "Chances to dispel", columns, "Nothing that is ticked has magic to dispel in this way.")
        self._source = document
        self.fit_rows(_ROWS)

    def foresee(self, dispel: Dispel) -> None:
        table, rows = self._source.table, []
        for place, each in enumerate(prospects(table, dispel)):
            texts = (each.name, table.creature(each.target).name, str(each.level), percent(each.chance))
            rows.append(Row(place, [Cell(text) for text in texts], each))
        self.set_rows(rows)
