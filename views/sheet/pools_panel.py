"""The selected creature's daily uses and other pools."""

import re
from functools import partial

from models.actions.creatures import edit_creature
from models.actions.pools import spend
from models.campaign.desk import RuleAction
from models.content.entry import Pool
from models.content.refill import DAILY, NEVER, when_words
from models.core import limits
from models.core.clock import span_text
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
    ("When a fight ends", "encounter"),
    ("A round after use", "1 round"),
    ("1d4 rounds after use", "1d4 rounds"),
    ("An hour after use", "1 hour"),
    ("A week after use", "1 week"),
    ("A month after use", "1 month"),
    ("Some other time after use", ""),
    ("On hitting", "hitting"),
    ("On being hit", "being hit"),
    ("At each new level", "level"),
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
        most = limits.NUMBER if pool.is_earned else max(pool.size, pool.left)
        set_left = Edit(pool.left, lambda left: take(pool.left - left), (0, most))
        offered = (action for desk in self.document.table.ruleset.desks for action in desk.actions)
        own_form = next((action for action in offered if action.pool == pool.key), None)
        use = partial(self._ask, own_form) if own_form else partial(take, 1)
        cells = [
            Cell(pool.name + self._refill_note(sheet, pool), f"{pool.name}: {pool.refill_text}"),
            Cell(pool.left_text, "Type how many are left", "" if pool.left else "dim", edit=set_left),
            Cell("Use", tone="accent", bold=True, on_click=use) if pool.left else Cell(),
        ]
        return Row(pool.key, cells, None, stat_explainer(sheet.creature.id, pool.key), use, remove)

    def _refill_note(self, sheet: Sheet, pool: PoolState) -> str:
        spent, now = sheet.creature.spent.get(pool.key), self.document.campaign.now
        if spent and spent.refills_at is not None and spent.refills_at > now:
            return f" ({f'+{pool.regains}' if pool.regains else 'back'} in {span_text(spent.refills_at - now)})"
        if pool.is_earned or pool.refill == NEVER or (pool.refill == DAILY and not pool.regains):
            return ""
        when = re.sub(r"^an? ", "each ", when_words(pool.refill))
        return f" (+{pool.regains} {when})" if pool.regains else f" ({when})"

    def _ask(self, action: RuleAction) -> None:
        from views.rules.action_form import ask  # a campaign without house rules starts without it

        ask(self, self.document, action, {"actor": self.sheet.creature.id})

    def _add(self) -> None:
        name, size = line_edit("Name", placeholder="Luck points"), line_edit("Size", "3", "3, or 1 + level // 4")
        refill = combo_box("Refills", _REFILLS)
        span, regains = line_edit("After", placeholder="10 minutes, or 2d4 rounds"), line_edit("By", "", "All of it")
        span.setEnabled(False)
        refill.currentIndexChanged.connect(lambda: span.setEnabled(not refill.currentData()))

        def submit() -> None:
            if not name.text().strip():
                raise MusterError("a pool needs a name")
            when = refill.currentData() or span.text().strip().lower()
            amount = 0 if regains.text().strip() in ("", "0") else regains.text().strip()
            pool = Pool(name=name.text().strip(), size=size.text().strip() or "1", refill=when, regains=amount)
            creature = self.sheet.creature
            self.document.apply(edit_creature, creature.id, f"add {pool.name}", pools=(*creature.pools, pool))

        fields = ("Name", name), ("Size", size), ("Refills", refill), ("After", span), ("By", regains)
        FormDialog(self, "Add a pool", fields, submit, "Add").run()
