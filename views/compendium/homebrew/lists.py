"""Editors of several values: a list of rows, a table of keys and values, and a part that may be left out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QVBoxLayout, QWidget

from views.compendium.homebrew.base import SPACING, Editor, Steps, part_label, row_of, small_button
from views.compendium.homebrew.wording import Words, value_label
from views.widgets.controls import label
from views.widgets.theme import colors

MakeEditor = Callable[[Any], Editor]  # from a value, or from None for an empty one
_TOP = Qt.AlignmentFlag.AlignTop


class RowsEditor(Editor):
    """A row that was added and left empty does not count."""

    def __init__(self, values: Sequence[Any], make: MakeEditor, words: Words, wide: bool = False) -> None:
        super().__init__()
        self.wide = wide
        self.rows: list[Editor] = []
        self._make = make
        self._words = words
        self._empty: dict[Editor, Any] = {}
        self.add_button = small_button(f"+ Add {words.one or 'one'}", self.add_row, f"Add to {words.label.lower()}")
        self._heading = row_of(self.column)
        if wide:
            self._heading.addWidget(part_label(words.label))
        self._heading.addStretch()
        self._list = QVBoxLayout()
        self.column.addLayout(self._list)
        for value in values:
            self._append(make(value))
        self._place_button()
        self.setFocusProxy(self.add_button)

    def name_for_readers(self, name: str, hint: str) -> None:
        self.setAccessibleDescription(hint)

    def add_row(self) -> Editor:
        editor = self._make(None)
        self._empty[editor] = editor.value()
        self._append(editor).show()
        self._place_button()
        editor.setFocus()
        self.changed.emit()
        return editor

    def value(self) -> Any:
        return [row.value() for row in self._filled()]

    def mark(self, steps: Steps, cause: str) -> Editor:
        rows = self._filled()
        if steps and steps[0].isdecimal() and int(steps[0]) < len(rows):
            return rows[int(steps[0])].mark(steps[1:], cause)
        culprits = (row for row in rows if any(editor.problem() for editor in (row, *row.findChildren(Editor))))
        culprit = next(culprits, self)
        return culprit.say(cause, culprit)

    def _filled(self) -> list[Editor]:
        return [row for row in self.rows if row not in self._empty or row.value() != self._empty[row]]

    def _append(self, editor: Editor) -> QWidget:
        frame = Card() if self.wide else QFrame()
        row = row_of(frame)
        row.setContentsMargins(*[SPACING + 2 if self.wide else 0] * 4)
        row.addWidget(editor, 1)
        name = f"Remove from {self._words.label.lower()}"
        row.addWidget(small_button("×", lambda: self._remove(editor, frame), name), 0, _TOP)
        if not editor.accessibleName():
            editor.name_for_readers(self._words.label, self._words.hint)
        editor.changed.connect(self.changed)
        self.rows.append(editor)
        self._list.addWidget(frame)
        return frame

    def _remove(self, editor: Editor, frame: QWidget) -> None:
        self.rows.remove(editor)
        self._empty.pop(editor, None)
        self._list.removeWidget(frame)
        self._place_button()
        self.add_button.setFocus()
        frame.hide()
        frame.deleteLater()
        self.changed.emit()

    def _place_button(self) -> None:
        """Beside the label while the list is empty, and then under its last row."""
        self._heading.removeWidget(self.add_button)
        self._list.removeWidget(self.add_button)
        if self.rows:
            self._list.addWidget(self.add_button)
        else:
            self._heading.insertWidget(self._heading.count() - 1, self.add_button)


class PairEditor(Editor):
    def __init__(self, key: Editor, value: Editor, title: str, short_value: bool) -> None:
        super().__init__()
        self.key, self.held = key, value
        row = row_of(self.column)
        for editor, share, name in ((key, 3, title), (value, 1 if short_value else 3, f"{title}: value")):
            row.addWidget(editor, share, _TOP)
            editor.name_for_readers(name, "")
            editor.changed.connect(self.changed)
        self.setFocusProxy(key)

    def value(self) -> tuple[Any, Any]:
        return self.key.value(), self.held.value()


class TableEditor(RowsEditor):
    """Rows of `PairEditor`."""

    def value(self) -> dict[Any, Any]:
        return dict(super().value())


class GridEditor(Editor):
    """A value for any of a few fixed keys, such as the six abilities."""

    def __init__(self, values: Mapping[str, Any], keys: Sequence[str], make: MakeEditor, title: str) -> None:
        super().__init__()
        self.cells = {key: make(values.get(key)) for key in keys}
        across = len(keys) if all(len(value_label(key)) <= 3 for key in keys) else 2 if len(keys) == 4 else 3
        grid = QGridLayout()
        self.column.addLayout(grid)
        for place, (key, cell) in enumerate(self.cells.items()):
            row, column = divmod(place, across)
            grid.addWidget(label(value_label(key)), row, 2 * column)
            grid.addWidget(cell, row, 2 * column + 1)
            grid.setColumnStretch(2 * column + 1, 1)
            cell.name_for_readers(f"{title}: {value_label(key)}", "")
            cell.changed.connect(self.changed)

    def value(self) -> dict[str, Any]:
        return {key: value for key, cell in self.cells.items() if (value := cell.value()) not in (None, "")}


class PlacesEditor(GridEditor):
    """A list with a place for each of a few keys, such as dice by size. It has all its places, or none."""

    def __init__(self, values: Sequence[str], keys: Sequence[str], make: MakeEditor, title: str) -> None:
        super().__init__(dict(zip(keys, values, strict=False)), keys, make, title)

    def value(self) -> Any:
        values = [cell.value() for cell in self.cells.values()]
        return values if any(values) else []


class PartEditor(Editor):
    """A part with fields of its own, under its label. One that may be left out has a box to tick."""

    wide = True

    def __init__(self, value: Any, make: MakeEditor, title: str, optional: bool) -> None:
        super().__init__()
        self._make = make
        self.part: Editor | None = None  # kept when unticked, so that ticking again brings back what was typed
        self.box = QCheckBox(title) if optional else None
        self.column.addWidget(self.box or part_label(title))
        self._card = Card()
        self.column.addWidget(self._card)
        if self.box:
            self.box.setChecked(value is not None)
            self.box.toggled.connect(self._show)
            self.setFocusProxy(self.box)
        self._show(value is not None or not optional, value)

    def value(self) -> Any:
        return self.part.value() if self.part and (not self.box or self.box.isChecked()) else None

    def mark(self, steps: Steps, cause: str) -> Editor:
        return self.part.mark(steps, cause) if self.part and steps else self.say(cause, self)

    def _show(self, on: bool, value: Any = None) -> None:
        if on and not self.part:
            self.part = self._make(value)
            self.part.changed.connect(self.changed)
            row = row_of(self._card)
            row.setContentsMargins(*[SPACING + 2] * 4)
            row.addWidget(self.part)
        self._card.setVisible(on)
        self.changed.emit()


class Card(QFrame):
    """An outline around the fields of one part."""

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colors().line))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), SPACING, SPACING)
