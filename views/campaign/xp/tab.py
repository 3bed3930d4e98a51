"""The XP tab: the party's progress, over a ledger, an award by CR and the house rules' listings."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from models.actions.experience import give_least_xp
from models.advancement.experience import may_level, spare_xp
from models.campaign.desk import Listing
from views.campaign.xp.award import AwardPanel
from views.campaign.xp.forms import ask_xp
from views.campaign.xp.ledger import XpLedger
from views.campaign.xp.party import COLUMNS, PROGRESS, ProgressDelegate, character_row, characters
from views.document import Document
from views.rules.desk_panel import ListingPanel
from views.sheet.roster_commands import level_up
from views.widgets.controls import STRETCH, button, column, literal, row, shortened
from views.widgets.rows_view import RowsView
from views.widgets.view import View

_MOST_ROWS = 7


class XpTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.party = RowsView(document, "The party's XP", COLUMNS, "Make a character on the Party page.")
        self.party.setItemDelegateForColumn(PROGRESS, ProgressDelegate(self.party))
        self.party.selectionModel().currentRowChanged.connect(self._select)
        self.level_up = button("Level up…", partial(level_up, document, self))
        self.catch_up = button("Give the level's least XP", self._catch_up, "For a character made at a higher level")
        self.give = button("Award by hand…", partial(ask_xp, document, self, taking=False))
        self.take = button("Take XP…", partial(ask_xp, document, self, taking=True))
        commands = row(self.level_up, self.catch_up, STRETCH, self.give, self.take)
        self.parts = QTabWidget(documentMode=True)
        self.parts.setAccessibleName("Parts of the XP tab")
        self.ledger, self.by_rating = XpLedger(document), AwardPanel(document)
        self.parts.addTab(self.ledger, "Ledger")
        self.parts.addTab(self.by_rating, "Award by CR")
        self.listings: dict[str, ListingPanel] = {}
        self._refreshing = False
        self.setLayout(column(self.party, commands, (self.parts, 1), spacing=8, margin=10))

    def start_award(self) -> None:
        self.parts.setCurrentWidget(self.by_rating)
        self.by_rating.defeated.setFocus()

    def refresh(self) -> None:
        document, sheet = self.document, self.document.sheet
        rows = [character_row(each, self._do_what_is_next) for each in characters(document)]
        self._refreshing = True
        self.party.set_rows(rows)
        self.party.fit_rows(min(_MOST_ROWS, len(rows) or 2))
        if self.party.current != document.creature_id:
            self.party.select_key(document.creature_id)
        self._refreshing = False
        self.parts.setTabText(0, literal(f"{shortened(sheet.creature.name, 14)}'s ledger") if sheet else "Ledger")
        self.level_up.setEnabled(bool(sheet and may_level(sheet)))
        self.catch_up.setVisible(bool(sheet and spare_xp(sheet) < 0))
        self.give.setEnabled(sheet is not None)
        self.take.setEnabled(sheet is not None)
        self._show_desks([each for desk in document.table.ruleset.desks if desk.page == "XP" for each in desk.listings])

    def _show_desks(self, listings: list[Listing]) -> None:
        if listings == [panel.listing for panel in self.listings.values()]:
            return
        shown = self.parts.tabText(self.parts.currentIndex())
        for panel in self.listings.values():
            self.parts.removeTab(self.parts.indexOf(panel))
            panel.deleteLater()
        self.listings = {literal(each.group or each.title): ListingPanel(self.document, each) for each in listings}
        for name, panel in self.listings.items():
            panel.setContentsMargins(6, 6, 6, 6)
            self.parts.addTab(panel, name)
        if shown in self.listings:
            self.parts.setCurrentWidget(self.listings[shown])

    def _select(self) -> None:
        if self.party.current and not self._refreshing:
            self.document.select(self.party.current)

    def _catch_up(self) -> None:
        self.document.act(give_least_xp, self.document.creature_id)

    def _do_what_is_next(self) -> None:
        if self.catch_up.isVisible():
            self._catch_up()
        else:
            self.level_up.click()
