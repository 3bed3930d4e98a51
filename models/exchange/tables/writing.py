"""Inventories and ledgers as CSV."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from models.campaign.records import LedgerEntry
from models.campaign.table import Table
from models.core.clock import moment_text
from models.core.money import COIN_VALUES, GP
from models.core.names import slug
from models.core.weight import COIN, POUND
from models.exchange.tables.guard import guarded
from models.gear.inventory import Holding
from models.gear.naming import design_name
from models.gear.outfitter import is_fitted
from models.gear.secret import Secret
from models.gear.worth import worth

METALS = {"pp": "platinum", "gp": "gold", "sp": "silver", "cp": "copper"}
PURSE = "purse"  # in place of a use, for the coins that are no item
_Cell = str | int | Decimal
_USUAL = ("Holder", "Item", "Count", "Value each (gp)", "Weight each (lb)", "Category", "Use", "Container")
_IF_USED = ("Own name", "Size", "Charges", "Identified", "Condition", "Curse", "Hidden curse")


def inventory_csv(table: Table, creature_ids: Iterable[str]) -> str:
    """The truth about each item, as the GM knows it. It reads back as a loot list."""
    rows = [row for creature_id in creature_ids for row in _inventory(table, creature_id)]
    headers = (*_USUAL, *(header for header in _IF_USED if any(row.get(header, "") != "" for row in rows)))
    return _csv(headers, ([row.get(header, "") for header in headers] for row in rows))


def ledger_csv(table: Table, creature_ids: Iterable[str]) -> str:
    rows: list[list[_Cell]] = []
    for creature in map(table.creature, creature_ids):
        for entry in table.campaign.where(LedgerEntry, "creature", creature.id):
            amounts: tuple[_Cell, _Cell] = (_gold(entry.amount), "") if entry.account == "money" else ("", entry.amount)
            rows.append([creature.name, moment_text(entry.time, table.campaign.calendar), entry.reason, *amounts])
    return _csv(("Who", "When", "Reason", "Money (gp)", "XP"), rows)


def _inventory(table: Table, creature_id: str) -> Iterator[dict[str, _Cell]]:
    creature, holdings = table.creature(creature_id), list(table.sheet(creature_id).fitted)
    for coin, count in creature.coins.by_coin().items():
        if count:
            cells = (f"{METALS[coin].title()} pieces", count, _gold(COIN_VALUES[coin]), _pounds(COIN), "coins", PURSE)
            yield dict(zip(_USUAL, (creature.name, *cells, ""), strict=True))
    designs = {each.item.id: design_name(each.item.design, table.library, each.gear.size) for each in holdings}
    labels = _told_apart({each.item.id: each.item.name or designs[each.item.id] for each in holdings})
    for each in holdings:
        place = {"Holder": creature.name, "Container": labels.get(each.item.container or "", "")}
        yield {**place, "Item": designs[each.item.id], **_particulars(table, each)}


def _told_apart(names: dict[str, str]) -> dict[str, str]:
    """The second of two backpacks is "Backpack #2"."""
    totals, seen, labels = Counter(map(slug, names.values())), Counter[str](), {}
    for item_id, name in names.items():
        seen[slug(name)] += 1
        labels[item_id] = f"{name} #{seen[slug(name)]}" if totals[slug(name)] > 1 else name
    return labels


def _particulars(table: Table, holding: Holding) -> dict[str, _Cell]:
    item, gear, secret = holding.item, holding.gear, Secret.of(holding.item)
    return {
        "Count": item.count,
        "Value each (gp)": _gold(worth(holding, table.library, 1).total),
        "Weight each (lb)": _pounds(gear.weight),
        "Category": gear.kind.category,
        "Use": item.use.value,
        "Own name": item.name,
        "Size": gear.size.title() if is_fitted(table.library.items[item.design.item]) else "",
        "Charges": "" if holding.charges is None else holding.charges,
        "Identified": "no" * secret.unidentified,
        "Condition": "broken" if item.broken else f"{item.damage} damage" if item.damage else "",
        "Curse" if secret.curse_known else "Hidden curse": secret.curse,
    }


def _gold(copper: int) -> Decimal:
    return Decimal(copper) / GP


def _pounds(weight: int) -> Decimal:
    pounds = Decimal(weight) / POUND
    # With three places, 1.125 could be read as a thousand and more.
    return pounds.quantize(Decimal("0.0001")) if pounds.as_tuple().exponent == -3 else pounds


def _csv(headers: Sequence[str], rows: Iterable[Sequence[_Cell]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headers)
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()
