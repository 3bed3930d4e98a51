"""Each character's wealth against the norm for its level."""

from functools import partial

from models.advancement.wealth import wealth_at
from models.campaign.roster import party
from models.campaign.table import Table
from models.core.money import GP
from models.core.words import ordinal
from models.creature.creature import Creature
from models.treasure.wealth import NEAR, Wealth, wealth_of
from views.document import Document
from views.explanation import Explanation, Section
from views.load.inventory_rows import gold_text
from views.widgets.controls import column
from views.widgets.plot import Plot, Series
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView
from views.widgets.view import View

_COLUMNS = (
    Column("Character"),
    Column("Level", 5, "^"),
    Column("Owns", 12, ">"),
    Column("Norm", 12, ">"),
    Column("Difference", 13, ">"),
    Column("Of the norm", 19, ">"),
)
_MOST_ROWS = 7


class WealthPanel(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.start = self.table = RowsView(document, "Wealth", _COLUMNS, "Make a character on the Party page.")
        self.plot = Plot("Wealth by level", "Level", "Gold pieces", x_step=1)
        self.setLayout(column(self.table, (self.plot, 1), spacing=8, margin=10))

    def refresh(self) -> None:
        members = [(each, _wealth(self.document.table, each.id)) for each in party(self.document.campaign)]
        self.table.set_rows([_row(*member) for member in members])
        self.table.fit_rows(min(_MOST_ROWS, len(members) or 2))
        ranked = sorted(members, key=lambda member: (member[1].level, member[1].owned.total))
        dots = [Series(each.name, [(wealth.level, wealth.owned.total / GP)], tagged=True) for each, wealth in ranked]
        said = "; ".join(f"{each.name} has {wealth.percent}% of the norm" for each, wealth in members)
        self.plot.show_lines([_norm([wealth for _, wealth in members]), *dots] if members else [], said)


def _wealth(table: Table, creature_id: str) -> Wealth:
    companions = (table.sheet(each.id) for each in table.campaign.where(Creature, "master", creature_id))
    return wealth_of(table.sheet(creature_id), *companions)


def _norm(wealths: list[Wealth]) -> Series:
    """From a level below the party's to one above. At 1st level it is their own starting gold."""
    levels, first = [each.level for each in wealths], [each.norm for each in wealths if each.level == 1]
    points = [(level, wealth_at(level) / GP) for level in range(max(2, min(levels) - 1), max(levels) + 2)]
    return Series("The norm for the level", [(1, sum(first) / len(first) / GP), *points] if first else points)


def _row(creature: Creature, wealth: Wealth) -> Row:
    owned = wealth.owned.total // GP * GP
    gap = owned - wealth.norm
    cells = (
        creature.name,
        str(wealth.level),
        gold_text(owned),
        Cell(gold_text(wealth.norm), tone="dim"),
        ("+" if gap > 0 else "−" if gap else "") + gold_text(abs(gap)),
        Cell(f"{wealth.percent:,}%, {wealth.verdict}", tone="good" if wealth.is_near else "warning"),
    )
    return Row(creature.id, cells, creature.id, partial(_explain, creature.id))


def _explain(creature_id: str, table: Table) -> Explanation:
    wealth = _wealth(table, creature_id)
    text = (
        f"The norm at {ordinal(wealth.level)} level is {gold_text(wealth.norm)}, and this is {wealth.percent:,}%. "
        f"Within {NEAR}% is about right. Gear counts at its market price, and the party's stash does not count."
    )
    title = f"{table.creature(creature_id).name}'s wealth"
    return Explanation(title, gold_text(wealth.owned.total), (Section(wealth.owned, show=gold_text),), text)
