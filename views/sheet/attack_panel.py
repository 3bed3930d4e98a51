"""The attack table, with its odds against an armor class."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from models.actions.creatures import put_attack_row
from models.actions.rolls import roll_row
from models.campaign.table import Table
from models.creature.attack_odds import best_trade, odds
from models.creature.attack_table import TableRow, attack_of, attack_table, table_row
from models.creature.creature import AttackRow
from models.creature.sheet import Sheet
from views.document import Document
from views.explanation import Explanation, Section
from views.widgets.controls import STRETCH, button, column, heading, label, row, spin_box
from views.widgets.lazy import load
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView

_COLUMNS = (
    Column("Pin", 2),
    Column("Attack"),
    Column("To hit", 14),
    Column("Damage", 18),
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
        name = next((trade.name for trade in trades if trade), "")
        trade_columns = [Column("Best " + "".join(word[0] for word in name.split()), 8, ">")] if name else []
        self.table.set_columns([*_COLUMNS, *trade_columns, _ROLL])
        rows, above = [], None
        for found, trade in zip(self._rows, trades, strict=True):
            best = (
                Cell(f"{trade.amount}: {_tenths(trade.damage)}", f"{name} {trade.amount} deals the most")
                if trade
                else Cell()
            )
            rows.append(self._row(found, above, [best] if name else []))
            above = found
        self.table.set_rows(rows)

    def _row(self, found: TableRow, above: TableRow | None, trade: list[Cell]) -> Row:
        attack, mine, creature_id = found.attack, found.row, self.document.creature_id
        expected = odds(attack, self.armor_class.value())
        roll = partial(self._roll, mine)
        variant = (
            found.origin != "standard"
            and above is not None
            and (above.row.arm, above.row.kind) == (mine.arm, mine.kind)
        )
        title = f"     {mine.name or found.circumstances or attack.name}" if variant else found.title
        title = title if variant or attack.wielding.leads else f"and {title}"
        stored = mine in self.sheet.creature.rows
        cells = [
            Cell(checked=mine.pinned, on_check=partial(self._pin, mine), tip="Print this row")
            if found.origin != "standard"
            else Cell(),
            Cell(
                title,
                ", ".join((found.title, *attack.notes)),
                "dim" if found.origin == "proposed" else "",
                found.origin == "standard",
            ),
            Cell(attack.bonuses_text, attack.bonuses_text),
            Cell(attack.damage_text, explain=partial(explain_attack, creature_id, mine, "damage")),
            Cell(attack.critical_text, explain=partial(explain_attack, creature_id, mine, "threat")),
            Cell(_percent(expected.chances[0]), "Chance to hit: " + " / ".join(map(_percent, expected.chances))),
            Cell(_tenths(expected.damage), "Expected damage of the full attack, criticals included"),
            *trade,
            Cell("Roll", "Roll the full attack (Enter)", "accent", bold=True, on_click=roll),
        ]
        remove = partial(self.document.act, put_attack_row, creature_id, None, mine) if stored else None
        key = creature_id, replace(mine, name="", pinned=False), attack.wielding.secondary
        return Row(key, cells, mine, partial(explain_attack, creature_id, mine, "attack"), roll, remove)

    def _roll(self, attack_row: AttackRow) -> None:
        self.document.act(roll_row, self.document.creature_id, attack_row, self.armor_class.value())

    def _pin(self, attack_row: AttackRow, pinned: bool) -> None:
        self.document.act(put_attack_row, self.document.creature_id, replace(attack_row, pinned=pinned), attack_row)

    def _edit(self, start: AttackRow | None, new: bool = False) -> None:
        if start := start or next((found.row for found in self._rows), None):
            load("sheet.attack_row_dialog.edit_attack_row")(self.document, self, start, new)


def _percent(chance: Fraction) -> str:
    return f"{chance * 100}%"


def _tenths(value: Fraction) -> str:
    return f"{float(value):.1f}"


def explain_attack(creature_id: str, attack_row: AttackRow, target: str, table: Table) -> Explanation | None:
    """The whole row, with `target` as the number that the panel's modifier button is for."""
    sheet = table.sheet(creature_id)
    attack = attack_of(sheet, attack_row)
    if attack is None:
        return None
    sections = {
        "attack": Section(attack.to_hit, f"To hit {attack.bonuses_text}"),
        "damage": Section(attack.damage_bonus, f"Damage {attack.damage_text}"),
        "threat": Section(attack.threat_width, f"Threatens on {21 - attack.threat} of 20: {attack.critical_text}"),
    }
    shown = [sections[target], *(sections[name] for name in ("attack", "damage") if name != target)]
    facts = (
        f"{attack.kind} attack" + (f", range {attack.range} ft" if attack.range else ""),
        *attack.notes,
        *(f"{extra} on a critical" for extra in attack.critical_extra),
    )
    title, text = table_row(sheet, attack_row, attack, "own").title, "; ".join(facts).capitalize() + "."
    return Explanation(title, "", tuple(shown), text, creature_id, target, f"weapon:{attack.wielding.arm.id}")
