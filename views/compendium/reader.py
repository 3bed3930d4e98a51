"""The pane in which an entry or a section of rules is read."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QRegularExpression, QUrl, Signal
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from models.campaign.table import Table
from models.content.creatures import Monster
from models.content.entry import Entry
from models.content.rules_text.book import Book
from models.content.rules_text.sections import Section
from models.content.search import Found
from views import explanation
from views.compendium.listing import origin
from views.compendium.text.entries import entry_html
from views.compendium.text.markup import Html, linked_entry, paragraph, run, tag
from views.compendium.text.sections import excerpt_html, linked_section, section_html
from views.compendium.text.stat_block import StatBlock
from views.document import Document
from views.widgets.theme import colors

_MOST_MARKS = 200
_LEAST_MARKED = 3  # letters; "of" and "a" would mark the whole page


class Reader(QTextBrowser):
    followed = Signal(object)  # the Entry or Section that a link names

    def __init__(self, document: Document) -> None:
        super().__init__(openLinks=False)
        self._document = document
        self._book = Book()
        self._html = ""
        self._block: StatBlock | None = None
        self.setAccessibleName("Entry")
        self.document().setDocumentMargin(12)
        self.document().setDefaultStyleSheet("p { margin-top: 6px; margin-bottom: 6px }")
        self.anchorClicked.connect(self._follow)

    def read(self, found: Found | None, book: Book, keep_place: bool = False) -> None:
        self._book, self._block = book, None
        if isinstance(found, Section):
            html = section_html(found, book)
        elif found:
            html = self._entry_html(found)
        else:
            html = Html()
        place = self.verticalScrollBar().value() if keep_place else 0
        if html != self._html:
            self._html = html
            self.setExtraSelections([])
            self.setHtml(html)
        self.verticalScrollBar().setValue(place)

    def mark(self, query: str) -> None:
        """Mark the words that were searched for, and bring the first into sight."""
        marks = []
        for cursor in self._occurrences([word for word in re.findall(r"\w+", query) if len(word) >= _LEAST_MARKED]):
            selection: Any = QTextEdit.ExtraSelection()
            selection.cursor = cursor
            selection.format.setBackground(QColor(colors().selection))
            marks.append(selection)
        self.setExtraSelections(marks)
        if marks:
            first = QTextCursor(marks[0].cursor)
            first.clearSelection()
            top = self.cursorRect(first).top() - self.viewport().height() // 2
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + top)

    def _occurrences(self, words: Sequence[str]) -> list[QTextCursor]:
        pattern = QRegularExpression(rf"(*UCP)\b(?:{'|'.join(words)})\w*")
        found: list[QTextCursor] = []
        while words and len(found) < _MOST_MARKS:
            cursor = self.document().find(pattern, found[-1].position() if found else 0, QTextDocument.FindFlag(0))
            if cursor.isNull():
                break
            found.append(cursor)
        return found

    def _entry_html(self, entry: Entry) -> Html:
        table = self._document.table
        if isinstance(entry, Monster):
            self._block = StatBlock(entry, table.rulebook)
        section = self._book.about(entry)
        return run(
            paragraph(tag("b", origin(table, entry))),
            self._block.html if self._block else Html(entry_html(entry, table.library)),
            excerpt_html(section, self._book) if section else "",
        )

    def _follow(self, url: QUrl) -> None:
        address = bytes(url.toEncoded().data()).decode()
        if self._block and address in self._block.numbers:
            self._document.explain(_explainer(self._block, address))
        elif found := linked_entry(address, self._document.library) or linked_section(address, self._book):
            self.followed.emit(found)

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """Qt would load a local file for any answer but an image."""
        return QImage(1, 1, QImage.Format.Format_Alpha8)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and self.isVisible():  # links keep the color they were made in
            place = self.verticalScrollBar().value()
            self.setHtml(self._html)
            self.verticalScrollBar().setValue(place)
        super().changeEvent(event)


def _explainer(block: StatBlock, address: str) -> explanation.Explainer:
    def explain(table: Table) -> explanation.Explanation | None:
        nonlocal block
        if block.rulebook is not table.rulebook:
            block = StatBlock(table.library.creatures[block.monster.id], table.rulebook)
        if address not in block.numbers:
            return None
        label, total, breakdown = block.numbers[address]
        return explanation.Explanation(label, total, (explanation.Section(breakdown),), block.monster.name)

    return explain
