"""Adding gear by typing its name as players say it."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from models.actions.items import buy_item, gear_for, give_item, give_name_alone
from models.actions.ledger import receive
from models.content.items import Design, Use
from models.core import limits
from models.core.errors import MusterError
from models.core.money import Coins, parse_coins
from models.core.names import words
from models.core.weight import COIN, weight_text
from models.creature.sheet import Sheet
from models.gear.inventory import stack_label
from models.gear.item import Item
from models.gear.labels import statistics
from models.gear.legality import objections
from models.gear.price import cost
from models.gear.reading import read_item
from views.document import Document
from views.load.inventory_rows import gold_text
from views.widgets.controls import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    combo_box,
    label,
    line_edit,
    row,
    set_choices,
    spin_box,
)
from views.widgets.forms import sentence
from views.widgets.keys import ShoppingKey
from views.widgets.picker import ListKeys
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_MOST_SHOWN = 60
_COLUMNS = (Column("Item"), Column("Kind", 15), Column("Weight", 8, ">"), Column("Price", 11, ">"))


class Offer(Struct, frozen=True):
    design: Design | None  # None for coins, or a name alone
    count: int = 1
    coins: Coins | None = None


class AddGearDialog(QDialog):
    """It stays open, so that a whole list can be typed in."""

    def __init__(self, parent: QWidget, document: Document, holder: str, container: str | None = None) -> None:
        super().__init__(parent)
        self._document, self._holder, self._unread = document, holder, ""
        self.latest: Item | None = None  # of those added here
        self.setWindowTitle(f"Add gear to {self._sheet.creature.name}")
        self.search = line_edit("Item", placeholder="+1 flaming longsword, wand of bless, 20 arrows")
        self.list = RowsView(None, "Items", _COLUMNS)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.about, self.fault, self.status = label(wrap=True), label(tone="bad", wrap=True), ElidedLabel(tone="dim")
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self.count = spin_box("Count", 1, limits.NUMBER, 1)
        self.place = combo_box("Where it goes", self._places(), container or "")
        self.reason = line_edit("The GM's reason", placeholder="GM's reason, for a grant")
        self.add_button = button("Add", self.add, ShoppingKey.ADD.text, primary=True)
        self.buy_button = button("Buy", self.buy, ShoppingKey.BUY.text)
        fields = row(label("Count"), self.count, (self.place, 1), (self.reason, 1))
        buttons = row((self.status, 9), STRETCH, self.add_button, self.buy_button, button("Close", self.reject))
        self.setLayout(column(self.search, (self.list, 1), self.about, self.fault, fields, buttons, margin=12))
        self.resize(120 * self.fontMetrics().averageCharWidth(), 30 * self.fontMetrics().height())
        self.search.textChanged.connect(self._filter)
        ListKeys(self.search, self.list)
        self.list.selectionModel().currentRowChanged.connect(self._describe)
        self.count.valueChanged.connect(self._describe)
        self._filter()
        self._say(f"{ShoppingKey.ADD.text} adds it free; {ShoppingKey.BUY.text} buys. ")

    def add(self) -> None:
        self._get(buying=False)

    def buy(self) -> None:
        self._get(buying=True)

    @property
    def _sheet(self) -> Sheet:
        return self._document.table.sheet(self._holder)

    def _places(self) -> Iterator[tuple[str, str]]:
        yield "Put to use if there is room", ""
        yield from ((use.capitalize(), use.value) for use in Use)
        yield from ((f"In {h.name}", h.item.id) for h in self._sheet.inventory if h.takes_contents)

    def _offers(self, typed: str) -> Iterator[Offer]:
        """What the words mean; then the items that they are a part of; or else the name alone."""
        library, self._unread, understood = self._document.library, "", False
        with suppress(MusterError):
            if typed[-1:].isalpha():  # a bare number is the start of "20 arrows"
                yield Offer(None, coins=parse_coins(typed))
                return
        try:
            if typed:
                yield Offer(*read_item(typed, library))
                understood = True
        except MusterError as error:
            self._unread = str(error)
        number, _, rest = typed.partition(" ")
        counted = number.isdecimal() and len(number) < 7 and int(number) > 0
        wanted = words(rest if counted else typed)
        named = ((" ".join(words(" ".join((kind.name, *kind.aliases, kind.category)))), kind) for kind in library.items)
        found = [(name, kind) for name, kind in named if all(word in name for word in wanted)]
        found.sort(key=lambda pair: (not pair[0].startswith(" ".join(wanted)), not pair[1].price, bool(pair[1].magic)))
        yield from (Offer(Design(item=kind.id), int(number) if counted else 1) for _, kind in found[:_MOST_SHOWN])
        if typed and not understood:
            yield Offer(None)

    def _filter(self) -> None:
        self.list.rows.set_columns(_COLUMNS)  # drops the rows, and with them the selection
        self.list.set_rows([self._row(offer) for offer in dict.fromkeys(self._offers(self.search.text().strip()))])
        self.list.setCurrentIndex(self.list.rows.index(0, 0))
        self._describe()

    def _row(self, offer: Offer) -> Row:
        if coins := offer.coins:
            numbers = weight_text(coins.count * COIN), gold_text(coins.value)
            return Row(offer, [str(coins), Cell("coins", tone="dim"), *numbers], offer, on_activate=self.add)
        if not offer.design:
            cells = [Cell(self.search.text().strip(), tone="accent"), Cell("a name alone", tone="dim")]
            return Row(offer, cells, offer, on_activate=self.add)
        gear = gear_for(self._sheet, offer.design)
        price = cost(gear, self._document.library).price.total * offer.count
        numbers = weight_text(gear.weight * offer.count), gold_text(price)
        names = stack_label(gear.name, offer.count), Cell(gear.kind.category, tone="dim")
        return Row(offer, [*names, *numbers], offer, on_activate=self.add)

    def _describe(self) -> None:
        offer, faults = self.list.current, []
        self.buy_button.setEnabled(bool(offer and offer.design))
        if offer and offer.design:
            gear, count = gear_for(self._sheet, offer.design), offer.count * self.count.value()
            price = gold_text(cost(gear, self._document.library).price.total * count)
            facts = "  ·  ".join(f"{name}: {value}" for name, value in statistics(gear))
            first = f"{stack_label(gear.name, count)}: {price}, {weight_text(gear.weight * count)}"
            self.about.setText("\n".join(filter(None, (first, facts, gear.kind.summary))))
            faults = objections(offer.design, self._document.table.rulebook.outfitter)
        else:
            hint = "Add takes it as a name alone, which the Compendium can fill in later."
            self.about.setText(f"{sentence(self._unread)}\n{hint}" if self._unread else "")
        self._object(f"{sentence('; '.join(faults))} With a reason, the GM can grant it." if faults else "")

    def _get(self, buying: bool) -> None:
        offer, apply, place = self.list.current, self._document.apply, self.place.currentData()
        if not offer or not (self.search.text().strip() or self.list.currentIndex().row()):
            return
        use, count = None, offer.count * self.count.value()
        with suppress(ValueError):
            use = Use(place)
        container = None if use else place or None
        try:
            if offer.coins:
                change = apply(receive, self._holder, offer.coins, self.reason.text())
            elif not offer.design:
                change = apply(give_name_alone, self._holder, self.search.text(), count, use, container)
            elif buying:
                change = apply(buy_item, self._holder, offer.design, count, use, container)
            else:
                change = apply(give_item, self._holder, offer.design, count, use, container, self.reason.text())
        except MusterError as error:
            self._object(sentence(str(error)))
            return
        self.latest = next((record for record in change.put if isinstance(record, Item)), self.latest)
        set_choices(self.place, self._places(), container or "")
        self.count.setValue(1)
        self.reason.clear()
        self.search.clear()
        self.search.setFocus()
        self._say(f"{change.label}. ")

    def _say(self, done: str) -> None:
        sheet = self._sheet
        load = f"{sheet.load.text}, {sheet.load.burden.name}"
        self.status.setText(f"{done}Purse {gold_text(sheet.creature.coins.value)}. Load {load}.")

    def _object(self, text: str) -> None:
        self.fault.setText(text)
        self.fault.setVisible(bool(text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if ShoppingKey.BUY.matches(event):
            self.buy()
        elif ShoppingKey.ADD.matches(event):
            self.add()
        else:
            super().keyPressEvent(event)
