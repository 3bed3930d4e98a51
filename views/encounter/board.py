"""The board: every figure in the order of turns. It keeps only the keys that move its selection."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from models.campaign.fight import Fight
from models.encounter.records import Figure
from views.document import Document
from views.encounter.board_delegate import BoardDelegate
from views.encounter.board_model import COLUMNS, BoardModel
from views.encounter.figure_line import NAME, SIDE, explain_figure
from views.explanation import Explainer
from views.widgets.rows import Index

_KEY, _FLAG = Qt.Key, QItemSelectionModel.SelectionFlag
_MOVING = (_KEY.Key_Up, _KEY.Key_Down, _KEY.Key_Left, _KEY.Key_Right, _KEY.Key_PageUp, _KEY.Key_PageDown)
_WIDEST_SIDE = 18  # digits
_FIXED_SHARE = 0.7  # of the width, at most: in a large font the conditions still have room


@lru_cache(maxsize=1)
def _explainer(figure_id: str, column: int) -> Explainer:
    """The same one for as long as the cell is, so that the side panel need not ask it twice in a turn."""
    return partial(explain_figure, figure_id, column)


class Board(QTableView):
    moved = Signal()  # the user has made another row the current one

    def __init__(self, document: Document) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.document = document
        self.rows = BoardModel(self)
        self._delegate = BoardDelegate(self.rows)
        self._placing = False
        self._longest_side = 0
        self.setModel(self.rows)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName("Order of turns")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setStretchLastSection(True)
        header.setSelectionModel(QItemSelectionModel(self.rows, self))  # or it repaints with every selection
        self.clicked.connect(self.explain)

    @property
    def current(self) -> Figure | None:
        index = self.currentIndex()
        return self.rows.figures[index.row()] if index.isValid() else None

    @property
    def chosen(self) -> list[Figure]:
        """The selected figures, the current one first; or else that one alone."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = sorted({place for span in spans for place in range(span.top(), span.bottom() + 1)})
        figures, current = [self.rows.figures[place] for place in places], self.current
        return sorted(figures, key=lambda figure: figure is not current) or ([current] if current else [])

    def show_fight(self, fight: Fight, then: Callable[[], object]) -> None:
        """The selection stays with its figures, wherever they go. `then` may scroll, before rows are compared."""
        current, chosen, column = self.current, self.chosen, self.currentIndex().column()
        scrolled = self.verticalScrollBar().value()
        if (longest := max((len(side.name) for side in fight.encounter.sides), default=0)) != self._longest_side:
            self._longest_side = longest
            self._fit_columns()
        if self.rows.show(self.document.table, fight):
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
            if current:
                self.select([figure.id for figure in chosen], current.id, column)
        then()
        self.rows.signal(self._in_view())

    def select(self, figure_ids: Iterable[str], current: str = "", column: int = NAME) -> None:
        """Without a signal or an explanation. The current one is the first, unless it is named."""
        rows, selection = self.rows, QItemSelection()
        places = [rows.places[each] for each in figure_ids if each in rows.places]
        for place in places:
            selection.select(rows.index(place, 0), rows.index(place, len(COLUMNS) - 1))
        if places:
            self._placing = True
            self.setAutoScroll(False)
            self.setCurrentIndex(rows.index(rows.places.get(current, places[0]), column))
            self.selectionModel().select(selection, _FLAG.ClearAndSelect)
            self.setAutoScroll(True)
            self._placing = False

    def bring_into_view(self, figure_id: str, also: str = "") -> None:
        """With the row after it, and the other figure's if there is room. It scrolls by the page, and so seldom."""
        if (place := self.rows.places.get(figure_id)) is None:
            return
        bar, room = self.verticalScrollBar(), max(1, self.viewport().height() // self.rowHeight(place))
        wanted = [place, min(place + 1, len(self.rows.figures) - 1)]
        other = self.rows.places.get(also, place)
        wanted += [other] * (abs(other - place) < room - 1)
        if min(wanted) < bar.value() or max(wanted) >= bar.value() + room:
            bar.setValue(min(wanted))
        if place + room < len(self.rows.figures):
            self.rows.line(place + room)  # a sheet each turn, so that the turn that scrolls need not work out a page

    def _in_view(self) -> range:
        first, last = max(0, self.rowAt(0)), self.rowAt(self.viewport().height() - 1)
        return range(first, len(self.rows.figures) if last < 0 else last + 1)

    def showEvent(self, event: QShowEvent) -> None:
        """It could not scroll while it had no size."""
        super().showEvent(event)
        if fight := Fight.running(self.document.campaign):
            self.updateGeometries()
            self.bring_into_view(fight.encounter.turn)

    def explain(self) -> None:
        if figure := self.current:
            self.document.explain(_explainer(figure.id, self.currentIndex().column()))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._placing and current.isValid():
            self.explain()
            if current.row() != previous.row():
                self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held, modifier = event.key(), event.modifiers(), Qt.KeyboardModifier
        if key in (_KEY.Key_Home, _KEY.Key_End) and self.rows.figures:
            self.setCurrentIndex(self.rows.index(0 if key == _KEY.Key_Home else len(self.rows.figures) - 1, NAME))
        elif (
            (key in _MOVING and not held & modifier.AltModifier)
            or (key == _KEY.Key_Space and held & modifier.ControlModifier)
            or event.matches(QKeySequence.StandardKey.SelectAll)
        ):
            super().keyPressEvent(event)
            event.accept()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """An army's name needs more room than "Party" or "Foes"."""
        widths = [column.width for column in COLUMNS[:-1]]
        widths[SIDE] = min(_WIDEST_SIDE, max(widths[SIDE], self._longest_side + 2))
        digit = min(self.fontMetrics().horizontalAdvance("0"), self.viewport().width() * _FIXED_SHARE / sum(widths))
        for number, width in enumerate(widths):
            self.setColumnWidth(number, int(width * digit))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._delegate.begin_painting()
        super().paintEvent(event)
