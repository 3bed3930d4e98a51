"""The guide's steps that are more than one of the tabs, and the numbers that it keeps in view."""

from PySide6.QtWidgets import QDialog, QWidget

from models.actions.filling import take_starting_gold
from models.advancement.experience import effective_level
from models.advancement.preview import brief_label
from models.advancement.wealth import expected_wealth, starting_dice, worth_of_gear
from models.content.entry import Entry
from models.content.rules_text.book import Book
from models.core.money import money_text
from models.creature.labels import description, stat_text
from models.creature.sheet import Sheet
from models.stats.abilities import ABILITIES
from views.compendium.reader import Reader
from views.document import Document
from views.widgets.controls import STRETCH, ElidedLabel, boxed, button, column, label, relabel, row, run_dialog
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.theme import font
from views.widgets.view import CreatureView

_MAIN = ("hp", "ac", "bab", "save.fort", "save.ref", "save.will")


def framed(panel: QWidget, hint: str, stretch: bool = True) -> QWidget:
    """A panel as a whole step, under a line that says what to do."""
    parts = [(panel, 1)] if stretch else [(panel, 0), STRETCH]
    return boxed(column(label(hint, "dim", wrap=True), *parts, spacing=10, margin=10))


def read_entry(document: Document, parent: QWidget, entry: Entry) -> None:
    """In a dialog of its own, since the guide hides the Compendium page."""
    dialog, reader = QDialog(parent), Reader(document)
    dialog.setWindowTitle(entry.name)
    reader.read(entry, Book())
    reader.followed.connect(lambda found: reader.read(found, Book()))
    dialog.setLayout(column(reader, row(STRETCH, button("Close", dialog.accept)), margin=10))
    dialog.resize(640, 520)
    run_dialog(dialog)


class GearStep(CreatureView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.purse = ElidedLabel(tone="dim")
        self.roll = button("Roll starting gold", lambda: document.act(take_starting_gold, document.creature_id))
        self.take = button("Take", lambda: document.act(take_starting_gold, document.creature_id, rolled=False))
        top = row((self.purse, 1), self.roll, self.take)
        top.setContentsMargins(10, 10, 10, 0)
        self.setLayout(column(top, (load("load.gear_tab.GearTab")(document), 1), spacing=0))

    def show_sheet(self, sheet: Sheet) -> None:
        owned, usual = worth_of_gear(sheet) + sheet.creature.coins.value, expected_wealth(sheet)
        self.purse.setText(f"Owns {money_text(owned)} in all; {money_text(usual)} is usual at this level.")
        relabel(self.roll, f"Roll {starting_dice(sheet)} × 10 gp")
        self.roll.setVisible(effective_level(sheet) == 1 and not owned)
        relabel(self.take, f"Take {money_text(usual - owned)}")
        self.take.setVisible(owned < usual and not sheet.creature.coins.value)


class Numbers(CreatureView):
    """The sheet's main numbers. One that the last change moved shows what it was."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.name, self.about, self.attack = ElidedLabel(), ElidedLabel(tone="dim"), ElidedLabel()
        self.name.setFont(font(1.3, bold=True))
        columns = (Column("", 3), Column("", 7, ">"), Column("", 1), Column(""), Column("", 7, ">"))
        self.table = RowsView(document, "Main numbers", columns)
        self.table.fit_rows(len(ABILITIES))
        self.setLayout(column(self.name, self.about, self.table, self.attack, spacing=4))
        self._before: Sheet | None = None

    def show_sheet(self, sheet: Sheet) -> None:
        self.name.setText(sheet.creature.name)
        self.about.setText(description(sheet))
        pairs = zip((f"ability.{ability}" for ability in ABILITIES), _MAIN, strict=True)
        self.table.set_rows([Row(a, [*self._cells(sheet, a), Cell(), *self._cells(sheet, b)]) for a, b in pairs])
        attack = next(iter(sheet.attacks), None)
        self.attack.setText(f"{attack.name} {attack.bonuses_text}, {attack.damage or 'no damage'}" if attack else "")
        self._before = sheet

    def _cells(self, sheet: Sheet, key: str) -> tuple[Cell, Cell]:
        now, was = (stat_text(key, each.stat(key)) for each in (sheet, self._before or sheet))
        name = Cell("BAB" if key == "bab" else brief_label(sheet, key), tone="dim")
        return name, Cell(now, bold=True) if now == was else Cell(f"{was}→{now}", tone="accent", bold=True)
