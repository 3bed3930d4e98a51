"""What to drop to get under each limit of a load, at the least loss."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from models.content.library import Library
from models.core.money import COIN_VALUES, GP, Coins
from models.core.weight import COIN
from models.gear.inventory import Holding, Inventory, stack_label
from models.gear.load import Burden, Load, Measure
from models.gear.worth import worth

# Losses are in copper pieces.
_BOTHER = 3 * GP  # of each line, which keeps the list short
_PRICELESS = 1_000_000 * GP  # magic with no price, such as an artifact
_IN_USE = 1_000 * _PRICELESS
_DEGREES = 10


class Drop(Struct, frozen=True):
    """So many of an item, with any contents; or so many of one coin from the purse."""

    label: str
    count: int
    weight: int
    item: str = ""
    coin: str = ""


class Relief(Struct, frozen=True):
    """What to drop to be within one band of load."""

    band: Burden
    excess: int  # in the load's measure
    drops: tuple[Drop, ...]


class _Lot(Struct, frozen=True):
    """Something that can be dropped in `units` equal steps."""

    units: int
    weight: int  # of a step, as the load's measure counts it
    loss: int  # likewise
    holding: Holding | None = None
    coin: str = ""

    def units_for(self, weight: int) -> int:
        return min(self.units, -(-weight // self.weight))

    def drop(self, units: int) -> Drop:
        if not self.holding:
            return Drop(f"{units:,} {self.coin}", units, units * COIN, coin=self.coin)
        item, full = self.holding.item, bool(self.holding.contents)
        count = item.count if full else units
        weight = self.holding.weight * units // self.units
        return Drop(stack_label(self.holding.name, count) + " with contents" * full, count, weight, item.id)


_Plan = list[tuple[_Lot, int]]


def what_to_drop(inventory: Inventory, purse: Coins, load: Load, library: Library) -> list[Relief]:
    """One answer for each limit that the load has passed, the nearest first."""
    lighter = load.bands[: load.bands.index(load.burden)]
    choices = list(_choices(inventory, purse, load.measure, library)) if lighter else []
    found = []
    for band in reversed(lighter):
        most, grain = band.most or 0, load.measure.grain
        # A measure that rounds up may need as little as the odd part of its last unit, so try for more by degrees.
        weight = (load.amount - most - 1) * grain + 1
        while (drops := _cheapest(choices, weight)) and load.measure.carried(_without(inventory, drops)).total > most:
            weight += max(1, grain // _DEGREES)
        found.append(Relief(band, load.amount - most, drops))
    return found


def _cheapest(choices: list[list[_Lot]], weight: int) -> tuple[Drop, ...]:
    plan = min(filter(None, (_cover(lots, weight) for lots in choices)), key=_loss, default=[])
    return tuple(sorted((lot.drop(units) for lot, units in plan), key=lambda drop: -drop.weight))


def _without(inventory: Inventory, drops: tuple[Drop, ...]) -> Inventory:
    dropped, gear = {drop.item: drop.count for drop in drops}, {h.item.design: h.gear for h in inventory}
    left = (replace(h.item, count=h.item.count - dropped.get(h.item.id, 0)) for h in inventory)
    coins = inventory.coins - sum(drop.count for drop in drops if drop.coin)
    return Inventory((item for item in left if item.count), gear.__getitem__, coins)


def _choices(inventory: Inventory, purse: Coins, measure: Measure, library: Library) -> Iterator[list[_Lot]]:
    """Sets of lots that do not overlap: loose things alone, those with one container whole, and everything whole."""
    coins = [_Lot(count, COIN, COIN_VALUES[coin], coin=coin) for coin, count in purse.by_coin().items() if count]
    lots = {h.item.id: _lot(h, measure, library) for h in inventory if h.weighs_on_holder and h.weight}
    loose = {item_id: lot for item_id, lot in lots.items() if not inventory.by_id[item_id].contents}
    yield [*coins, *loose.values()]
    for item_id in (item_id for item_id in lots if item_id not in loose):
        inside = {inner.item.id for inner in inventory.by_id[item_id].walk()}
        yield [*coins, lots[item_id], *(lot for other, lot in loose.items() if other not in inside)]
    yield [*coins, *(lots[holding.item.id] for holding in inventory.top if holding.item.id in lots)]


def _lot(holding: Holding, measure: Measure, library: Library) -> _Lot:
    units = 1 if holding.contents else holding.item.count
    loss = sum(worth(h, library).total or _PRICELESS * bool(h.gear.kind.magic) for h in holding.walk()) // units
    # A worn pack is no part of its wearer's defenses, and comes off first.
    needed = holding.in_use and not (holding.takes_contents and not holding.gear.kind.slot)
    return _Lot(units, measure.bulk(holding) // units, loss + _IN_USE * needed, holding)


def _loss(plan: _Plan) -> tuple[int, int]:
    return sum(lot.loss * units + _BOTHER for lot, units in plan), sum(lot.weight * units for lot, units in plan)


def _cover(lots: list[_Lot], excess: int) -> _Plan:
    """Take the cheapest pounds first, and at each step try the best single lot that would finish the job."""
    waiting = sorted(lots, key=lambda lot: (lot.loss + _BOTHER / lot.units) / lot.weight)
    taken: _Plan = []
    plans, left = [], excess
    for place, lot in enumerate(waiting):
        if enough := [other for other in waiting[place:] if other.weight * other.units >= left]:
            _, _, best = min((o.loss * o.units_for(left), o.weight, n) for n, o in enumerate(enough))
            plans.append(_trimmed([*taken, (enough[best], enough[best].units_for(left))], excess))
        taken.append((lot, lot.units_for(left)))
        if (left := left - lot.weight * lot.units) <= 0:
            plans.append(_trimmed(taken, excess))
            break
    return min(plans, key=_loss, default=[])


def _trimmed(plan: _Plan, excess: int) -> _Plan:
    """Take back whatever the plan does not need, the dearest first."""
    spare, kept = sum(lot.weight * units for lot, units in plan) - excess, []
    for lot, units in reversed(plan):
        back = min(units, spare // lot.weight)
        spare -= back * lot.weight
        if back < units:
            kept.append((lot, units - back))
    return kept
