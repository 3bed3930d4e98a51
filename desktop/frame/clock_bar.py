"""The campaign's clock, on every page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from models.actions.clock import fight, rest, wait
from models.actions.steps import Action
from models.campaign.due import upcoming
from models.core.clock import DAY, HOUR, MINUTE, ROUND, date_text, hour_text, span_text
from views.document import Document
from views.widgets.controls import button, label, literal, row, tooltip
from views.widgets.lazy import load
from views.widgets.theme import font
from views.widgets.view import View

STEPS = {"Round": ROUND, "Minute": MINUTE, "10 min": 10 * MINUTE, "Hour": HOUR}
FIRST_KEY = 5  # the steps are on F5 and the keys after it
_DATE_WIDTH, _NEXT_WIDTH = 12, 28  # digits
_PADDING = 16  # pixels


class ClockBar(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._info: object = None  # the campaign's, as it was when the time was last shown
        self.time = label()
        self.time.setFont(font(1.1, bold=True))
        self.time.setAccessibleName("Campaign time")
        self.next_due = button("What is due", self._opener("due_dialog.show_due"))
        self.next_due.setFixedWidth(_NEXT_WIDTH * self.fontMetrics().horizontalAdvance("0"))
        moves = [
            button("Fight", partial(self.pass_time, fight), "A fight with its aftermath: 2 minutes (Ctrl+Shift+F)"),
            button("Search", self._opener("forms.ask_search"), "A round for each 5-ft square (Ctrl+Shift+S)"),
            button("Travel", self._opener("forms.ask_travel"), "By distance or by time (Ctrl+Shift+T)"),
            button("Rest", partial(self.pass_time, rest), "Eight hours: healing, spells and daily uses (Ctrl+Shift+R)"),
            self._wait_button(),
        ]
        for each in moves:
            arrow = _PADDING if each.menu() else 0
            each.setFixedWidth(each.fontMetrics().horizontalAdvance(each.text()) + _PADDING + arrow)
        self.buttons = [self.next_due, *moves]
        self.setLayout(row(self.time, label(" "), self.next_due, label(" "), *moves, spacing=3))

    def refresh(self) -> None:
        now, due = self.document.campaign.now, upcoming(self.document.table)
        if (info := self.document.campaign.info) is not self._info:
            self._info = info
            self._show_time(now)
        name, left = "Nothing is due", ""
        if due:
            name, left = f"Next: {due[0].name}", f", {due[0].left or span_text(due[0].time - now)}"
        metrics = self.next_due.fontMetrics()
        room = self.next_due.width() - _PADDING - metrics.horizontalAdvance(left)
        self.next_due.setText(literal(metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) + left))
        self.next_due.setToolTip(tooltip(f"{name}{left}\nDeadlines, effects, lights and jobs (Ctrl+Shift+D)"))

    def pass_time(self, action: Action) -> None:
        load("rules.passing_time.pass_time_by")(self, self.document, action)

    def _show_time(self, now: int) -> None:
        """The bar has no room for the year, nor for all of a long name."""
        calendar, day = self.document.campaign.calendar, now // DAY
        name = calendar.day_name(calendar.date_of(day)) if calendar else date_text(day, None)
        metrics = self.time.fontMetrics()
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _DATE_WIDTH * metrics.horizontalAdvance("0"))
        self.time.setText(f"{name}, {hour_text(now)}")
        self.time.setToolTip(tooltip(f"{date_text(day, calendar, full=True)}\nDay {day + 1}" if calendar else ""))

    def _opener(self, path: str) -> Callable[[], object]:
        return lambda: load(f"clock.{path}")(self.document, self)

    def _wait_button(self) -> QPushButton:
        made = QPushButton("Wait", autoDefault=False)
        made.setAccessibleName("Wait")
        menu = QMenu(made)
        steps: dict[str, Callable[[], object]] = {
            f"{name}\tF{key}": partial(self.pass_time, partial(wait, rounds=rounds))
            for key, (name, rounds) in enumerate(STEPS.items(), FIRST_KEY)
        }
        for text, run in (steps | {"Any span…\tCtrl+T": self._opener("forms.ask_time")}).items():
            menu.addAction(text).triggered.connect(lambda _=False, run=run: run())
        made.setMenu(menu)
        return made
