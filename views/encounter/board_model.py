"""The figures of a fight as an item model. A row is worked out only when it is shown, so their number costs little."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from models.campaign.fight import Fight
from models.campaign.table import Table
from models.encounter.records import Figure
from views.encounter.figure_line import NAME, STATE, FigureLine, figure_line
from views.widgets.controls import tooltip
from views.widgets.rows import ALIGNMENTS, ROOT, Column, Index

COLUMNS = (
    Column("Init", 6, ">"),
    Column("Name", 20),
    Column("Side", 8),
    Column("Hit points", 18),
    Column("AC", 4, "^"),
    Column("Conditions and effects"),
)
_ROLE = Qt.ItemDataRole
_DISPLAY, _TIP, _ALIGN, _SPOKEN = (
    _ROLE.DisplayRole,
    _ROLE.ToolTipRole,
    _ROLE.TextAlignmentRole,
    _ROLE.AccessibleTextRole,
)


class BoardModel(QAbstractTableModel):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.figures: list[Figure] = []
        self.places: dict[str, int] = {}  # the row of each figure
        self._lines: dict[int, FigureLine] = {}
        self._before: dict[int, FigureLine] = {}
        self._shown: tuple[Table, Fight] | None = None

    def show(self, table: Table, fight: Fight) -> bool:
        """Gives whether rows have come, gone or moved. Those who take no turns are last."""
        self._before, figures, places = self._lines, self.figures, self.places
        if not self._shown or self._shown[1].figures is not fight.figures:
            figures = fight.order + [figure for figure in fight.figures if figure.gone or figure.initiative is None]
            places = {figure.id: place for place, figure in enumerate(figures)}
        if moved := places is not self.places and places != self.places:
            self.beginResetModel()
        self.figures, self.places, self._lines, self._shown = figures, places, {}, (table, fight)
        if moved:
            self.endResetModel()
        return moved

    def signal(self, in_view: range) -> None:
        """Only the rows in view, and only if they differ: painting them all would be half the cost of a turn."""
        for row in in_view:
            line, before = self.line(row), self._before.get(row)
            if line != before:
                last = NAME if before and line == replace(before, acting=line.acting) else len(COLUMNS) - 1
                self.dataChanged.emit(self.index(row, 0), self.index(row, last))

    def line(self, row: int) -> FigureLine:
        if row not in self._lines and self._shown:
            self._lines[row] = figure_line(*self._shown, self.figures[row])
        return self._lines[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.figures)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is not Qt.Orientation.Horizontal or not 0 <= section < len(COLUMNS):
            return None
        column = COLUMNS[section]
        return column.title if role == _DISPLAY else ALIGNMENTS[column.align] if role == _ALIGN else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TIP, _SPOKEN) or not index.isValid():
            return None
        line, column = self.line(index.row()), index.column()
        if role == _TIP:
            return tooltip("\n".join(mark.text for mark in line.marks) if column == STATE else line.text(column))
        return line.text(column) + ", acting" * (role == _SPOKEN and line.acting and column == NAME)
