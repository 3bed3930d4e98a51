"""Editors of one value: text, a number, a formula, a tick, one of a few words."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QPlainTextEdit, QSizePolicy

from models.content.bounds import HIT_DICE
from views.compendium.homebrew.base import SPACING, Editor
from views.compendium.homebrew.completing import WHOLE, CompletingLine
from views.compendium.homebrew.vocabulary import Suggestions
from views.compendium.homebrew.wording import value_label

CONDITION_PIECE = r"[^,|!]*"
_WHOLE_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_LEVELS = re.compile(r"([0-9]{1,3})(?:st|nd|rd|th)?(?:-([0-9]{1,3})(?:st|nd|rd|th)?)?")
_TICKS_IN_A_ROW = 3


class TextEditor(Editor):
    def __init__(
        self, text: str, suggest: Callable[[], Suggestions] = dict, piece: str = WHOLE, insists: bool = False
    ) -> None:
        super().__init__()
        self.line = CompletingLine(text, suggest, piece, insists)
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.column.addWidget(self.line)
        self.setFocusProxy(self.line)
        self.line.textChanged.connect(self.changed)
        self.line.suggestions_closed.connect(self.changed)
        self._first = self.line.text()

    @property
    def text(self) -> str:
        return self.line.text().strip()

    @property
    def untouched(self) -> bool:
        return self.line.text() == self._first

    def value(self) -> Any:
        return self.line.text() if self.untouched else self.text


class NumberEditor(TextEditor):
    """What is not a number stays text: a formula where the schema takes one, and a fault where it does not."""

    def __init__(self, number: object, blank: object, suggest: Callable[[], Suggestions] = dict) -> None:
        super().__init__("" if number is None else str(number), suggest, r"[a-z_][\w.]*")
        self._blank = blank  # what an empty field stands for

    def narrowed(self) -> "NumberEditor":
        self.line.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 13))
        return self

    def value(self) -> Any:
        text = self.text.replace("−", "-").replace("–", "-")
        if _WHOLE_NUMBER.fullmatch(text):
            return int(text.replace(",", ""))
        return text.replace(",", "") if _THOUSANDS.fullmatch(text) else text or self._blank


class LevelsEditor(TextEditor):
    """Levels as a class table gives them: "1, 5, 9" or "2-10"."""

    def __init__(self, levels: Sequence[int]) -> None:
        runs = [[level for _, level in run] for _, run in groupby(enumerate(levels), lambda pair: pair[1] - pair[0])]
        super().__init__(", ".join(f"{r[0]}-{r[-1]}" if len(r) > 2 else ", ".join(map(str, r)) for r in runs))
        self._levels = list(levels)

    def value(self) -> Any:
        if self.untouched:
            return self._levels
        pieces = re.sub(r"\s*[-–]\s*", "-", self.text.lower()).replace(",", " ").replace("and", " ").split()
        levels: list[int] = []
        for found in map(_LEVELS.fullmatch, pieces):
            if not found or not int(found[1]) <= int(found[2] or found[1]) <= HIT_DICE:
                return self.text
            levels += range(int(found[1]), int(found[2] or found[1]) + 1)
        return levels or [1]

    def problem(self) -> str:
        return f'"{self.text}" is not levels such as "1, 5, 9" or "2-10"' if isinstance(self.value(), str) else ""


class ProseEditor(Editor):
    def __init__(self, text: str, lines: int) -> None:
        super().__init__()
        self.box = QPlainTextEdit(text)
        self.box.setTabChangesFocus(True)
        self.box.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 4 * SPACING)
        self.column.addWidget(self.box)
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self.changed)

    def value(self) -> str:
        return self.box.toPlainText().strip()


class FlagEditor(Editor):
    def __init__(self, on: bool) -> None:
        super().__init__()
        self.box = QCheckBox()
        self.box.setChecked(on)
        self.column.addWidget(self.box)
        self.setFocusProxy(self.box)
        self.box.toggled.connect(self.changed)

    def value(self) -> bool:
        return self.box.isChecked()


class Choices(QComboBox):
    """Scrolling a long form past it must not change it."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ChoiceEditor(Editor):
    def __init__(self, chosen: object, allowed: Sequence[object]) -> None:
        super().__init__()
        self._allowed = list(dict.fromkeys((*allowed, chosen)))
        self.box = Choices()
        self.box.addItems([value_label("" if value is None else value) for value in self._allowed])
        self.box.setCurrentIndex(self._allowed.index(chosen))
        self.column.addWidget(self.box, 0, Qt.AlignmentFlag.AlignLeft)
        self.setFocusProxy(self.box)
        self.box.currentIndexChanged.connect(self.changed)

    def value(self) -> object:
        return self._allowed[self.box.currentIndex()]


class TicksEditor(Editor):
    """Any of a few words."""

    def __init__(self, chosen: Sequence[str], allowed: Sequence[str]) -> None:
        super().__init__()
        self._first = list(chosen)
        self.boxes = {word: QCheckBox(value_label(word)) for word in allowed}
        short = all(len(box.text()) <= 3 for box in self.boxes.values())
        across = len(allowed) if short else _TICKS_IN_A_ROW
        grid = QGridLayout()
        grid.setColumnStretch(across, 1)
        self.column.addLayout(grid)
        for place, (word, box) in enumerate(self.boxes.items()):
            box.setChecked(word in chosen)
            box.toggled.connect(self.changed)
            grid.addWidget(box, *divmod(place, across))

    def value(self) -> list[str]:
        ticked = [word for word, box in self.boxes.items() if box.isChecked()]
        return self._first if set(ticked) == set(self._first) else ticked
