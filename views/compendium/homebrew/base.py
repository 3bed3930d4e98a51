"""What the editors of all fields share: a value as plain data, and a place to say what is wrong with it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from views.compendium.homebrew.completing import CompletingLine
from views.widgets.controls import heading, label, literal
from views.widgets.forms import sentence

SPACING = 4
Steps = Sequence[str]  # a fault's field, taken apart: "features", "2", "name"


class Remedy(NamedTuple):
    text: str
    apply: Callable[[], None]


class Editor(QWidget):
    changed = Signal()
    wide = False  # takes the form's whole width, and shows its own label

    def __init__(self) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(SPACING)
        self.note: Note | None = None

    def value(self) -> Any:
        raise NotImplementedError

    def problem(self) -> str:
        """What is wrong, where the editor can say it in the user's own words, and the check only in ids."""
        return ""

    def remedy(self) -> Remedy | None:
        return None

    def mark(self, steps: Steps, cause: str) -> "Editor":
        """Show a fault at the part that the steps lead to. Returns the editor that shows it."""
        return self.say(cause, self)

    def say(self, cause: str, about: "Editor") -> "Editor":
        """Show a fault of this editor, or of one inside it."""
        culprit = next((editor for editor in (about, *about.findChildren(Editor)) if editor.problem()), about)
        if not self.note:
            self.note = Note()
            self.column.addWidget(self.note)
        self.note.tell(culprit.problem() or cause, culprit)
        # Half a name is no mistake while the rest of it is on offer.
        self.note.setVisible(not any(line.popup for line in about.findChildren(CompletingLine)))
        return self

    def name_for_readers(self, name: str, hint: str) -> None:
        for widget in filter(None, (self, self.focusProxy())):
            widget.setAccessibleName(name)
            widget.setAccessibleDescription(hint)


class Note(QWidget):
    """A fault, under the field that has it."""

    def __init__(self) -> None:
        super().__init__()
        self.culprit: Editor | None = None
        self.label = label(tone="bad", wrap=True)
        self.button = small_button("", self._mend)
        row = row_of(self)
        row.addWidget(self.label, 1)
        row.addWidget(self.button, 0, Qt.AlignmentFlag.AlignTop)

    def tell(self, cause: str, culprit: Editor) -> None:
        self.culprit, remedy = culprit, culprit.remedy()
        self.label.setText(f"⚠ {sentence(cause)}")
        self.button.setText(remedy.text if remedy else "")
        self.button.setVisible(remedy is not None)

    def _mend(self) -> None:
        if self.culprit and (remedy := self.culprit.remedy()):
            remedy.apply()
            self.culprit.setFocus()
            self.culprit.changed.emit()


def field_label(text: str) -> QLabel:
    """All are of one width, so that the fields of a form and of its parts line up."""
    made = label(text, wrap=True)
    made.setFixedWidth(made.fontMetrics().horizontalAdvance("Advances spellcasting") + 2 * SPACING)
    made.setMinimumHeight(made.fontMetrics().height() + 2 * SPACING)
    return made


def part_label(text: str) -> QLabel:
    made = heading(text)
    made.setMinimumSize(field_label("").minimumSize())
    return made


def small_button(text: str, action: Callable[[], object], name: str = "") -> QToolButton:
    button = QToolButton()
    button.setText(literal(text))
    button.setAccessibleName(name)
    button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    button.clicked.connect(lambda: action())
    return button


def row_of(owner: QWidget | QVBoxLayout) -> QHBoxLayout:
    """A row that fills a widget, or that comes next in a column."""
    row = QHBoxLayout()
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(SPACING)
    if isinstance(owner, QWidget):
        owner.setLayout(row)
    else:
        owner.addLayout(row)
    return row
