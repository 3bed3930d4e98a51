"""A page of the calendar as a grid of days."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from models.campaign.agenda import Happening, Page
from models.core.calendar import Calendar
from models.core.clock import date_text
from views.widgets.controls import ENTER, tooltip
from views.widgets.rows import ROOT, Index
from views.widgets.theme import colors, font

MARKS = {"deadline": "◆", "job": "■", "effect": "○", "night": "★"}
_ROLE, _KEY = Qt.ItemDataRole, Qt.Key


class MonthModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.page = Page("", range(0), ("",), 0)
        self.agenda: dict[int, list[Happening]] = {}
        self.calendar: Calendar | None = None
        self.today = 0

    def show(self, page: Page, agenda: dict[int, list[Happening]], calendar: Calendar | None, today: int) -> None:
        if page != self.page:
            self.beginResetModel()
            self.page = page
            self.endResetModel()
        self.agenda, self.calendar, self.today = agenda, calendar, today
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def day_at(self, index: Index) -> int | None:
        """None for a cell outside the month."""
        day = self.page.days.start + index.row() * self.columnCount() + index.column() - self.page.blanks
        return day if index.isValid() and day in self.page.days else None

    def index_of(self, day: int) -> QModelIndex:
        return self.index(*divmod(day - self.page.days.start + self.page.blanks, self.columnCount()))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else -(-(self.page.blanks + len(self.page.days)) // len(self.page.weekdays))

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.page.weekdays)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        across = orientation is Qt.Orientation.Horizontal and 0 <= section < self.columnCount()
        return self.page.weekdays[section] if across and role == _ROLE.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        day, flag = self.day_at(index), Qt.ItemFlag
        return flag.NoItemFlags if day is None or day < 0 else flag.ItemIsEnabled | flag.ItemIsSelectable

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if (day := self.day_at(index)) is None:
            return None
        if role == _ROLE.DisplayRole:
            return str(day + 1 - (self.page.days.start if self.calendar else 0))
        if role not in (_ROLE.ToolTipRole, _ROLE.AccessibleTextRole):
            return None
        date = date_text(day, self.calendar, full=True) + ", today" * (day == self.today)
        text = "\n".join((date, *dict.fromkeys(f"{each.name}: {each.note}" for each in self.agenda.get(day, ()))))
        return tooltip(text) if role == _ROLE.ToolTipRole else text


class _Day(QStyledItemDelegate):
    def __init__(self, model: MonthModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, scheme, view = self._model, colors(), option.widget
        if (day := model.day_at(index)) is None:
            painter.fillRect(option.rect, scheme.window)
            return
        chosen, past = isinstance(view, QTableView) and view.currentIndex() == index, day < model.today
        painter.save()
        painter.fillRect(option.rect, scheme.selection if chosen else scheme.stripe if past else scheme.card)
        if chosen:
            painter.setPen(QPen(QColor(scheme.accent), 2 if view.hasFocus() else 1))
            painter.drawRect(option.rect.adjusted(1, 1, -1, -1))
        area, today = option.rect.adjusted(5, 2, -4, -1), day == model.today
        painter.setFont(font(bold=not past))
        painter.setPen(scheme.accent if today else scheme.dim if past else scheme.text)
        painter.drawText(area, 0, index.data() + "  today" * today)
        area.setTop(area.top() + painter.fontMetrics().height())
        painter.setFont(font(0.85))
        metrics, found = painter.fontMetrics(), list({each.id: each for each in model.agenda.get(day, ())}.values())
        room = max(1, area.height() // metrics.height())
        if len(found) > room:
            painter.drawText(option.rect.adjusted(0, 3, -5, 0), Qt.AlignmentFlag.AlignRight, f"+{len(found) - room}")
        for each in found[:room]:
            painter.setPen(scheme.accent if each.kind == "deadline" else scheme.dim if past else scheme.text)
            text = metrics.elidedText(f"{MARKS[each.kind]} {each.name}", Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, Qt.TextFlag.TextSingleLine, text)
            area.setTop(area.top() + metrics.height())
        painter.restore()


class MonthGrid(QTableView):
    """The arrows go on into the months before and after."""

    wanted = Signal(int)  # a day to go to
    turned = Signal(int)  # so many pages on
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.month = MonthModel(self)
        self.setModel(self.month)
        self.setItemDelegate(_Day(self.month))
        self.setAccessibleName("Days of the month")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(2 * self.fontMetrics().height() + 3)
        self.horizontalHeader().setHighlightSections(False)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.pressed.connect(lambda index: self.wanted.emit(self.month.day_at(index)))
        self.doubleClicked.connect(self.entered)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        day, week, key = self.month.day_at(self.currentIndex()) or 0, self.month.columnCount(), _KEY(event.key())
        steps = {_KEY.Key_Left: -1, _KEY.Key_Right: 1, _KEY.Key_Up: -week, _KEY.Key_Down: week}
        steps |= {_KEY.Key_Home: self.month.today - day, _KEY.Key_End: self.month.page.days[-1] - day}
        if key in steps:
            self.wanted.emit(day + steps[key])
        elif key in (_KEY.Key_PageUp, _KEY.Key_PageDown):
            self.turned.emit(1 if key == _KEY.Key_PageDown else -1)
        elif key in ENTER:
            self.entered.emit()
        else:
            event.ignore()
