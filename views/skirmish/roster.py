"""The roster, with the column that takes the results of a battle fought on paper."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from models.actions.unit_wounds import read_result
from models.campaign.armies import Standing, standing
from models.core.errors import MusterError
from views.document import Document
from views.skirmish.tables import ROSTER_COLUMNS
from views.widgets.controls import ENTER
from views.widgets.rows import Cell, Column, Edit
from views.widgets.rows_view import RowsView

_RESULT = Column("Result", 12, "^")
_RESULT_AT = len(ROSTER_COLUMNS)
_BY_ENTER = QAbstractItemDelegate.EndEditHint.SubmitModelCache


class Roster(RowsView):
    typed = Signal()  # a result has changed
    ran_out = Signal()  # Enter was pressed on the last row
    given_up = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document, "Units", ROSTER_COLUMNS)
        self._source = document
        self.results: dict[str, str] | None = None  # by unit, while they are being entered

    def take_results(self, wanted: bool) -> None:
        self.results = {} if wanted else None
        self.set_columns((*ROSTER_COLUMNS, _RESULT) if wanted else ROSTER_COLUMNS)

    def go_to_result(self, row: int) -> None:
        self.setCurrentIndex(self.rows.index(row, _RESULT_AT))

    def result_cell(self, unit: Standing) -> Cell:
        text, fault = (self.results or {}).get(unit.unit.id, ""), self.fault(unit.unit.id)
        edit = Edit(text, partial(self._note, unit.unit.id))
        return Cell(f"{text} ?" if fault else text or "…", fault, "bad" if fault else "" if text else "dim", edit=edit)

    def fault(self, unit_id: str) -> str:
        """Why its result cannot be taken, if it cannot."""
        try:
            if text := (self.results or {}).get(unit_id):
                read_result(standing(self._source.table, unit_id), text)
        except MusterError as error:
            return str(error)
        return ""

    def _note(self, unit_id: str, text: str) -> None:
        if self.results is not None:
            self.results[unit_id] = text.strip()
            self.typed.emit()

    def _go_on(self) -> None:
        row = self.currentIndex().row()
        if self.current and self.fault(self.current.id):
            return
        if row + 1 < self.rows.rowCount():
            self.go_to_result(row + 1)
        else:
            self.ran_out.emit()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint is _BY_ENTER and self.results is not None:
            self._go_on()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.results is None or self.state() is RowsView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() in ENTER:
            self._go_on()
        elif event.key() == Qt.Key.Key_Escape:
            self.given_up.emit()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):  # the result, and not the unit
            if self.current:
                self._note(self.current.id, "")
        else:
            if event.text().isdecimal() or event.text() == "-":
                self.go_to_result(self.currentIndex().row())
            super().keyPressEvent(event)
