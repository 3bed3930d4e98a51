"""Drawing a cell, and editing it in place."""

from typing import get_args

from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QSpinBox,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from views.widgets.controls import Tone
from views.widgets.lettering import ONE_LINE, lettering
from views.widgets.rows import Edit, Index, RowsModel
from views.widgets.theme import colors

_ELIDE = Qt.TextElideMode.ElideRight
_MARGIN = 3  # as the Fusion style has it


class CellDelegate(QStyledItemDelegate):
    def __init__(self, rows: RowsModel, view: QTableView) -> None:
        super().__init__(view)
        self._rows, self._view = rows, view
        self.begin_painting()

    def begin_painting(self) -> None:
        scheme, self._wraps = colors(), self._view.wordWrap()
        self._pens = {tone: QColor(getattr(scheme, tone or "text")) for tone in get_args(Tone)}
        selection = self._view.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        self._marked = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        self._marked.add(self._view.currentIndex().row())
        self._plain, self._bold = lettering(self._view.font()), lettering(self._rows.bold)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Plain text is drawn here, which is quicker than Qt asking the model for each role."""
        cell = self._rows.cell(index)
        if cell.checked is not None or self._wraps or index.row() in self._marked:
            super().paint(painter, option, index)
        elif cell.text:
            area = option.rect.adjusted(_MARGIN, 0, -_MARGIN, 0)
            letters = self._bold if cell.bold else self._plain
            painter.setFont(letters.font)
            painter.setPen(self._pens[cell.tone])
            text = letters.elided(cell.text, _ELIDE, area.width())
            painter.drawText(area, ONE_LINE[self._rows.columns[index.column()].align], text)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = self._editor(parent, self._rows.cell(index).edit)
        editor.setAccessibleName(self._rows.columns[index.column()].title or self._rows.cell(index).text)
        return editor

    def _editor(self, parent: QWidget, edit: Edit | None) -> QWidget:
        if edit and edit.bounds:
            return QSpinBox(parent, minimum=edit.bounds[0], maximum=edit.bounds[1])
        if not edit or not edit.choices:
            return QLineEdit(parent, frame=False)
        box = QComboBox(parent)
        box.addItems([text for text, _ in edit.choices])
        box.activated.connect(lambda: self._finish(box))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        edit = self._rows.cell(index).edit
        if isinstance(editor, QComboBox) and edit:
            editor.setCurrentIndex(next((n for n, (_, value) in enumerate(edit.choices) if value == edit.value), -1))
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        edit = self._rows.cell(index).edit
        if not isinstance(editor, QComboBox):
            super().setModelData(editor, model, index)
        elif edit and editor.currentIndex() >= 0:
            model.setData(index, edit.choices[editor.currentIndex()][1])

    def _finish(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)
