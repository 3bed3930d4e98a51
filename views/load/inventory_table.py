"""The table of belongings, with folding and dragging."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QDrag, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from models.creature.sheet import Sheet
from views.document import Document
from views.load.inventory_rows import COLUMNS, NAME, InventoryRows, Spot
from views.widgets.rows_view import RowsView

_DRAGGED = "application/x-muster-item"


class InventoryTable(RowsView):
    dropped = Signal(object, object)  # the Spot that was dragged, and the one that it was let go on

    def __init__(self, document: Document, party: bool) -> None:
        super().__init__(document, "Gear", COLUMNS, "Nothing is carried yet. Press Add gear, and type a name.")
        self._party = party
        self._sheets: Sequence[Sheet] = ()
        self._folded: set[Spot] = set()
        self._maker = InventoryRows(document, self._folded, self.fold)
        self._pressed: QPoint | None = None
        self.dragged: Spot | None = None
        self.setAcceptDrops(True)

    def show_sheets(self, sheets: Sequence[Sheet]) -> None:
        self._sheets = sheets
        rows_of = self._maker.with_holder if self._party else self._maker.of
        self.set_rows([row for sheet in sheets for row in rows_of(sheet)])

    def fold(self, spot: Spot) -> None:
        self._folded ^= {spot}
        self.show_sheets(self._sheets)

    def select_spot(self, spot: Spot) -> None:
        self.select_key(spot, max(NAME, self.currentIndex().column()))

    def spot_at(self, point: QPoint) -> Spot | None:
        """Below the last row is the last creature."""
        if (index := self.indexAt(point)).isValid():
            spot: Spot = self.rows.rows[index.row()].value
            return spot
        return Spot(self._sheets[-1].creature.id) if self._sheets else None

    def begin_drag(self, spot: Spot) -> QMimeData:
        self.dragged, data = spot, QMimeData()
        data.setData(_DRAGGED, b"")
        return data

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.current and self.currentIndex().column() > 0:
            self.fold(self.current)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_row = event.button() is Qt.MouseButton.LeftButton and self.indexAt(event.position().toPoint()).isValid()
        self._pressed = event.position().toPoint() if on_row else None
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed if event.buttons() & Qt.MouseButton.LeftButton else None
        spot = None if start is None else self.spot_at(start)
        if start is None or not spot or not (spot.item or spot.purse):
            super().mouseMoveEvent(event)
        elif (event.position().toPoint() - start).manhattanLength() >= QApplication.startDragDistance():
            self._pressed, drag = None, QDrag(self)
            drag.setMimeData(self.begin_drag(spot))
            drag.setPixmap(self.viewport().grab(self.visualRect(self.indexAt(start).siblingAtColumn(NAME))))
            drag.exec(Qt.DropAction.MoveAction)
            self.dragged = None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.dragged is not None and event.mimeData().hasFormat(_DRAGGED))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # scrolls at the edges
        if (index := self.indexAt(event.position().toPoint())).isValid():
            flag = self.selectionModel().SelectionFlag
            self.selectionModel().select(index, flag.ClearAndSelect | flag.Rows)
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.stopAutoScroll()
        self.selectRow(self.currentIndex().row())
        target = self.spot_at(event.position().toPoint())
        if self.dragged and target and target != self.dragged:
            event.acceptProposedAction()
            self.dropped.emit(self.dragged, target)
