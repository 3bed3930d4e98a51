"""The player window, for a second screen. It shows a `Board`, and what a house rule has for the players."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QTableView, QWidget

from models.campaign.players import Board, Seen, board
from views.document import Document
from views.widgets.controls import ElidedLabel, Tone, column, label, row
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View

_COLUMNS = Column("", 4, "^"), Column(""), Column("", 12), Column("")
_LEAST_ROWS, _MOST_ROWS = 8, 16  # that the type is sized to fit
_OPEN: dict[Document, "PlayerWindow"] = {}  # a window without a parent has no other owner


class PlayerWindow(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.setWindowTitle("Muster: for the players (F11 for full screen, Esc to close)")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.board = Board("")
        self.round, self.acting, self.upcoming = label(tone="dim"), ElidedLabel(tone="accent"), ElidedLabel(tone="dim")
        self.round.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.order = RowsView(None, "Order of turns", _COLUMNS)
        self.order.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.order.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.order.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top = row((self.acting, 1), self.round, spacing=20)
        self.extras: dict[str, View] = {}  # what house rules show, by the path that each names
        self._body = row((self.order, 1), spacing=16)
        self.setLayout(column(top, self.upcoming, (self._body, 1), spacing=8, margin=22))
        self.setMinimumSize(480, 320)
        self.resize(1100, 680)
        document.closed.connect(self.close)

    def refresh(self) -> None:
        self.board = shown = board(self.document.table)
        acting, upcoming = (None if place is None else shown.order[place] for place in (shown.acting, shown.upcoming))
        self.acting.setText(f"{acting.name}’s turn" if acting else shown.title)
        self.round.setText(shown.title if acting else "")
        self.upcoming.setText(f"Next: {upcoming.name}" if upcoming else "")
        self.order.set_rows([self._row(place, seen) for place, seen in enumerate(shown.order)])
        self._show_extras()
        self._fit()

    def _show_extras(self) -> None:
        wanted = [desk.for_players for desk in self.document.table.ruleset.desks if desk.for_players]
        for path in self.extras.keys() - wanted:
            self.extras.pop(path).deleteLater()
        for path in wanted:
            if path not in self.extras:
                self.extras[path] = load(path)(self.document)
                self._body.addWidget(self.extras[path], 1)
            self.extras[path].refresh()

    def _row(self, place: int, seen: Seen) -> Row:
        acts = place == self.board.acting
        tone: Tone = "dim" if seen.down else ""
        mark = Cell("▶", tone="accent") if acts else Cell("next" * (place == self.board.upcoming), tone="dim")
        name = Cell(seen.name, tone=tone or ("" if seen.friendly else "bad"), bold=acts)
        return Row(place, [mark, name, Cell(seen.health, tone=tone), Cell(", ".join(seen.conditions), tone="warning")])

    def _fit(self) -> None:
        """The type grows with the window, and shrinks for a long order, which then scrolls to the turn."""
        rows = min(max(len(self.board.order), _LEAST_ROWS), _MOST_ROWS)
        height = max(20, (self.height() * 3 // 4 - 24) // rows)
        shared = any(not extra.isHidden() for extra in self.extras.values())
        for part, pixels, bold in (
            (self.acting, self.height() // 13, True),
            (self.round, self.height() // 20, True),
            (self.upcoming, self.height() // 24, False),
            (self.order, min(height * 11 // 20, self.width() // (40 + 30 * shared)), False),
        ):
            sized = font(bold=bold)
            sized.setPixelSize(max(12, pixels))
            part.setFont(sized)
        sized.setBold(True)
        self.order.rows.bold = sized
        self.order.verticalHeader().setDefaultSectionSize(height)
        digit = self.order.fontMetrics().horizontalAdvance("0")
        widest = max((self.order.fontMetrics().horizontalAdvance(seen.health) for seen in self.board.order), default=0)
        self.order.horizontalHeader().resizeSection(0, 5 * digit)
        self.order.horizontalHeader().resizeSection(2, max(widest, 10 * digit) + 2 * digit)
        turn = self.order.rows.index(-1 if self.board.acting is None else self.board.acting, 0)
        self.order.setCurrentIndex(turn)
        self.order.scrollTo(turn, QTableView.ScrollHint.PositionAtCenter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if _OPEN.get(self.document) is self:
            del _OPEN[self.document]
            self.deleteLater()


def show_players(parent: QWidget, document: Document, actor: str = "", selected: object = ()) -> PlayerWindow:
    """There is one for a campaign. It opens on another screen if there is one, and the GM's then keeps the keys."""
    if document not in _OPEN:
        _OPEN[document] = PlayerWindow(document)
        own = parent.screen()
        if other := next((screen for screen in own.virtualSiblings() if screen is not own), None):
            _OPEN[document].move(other.availableGeometry().topLeft())
            _OPEN[document].setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    window = _OPEN[document]
    window.show()
    window.raise_()
    return window
