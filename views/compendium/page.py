"""The Compendium page: a search over every entry and the rules text, and the one that is being read."""

from collections.abc import Hashable
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSplitter, QWidget

from models.content.entry import Entry
from models.content.library import Library
from models.content.rules_text.sections import Section
from models.content.search import Found, Index, entries_of
from models.core.names import words
from models.core.words import counted
from views.compendium.entry_bar import EntryBar
from views.compendium.filter_bar import HOMEBREW, RULES, FilterBar
from views.compendium.listing import COLUMNS, key_of, result_row
from views.compendium.reader import Reader
from views.compendium.rules_folder import RulesFolder
from views.document import Document
from views.widgets.controls import button, column, label, line_edit, row
from views.widgets.keys import CompendiumKey
from views.widgets.picker import ListKeys
from views.widgets.rows import Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View

_PAUSE = 120  # ms after a keystroke before the best match is laid out, so that typing never waits for it
_NO_MATCH = "Nothing matches. Try fewer words or another kind, or make it under Homebrew."
_NONE_YET = {
    HOMEBREW: "No homebrew yet. Make or import some under Homebrew, or copy any entry under Change.",
    RULES: "No rules text yet. Choose a folder of Markdown or HTML under Rules text.",
}


class CompendiumPage(View):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self.shown: Found | None = None
        self._history: list[Found] = []
        self._library: Library | None = None
        self._entries = self._index = Index()
        self._rows: dict[int, Row] = {}  # by the identity of what the index holds
        self._listing = False
        self.search = line_edit("Search", placeholder="Search by name, or by any words")
        self.search.setClearButtonEnabled(True)
        self.filters = FilterBar(document.library)
        self.results = RowsView(document, "Results", COLUMNS)
        self.results.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # many names differ only in a final "+2"
        self.count = label(tone="dim")
        self.back_button = button("←", self._go_back, f"Back ({CompendiumKey.BACK.text})")
        self.back_button.setFixedWidth(2 * self.fontMetrics().height())
        self.bar = EntryBar(document, self.back_button)
        self.reader = Reader(document)
        self.rules = RulesFolder()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._lay_out()
        self._connect()

    def show_entry(self, entry: Found) -> None:
        """Read it, whatever is being searched for. Back returns to what was being read."""
        if self._library is not self.document.library:
            self.refresh()
        self._pause.stop()
        if self.shown and key_of(self.shown) != key_of(entry):
            self._history.append(self.shown)
        self._turn_to(entry)

    def refresh(self) -> None:
        if self._library is not self.document.library:
            self._library = self.document.library
            self._entries = Index(entries_of(self._library))
            self.filters.follow(self._library)
            self._reindex()
        else:
            self.bar.show_for(self.shown if isinstance(self.shown, Entry) else None)

    def _lay_out(self) -> None:
        reading = QWidget()
        reading.setLayout(column(self.bar, (self.reader, 1)))
        splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        splitter.addWidget(self.results)
        splitter.addWidget(reading)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([35 * self.fontMetrics().horizontalAdvance("0"), 1])
        top = row((self.search, 1), self.filters.kind, self.bar.homebrew_button, self.rules.button)
        self.setLayout(column(top, self.filters, (splitter, 1), row(self.count, (self.rules, 1), spacing=16), margin=8))
        # The reader is last, as Tab stops at each of its links.
        finding = (self.search, self.filters.kind, self.results, *self.bar.add_buttons, self.bar.change_button)
        rest = (self.back_button, self.bar.homebrew_button, self.rules.button, self.reader)
        for first, second in pairwise((*finding, *rest)):
            self.setTabOrder(first, second)

    def _connect(self) -> None:
        self.start = self.search
        ListKeys(self.search, self.results)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._catch_up)
        self.filters.changed.connect(self._search)
        self.results.selectionModel().selectionChanged.connect(self._on_row)
        self._pause.timeout.connect(self._read_current)
        self.reader.followed.connect(self.show_entry)
        self.bar.made.connect(self.show_entry)
        self.bar.imported.connect(self._list_homebrew)
        self.rules.changed.connect(self._reindex)
        CompendiumKey.SEARCH.bind(self, self._start_search)
        CompendiumKey.BACK.bind(self, self._go_back)
        CompendiumKey.ADD.bind(self, self._add)

    # The list

    def _reindex(self) -> None:
        """The library or the rules are others now. The list keeps its place, and the reader its entry."""
        self._index, self._rows = self._entries + self.rules.index, {}
        self._history = list(filter(None, map(self._as_now, self._history)))
        self._fill_list(anew=False)
        if shown := self._as_now(self.shown):
            self._turn_to(shown, keep_place=True)
        else:
            self._select(self.results.rows.rows[0].key if self.results.rows.rows else None)
            self._read_current()

    def _as_now(self, found: Found | None) -> Found | None:
        if isinstance(found, Entry):
            return self.document.library.shelf(type(found)).by_id.get(found.id)
        return found if found in self.rules.book.places else None

    def _search(self) -> None:
        self._fill_list(anew=True)
        self._select(self.results.rows.rows[0].key if self.results.rows.rows else None)
        self._pause.start()

    def _fill_list(self, anew: bool) -> None:
        table, query, kind = self.document.table, self.search.text(), self.filters.kind.currentData()
        index = self._index if words(query) or kind == RULES else self._entries
        rows, known = [], self._rows
        for found in index.search(query, self.filters.admits(table)):
            if id(found) not in known:
                known[id(found)] = result_row(found, table)
            rows.append(known[id(found)])
        self._listing = True
        if anew:
            self.results.rows.set_columns(COLUMNS)
        self.results.set_rows(rows)
        self._listing = False
        lacking = not words(query) or (kind == RULES and not self.rules.book.sections)
        self.results.empty = _NONE_YET.get(kind, _NO_MATCH) if lacking else _NO_MATCH
        self.count.setText(counted(len(rows), "result"))

    def _select(self, key: Hashable) -> None:
        self._listing = True
        if not (self.results.current and key_of(self.results.current) == key):
            self.results.selectionModel().clear()
            self.results.select_key(key)
        self._listing = False

    def _list_homebrew(self) -> None:
        self.search.clear()
        self.filters.kind.setCurrentIndex(self.filters.kind.findData(HOMEBREW))

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    # The reader

    def _on_row(self) -> None:
        if not self._listing and self.results.selectionModel().hasSelection():
            self._read_current()

    def _catch_up(self) -> None:
        if self._pause.isActive():
            self._read_current()

    def _read_current(self) -> None:
        self._pause.stop()
        selected, query = self.results.selectionModel().selectedRows(), self.search.text()
        found = self.results.rows.rows[selected[0].row()].value if selected else None
        self._read(found)
        if isinstance(found, Section):
            in_title = all(word in " ".join(words(found.title)) for word in words(query))
            self.reader.mark("" if in_title else query)

    def _turn_to(self, found: Found, keep_place: bool = False) -> None:
        self._select(key_of(found))
        self._read(found, keep_place)

    def _read(self, found: Found | None, keep_place: bool = False) -> None:
        self.shown = found
        self.reader.read(found, self.rules.book, keep_place)
        self.bar.show_for(found if isinstance(found, Entry) else None)
        self.back_button.setEnabled(bool(self._history))

    def _go_back(self) -> None:
        if self._history:
            self._turn_to(self._history.pop())

    def _add(self) -> None:
        self._catch_up()
        self.bar.take(0)
