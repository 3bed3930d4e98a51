"""Armor class, touch and flat-footed, itemized by bonus type."""

from models.creature.sheet import Sheet
from models.stats.modifier import BonusType
from views.document import Document
from views.explanation import stat_explainer
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView

_ROWS = {"ac": "Armor class", "ac.touch": "Touch", "ac.flat_footed": "Flat-footed"}
_ALWAYS = ("Base", "Armor", "Shield", "Dex", "Size", "Natural", "Deflect", "Dodge")
_COLUMNS = {
    BonusType.ABILITY: "Dex",
    BonusType.NATURAL_INCREASE: "Natural",
    BonusType.NATURAL_ENHANCEMENT: "Natural",
    BonusType.DEFLECTION: "Deflect",
    BonusType.UNTYPED: "Other",
}


class ArmorTable(RowsView):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "Armor class by bonus type", [Column("Armor class")])
        self.fit_rows(len(_ROWS))

    def show_sheet(self, sheet: Sheet) -> None:
        amounts: dict[str, dict[str, int]] = {key: {} for key in _ROWS}
        for key, by_column in amounts.items():
            for bonus_type, value in sheet.stat(key).by_type().items():
                name = _COLUMNS.get(bonus_type, bonus_type.title())
                by_column[name] = by_column.get(name, 0) + value
        names = list(dict.fromkeys([*_ALWAYS, *(name for by_column in amounts.values() for name in by_column)]))
        self.set_columns([Column("", 11), Column("Total", 5, "^"), *(Column(name, 0, "^") for name in names)])
        self.set_rows([_row(sheet, key, amounts[key], names) for key in _ROWS])


def _row(sheet: Sheet, key: str, amounts: dict[str, int], names: list[str]) -> Row:
    breakdown = sheet.stat(key)
    total = Cell(f"{breakdown.total}{'*' * bool(breakdown.conditional)}", tone="accent", bold=True)
    parts = (
        Cell(format(amounts[name], "" if name == "Base" else "+")) if amounts.get(name) else Cell("·", tone="dim")
        for name in names
    )
    return Row(key, [Cell(_ROWS[key], bold=True), total, *parts], explain=stat_explainer(sheet.creature.id, key))
