"""The window in which an entry is typed: its form, the help for the field in hand, and a live preview."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QGridLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from models.content.entry import Entry
from models.core.errors import MusterError
from models.core.words import counted
from views.compendium.homebrew.base import Editor
from views.compendium.homebrew.draft import Draft
from views.compendium.homebrew.field_editors import FieldEditors
from views.compendium.homebrew.preview import Preview
from views.widgets.controls import button, label, relabel, row
from views.widgets.forms import sentence
from views.widgets.keys import HomebrewKey

_PAUSE_MS = 150  # in typing, before the entry is checked and tried
_SIZE = (1160, 660)


class EntryDialog(QDialog):
    """`save` stores the entry. If it raises MusterError, the cause is shown and what was typed stays."""

    def __init__(
        self,
        parent: QWidget | None,
        draft: Draft,
        fields: dict[str, Any],
        creature_id: str | None,
        save: Callable[[Entry], object],
    ) -> None:
        super().__init__(parent)
        self.draft = draft
        self._save = save
        self._marked: list[Editor] = []
        self._discarding = False
        self.form = FieldEditors(draft).form(draft.kind.type, fields)
        self.preview = Preview(draft, creature_id)
        self.help, self.status = label(tone="dim", wrap=True), label(tone="bad", wrap=True)
        # Neither is the default button: Enter finishes a field, and must not close a half-typed form.
        self.save_button = button("Save", self.accept, HomebrewKey.SAVE.text, primary=True)
        self.cancel_button = button("Cancel", self.reject)
        self._area = QScrollArea()
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._lay_out()
        self._timer.timeout.connect(self.refresh)
        self.form.changed.connect(self._timer.start)
        HomebrewKey.SAVE.bind(self, self.accept)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)
        self.refresh()
        self._at_first = self.draft.entry
        self.form.setFocus()

    def refresh(self) -> None:
        self._timer.stop()
        self.draft.read(self.form.value())
        for editor in self._marked:
            if isValid(editor) and editor.note:
                editor.note.hide()
        self._marked = [self.form.mark(re.findall(r"\w+", fault.field), fault.cause) for fault in self.draft.faults]
        self._set_discarding(False)
        self.status.setText(f"⚠ {counted(len(self._marked), 'field')} to mend" if self._marked else "")
        self.preview.refresh()
        self._timer.stop()  # unfolding the way to a fault is no new change

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab follows the layout. Qt's own order is that of making, which would put each new row's fields last."""
        stops = [*_tab_stops(self.form), self.save_button, self.cancel_button, *_tab_stops(self.preview)]
        current = self.focusWidget()
        if current not in stops:
            return super().focusNextPrevChild(forward)
        reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
        stops[(stops.index(current) + (1 if forward else -1)) % len(stops)].setFocus(reason)
        return True

    def accept(self) -> None:
        self.refresh()
        if not self.form.value()["name"].strip():
            self._marked.insert(0, self.form.mark(["name"], "it needs a name"))
        if self._marked:
            note = self._marked[0].note
            (note.culprit if note and note.culprit else self._marked[0]).setFocus()
            return
        try:
            if self.draft.entry:
                self._save(self.draft.entry)
                super().accept()
        except MusterError as error:
            self.status.setText(f"⚠ {sentence(str(error))}")

    def reject(self) -> None:
        """Undo cannot bring back what was never saved, so leaving it takes a second Esc."""
        discarding = self._discarding and not self._timer.isActive()
        self.refresh()
        if discarding or (self.draft.entry == self._at_first and not self.draft.unread):
            super().reject()
        else:
            self._set_discarding(True)
            self.status.setText("Not saved. Press Esc again to discard what you typed.")

    def _set_discarding(self, on: bool) -> None:
        self._discarding = on
        relabel(self.cancel_button, "Discard" if on else "Cancel")

    def _follow_focus(self, _: QWidget | None, widget: QWidget | None) -> None:
        if widget and self.form.isAncestorOf(widget):
            self.help.setText(_hint(widget))
            QTimer.singleShot(0, widget, lambda: self._scroll_to(widget))

    def _scroll_to(self, widget: QWidget) -> None:
        """With room under it for a fault."""
        middle = widget.mapTo(self.form, widget.rect().center())
        self._area.ensureVisible(0, middle.y(), 0, widget.height() // 2 + 3 * self.fontMetrics().height())

    def _lay_out(self) -> None:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 8, 0)
        column.addWidget(self.form)
        column.addStretch()
        self._area.setWidget(page)
        self._area.setWidgetResizable(True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.help.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 4)
        grid = QGridLayout(self)
        grid.addWidget(self._area, 0, 0)
        grid.addWidget(self.preview, 0, 1)
        grid.addWidget(self.help, 1, 0)
        grid.addLayout(row((self.status, 1), self.save_button, self.cancel_button), 1, 1)
        grid.setColumnStretch(0, 8)
        grid.setColumnStretch(1, 5)
        grid.setRowStretch(0, 1)
        self.resize(*_SIZE)


def _hint(widget: QWidget | None) -> str:
    """The help of the widget, or of the nearest field around it that has any."""
    return (widget.accessibleDescription() or _hint(widget.parentWidget())) if widget else ""


def _tab_stops(within: QWidget | QLayout) -> Iterator[QWidget]:
    """In the order in which they are laid out."""
    if isinstance(within, QWidget) and within.isHidden():
        return
    if isinstance(within, QWidget) and within.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield within
    elif layout := within.layout():
        for item in filter(None, map(layout.itemAt, range(layout.count()))):
            if inner := item.widget() or item.layout():
                yield from _tab_stops(inner)
