"""A table with one number in each row that the keyboard raises, lowers or types over."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtGui import QKeyEvent

from views.document import Document
from views.widgets.rows import Cell, Column
from views.widgets.rows_view import RowsView

_STEPS = {"+": 1, "=": 1, "-": -1}


class SteppingView(RowsView):
    """+ and - call `step` with the current row's value and 1 or -1. A digit begins to edit the column `typed`."""

    def __init__(
        self, document: Document, name: str, columns: Sequence[Column], step: Callable[[Any, int], object], typed: int
    ) -> None:
        super().__init__(document, name, columns)
        self._step, self._typed = step, typed

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if index.isValid() and event.text() in _STEPS:
            self._step(self.current, _STEPS[event.text()])
            return
        if index.isValid() and event.text().isdigit() and not self.rows.cell(index).edit:
            self.setCurrentIndex(index.siblingAtColumn(self._typed))
        super().keyPressEvent(event)

    def step_cell(self, value: object, by: int, tip: str) -> Cell:
        return Cell("+" if by > 0 else "−", tip, "accent", bold=True, on_click=lambda: self._step(value, by))
