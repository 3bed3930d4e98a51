"""The buttons over an entry: adding it, and making it the campaign's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from models.actions.homebrew import homebrew_of, original_of, restore_original, retire_entry
from models.content.entry import Entry
from models.content.kinds import KINDS
from views.compendium.offers import Offer, offers
from views.document import Document
from views.widgets.controls import STRETCH, button, column, label, relabel, row
from views.widgets.keys import CompendiumKey
from views.widgets.lazy import load


class EntryBar(QWidget):
    """`homebrew_button` is for the page to place: its commands need no entry."""

    made = Signal(object)  # the Entry that the user has just made
    imported = Signal()

    def __init__(self, document: Document, back: QWidget) -> None:
        super().__init__()
        self._document = document
        self._entry: Entry | None = None
        self._offers: list[Offer] = []
        self.add_buttons = [button("", partial(self.take, place), primary=place == 0) for place in range(2)]
        self.add_buttons[0].setToolTip(CompendiumKey.ADD.text)
        self.caution = label(tone="warning", wrap=True)
        self.change_button = menu_button("Change")
        menu = self.change_button.menu()
        menu.addAction("&Edit…", partial(self._edit, copy=False))
        menu.addAction("&Copy…", partial(self._edit, copy=True))
        self._retire = menu.addAction("", self._switch_retired)
        self._restore = menu.addAction("Restore the &original", self._restore_original)
        self.homebrew_button = menu_button("Homebrew")
        menu = self.homebrew_button.menu()
        new = menu.addMenu("&New")
        for kind in sorted(KINDS, key=lambda kind: kind.singular):
            new.addAction(f"{kind.singular.title()}…", partial(self._new, kind.type))
        menu.addAction("&Import pack…", self._import)
        menu.addAction("E&xport pack…", lambda: _homebrew("packs.export_pack")(document, self))
        self.setLayout(column(row(back, *self.add_buttons, STRETCH, self.change_button), self.caution))

    def show_for(self, entry: Entry | None) -> None:
        self._entry, table = entry, self._document.table
        self._offers = list(offers(entry, self._document, self)) if entry else []
        for place, add in enumerate(self.add_buttons):
            add.setVisible(place < len(self._offers))
        for add, offer in zip(self.add_buttons, self._offers, strict=False):
            relabel(add, offer.text)
        caution = " ".join(offer.caution for offer in self._offers if offer.caution)
        self.caution.setText(caution)
        self.caution.setVisible(bool(caution))
        self.change_button.setEnabled(entry is not None)
        if entry:
            self._retire.setText("&Bring back" if entry.retired else "&Retire")
            self._restore.setVisible(bool(homebrew_of(table, entry) and original_of(table, entry)))

    def take(self, place: int) -> None:
        if place < len(self._offers):
            self._offers[place].take()

    def _edit(self, copy: bool) -> None:
        if saved := _homebrew("editor.edit_entry")(self._document, self, self._entry, copy=copy):
            self.made.emit(saved)

    def _new(self, entry_type: type[Entry]) -> None:
        if saved := _homebrew("editor.new_entry")(self._document, self, entry_type):
            self.made.emit(saved)

    def _import(self) -> None:
        before = self._document.library
        load("exchange.importing.import_files")(self._document, self)
        if self._document.library is not before:
            self.imported.emit()

    def _switch_retired(self) -> None:
        if self._entry:
            self._document.act(retire_entry, self._entry, not self._entry.retired)

    def _restore_original(self) -> None:
        if self._entry:
            self._document.act(restore_original, self._entry)


def menu_button(text: str) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setAccessibleName(text)
    made.setMenu(QMenu(made))
    return made


def _homebrew(path: str) -> Callable[..., object]:
    """The editors are many modules, which only one who opens them should wait for."""
    dialog: Callable[..., object] = load(f"compendium.homebrew.{path}")
    return dialog
