"""The form that sets the campaign's months and weekdays."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from models.actions import calendars
from models.actions.calendars import PRESETS, check_calendar, read_leap_years, read_months, read_names, set_calendar
from models.core.calendar import Calendar, Date
from models.core.clock import DAY, date_text
from models.core.errors import MusterError
from models.core.words import counted
from views.document import Document
from views.widgets.controls import combo_box, label, line_edit, row, spin_box
from views.widgets.forms import FormDialog, sentence

_OWN, _NUMBERED = "This campaign's", "Numbered days, with no calendar"
_HINT = (
    'A month is a line with its name and its days. Add "festival" for days that belong to no week, and "leap" for '
    "one that has a day more in a leap year. No time passes: the days only get other names."
)


class CalendarForm(FormDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        self._document, own = document, document.campaign.calendar
        self._starts: dict[str, Calendar | None] = {**({_OWN: own} if own else {}), **PRESETS, _NUMBERED: None}
        self.preset = combo_box("Start from", ((name, name) for name in self._starts))
        self.months = QPlainTextEdit(tabChangesFocus=True)
        self.months.setAccessibleName("Months")
        self.months.setMinimumHeight(10 * self.months.fontMetrics().lineSpacing())
        self.weekdays = line_edit("Weekdays", placeholder="With commas between them")
        self.leap_years = line_edit("Leap years come every", placeholder="4; or with exceptions, 4, 100, 400")
        self.era = line_edit("Era", placeholder="Written after the year")
        self.weekday, self.month = combo_box("First weekday", ()), combo_box("First month", ())
        self.day = spin_box("First day", 1, calendars.MOST_DAYS)
        self.year = spin_box("First year", 1, calendars.LAST_YEAR)
        fields = (
            ("Start from", self.preset),
            ("Months", self.months),
            ("Weekdays", self.weekdays),
            ("Leap years come every", self.leap_years),
            ("Era", self.era),
            ("Day 1 was", row((self.weekday, 1), self.day, (self.month, 1), self.year)),
        )
        super().__init__(parent, "Months and weekdays", fields, self._set, "Use it", _HINT)
        self.outlook = label(tone="accent", wrap=True)
        self.form.addRow(self.outlook)
        self.setMinimumWidth(90 * self.fontMetrics().averageCharWidth())
        self._start()
        self.preset.currentIndexChanged.connect(self._start)
        for text in (self.months, self.weekdays, self.leap_years, self.era, self.day, self.year):
            text.textChanged.connect(self._follow)
        for box in (self.weekday, self.month):
            box.currentIndexChanged.connect(self._follow)

    def _start(self) -> None:
        calendar = self._starts[self.preset.currentData()]
        parts = (self.months, self.weekdays, self.leap_years, self.era, self.weekday, self.day, self.month, self.year)
        for part in parts:
            part.setEnabled(calendar is not None)
        if calendar:
            self.months.setPlainText(calendars.months_text(calendar.months))
            self.weekdays.setText(", ".join(calendar.weekdays))
            self.leap_years.setText(", ".join(map(str, calendar.leap_years)))
            self.era.setText(calendar.era)
            self._follow()
            self.weekday.setCurrentIndex(calendar.first_weekday)
            self.month.setCurrentIndex(calendar.first.month)
            self.day.setValue(calendar.first.day)
            self.year.setValue(calendar.first.year)
        self._follow()

    def _read(self) -> Calendar | None:
        if self.preset.currentData() == _NUMBERED:
            return None
        months, weekdays = read_months(self.months.toPlainText()), read_names(self.weekdays.text())
        _offer(self.month, (month.name for month in months))
        _offer(self.weekday, weekdays)
        first = Date(self.year.value(), self.month.currentIndex(), self.day.value())
        leap_years, era = read_leap_years(self.leap_years.text()), " ".join(self.era.text().split())
        calendar = Calendar(months, weekdays, era, leap_years, first, self.weekday.currentIndex())
        check_calendar(calendar)
        return calendar

    def _follow(self) -> None:
        self.error.hide()
        try:
            calendar = self._read()
        except MusterError as error:
            self.outlook.setText(sentence(str(error)))
            return
        year = f" A year has {counted(sum(each.days for each in calendar.months), 'day')}." if calendar else ""
        self.outlook.setText(f"Today is {date_text(self._document.campaign.now // DAY, calendar, full=True)}.{year}")

    def _set(self) -> None:
        self.day.interpretText()
        self.year.interpretText()
        self._document.apply(set_calendar, self._read())


def _offer(box: QComboBox, names: Iterable[str]) -> None:
    """The choice keeps its name, or failing that its place."""
    names, name, place = list(names), box.currentText(), box.currentIndex()
    if names != [box.itemText(n) for n in range(box.count())]:
        with QSignalBlocker(box):
            box.clear()
            box.addItems(names)
            box.setCurrentIndex(names.index(name) if name in names else min(max(0, place), len(names) - 1))


def ask_calendar(document: Document, parent: QWidget) -> None:
    CalendarForm(document, parent).run()
