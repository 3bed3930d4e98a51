"""Each sharer's part in a split, as rows."""

from models.actions.treasure.splitting import owed_text
from models.treasure.shares import Portion
from views.load.inventory_rows import gold_text
from views.widgets.rows import Cell, Column

COLUMNS = (
    Column("Who"),
    Column("Shares", 6, "^"),
    Column("Due", 11, ">"),
    Column("In items", 11, ">"),
    Column("In coins", 11, ">"),
    Column("Afterward", 22, ">"),
)


def portion_cells(portion: Portion, shares: Cell) -> tuple[Cell | str, ...]:
    due = f"{gold_text(portion.due)} of this split, and {gold_text(portion.carried)} from before"
    coins = f"Gets {portion.coins}" + f", and pays in {gold_text(portion.paid_in)}" * bool(portion.paid_in)
    return (
        portion.name,
        shares,
        Cell(gold_text(portion.due + portion.carried), due if portion.carried else ""),
        Cell(gold_text(portion.claimed) if portion.items else "—", "\n".join(portion.items)),
        Cell(gold_text(portion.coins.value - portion.paid_in), coins),
        Cell(owed_text(portion.owed, gold_text), tone="warning" if portion.owed else "dim"),
    )
