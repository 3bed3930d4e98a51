"""Spending and refilling daily uses and other pools."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.actions.events import Rested, TimeReached
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import parse_span
from models.core.errors import MusterError
from models.creature.creature import Creature, Spent

_NOT_BY_THE_CLOCK = ("day", "encounter", "never")


def spend(table: Table, creature_id: str, pool_key: str, amount: int) -> Change:
    """Spend from a pool, or with a negative amount give back. A span runs from the first use."""
    sheet = table.sheet(creature_id)
    creature, pool = sheet.creature, next((pool for pool in sheet.pools if pool.key == pool_key), None)
    if pool is None:
        raise MusterError(f"{creature.name} has no such uses")
    if amount > pool.left:
        raise MusterError(f"{creature.name} has {pool.left or 'no'} {pool.name.lower()} left")
    spent = {key: value for key, value in creature.spent.items() if key != pool_key}
    if (total := min(pool.spent, pool.size) + amount) > 0:
        refills_at = None if pool.refill in _NOT_BY_THE_CLOCK else table.campaign.now + parse_span(pool.refill)
        spent[pool_key] = Spent(total, creature.spent.get(pool_key, Spent(0)).refills_at or refills_at)
    text = f"{creature.name} {'uses' if amount > 0 else 'regains'} {pool.name.lower()}"
    text += f" ×{abs(amount)}" if abs(amount) > 1 else ""
    return (
        Change(text, (replace(creature, spent=spent),), log=table.log(f"{text}."))
        if spent != creature.spent
        else Change(text)
    )


def deadlines(table: Table) -> Iterator[int]:
    return (s.refills_at for c in table.campaign.all(Creature) for s in c.spent.values() if s.refills_at is not None)


def refill_those_due(table: Table, _: TimeReached) -> Change:
    now, refilled = table.campaign.now, []
    for creature in table.campaign.all(Creature):
        spent = {key: s for key, s in creature.spent.items() if s.refills_at is None or s.refills_at > now}
        if spent != creature.spent:
            refilled.append(replace(creature, spent=spent))
    return Change("", tuple(refilled))


def refill_overnight(table: Table, rested: Rested) -> Change:
    creature = table.creature(rested.creature)
    if not creature.spent:
        return Change("")
    daily = {pool.key for pool in table.sheet(creature.id).pools if pool.refill in ("day", "encounter")}
    return Change("", (replace(creature, spent={key: s for key, s in creature.spent.items() if key not in daily}),))
