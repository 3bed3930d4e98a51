"""The selected creature's daily uses and other pools."""

from functools import partial

from models.actions.creatures import edit_creature
from models.actions.pools import spend
from models.content.entry import Pool
from models.core.errors import MusterError
from models.creature.pools import PoolState, pool_key
from models.creature.sheet import Sheet
from views.document import Document
from views.explanation import stat_explainer
from views.widgets.controls import STRETCH, button, column, combo_box, heading, line_edit, row
from views.widgets.forms import FormDialog
from views.widgets.rows import Cell, Column, Edit, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import CreatureView

_REFILLS = (
    ("After a night's rest", "day"),
    ("A round after use", "1 round"),
    ("An hour after use", "1 hour"),
    ("A week after use", "1 week"),
    ("A month after use", "1 month"),
    ("Never", "never"),
)


class PoolsPanel(CreatureView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        columns = [Column(""), Column("", 7, ">"), Column("", 4, "^")]
        self.table = RowsView(
            document, "Daily uses", columns, "Nothing to count. Add any uses or points that run down."
        )
        add = button("Add…", self._add, "Add a pool of your own")
        self.setLayout(column(row(heading("Daily uses"), STRETCH, add), (self.table, 1), spacing=4))

    def show_sheet(self, sheet: Sheet) -> None:
        self.table.set_rows([self._row(sheet, pool) for pool in sheet.pools])

    def _row(self, sheet: Sheet, pool: PoolState) -> Row:
        def take(amount: int) -> None:
            self.document.act(spend, sheet.creature.id, pool.key, amount)

        kept = tuple(own for own in sheet.creature.pools if pool_key(own.name) != pool.key)
        remove = (
            partial(self.document.edit, f"remove {pool.name}", pools=kept) if kept != sheet.creature.pools else None
        )
        set_left = Edit(pool.left, lambda left: take(pool.left - left), (0, pool.size))
        cells = [
            Cell(pool.name + ("" if pool.refill in ("day", "never") else f" (each {pool.refill.removeprefix('1 ')})")),
            Cell(f"{pool.left} / {pool.size}", "Type how many are left", "" if pool.left else "dim", edit=set_left),
            Cell("Use", tone="accent", bold=True, on_click=partial(take, 1)) if pool.left else Cell(),
        ]
        return Row(pool.key, cells, None, stat_explainer(sheet.creature.id, pool.key), partial(take, 1), remove)

    def _add(self) -> None:
        name, size = line_edit("Name", placeholder="Luck points"), line_edit("Size", "3", "3, or 1 + level // 4")
        refill = combo_box("Refills", _REFILLS)

        def submit() -> None:
            if not name.text().strip():
                raise MusterError("a pool needs a name")
            pool = Pool(name=name.text().strip(), size=size.text().strip() or "1", refill=refill.currentData())
            creature = self.sheet.creature
            self.document.apply(edit_creature, creature.id, f"add {pool.name}", pools=(*creature.pools, pool))

        FormDialog(self, "Add a pool", (("Name", name), ("Size", size), ("Refills", refill)), submit, "Add").run()
