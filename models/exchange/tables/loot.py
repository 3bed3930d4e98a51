"""A loot list: items, coins, gems and art, for their holders."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from models.actions.ledger import receive
from models.actions.stacks import check_count
from models.actions.steps import in_one_step
from models.actions.treasure.stash import LOOT, reaching
from models.campaign.chronicle import Player
from models.campaign.records import Homebrew
from models.campaign.roster import STASH, STASH_NAME, regulars
from models.campaign.table import Table
from models.content.items import VALUABLES, Design
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import COIN_VALUES, Coins, copper, money_text
from models.core.names import choose, slug, unknown_name, words
from models.core.weight import weight_text
from models.core.words import counted, listed
from models.exchange.importing.imported import Imported, Wishes
from models.exchange.tables.finds import MONEY, Find, Finds, amounts_in
from models.exchange.tables.grid import Grid, Row
from models.exchange.tables.numbers import Numbers
from models.exchange.tables.particulars import described
from models.exchange.tables.stowing import Lot, stowed
from models.exchange.tables.writing import PURSE
from models.gear.gear import Gear
from models.gear.item import Item
from models.gear.outfitter import is_fitted
from models.gear.price import cost
from models.gear.worth import less_charges
from models.stats.size import Size

_MOST_NAMES, _MOST_HOLDERS = 5000, 500
_VALUES = ("value", "value each", "value total")
_MEASURES = (*_VALUES, "weight", "weight each", "weight total")
_THE_PARTY = (slug(STASH_NAME), "stash", "party", "the-party", "group", "shared", "unclaimed", "nobody", "none")


def read_loot(table: Table, grid: Grid, label: str, wishes: Wishes) -> Imported:
    reader = _Reader(table, grid, wishes.holder or STASH)
    holders = {reader.holder(row) for row in grid.rows}
    change = reaching(table, STASH, reader.read) if STASH in holders else reader.read(table)
    return Imported(replace(change, label=label), "a loot list", grid.remarks)


def _valued(design: Design, price: int | None, usual: int) -> Design:
    return design if not price or price == usual else replace(design, value=price)


def _in_coin(coin: str, amount: Fraction | None) -> Coins:
    """So much copper in one kind of coin, with small change for the rest."""
    whole, rest = divmod(round(amount or 0), COIN_VALUES[coin])
    return Coins(**{coin: whole}) + Coins.worth(rest)


class _Reader:
    def __init__(self, table: Table, grid: Grid, usual_holder: str) -> None:
        self._table, self._grid, self._usual_holder = table, grid, usual_holder
        self._named = "item" if "item" in grid else "name" if "name" in grid else "notes"
        grid.limit(len({row.text(self._named) for row in grid.rows}), _MOST_NAMES, "different items")
        grid.limit(len({row.text("holder") for row in grid.rows}), _MOST_HOLDERS, "holders")
        self._numbers = Numbers(grid, (*_MEASURES, *COIN_VALUES))
        self._finds = Finds(table.library, grid)
        self._holders = {"": usual_holder}
        self._purses: dict[str, Coins] = {}
        self._prices: dict[tuple[Design, int], int] = {}
        self._for_all: dict[str, bool | None] = {}

    def holder(self, row: Row) -> str:
        name = self._grid.name(row, "holder")
        if name not in self._holders:
            self._holders[name] = self._find_holder(row, name)
        return self._holders[name]

    def read(self, table: Table) -> Change:
        """The table has the stash, if that is needed."""
        self._table = table
        lots = [lot for row in self._grid.rows if (lot := self._lot(row))]
        entries = Change("", tuple(map(Homebrew.of, self._finds.invented.values())))
        items = stowed(table.after(entries), self._grid, lots)
        purses = {holder: coins for holder, coins in self._purses.items() if coins.count}
        if not items and not purses:
            raise MusterError("has no items and no coins in it")
        paid = in_one_step(
            table, "", (partial(receive, creature_id=h, coins=c, reason="treasure") for h, c in purses.items())
        )
        counts, lines = Counter(lot.item.holder for lot in lots), []
        for holder in dict.fromkeys((*counts, *purses)):
            got = [counted(counts[holder], "item")] if holder in counts else []
            got += [str(purses[holder])] if holder in purses else []
            lines.append(f"{table.creature(holder).name} gets {listed(got)}.")
            self._grid.remark("understood", lines[-1])
        return Change("", (*entries.put, *items, *paid.put), log=table.log(*lines, topic=LOOT))

    def _find_holder(self, row: Row, name: str) -> str:
        known = regulars(self._table.campaign)
        found = [each for each in known if each.name == name]
        found = found or [each for each in known if slug(each.name) == slug(name)]
        if not found and slug(name) in _THE_PARTY:
            return STASH
        players = {each.id for each in self._table.campaign.all(Player) if slug(each.name) == slug(name) != ""}
        found = found or [each for each in known if words(name) == words(each.name)[:1] or each.player in players]
        if len(found) > 1:
            with self._grid.at(row, "holder"):
                raise MusterError(f'"{name}" could be {listed((each.name for each in found), "or")}')
        if found:
            return found[0].id
        instead = STASH_NAME if self._usual_holder == STASH else self._table.creature(self._usual_holder).name
        why = unknown_name("holder", name, (each.name for each in known))
        self._grid.remark("assumed", f"Given to {instead} instead: {why}", row.line)
        return self._usual_holder

    def _lot(self, row: Row) -> Lot | None:
        """None for a row that only fills a purse, or has none left."""
        name = self._grid.name(row, self._named if self._named in row.cells or "name" not in row.cells else "name")
        amounts, times = amounts_in(name), self._numbers.whole(row, "count") if not self._counts_coins(row) else None
        find = self._finds.find(name, row.text("category")) if name and not amounts else Find(name, coin=MONEY)
        if (
            not name
            and row is self._grid.rows[-1]
            and row is not self._grid.rows[0]
            and row.cells.keys() <= {"count", *_MEASURES}
        ):
            self._grid.remark("assumed", "The last row has no name, and is taken for totals.", row.line)
            return None
        if find.charges:
            row = Row(row.line, {"charges": find.charges} | row.cells)
        if times == 0:
            self._grid.remark("assumed", f'Passed over "{name}", as its count is 0.', row.line)
            return None
        in_columns = self._in_coin_columns(row)
        if find.coin and not (find.design and (row.text("container") or row.text("use").lower() not in ("", PURSE))):
            self._pay(row, self._coins(row, find, amounts, times, in_columns))
            return None
        if any(field in self._grid for field in _VALUES):
            self._pay(row, in_columns)  # they are then no price
        if (times or 1) > 1 and find.number > 1 and times != find.number:
            self._grid.remark(
                "assumed", f'"{name}", {times:,} times over, is {find.number * (times or 1):,}.', row.line
            )
        elif times == find.number > 1:
            self._grid.remark("assumed", f'"{name}" with a count of {times:,} is {times:,} in all.', row.line)
            times = 1
        with self._grid.at(row, "count"):
            check_count(count := find.number * (times or 1))
        return self._item(row, find, count, in_columns)

    def _counts_coins(self, row: Row) -> bool:
        return bool(amounts_in(self._grid.name(row, "count")))

    def _in_coin_columns(self, row: Row) -> Coins:
        coins = Coins()
        for coin in (coin for coin in COIN_VALUES if coin in row.cells):
            coins += _in_coin(coin, self._numbers.copper(row, coin))
        return coins

    def _coins(self, row: Row, find: Find, amounts: list[tuple[str, str]], times: int | None, others: Coins) -> Coins:
        """Those that a row names, counts, has in columns of their own, or gives the value of."""
        valued = next((field for field in ("value total", "value", "value each") if field in row.cells), "")
        amounts = amounts or amounts_in(row.text("count"))
        if not amounts and not times and find.coin == MONEY:
            amounts = amounts_in(row.text(valued))
        if amounts:
            paid = (self._in_coin_columns(Row(row.line, {coin: f"{n} {coin}"})) for n, coin in amounts)
            return Coins(**{coin: n * (times or 1) for coin, n in sum(paid, Coins()).by_coin().items()})
        if not find.name and not others.count:
            with self._grid.at(row, self._named):
                raise MusterError("is empty, though the row is not")
        if find.coin != MONEY and ((times or 0) > 1 or find.number > 1 or not (valued or others.count)):
            return Coins(**{find.coin: find.number * (times or 1)})
        if others.count:
            return others
        if not valued:
            with self._grid.at(row, self._named):
                raise MusterError(f'"{find.name}" needs a kind of coin, as in "120 gp"')
        return _in_coin("gp" if find.coin == MONEY else find.coin, self._numbers.copper(row, valued))

    def _pay(self, row: Row, coins: Coins) -> None:
        self._purses[self.holder(row)] = self._purses.get(self.holder(row), Coins()) + coins

    def _item(self, row: Row, find: Find, count: int, in_columns: Coins) -> Lot:
        grid, holder = self._grid, self.holder(row)
        price = self._each(row, "value", count, self._numbers.copper, not find.design or self._is_valuable(find.design))
        if price is None and in_columns.count and not any(field in grid for field in _VALUES):
            price = in_columns.value
        weight = self._each(row, "weight", count, self._numbers.weight, not find.design)
        own = grid.name(row, "name") if self._named == "item" and "item" in row.cells else ""
        item = Item(id="", holder=holder, design=Design(item=""), count=count, name=own)
        if not find.design:
            if find.price:
                price = round(self._numbers.copper(Row(row.line, {self._named: find.price}), self._named) or 0)
            kind = self._finds.name_alone(row, find, price or 0, weight or 0)
            design = _valued(Design(item=kind.id), price, copper(kind.price))
            return Lot(row, own or find.name, described(grid, self._numbers, row, replace(item, design=design), None))
        gear = self._gear(row, find.design)
        design = (
            replace(find.design, size=gear.size)
            if is_fitted(self._table.library.items[find.design.item])
            else find.design
        )
        item = described(grid, self._numbers, row, replace(item, design=design), gear)
        usual = self._price(row, gear, item.charges_used)
        if self._is_valuable(design) and not design.value:
            item = replace(item, design=_valued(design, price, usual))
        elif price is not None and price != usual:
            grid.remark(
                "differs", f"{gear.name}: {money_text(price)} on the list, {money_text(usual)} in Muster.", row.line
            )
        if weight is not None and weight_text(weight) != weight_text(gear.weight):
            text = f"{gear.name}: {weight_text(weight)} on the list, {weight_text(gear.weight)} in Muster."
            grid.remark("differs", text, row.line)
        if self._named != "notes" and row.text("notes"):
            grid.remark("unknown", f'{gear.name} has no place for its note: "{row.text("notes")[:200]}".', row.line)
        return Lot(row, own or find.name, item)

    def _is_valuable(self, design: Design) -> bool:
        return self._table.library.items[design.item].category in VALUABLES

    def _gear(self, row: Row, design: Design) -> Gear:
        """What has no size of its own fits its holder."""
        if row.text("size") and not design.size and is_fitted(self._table.library.items[design.item]):
            typed = row.text("size")
            with self._grid.at(row, "size"):
                initials = {size[0]: size for size in Size}
                design = replace(design, size=initials.get(typed.lower()) or Size(choose("size", typed, Size)))
        return self._table.rulebook.outfitter.gear(design, self._table.sheet(self.holder(row)).body.size)

    def _price(self, row: Row, gear: Gear, used: int = 0) -> int:
        key = replace(gear.design, item=gear.kind.id, size=gear.size), used
        if key not in self._prices:
            self._prices[key] = less_charges(cost(gear, self._table.library).price, gear.kind.charges, used).total
        return self._prices[key]

    def _each(
        self, row: Row, what: str, count: int, read: Callable[[Row, str], Fraction | None], kept: bool
    ) -> int | None:
        """The value or weight of one. Where the figure is `kept`, a doubt about its column is reported."""
        each, either, total = (read(row, f"{what}{how}") for how in (" each", "", " total"))
        if each is None and either is not None:
            for_all = count > 1 and not row.text(what).lower().endswith("each") and self._is_for_all(what, read)
            if for_all is None and kept:
                self._grid.remark(
                    "assumed", f'"{self._grid.title(what)}" is taken to be for one, not for all.', row.line
                )
            each = either / count if for_all else either
        return round(each) if each is not None else None if total is None else round(total / count)

    def _is_for_all(self, what: str, read: Callable[[Row, str], Fraction | None]) -> bool | None:
        """A column such as "Value" is for the whole stack if it is so for the items whose figures Muster knows."""
        if what not in self._for_all:
            votes = 1 if f"{what} each" in self._grid else -1 if f"{what} total" in self._grid else 0
            for row in () if votes else self._grid.rows:
                name, figure = self._grid.name(row, self._named), read(row, what)
                if figure and name and not amounts_in(name) and not self._counts_coins(row):
                    find = self._finds.find(name, row.text("category"))
                    if find.design and not find.coin:
                        gear = self._gear(row, find.design)
                        count = find.number * (self._numbers.whole(row, "count") or 1)
                        usual = self._price(row, gear) if what == "value" else gear.weight
                        votes += (figure == usual * count) - (figure == usual)
            self._for_all[what] = votes > 0 if votes else None
            if votes > 0:
                self._grid.remark(
                    "understood", f'"{self._grid.title(what)}" is for all of a stack.', self._grid.header.line
                )
        return self._for_all[what]
