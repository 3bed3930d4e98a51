"""The base of every page, tab and panel: it follows the document, and does no work while hidden."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSplitter,
    QTableView,
    QWidget,
)

from models.creature.sheet import Sheet
from views.document import Document

FIELDS = (QLineEdit, QAbstractSpinBox, QPlainTextEdit)
_PANE_STEP = 40  # pixels


class View(QWidget):
    start: QWidget | None = None  # see `focus_on`; a focus proxy would make Tab skip the controls before it

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self._stale = True
        document.changed.connect(self._follow)
        document.selected.connect(self._follow)

    def refresh(self) -> None:
        """Show the document as it is now. Called after each change or new selection, and on being shown."""

    def _follow(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self.refresh()
        super().showEvent(event)


def focus_on(view: QWidget) -> None:
    """Put the keyboard where the work of a page or tab begins: at a View's `start`, a table or the main button."""
    shown = [view, *(part for part in view.findChildren(QWidget) if part.isVisibleTo(view))]
    starts = (
        part.start if isinstance(part, View) else part if isinstance(part, QTableView) else None for part in shown
    )
    buttons = (part for part in shown if isinstance(part, QPushButton) and part.property("primary"))
    next(filter(None, starts), next(buttons, view)).setFocus()


def finish_typing(window: QWidget) -> None:
    """Store what is being typed, as a click elsewhere would, before a command changes what it belongs to."""
    field = window.focusWidget()
    holder: QWidget | None = field
    while holder and not isinstance(holder, QAbstractItemView):
        holder = holder.parentWidget()
    if holder and holder is not field:  # a cell's editor
        holder.setFocus()
    elif isinstance(field, FIELDS):
        field.clearFocus()
        field.setFocus()


class CreatureView(View):
    """A view of the selected creature."""

    def refresh(self) -> None:
        if sheet := self.document.sheet:
            self.show_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> None:
        """Show this creature's sheet as it is now."""

    @property
    def sheet(self) -> Sheet:
        return self.document.table.sheet(self.document.creature_id)


def resize_pane(part: QWidget | None, steps: int) -> bool:
    """Enlarge or shrink the innermost pane of a splitter that holds this part. Gives whether there is one."""
    while part and not isinstance(part.parentWidget(), QSplitter):
        part = part.parentWidget()
    if not part or not isinstance(splitter := part.parentWidget(), QSplitter):
        return False
    direction = 1 if splitter.indexOf(part) == 0 else -1  # every splitter has two panes
    splitter.moveSplitter(splitter.sizes()[0] + direction * steps * _PANE_STEP, 1)
    return True
