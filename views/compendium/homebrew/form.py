"""A form for any entry or part of one, drawn from its schema."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from views.compendium.homebrew.arrangement import CAPTIONED, common_fields, short_lines
from views.compendium.homebrew.base import SPACING, Editor, Steps, field_label, row_of, small_button
from views.compendium.homebrew.scalars import FlagEditor
from views.compendium.homebrew.schema import Field, fields_of
from views.widgets.controls import label

MakeField = Callable[[Field, Any], Editor]


class Form(Editor):
    """The common fields and those that are filled in show at once. The rest are made when they are unfolded."""

    def __init__(self, owner: type[Struct], values: Mapping[str, Any] | None, make: MakeField) -> None:
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self._fields = fields_of(owner)
        self._given = dict(values or {})
        self._make = make
        self._lines: dict[str, Editor] = {}  # the line that shows each short field's faults
        self._rest = QWidget()
        lines = short_lines(owner)
        short = [name for line in lines for name in line]
        filled = (name for name, field in self._fields.items() if self._given.get(name, field.default) != field.default)
        shown = [n for n in dict.fromkeys((*common_fields(owner), *filled)) if n in self._fields and n not in short]
        self._folded = [name for name in self._fields if name not in (*short, *shown)]
        self.more = small_button("", lambda: self.unfold(self._rest.isHidden()), "More fields")
        self.more.setAutoRaise(True)
        self.column.setSpacing(SPACING + (0 if lines else 2))
        for line in lines:
            self._add_line(line, with_more=line is lines[-1])
        for name in shown:
            self._add_row(name, self.column)
        if not lines:
            self.column.addWidget(self.more)
        self.column.addWidget(self._rest)
        self.more.setVisible(bool(self._folded))
        self.unfold(False)
        self.setFocusProxy(next(iter(self.editors.values()), self.more))

    def name_for_readers(self, name: str, hint: str) -> None:
        self.setAccessibleDescription(hint)

    def value(self) -> dict[str, Any]:
        return self._given | {name: editor.value() for name, editor in self.editors.items()}

    def mark(self, steps: Steps, cause: str) -> Editor:
        name = steps[0] if steps else ""
        if name in self._lines:
            return self._lines[name].say(cause, self.editors[name])
        if name in self._folded:
            self.unfold(True)
        return self.editors[name].mark(steps[1:], cause) if name in self.editors else self.say(cause, self)

    def unfold(self, on: bool) -> None:
        if on and not self._rest.layout():
            column = QVBoxLayout(self._rest)
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(self.column.spacing())
            for name in self._folded:
                self._add_row(name, column)
        self.more.setText("▾ Less" if on else "▸ More")
        if self._rest.isHidden() == on or not on:
            self._rest.setVisible(on)
            self.changed.emit()

    def _editor(self, name: str) -> Editor:
        field = self._fields[name]
        editor = self.editors[name] = self._make(field, self._given.get(name, field.default))
        editor.changed.connect(self.changed)
        return editor

    def _add_row(self, name: str, column: QVBoxLayout) -> None:
        editor, row = self._editor(name), row_of(column)
        if not editor.wide:
            row.addWidget(field_label(self._fields[name].words.label), 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(editor, 1)

    def _add_line(self, shares: Mapping[str, int], with_more: bool) -> None:
        line = Editor()
        self.column.addWidget(line)
        row = row_of(line.column)
        for name, share in shares.items():
            editor, words = self._editor(name), self._fields[name].words
            if isinstance(editor, FlagEditor):
                editor.box.setText(words.label)
            elif name in CAPTIONED:
                row.addWidget(label(words.label, "dim"))
            row.addWidget(editor, share)
            self._lines[name] = line
        if with_more:
            row.addWidget(self.more, 0, Qt.AlignmentFlag.AlignTop)
