"""The Calendar tab: a month, and what falls on the chosen day."""

from functools import partial

from models.actions.deadlines import remove_deadline
from models.campaign.agenda import Happening, agenda, page_of
from models.campaign.records import Deadline
from models.core.clock import DAY, HOUR, date_text, hour_text, parse_moment
from models.core.words import counted
from views.campaign.calendar.grid import MARKS, MonthGrid
from views.clock.forms import ask_deadline
from views.document import Document
from views.widgets.controls import ElidedLabel, button, column, line_edit, row
from views.widgets.forms import FormDialog
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View

_COLUMNS = (Column("", 8), Column(""), Column(""))
_NOON = 12 * HOUR


class CalendarTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.day = self._today = document.campaign.now // DAY
        self.start = self.grid = MonthGrid()
        self.title, self.date = ElidedLabel(), ElidedLabel(tone="accent")
        self.title.setFont(font(1.2, bold=True))
        self.date.setFont(font(bold=True))
        self.list = RowsView(document, "On this day", _COLUMNS, "Nothing falls on this day. Enter adds a deadline.")
        self.list.fit_rows(3)
        self.add_button = button("Add a deadline…", self._add, "On this day (Enter)")
        self.pass_button = button("Downtime until then…", self._pass_until, "Let the days pass until this one")
        back = button("←", partial(self.turn, -1), "The month before (Page Up)")
        on = button("→", partial(self.turn, 1), "The month after (Page Down)")
        for arrow in (back, on):
            arrow.setFixedWidth(2 * self.fontMetrics().height())
        head = row(
            back,
            on,
            (self.title, 1),
            button("Today", lambda: self.go_to(self._today), "Home"),
            button("Go to…", self.ask_day, "Show any day"),
            button("Months and weekdays…", lambda: load("campaign.calendar.editor.ask_calendar")(document, self)),
            button("Downtime…", self._downtime, "Let days pass for everyone", primary=True),
        )
        foot = row((self.date, 1), self.add_button, self.pass_button)
        self.setLayout(column(head, (self.grid, 1), foot, self.list, spacing=8, margin=10))
        self.grid.wanted.connect(self.go_to)
        self.grid.turned.connect(self.turn)
        self.grid.entered.connect(self._add)

    def refresh(self) -> None:
        """It turns to today whenever that becomes another day."""
        if (today := self.document.campaign.now // DAY) != self._today:
            self.day = self._today = today
        self.go_to(self.day)

    def go_to(self, day: int) -> None:
        self.day = day = max(0, day)
        calendar, ahead = self.document.campaign.calendar, day - self._today
        page = page_of(day, calendar)
        found = agenda(self.document.table, page.days)
        self.grid.month.show(page, found, calendar, self._today)
        self.grid.horizontalHeader().setVisible(any(page.weekdays))
        self.grid.setCurrentIndex(self.grid.month.index_of(day))
        self.title.setText(page.title)
        away = f"in {counted(ahead, 'day')}" if ahead > 0 else f"{counted(-ahead, 'day')} ago" if ahead else "today"
        self.date.setText(f"{date_text(day, calendar, full=True)}: {away}")
        self.list.set_rows([self._row(each) for each in found.get(day, ())])
        self.add_button.setEnabled(ahead >= 0)
        self.pass_button.setEnabled(ahead > 0)

    def turn(self, pages: int) -> None:
        """To the same day of the next month, or of the last."""
        shown = self.grid.month.page.days
        days = page_of(max(0, shown.stop if pages > 0 else shown.start - 1), self.document.campaign.calendar).days
        self.go_to(days[min(self.day - shown.start, len(days) - 1)])

    def ask_day(self) -> None:
        campaign = self.document.campaign
        typed = line_edit("Day", placeholder=f"{date_text(self._today + 30, campaign.calendar)}, or 3 weeks")

        def submit() -> None:
            self.go_to(parse_moment(typed.text(), campaign.now, campaign.calendar) // DAY)

        if FormDialog(self, "Go to a day", [("Day", typed)], submit, "Show it", "No time passes.").run():
            self.grid.setFocus()

    def _row(self, each: Happening) -> Row:
        cells = (Cell(hour_text(each.time), tone="dim"), f"{MARKS[each.kind]} {each.name}", Cell(each.note, tone="dim"))
        if each.kind != "deadline":
            return Row((each.id, each.time), cells, each)
        edit = partial(ask_deadline, self.document, self, self.document.campaign.get(Deadline, each.id))
        remove = partial(self.document.act, remove_deadline, each.id)
        return Row((each.id, each.time), cells, each, on_activate=edit, on_delete=remove)

    def _add(self) -> None:
        """At noon, or today at the next full hour if that is later."""
        if self.day < self._today:
            self.document.refused.emit("that day is past; a deadline lies ahead")
        else:
            next_hour = (self.document.campaign.now // HOUR + 1) * HOUR
            ask_deadline(self.document, self, at=max(self.day * DAY + _NOON, next_hour))

    def _downtime(self, days: int = 0) -> None:
        load("campaign.calendar.downtime.ask_downtime")(self.document, self, days)

    def _pass_until(self) -> None:
        self._downtime(self.day - self._today)
