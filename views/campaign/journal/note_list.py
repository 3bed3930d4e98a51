"""The list of notes: each a title, over its tags or the words that a search found."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from models.actions.journal.notes import remove_note
from models.actions.journal.search import Found
from views.document import Document
from views.widgets.rows import Cell, Column, Index, Row, RowsModel
from views.widgets.rows_view import RowsView
from views.widgets.theme import colors, font

GM_ONLY = "GM only"


class NoteList(RowsView):
    """A row's value is its note's id."""

    def __init__(self, document: Document, activate: Callable[[], object]) -> None:
        super().__init__(document, "Notes", [Column("")])
        self._act, self._activate = document.act, activate
        self.setItemDelegate(_TwoLines(self.rows, self))
        self.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().height() + 8)

    def show_found(self, found: Sequence[Found]) -> None:
        self.set_rows([self._row(each) for each in found])
        self.viewport().update()  # the model does not signal a change of the second line alone

    def _row(self, found: Found) -> Row:
        note = found.note
        under = " · ".join(filter(None, (GM_ONLY * note.hidden, found.snippet or ", ".join(note.tags))))
        remove = partial(self._act, remove_note, note.id)
        return Row(note.id, [Cell(note.title, under)], note.id, on_activate=self._activate, on_delete=remove)


class _TwoLines(QStyledItemDelegate):
    def __init__(self, rows: RowsModel, parent: RowsView) -> None:
        super().__init__(parent)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, scheme, area = self._rows.cell(index), colors(), option.rect.adjusted(8, 4, -6, -4)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if selected:
            painter.fillRect(option.rect, QColor(scheme.selection))
        for text, face, color, place in (
            (cell.text, font(bold=selected), scheme.text, Qt.AlignmentFlag.AlignTop),
            (cell.tip, font(0.9), scheme.dim, Qt.AlignmentFlag.AlignBottom),
        ):
            painter.setFont(face)
            painter.setPen(QColor(color))
            shown = QFontMetrics(face).elidedText(text, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, place if cell.tip else Qt.AlignmentFlag.AlignVCenter, shown)
        painter.restore()
