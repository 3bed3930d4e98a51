"""The party's money, and the ledger of the selected creature or the stash."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from models.advancement.wealth import worth_of_gear
from models.campaign.records import LedgerEntry
from models.campaign.roster import STASH
from models.core.calendar import Calendar
from models.core.clock import moment_text, moment_width
from models.core.money import money_text
from models.creature.creature import Creature
from models.creature.sheet import Sheet
from models.gear.worth import coins_among
from views.campaign.ledger import forms
from views.document import Document
from views.load.inventory_rows import gold_text
from views.widgets.controls import ElidedLabel, button, column, row
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import View

_PARTY = (
    Column("Party"),
    Column("Money", 13, ">"),
    Column("Gear", 13, ">"),
)
_LEDGER = (Column("When", 14), Column("Reason"), Column("Money", 17, ">"))
_MOST_ROWS = 7


class LedgerTab(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.party = RowsView(document, "The party's money", _PARTY, "Make a character on the Party page.")
        self.party.selectionModel().currentRowChanged.connect(self._select)
        self.ledger = RowsView(document, "Ledger", _LEDGER, "Nothing is booked yet. Receive some money.")
        self._whose = ElidedLabel(tone="accent")
        self._whose.setFont(font(bold=True))
        asking: dict[str, Callable[[Document, QWidget, str], None]] = {
            "Receive…": forms.ask_receive,
            "Pay…": forms.ask_pay,
            "Hand over…": forms.ask_hand_over,
        }
        self.buttons = {text: button(text, partial(self._ask, ask)) for text, ask in asking.items()}
        self._refreshing = self._of_stash = False
        document.selected.connect(self._leave_stash)
        commands = row((self._whose, 1), *self.buttons.values())
        parts = (self.party, commands, (self.ledger, 1))
        self.setLayout(column(*parts, spacing=8, margin=10))

    def refresh(self) -> None:
        document = self.document
        sheet = document.table.sheet(self._whose_id) if self._whose_id else None
        self._refreshing = True
        self._show_party()
        self._refreshing = False
        self._whose.setText(f"{sheet.creature.name}'s ledger" if sheet else "Ledger")
        entries = document.campaign.where(LedgerEntry, "creature", self._whose_id)
        calendar = document.campaign.calendar
        self.ledger.set_columns((Column("When", moment_width(calendar)), *_LEDGER[1:]))
        self.ledger.set_rows([_entry_row(entry, calendar) for entry in reversed(entries) if entry.account == "money"])
        for pushed in self.buttons.values():
            pushed.setEnabled(sheet is not None)

    @property
    def _whose_id(self) -> str:
        return STASH if self._of_stash and self.document.campaign.find(Creature, STASH) else self.document.creature_id

    def _ask(self, form: Callable[[Document, QWidget, str], None]) -> None:
        form(self.document, self, self._whose_id)

    def _leave_stash(self) -> None:
        if self._of_stash:
            self._of_stash = False
            self.refresh()

    def _show_party(self) -> None:
        members, selected = forms.sharers_of(self.document), self.document.creature_id
        members += [stash.id for stash in self.document.campaign.where(Creature, "role", "stash")]
        sheets = [self.document.table.sheet(who) for who in dict.fromkeys((*members, selected)) if who]
        wealth = {sheet.creature.id: _wealth(sheet) for sheet in sheets}
        rows = [_member_row(sheet, *wealth[sheet.creature.id]) for sheet in sheets]
        if len(members) > 1:
            sums = (Cell(gold_text(sum(wealth[who][n] for who in members)), bold=True) for n in (0, 1))
            rows.insert(len(members), Row("total", [Cell("In all", bold=True), *sums]))
        self.party.set_rows(rows)
        self.party.fit_rows(min(_MOST_ROWS, len(rows) or 2))
        self.party.select_key(self._whose_id)

    def _select(self) -> None:
        if self.party.current and not self._refreshing:
            who = self.party.current
            self.document.select(who)
            self._of_stash = who == STASH
            self.refresh()


def _wealth(sheet: Sheet) -> tuple[int, int]:
    """Its money, in the purse or out of it; and the price of all else that it has."""
    stashed = coins_among(sheet.fitted).value
    return sheet.creature.coins.value + stashed, worth_of_gear(sheet) - stashed


def _member_row(sheet: Sheet, money: int, gear: int) -> Row:
    creature = sheet.creature
    cells = creature.name, Cell(gold_text(money), f"In the purse: {creature.coins}"), gold_text(gear)
    return Row(creature.id, cells, creature.id)


def _entry_row(entry: LedgerEntry, calendar: Calendar | None) -> Row:
    size = money_text(abs(entry.amount))
    amount = Cell(f"+{size}", tone="good") if entry.amount > 0 else Cell(f"−{size}")
    return Row(entry.id, [Cell(moment_text(entry.time, calendar), tone="dim"), entry.reason, amount], entry)
