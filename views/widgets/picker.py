"""Choosing one thing from many by typing a few letters of it."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from models.core.names import words
from views.widgets.controls import column, dialog_buttons, label, line_edit, run_dialog
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
_MOST_SHOWN = 300
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Choice(NamedTuple, Generic[T_co]):
    text: str
    value: T_co
    note: str = ""  # beside it, and searched too
    closed: str = ""  # why the rules do not offer it; it is listed last, and can be picked all the same


def choice_cells(choice: Choice[object]) -> list[Cell]:
    note = Cell(choice.closed, tone="warning") if choice.closed else Cell(choice.note, tone="dim")
    return [Cell(choice.text, tone="dim" if choice.closed else ""), note]


class ListKeys(QObject):
    """While a search is typed, these keys move through the list of what it finds. It lasts as long as the field."""

    def __init__(self, field: QWidget, found: QWidget, keys: Sequence[Qt.Key] = _LIST_KEYS) -> None:
        super().__init__(field)
        self._found, self._keys = found, keys
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and event.key() in self._keys:
            return QCoreApplication.sendEvent(self._found, event)
        return False


class Picker(QDialog, Generic[T]):
    """`details` describes the current choice under the list. `custom` makes a value of a name that is not listed."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        choices: Sequence[Choice[T]],
        details: Callable[[T], str] | None = None,
        custom: Callable[[str], T] | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.picked: T | None = None
        self._details, self._custom = details, custom
        self._choices = [(" ".join(words(choice.text)), " ".join(words(choice.note)), choice) for choice in choices]
        self.search = line_edit("Search", placeholder="Type to filter")
        self.list = RowsView(None, title, [Column(""), Column("")], "Nothing matches.")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.about = label(wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setFixedHeight(5 * self.fontMetrics().lineSpacing() if details else 0)
        buttons = dialog_buttons(self)
        self.setLayout(column(self.search, (self.list, 1), self.about, buttons, spacing=8, margin=12))
        self.resize(95 * self.fontMetrics().averageCharWidth(), 30 * self.fontMetrics().height())
        self.search.textChanged.connect(self.show_matches)
        ListKeys(self.search, self.list)
        self.list.selectionModel().currentRowChanged.connect(self._describe)
        self.show_matches("")

    def show_matches(self, typed: str) -> None:
        """The very name comes first, then names that have every word; of those the open, and those that begin so."""
        wanted = words(typed)
        whole = " ".join(wanted)

        def rank(number: int) -> tuple[bool, ...]:
            name, _, choice = self._choices[number]
            by_note = not all(word in name for word in wanted)
            return name != whole, by_note, bool(choice.closed), not name.startswith(whole)

        matches = (n for n, (name, note, _) in enumerate(self._choices) if all(w in name or w in note for w in wanted))
        found = sorted(matches, key=rank)[:_MOST_SHOWN]
        rows = [self.choice_row(number) for number in found]
        is_listed = bool(found) and self._choices[found[0]][0] == whole
        if self._custom and typed.strip() and not is_listed:
            cells = [Cell(typed.strip(), tone="accent"), Cell("add as a name alone", tone="dim")]
            rows.append(Row("custom", cells, on_activate=self.accept))
        self.list.rows.set_columns(self.list.rows.columns)
        self.list.set_rows(rows)
        self.list.setCurrentIndex(self.list.rows.index(0, 0))
        self._describe()

    def choice_row(self, number: int) -> Row:
        choice = self._choices[number][2]
        return Row(number, choice_cells(choice), choice, on_activate=self.accept)

    def _describe(self) -> None:
        choice = self.list.current
        self.about.setText(self._details(choice.value) if choice and self._details else "")

    def accept(self) -> None:
        if choice := self.list.current:
            self.picked = choice.value
        elif self._custom and self.search.text().strip():
            self.picked = self._custom(self.search.text().strip())
        else:
            return
        super().accept()


def pick(
    parent: QWidget,
    title: str,
    choices: Sequence[Choice[T]],
    details: Callable[[T], str] | None = None,
    custom: Callable[[str], T] | None = None,
) -> T | None:
    """The value chosen, or None if the user thought better of it."""
    picker = Picker(parent, title, choices, details, custom)
    run_dialog(picker)
    return picker.picked
