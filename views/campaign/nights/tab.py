"""The game nights, the latest first, beside the chosen one's recap and what has changed since."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QTabWidget

from models.actions.nights.nights import remove_night
from models.campaign.chronicle import GameNight
from models.campaign.nights.order import byline, night_name
from views.campaign.nights.forms import ask_to_begin, ask_to_edit
from views.campaign.nights.history import HistoryPanel
from views.campaign.nights.recap import RecapPanel
from views.document import Document
from views.widgets.controls import STRETCH, ElidedLabel, boxed, button, column, label, row
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View

_INVITATION = (
    "Begin a game night when you sit down to play. Muster then drafts its recap from the log, "
    "and can tell what has changed on each character since."
)


class NightsTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.list = RowsView(None, "Game nights", (Column("Night"), Column("Date", 9)), "None yet.")
        self.list.setFixedWidth(31 * self.fontMetrics().horizontalAdvance("0"))
        self.begin = button("Begin a game night…", lambda: ask_to_begin(document, self), primary=True)
        self.edit = button("Edit…", lambda: ask_to_edit(document, self, self.list.current), "Title, date, who came")
        self.remove = button("Remove", lambda: document.act(remove_night, self.list.current.id), "The log stays")
        self.list.enables(self.edit, self.remove)
        self.list.selectionModel().currentRowChanged.connect(self._show_night)
        self.name, self.byline = ElidedLabel(), ElidedLabel(tone="dim")
        self.name.setFont(font(1.2, bold=True))
        self.recap, self.history, self.parts = RecapPanel(document), HistoryPanel(document), QTabWidget()
        self.parts.setAccessibleName("Parts of the game night")
        self.parts.addTab(self.recap, "Recap")
        self.parts.addTab(self.history, "Changes since")
        self._latest, self._refreshing, self._stack = "", False, QStackedWidget()
        chosen = column(self.name, self.byline, (self.parts, 1), spacing=3)
        self._stack.addWidget(boxed(column(STRETCH, label(_INVITATION, "dim", wrap=True), STRETCH, margin=60)))
        self._stack.addWidget(boxed(chosen))
        nights = column(self.begin, (self.list, 1), row(self.edit, self.remove))
        self.setLayout(row(nights, (self._stack, 1), spacing=12, margin=10))

    def show_history(self) -> None:
        self.parts.setCurrentWidget(self.history)
        self.history.who.setFocus()

    def refresh(self) -> None:
        nights = self.document.campaign.all(GameNight)
        latest = nights[-1].id if nights else ""
        self._refreshing = True
        self.list.set_rows([self._row(number, night) for number, night in enumerate(nights, 1)][::-1])
        if latest != self._latest or not self.list.current:
            self.list.select_key(latest)
        self._latest, self._refreshing = latest, False
        self._show_night()

    def _row(self, number: int, night: GameNight) -> Row:
        document, name = self.document, f"{number}. {night.title}" if night.title else f"Night {number}"
        edit, remove = partial(ask_to_edit, document, self, night), partial(document.act, remove_night, night.id)
        return Row(night.id, (name, Cell(night.date, tone="dim")), night, on_activate=edit, on_delete=remove)

    def _show_night(self) -> None:
        if self._refreshing:
            return
        night, campaign = self.list.current, self.document.campaign
        self._stack.setCurrentIndex(int(night is not None))
        self.name.setText(night_name(campaign, night) if night else "")
        self.byline.setText(byline(campaign, night) if night else "")
        for panel in (self.recap, self.history):
            panel.show_night(night.id if night else "")
