"""Rolling a treasure, looking it over, and putting it somewhere."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from models.actions.treasure.stash import as_found, lay_loot, stash_loot
from models.advancement.experience import effective_level
from models.campaign.experience import all_ratings
from models.campaign.fight import Fight
from models.campaign.roster import party
from models.core.weight import COIN, weight_text
from models.core.words import counted
from models.encounter.level import encounter_level, party_level
from models.encounter.records import Encounter, Treasure
from models.gear.inventory import stack_label
from models.treasure.finds import Find
from models.treasure.hoard import AMOUNTS, COLUMNS, MOST_LEVEL, Hoard, Part, roll_hoard, worth_of
from views.document import Document
from views.load.inventory_rows import gold_text
from views.widgets.controls import STRETCH, ElidedLabel, button, column, combo_box, label, row, spin_box
from views.widgets.forms import FormDialog
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font

_COLUMNS = Column("Treasure"), Column("Rolls", 38), Column("Weight", 9, ">"), Column("Worth", 12, ">")
Line = tuple[int, int | None]  # a part, and one of its finds or the whole of it


class RollDialog(FormDialog):
    def __init__(self, document: Document, parent: QWidget, encounter_id: str = "") -> None:
        super().__init__(parent, "Roll treasure", [], self._keep, "Keep")
        self._document, self._outfitter, self.hoard = document, document.table.rulebook.outfitter, Hoard()
        encounters = [
            each for each in document.campaign.all(Encounter) if each.stage != "over" or each.id == encounter_id
        ]
        places = [("The party's stash", ""), *((each.name, each.id) for each in encounters)]
        self.place = combo_box("Where it goes", places, encounter_id)
        self.level = spin_box("Level", 1, MOST_LEVEL, self._usual_level())
        self.amount = combo_box("Amount", ((each.capitalize(), each) for each in AMOUNTS), "standard")
        self.columns = {each: QCheckBox(each.capitalize()) for each in COLUMNS}
        self.unidentified = QCheckBox("Magic is unidentified")
        for tick in (*self.columns.values(), self.unidentified):
            tick.setChecked(True)
        self.table = RowsView(None, "The treasure", _COLUMNS, "Tick coins, goods or items.")
        self.rolls = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, placeholderText="Select a line for all its rolls."
        )
        self.rolls.setAccessibleName("The rolls of this line")
        self.rolls.setFixedHeight(4 * self.fontMetrics().height() + 12)
        self.total = ElidedLabel()
        self.total.setFont(font(bold=True))
        self.again = button("Reroll line", lambda: self._reroll(self.table.current), "Enter")
        self.drop = button("Drop line", lambda: self._drop(self.table.current), "Del")
        self.table.enables(self.again, self.drop)
        terms = row(
            label("Level"), self.level, self.amount, *self.columns.values(), STRETCH, button("Roll again", self.roll)
        )
        where = row(label("For"), (self.place, 1), self.unidentified, spacing=10)
        self.form.addRow(column(where, terms, (self.table, 1), self.rolls, row((self.total, 1), self.again, self.drop)))
        self.table.setMinimumHeight(13 * self.fontMetrics().height())
        self.table.selectionModel().currentRowChanged.connect(self._show_rolls)
        self.place.currentIndexChanged.connect(self._follow_place)
        for changed in (self.level.valueChanged, self.amount.activated, *(c.toggled for c in self.columns.values())):
            changed.connect(self.roll)
        self.resize(140 * self.fontMetrics().averageCharWidth(), 38 * self.fontMetrics().height())
        self.roll()

    def roll(self) -> None:
        columns, dice = [name for name, tick in self.columns.items() if tick.isChecked()], self._document.table.dice
        self._show(roll_hoard(self.level.value(), self._outfitter, dice, self.amount.currentData(), columns))

    def _usual_level(self) -> int:
        """The encounter's level, or else that of a standard challenge for the party."""
        table, encounter_id = self._document.table, self.place.currentData()
        if encounter_id and (ratings := all_ratings(table, Fight.of(table.campaign, encounter_id))):
            return max(1, int(encounter_level(ratings)))
        return party_level([effective_level(table.sheet(each.id)) for each in party(table.campaign)] or [1])

    def _follow_place(self) -> None:
        """A treasure that has been looked over is not rolled away by choosing where it goes."""
        if self.place.currentData() and not self._edited:
            self.level.setValue(self._usual_level())

    def _show(self, hoard: Hoard, edited: bool = False) -> None:
        self.hoard, self._edited = hoard, edited
        self.table.set_rows([each for place, part in enumerate(hoard.parts) for each in self._rows(place, part)])
        weight = hoard.coins.count * COIN + sum(map(self._weight, hoard.treasures))
        self.total.setText(f"Worth {gold_text(hoard.worth(self._outfitter))}, and weighs {weight_text(weight)}.")
        self._show_rolls()

    def _rows(self, place: int, part: Part) -> Iterator[Row]:
        name, coins = part.column.capitalize(), part.coins
        text = f"{name}: {coins}" if coins.count else name if part.finds else f"{name}: none"
        yield self._row(
            (place, None), Cell(text, tone="accent", bold=True), part.rolls, coins.count * COIN, coins.value
        )
        for number, find in enumerate(part.finds):
            price = sum(worth_of(each, self._outfitter) for each in find.treasures)
            weight = sum(map(self._weight, find.treasures))
            yield self._row((place, number), Cell(f"\u2003{self._name(find)}"), find.rolls, weight, price)

    def _row(self, line: Line, name: Cell, rolls: tuple[str, ...], weight: int, price: int) -> Row:
        said = Cell("; ".join(rolls), "\n".join(rolls), "dim")
        cells = (name, said, weight_text(weight) if weight else "", gold_text(price) if price else "")
        return Row(line, cells, line, on_activate=partial(self._reroll, line), on_delete=partial(self._drop, line))

    def _name(self, find: Find) -> str:
        def name(treasure: Treasure) -> str:
            gear = self._outfitter.gear(treasure.design)
            charges = f", {counted(gear.kind.charges - treasure.charges_used, 'charge')}" * bool(treasure.charges_used)
            return stack_label(gear.name, treasure.count) + charges

        return "; ".join(map(name, find.treasures))

    def _weight(self, treasure: Treasure) -> int:
        return self._outfitter.gear(treasure.design).weight * treasure.count

    def _show_rolls(self) -> None:
        text = ""
        if self.table.current:
            place, number = self.table.current
            part = self.hoard.parts[place]
            find = None if number is None else part.finds[number]
            text = f"{self._name(find)}\n{' → '.join(find.rolls)}" if find else " → ".join(part.rolls)
        self.rolls.setPlainText(text)

    def _reroll(self, line: Line) -> None:
        self._show(self.hoard.rerolled(*line, self._outfitter, self._document.table.dice), edited=True)

    def _drop(self, line: Line) -> None:
        self._show(self.hoard.without(*line), edited=True)

    def _keep(self) -> None:
        document, coins = self._document, self.hoard.coins
        treasures = as_found(document.table, self.hoard.treasures, self.unidentified.isChecked())
        if encounter_id := self.place.currentData():
            document.apply(lay_loot, encounter_id, coins, treasures)
        else:
            document.apply(stash_loot, coins, treasures)


def ask_roll(document: Document, parent: QWidget, encounter_id: str = "") -> None:
    RollDialog(document, parent, encounter_id).run()
