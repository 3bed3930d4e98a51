"""A design's statistics, its itemized price and its cost to make."""

from collections.abc import Iterator

from models.core.money import money_text
from models.core.weight import weight_text
from models.crafting.costs import making_cost
from models.crafting.mundane import parts_of
from models.gear.labels import statistics
from models.gear.price import AMMUNITION_LOT, cost, improvement_price
from views.armory.bench import Bench
from views.widgets.rows import Cell, Column, Row
from views.widgets.rows_view import RowsView


class Facts(RowsView):
    def __init__(self, bench: Bench) -> None:
        super().__init__(None, "Statistics and price", [Column("", 21), Column("")])
        self._bench = bench
        self.setWordWrap(True)
        self.verticalHeader().setMinimumSectionSize(self.verticalHeader().defaultSectionSize())
        self.verticalHeader().setSectionResizeMode(self.verticalHeader().ResizeMode.ResizeToContents)
        bench.changed.connect(self._show)

    def _show(self) -> None:
        gear = self._bench.gear
        facts = (*statistics(gear), ("Weight", weight_text(gear.weight)))
        rows = [*((Cell(name, tone="dim"), Cell(value)) for name, value in facts), *self._price(), *self._making()]
        self.set_rows([Row(number, cells) for number, cells in enumerate(rows)])

    def _price(self) -> Iterator[tuple[Cell, Cell]]:
        bench, gear = self._bench, self._bench.gear
        price = cost(gear, bench.table.library).price
        yield _total("Price of one" if gear.ordinary.ammunition else "Price", money_text(price.total))
        yield from (_part(line.source, money_text(line.value)) for line in price.parts)
        if gear.ordinary.ammunition:
            yield _total(f"Price of {AMMUNITION_LOT}", money_text(price.total * AMMUNITION_LOT))
        if owned := bench.improved:
            yield _total(
                "To improve the owned one", money_text(improvement_price(owned.gear, gear, bench.table.library))
            )

    def _making(self) -> Iterator[tuple[Cell, Cell]]:
        table, gear, owned = self._bench.table, self._bench.gear, self._bench.improved
        count = AMMUNITION_LOT if gear.ordinary.ammunition and not owned else 1
        title = "Cost to improve" if owned else f"Cost to make {count}" if count > 1 else "Cost to make"
        recipe = making_cost(gear, table.library, table.ruleset.crafting, count, owned.gear if owned else None)
        if recipe:
            yield _total(title, recipe.cost_text)
            yield _part("Caster level", str(recipe.caster_level))
        elif not gear.kind.magic:
            materials = sum(part.materials for part in parts_of(gear, table.library, dc=0, count=count))
            yield _total(title, money_text(materials))
            yield _part("Time", "by weekly Craft checks")


def _total(name: str, value: str) -> tuple[Cell, Cell]:
    return Cell(name, tone="accent", bold=True), Cell(value, bold=True)


def _part(name: str, value: str) -> tuple[Cell, Cell]:
    return Cell(f"   {name}", tone="dim"), Cell(value)
