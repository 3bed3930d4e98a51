"""An item model made of plain rows. A view says what its rows are now, and the model signals only what differs."""

from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from views.explanation import Explainer
from views.widgets.controls import Tone, tooltip
from views.widgets.theme import colors, font

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

# Bound once: looking these up inside data() triples the time that a repaint takes.
_ROLE = Qt.ItemDataRole
_DISPLAY, _EDIT, _TIP, _CHECK = _ROLE.DisplayRole, _ROLE.EditRole, _ROLE.ToolTipRole, _ROLE.CheckStateRole
_FONT, _COLOR, _ALIGN = _ROLE.FontRole, _ROLE.ForegroundRole, _ROLE.TextAlignmentRole
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
ALIGNMENTS = {
    "<": Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter,
    "^": Qt.AlignmentFlag.AlignCenter,
    ">": Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
}


class Column(Struct, frozen=True):
    title: str
    width: int = 0  # in digits; columns of width 0 share what is left
    align: str = "<"  # or "^" or ">"


class Edit(Struct, frozen=True):
    """How a cell is edited in place: a number between `bounds`, one of `choices` (text and value), or text."""

    value: Any
    commit: Callable[[Any], object]
    bounds: tuple[int, int] | None = None
    choices: Sequence[tuple[str, Any]] = ()


class Cell(Struct, frozen=True):
    text: str = ""
    tip: str = ""
    tone: Tone = ""
    bold: bool = False
    checked: bool | None = None
    on_check: Callable[[bool], object] | None = None
    on_click: Callable[[], object] | None = None  # makes the cell a button: a click, Space or Enter
    edit: Edit | None = None
    explain: Explainer | None = None  # shown in the side panel when the cell is selected


class Row(Struct, frozen=True):
    key: Hashable  # the same from one refresh to the next, so that selection and scrolling stay
    cells: Sequence[Cell | str]
    value: Any = None  # whatever the view wants back from `current`
    explain: Explainer | None = None  # for the cells that have none of their own
    on_activate: Callable[[], object] | None = None  # Enter or a double click
    on_delete: Callable[[], object] | None = None


_BLANK = Cell()


def _cell(row: Row, column: int) -> Cell:
    cell = row.cells[column] if column < len(row.cells) else _BLANK
    return Cell(cell) if isinstance(cell, str) else cell


def _looks(cell: Cell) -> tuple[object, ...]:
    return cell.text, cell.tone, cell.bold, cell.checked


class RowsModel(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.columns = list(columns)
        self.rows: list[Row] = []
        self.bold = font(bold=True)

    def cell(self, index: Index) -> Cell:
        return _cell(self.rows[index.row()], index.column()) if index.isValid() else _BLANK

    def set_columns(self, columns: Sequence[Column]) -> None:
        """It drops the rows, which is quicker than finding what differs between two long lists."""
        self.beginResetModel()
        self.columns, self.rows = list(columns), []
        self.endResetModel()

    def set_rows(self, rows: Sequence[Row]) -> None:
        old, new = [row.key for row in self.rows], [row.key for row in rows]
        if old != new:
            self._rearrange(old, new, rows)
        before, self.rows = self.rows, list(rows)
        for number, (was, now) in enumerate(zip(before, rows, strict=True)):
            if was is not now:
                changed = [c for c in range(len(self.columns)) if _looks(_cell(was, c)) != _looks(_cell(now, c))]
                if changed:
                    self.dataChanged.emit(self.index(number, changed[0]), self.index(number, changed[-1]))

    def _rearrange(self, old: list[Hashable], new: list[Hashable], rows: Sequence[Row]) -> None:
        for step, start, end, first, last in reversed(SequenceMatcher(None, old, new, autojunk=False).get_opcodes()):
            if step != "equal" and end > start:
                self.beginRemoveRows(ROOT, start, end - 1)
                del self.rows[start:end]
                self.endRemoveRows()
            if step != "equal" and last > first:
                self.beginInsertRows(ROOT, start, start + last - first - 1)
                self.rows[start:start] = rows[first:last]
                self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is not Qt.Orientation.Horizontal or not 0 <= section < len(self.columns):
            return None
        column = self.columns[section]
        return column.title if role == _DISPLAY else ALIGNMENTS[column.align] if role == _ALIGN else None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        cell = self.cell(index)
        if role == _DISPLAY:
            return cell.text if index.isValid() else None
        if role == _ALIGN:
            return ALIGNMENTS[self.columns[index.column()].align] if index.isValid() else None
        if role == _COLOR:
            return QColor(getattr(colors(), cell.tone)) if cell.tone else None
        if role == _FONT:
            return self.bold if cell.bold else None
        if role == _CHECK:
            return None if cell.checked is None else _CHECKED if cell.checked else _UNCHECKED
        if role == _TIP:
            return tooltip(cell.tip or (cell.text if len(cell.text) > 18 else "")) or None
        return cell.edit.value if role == _EDIT and cell.edit else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        cell, flags = self.cell(index), _SELECTABLE if index.isValid() else Qt.ItemFlag.NoItemFlags
        if cell.on_check:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        return flags | Qt.ItemFlag.ItemIsEditable if cell.edit else flags

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        cell = self.cell(index)
        if role == _CHECK and cell.on_check:
            cell.on_check(Qt.CheckState(value) is _CHECKED)
        elif role == _EDIT and cell.edit and value != cell.edit.value:
            cell.edit.commit(value)
        else:
            return False
        return True
