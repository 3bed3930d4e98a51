"""Editors in which entries and targets are typed by name, and stored by id."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import msgspec
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QToolButton

from models.content.entry import Entry
from models.content.items import Design, ItemKind
from models.content.kinds import kind_of
from models.content.references import Reference
from models.core.errors import MusterError
from models.core.names import slug, unknown_name
from models.gear.naming import design_name
from models.gear.reading import read_item
from models.stats.targets import OPEN_TARGETS, split_targets
from views.compendium.homebrew.base import Remedy, small_button
from views.compendium.homebrew.completing import WHOLE
from views.compendium.homebrew.draft import Draft
from views.compendium.homebrew.flow import FlowLayout
from views.compendium.homebrew.scalars import TextEditor
from views.compendium.homebrew.vocabulary import Suggestions, as_suggested, plain, target_labels
from views.widgets.controls import ENTER

_OR = " or "
_AFTER_LAST_OR = r"(?:(?<= or )|^)(?:(?! or ).)*"
_AFTER_BONUS = r"[^+\d]*"
_OUTER_COMMA = re.compile(r"[,;](?![^()]*\))\s*(?:and\s+)?")
# A book lists class skills as "Climb (Str)" and "Knowledge (all skills, taken individually) (Int)".
_BOOK_REMARK = re.compile(r"\s*\((?:str|dex|con|int|wis|cha|none|n/a|any|all\b[^)]*)\)|\.$", re.IGNORECASE)


class Names:
    """Between ids and names, for one field that refers to entries."""

    def __init__(self, draft: Draft, reference: Reference) -> None:
        self._draft = draft
        self.reference = reference

    def suggestions(self) -> Suggestions:
        return plain(entry.name for kind in self.reference.types for entry in self._draft.library.shelf(kind))

    def name_of(self, ids: str) -> str:
        shelves = [self._draft.library.shelf(kind) for kind in self.reference.types]
        return _OR.join(next((s[i].name for s in shelves if i in s), i) for i in ids.split("|"))

    def id_of(self, text: str) -> str:
        """A name that means nothing stays as it was typed, for the check to refuse."""
        return "|".join(self._match(name) or name for name in self._alternatives(text))

    def problem(self, texts: Sequence[str]) -> str:
        what = kind_of(self.reference.types[0]).singular
        return next((str(unknown_name(what, name, self.suggestions())) for name in self._unknown(texts)), "")

    def remedy(self, texts: Sequence[str]) -> Remedy | None:
        return next((_name_alone(self._draft, self.reference.types[0], name) for name in self._unknown(texts)), None)

    def _match(self, name: str) -> str:
        shelves = [self._draft.library.shelf(kind) for kind in self.reference.types]
        found = (shelf.match(text) for text in (name, _BOOK_REMARK.sub("", name)) for shelf in shelves)
        own = (entry for entry in self._draft.names_alone if entry.name == name and type(entry) in self.reference.types)
        return next((entry.id for entry in (*found, *own) if entry), "")

    def _alternatives(self, text: str) -> list[str]:
        return text.split(_OR) if self.reference.either and not self._match(text) else [text]

    def _unknown(self, texts: Sequence[str]) -> list[str]:
        return [name for text in texts for name in self._alternatives(text) if name.strip() and not self._match(name)]


class NameEditor(TextEditor):
    def __init__(self, entry_id: str, names: Names) -> None:
        piece = _AFTER_LAST_OR if names.reference.either else WHOLE
        super().__init__(names.name_of(entry_id), names.suggestions, piece, insists=True)
        self._id = entry_id
        self._names = names

    def value(self) -> str:
        return self._id if self.untouched else self._names.id_of(self.text)

    def problem(self) -> str:
        return "" if self.untouched else self._names.problem([self.text])

    def remedy(self) -> Remedy | None:
        return self._names.remedy([self.text])


class TargetEditor(TextEditor):
    """The numbers that a modifier changes, by their labels. One with no label is typed as a pack has it."""

    def __init__(self, targets: str, draft: Draft) -> None:
        labels = target_labels(draft.library)
        text = ", ".join(labels.get(target, target) for target in split_targets(targets))
        super().__init__(text, lambda: plain(target_labels(draft.library).values()), r"[^,]*", insists=True)
        self._targets = targets
        self._draft = draft

    def _read(self) -> list[str]:
        known = {slug(label): target for target, label in target_labels(self._draft.library).items()}
        pieces = filter(None, map(str.strip, self.text.split(",")))
        return [piece if "." in piece and " " not in piece else known.get(slug(piece), piece) for piece in pieces]

    def value(self) -> str:
        return self._targets if self.untouched else ", ".join(self._read()).lower()

    def problem(self) -> str:
        labels = target_labels(self._draft.library)
        for target in () if self.untouched else self._read():
            if target.lower() not in labels and not ("." in target and target.partition(".")[0] in OPEN_TARGETS):
                return str(unknown_name("number", target, labels.values()))
        return ""


class DesignEditor(TextEditor):
    """An item as players say it: "+1 flaming longsword"."""

    def __init__(self, fields: dict[str, Any] | None, draft: Draft) -> None:
        text = design_name(msgspec.convert(fields, Design), draft.library) if fields else ""
        super().__init__(text, lambda: plain(kind.name for kind in draft.library.items), _AFTER_BONUS)
        self._fields = fields
        self._draft = draft

    def value(self) -> Any:
        if self.untouched or not self.text:
            return self._fields if self.text else None
        return {"item": self.text} if self.problem() else msgspec.to_builtins(self._design())

    def problem(self) -> str:
        try:
            if self.text and not self.untouched:
                self._design()
        except MusterError as error:
            return str(error)
        return ""

    def remedy(self) -> Remedy | None:
        return _name_alone(self._draft, ItemKind, self.text) if self.problem() else None

    def _design(self) -> Design:
        return read_item(self.text, self._draft.library)[0]


class KeyEditor(TextEditor):
    """Free text, which stands for a key wherever it is the name of something that has one."""

    def __init__(self, text: str, suggest: Callable[[], Suggestions], key_of: Callable[[str], str]) -> None:
        super().__init__(text, suggest)
        self._key_of = key_of

    def value(self) -> Any:
        return super().value() if self.untouched else self._key_of(self.text)


def _name_alone(draft: Draft, entry_type: type[Entry], name: str) -> Remedy:
    return Remedy("Add as a name alone", partial(draft.add_name_alone, entry_type, name))


class ChipsEditor(TextEditor):
    """A list of words or of entries. Each that is entered becomes a button, which removes it."""

    def __init__(self, values: Sequence[str], suggest: Callable[[], Suggestions], names: Names | None = None) -> None:
        super().__init__("", suggest, r"[^,]*", insists=names is not None)
        self._names = names
        self._value_of = names.id_of if names else partial(as_suggested, suggest)
        self.chips: dict[QToolButton, tuple[str, str | None]] = {}  # its text, and its value if it came with the entry
        self._flow = FlowLayout()
        self.column.addLayout(self._flow)
        for value in values:
            self._add(names.name_of(value) if names else value, value)
        self.line.setPlaceholderText("Type, then Enter")
        self.line.picked.connect(self._enter)
        self.line.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if pressed in ENTER and not self.line.popup:
            self._enter()
        return False

    def value(self) -> Any:
        kept = [value for _, value in self.chips.values() if value is not None]
        typed = map(self._value_of, self._typed())
        return kept + [value for value in dict.fromkeys(typed) if value not in kept]

    def problem(self) -> str:
        return self._names.problem(self._typed()) if self._names else ""

    def remedy(self) -> Remedy | None:
        return self._names.remedy(self._typed()) if self._names else None

    def _typed(self) -> list[str]:
        """What is still in the line counts too, so that saving loses nothing."""
        return [text for text, value in self.chips.values() if value is None] + self._pieces()

    def _pieces(self) -> list[str]:
        whole = self._names and "," in self.text and self.text in self._names.suggestions()  # a name with a comma
        return [self.text] if whole else [piece.strip() for piece in _OUTER_COMMA.split(self.text) if piece.strip()]

    def _enter(self) -> None:
        for piece in self._pieces():
            text = self._names.name_of(self._value_of(piece)) if self._names else self._value_of(piece)
            if all(text != shown for shown, _ in self.chips.values()):
                self._add(text, None)
        self.line.clear()

    def _add(self, text: str, value: str | None) -> None:
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.fontMetrics().height() * 16)
        chip = small_button(f"{shown}  ×", lambda: self._remove(chip), f"Remove {text}")
        self.chips[chip] = text, value
        self._flow.addWidget(chip)

    def _remove(self, chip: QToolButton) -> None:
        del self.chips[chip]
        self.line.setFocus()
        self._flow.removeWidget(chip)
        chip.hide()
        chip.deleteLater()
        self.changed.emit()
