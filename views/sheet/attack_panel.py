"""The attack table, with its odds against an armor class."""

from functools import partial

from msgspec.structs import replace

from models.actions.creatures import put_attack_row
from models.actions.rolls import roll_row
from models.creature.attack_odds import best_trade, odds
from models.creature.attack_table import TableRow, attack_table
from models.creature.creature import AttackRow, Creature
from models.creature.sheet import Sheet
from views.document import Document
from views.sheet.attack_explanation import explain_attack, explain_odds, percent, tenths
from views.widgets.controls import STRETCH, button, column, heading, label, row, spin_box
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView

_TO_HIT, _WIDEST_TO_HIT = Column("To hit", 14), 22
_COLUMNS = (
    Column("Pin", 2),
    Column("Attack"),
    _TO_HIT,
    Column("Damage", 20),
    Column("Critical", 8),
    Column("Hits", 4, ">"),
    Column("Deals", 4, ">"),
)
_ROLL = Column("", 4, "^")


class AttackPanel(CreatureView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.table = RowsView(document, "Attacks", [*_COLUMNS, _ROLL], "No attacks.")
        self.armor_class = spin_box("Armor class to attack", -20, 99, 20)
        self.armor_class.valueChanged.connect(self._show_rows)
        add = button(
            "Add row…", lambda: self._edit(self.table.current, new=True), "A weapon, a grip and any situations"
        )
        edit = button("Edit…", lambda: self._edit(self.table.current), "Name or change the selected row")
        top = row(heading("Attacks"), STRETCH, label("against AC", "dim"), self.armor_class, add, edit)
        self.setLayout(column(top, (self.table, 1), spacing=4))
        self._shown: Sheet | None = None
        self._rows: list[TableRow] = []

    def show_sheet(self, sheet: Sheet) -> None:
        if not sheet.has_numbers_of(self._shown):
            self._shown, self._rows = sheet, attack_table(sheet)
            self._show_rows()

    def _show_rows(self) -> None:
        sheet, armor_class = self.sheet, self.armor_class.value()
        trades = [best_trade(sheet, found.row, armor_class) for found in self._rows]
        initials = next(("".join(word[0] for word in trade.name.split()) for trade in trades if trade), "")
        longest = max((len(found.attack.bonuses_text) for found in self._rows), default=0)
        to_hit = replace(_TO_HIT, width=min(max(longest + 1, _TO_HIT.width), _WIDEST_TO_HIT))
        columns = (to_hit if each is _TO_HIT else each for each in _COLUMNS)
        self.table.set_columns([*columns, *([Column(f"Best {initials}", 8, ">")] if initials else []), _ROLL])
        rows = []
        for found, above, trade in zip(self._rows, [None, *self._rows], trades, strict=False):
            best = f"{trade.amount}: {tenths(trade.damage)}" if trade else ""
            rows.append(self._row(sheet.creature, found, _title(found, above), [best] if initials else []))
        self.table.set_rows(rows)

    def _row(self, creature: Creature, found: TableRow, title: Cell, best_trades: list[str]) -> Row:
        attack, mine, armor_class = found.attack, found.row, self.armor_class.value()
        expected, roll = odds(attack, armor_class), partial(self._roll, mine)
        explain, explain_its_odds = (
            partial(explain_attack, creature.id, mine),
            partial(explain_odds, creature.id, mine, armor_class),
        )
        pin = Cell(tip="Print this row", checked=mine.pinned, on_check=partial(self._pin, mine))
        cells = [
            Cell() if found.origin == "standard" else pin,
            title,
            Cell(attack.bonuses_text, attack.bonuses_text),
            Cell(attack.damage_text, explain=partial(explain, "damage")),
            Cell(attack.critical_text, explain=partial(explain, "threat")),
            *(
                Cell(text, explain=explain_its_odds)
                for text in (percent(expected.chances[0]), tenths(expected.damage), *best_trades)
            ),
            Cell("Roll", "Roll the full attack (Enter)", "accent", bold=True, on_click=roll),
        ]
        remove = partial(self.document.act, put_attack_row, creature.id, None, mine) if mine in creature.rows else None
        return Row(
            (creature.id, replace(mine, name="", pinned=False)), cells, mine, partial(explain, "attack"), roll, remove
        )

    def _roll(self, attack_row: AttackRow) -> None:
        self.document.act(roll_row, self.document.creature_id, attack_row, self.armor_class.value())

    def _pin(self, attack_row: AttackRow, pinned: bool) -> None:
        self.document.act(put_attack_row, self.document.creature_id, replace(attack_row, pinned=pinned), attack_row)

    def _edit(self, start: AttackRow | None, new: bool = False) -> None:
        if start := start or next((found.row for found in self._rows), None):
            load("sheet.attack_row_dialog.edit_attack_row")(self.document, self, start, new)


def _title(found: TableRow, above: TableRow | None) -> Cell:
    """A variation of the weapon above is indented under it, and names only what differs."""
    mine, standard = found.row, found.origin == "standard"
    if not standard and above and (above.row.arm, above.row.kind) == (mine.arm, mine.kind):
        text = f"     {mine.name or found.circumstances or found.attack.name}"
    else:
        text = found.title if found.attack.wielding.leads else f"and {found.title}"
    return Cell(
        text, ", ".join((found.title, *found.attack.notes)), "dim" if found.origin == "proposed" else "", standard
    )
