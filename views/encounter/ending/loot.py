"""Saying who takes each piece of loot."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from models.actions.fight.setup.loot import Loot, Lot, loot_of, take_loot
from models.campaign.experience import allies, heroes
from models.campaign.fight import Fight
from models.campaign.roster import STASH, STASH_NAME
from models.core.money import Coins
from models.encounter.objects import is_object
from models.encounter.vitality import is_dead
from views.document import Document
from views.load.inventory_rows import gold_text
from views.widgets.controls import STRETCH, column, combo_box, literal, row
from views.widgets.forms import FormDialog
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView

_COLUMNS = Column("Loot"), Column("From", 20), Column("Worth", 11, ">"), Column("Goes to", 16, "^")
_LEFT = "Left"


class LootPanel(QWidget):
    def __init__(self, document: Document, fight: Fight) -> None:
        super().__init__()
        table, party = document.table, heroes(fight)
        able = dict.fromkeys((*party, *(each.id for each in allies(fight) if not is_object(table.sheet(each.id)))))
        self._names = {"": _LEFT} | {who: table.creature(who).name for who in able if not is_dead(table.sheet(who))}
        self._party = tuple(who for who in party if who in self._names)
        self._names[STASH] = STASH_NAME
        self._loot, self._takers = Loot((), Coins(), ()), dict[str, str]()
        self.table = RowsView(None, "Loot", _COLUMNS, "There are no items to take.")
        self.coins = QCheckBox()
        self.coins.setChecked(True)
        self.coins.setAccessibleName("Split the coins")
        self.to_stash = QCheckBox("Into the stash")
        self.to_stash.setAccessibleName("Put the coins in the stash")
        self.to_stash.toggled.connect(lambda: self.show_loot(self._loot))
        everything = (("Leave every item", ""), *((f"All to {name}", who) for who, name in self._names.items() if who))
        self.all_to = combo_box("Who takes every item", everything)
        self.all_to.setMinimumContentsLength(18)
        self.all_to.activated.connect(self._give_all)
        self.setLayout(column(row(self.coins, self.to_stash, STRETCH, self.all_to), self.table))

    def show_loot(self, loot: Loot) -> None:
        self._loot = loot
        for tick in (self.coins, self.to_stash):
            tick.setVisible(bool(loot.coins.count))
        self.coins.setEnabled(bool(self._party) and not self.to_stash.isChecked())
        self.coins.setText(literal(f"Split {loot.coins} evenly among the party"))
        self.all_to.setEnabled(bool(loot.lots))
        self.table.set_rows([self._row(lot) for lot in loot.lots])

    @property
    def takers(self) -> dict[str, str]:
        return {lot.key: taker for lot in self._loot.lots if (taker := self._taker(lot))}

    @property
    def sharers(self) -> tuple[str, ...]:
        return (STASH,) if self.to_stash.isChecked() else self._party if self.coins.isChecked() else ()

    def _taker(self, lot: Lot) -> str:
        return self._takers.get(lot.key, str(self.all_to.currentData()))

    def _row(self, lot: Lot) -> Row:
        taker, choices = self._taker(lot), [(name, who) for who, name in self._names.items()]
        edit = Edit(taker, partial(self._give, lot.key), choices=choices)
        to = Cell(f"{self._names[taker]} ▾", "Click or press Enter to choose", "accent" if taker else "dim", edit=edit)
        cells: list[Cell | str] = [lot.label, Cell(lot.source, tone="dim"), gold_text(lot.worth), to]
        return Row(lot.key, cells, lot, on_activate=self._choose)

    def _choose(self) -> None:
        self.table.setCurrentIndex(self.table.currentIndex().siblingAtColumn(len(_COLUMNS) - 1))
        self.table.edit(self.table.currentIndex())

    def _give(self, key: str, taker: str) -> None:
        self._takers[key] = taker
        self.show_loot(self._loot)

    def _give_all(self) -> None:
        self._takers.clear()
        self.show_loot(self._loot)


def take_loot_later(parent: QWidget, document: Document, encounter_id: str) -> None:
    panel = LootPanel(document, Fight.of(document.campaign, encounter_id))
    panel.show_loot(loot_of(document.table, encounter_id))
    dialog = FormDialog(
        parent, "Take loot", [], lambda: document.apply(take_loot, encounter_id, panel.takers, panel.sharers), "Take"
    )
    dialog.form.addRow(panel)
    dialog.resize(110 * dialog.fontMetrics().averageCharWidth(), 22 * dialog.fontMetrics().height())
    dialog.run()
