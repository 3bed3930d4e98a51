"""What a house rule offers at the table, drawn from its `Desk`: each listing with its actions' buttons."""

from functools import partial

from PySide6.QtWidgets import QTabWidget, QWidget

from models.campaign.desk import Desk, Line, Listing, RuleAction
from views.document import Document
from views.rules.action_form import ask
from views.widgets.controls import STRETCH, button, column, heading, label, literal, row
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View


class ListingPanel(View):
    def __init__(self, document: Document, listing: Listing) -> None:
        super().__init__(document)
        self.listing = listing
        self.table = RowsView(document, listing.title, [Column(*each) for each in listing.headings], listing.empty)
        self.buttons = {
            action.label: button(f"{action.button or action.label}…", partial(self._ask, action), action.help)
            for action in listing.actions
        }
        self.outcome = label(wrap=True)
        self.outcome.setAccessibleName("What happened")
        head = row(heading(listing.title), STRETCH, *self.buttons.values())
        self.setLayout(column(head, (self.table, 1), self.outcome, spacing=4))

    def refresh(self) -> None:
        self.table.set_rows([self._row(line) for line in self.listing.lines(self.document.table)])
        self.outcome.hide()

    def _row(self, line: Line) -> Row:
        cells = [Cell(text, tone="dim" if line.dim else "") for text in line.cells]
        first = partial(self._ask, self.listing.actions[0]) if self.listing.actions else None
        return Row(line.key, cells, line, on_activate=first)

    def _ask(self, action: RuleAction) -> None:
        line = self.table.current
        if (change := ask(self, self.document, action, line.values if line else None)) and change.log:
            self.outcome.setText(" ".join(entry.text for entry in change.log[:3]))
            self.outcome.show()


class DeskPanel(QWidget):
    def __init__(self, document: Document, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.listings = {listing.title: ListingPanel(document, listing) for listing in desk.listings}
        groups: dict[str, list[tuple[QWidget, int]]] = {}
        for panel in self.listings.values():
            groups.setdefault(panel.listing.group, []).append((panel, 1))
        if len(groups) == 1:
            self.setLayout(column(*groups.popitem()[1], spacing=10, margin=6))
            return
        self.groups = QTabWidget(documentMode=True)
        self.groups.setAccessibleName(f"Parts of {desk.title}")
        for name, panels in groups.items():
            page = QWidget()
            page.setLayout(column(*panels, spacing=10, margin=6))
            self.groups.addTab(page, literal(name))
        self.setLayout(column(self.groups))
