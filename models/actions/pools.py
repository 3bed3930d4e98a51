"""Spending and refilling daily uses and other pools."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.events import FightEnded, Rested
from models.actions.steps import in_one_step
from models.campaign.fight import Fight, figure_in_fight, is_due, present_count
from models.campaign.table import Table
from models.content.refill import DAILY, ENCOUNTER, LEVEL, OCCASIONS, is_rolled, roll_span
from models.core.change import Change, Event, LogLine
from models.core.clock import span_text
from models.core.errors import MusterError
from models.creature.creature import Creature, Spent
from models.creature.pools import PoolState, find_pool


def spend(table: Table, creature_id: str, pool_key: str, amount: int, past_full: bool = False) -> Change:
    """Spend from a pool, or with a negative amount give back. A span runs from the first use."""
    sheet = table.sheet(creature_id)
    creature, pool = sheet.creature, find_pool(sheet, pool_key)
    if pool is None:
        raise MusterError(f"{creature.name} has no such uses")
    name = pool.name.lower()
    if amount > pool.left:
        raise MusterError(f"{creature.name} has {pool.left or 'no'} {name} left")
    if not (past_full or pool.is_earned):
        amount = max(amount, min(0, pool.left - pool.size))
    text = f"{creature.name} {'uses' if amount > 0 else 'regains'} {name}" + f" ×{abs(amount)}" * (abs(amount) > 1)
    if not amount:
        return Change(text)
    spent, log = Spent(pool.size - pool.left + amount), _told(table, creature_id, f"{text}.")
    if pool.refill == LEVEL:
        spent = replace(spent, level=sheet.level)
    elif spent.amount > 0 and pool.refill not in OCCASIONS:
        before = creature.spent.get(pool_key)
        if before and before.refills_at is not None:
            spent = replace(before, amount=spent.amount)
        else:
            rounds = roll_span(pool.refill, table.dice)
            spent = replace(spent, refills_at=table.campaign.now + rounds, count=present_count(table.campaign))
            if is_rolled(pool.refill):
                rolled = f"{creature.name} must wait {span_text(rounds)} ({pool.refill}) for {name}."
                log += _told(table, creature_id, rolled, secret=True)
    return Change(text, (_with_spent(creature, pool_key, spent),), log=log)


def _with_spent(creature: Creature, key: str, spent: Spent) -> Creature:
    return replace(creature, spent={name: s for name, s in (creature.spent | {key: spent}).items() if s.amount})


def _told(table: Table, creature_id: str, text: str, secret: bool = False) -> tuple[LogLine, ...]:
    """The players are not told of a hidden figure, nor a `secret` of any creature but their own."""
    figure = figure_in_fight(table.campaign, creature_id)
    hidden = bool(figure and figure.hidden) or (secret and table.creature(creature_id).role != "pc")
    return table.log(text, hidden=hidden)


def refill(table: Table, creature_id: str, occasion: str) -> Change:
    """Each of its pools that refills on this occasion does so, wholly or by its amount."""
    pools = table.sheet(creature_id).pools if table.creature(creature_id).spent else ()
    steps = (
        partial(spend, creature_id=creature_id, pool_key=pool.key, amount=-(pool.regains or pool.size))
        for pool in pools
        if pool.refill == occasion
    )
    return in_one_step(table, "", steps)


def refill_after_fight(table: Table, ended: FightEnded) -> Change:
    steps = (partial(refill, creature_id=each, occasion=ENCOUNTER) for each in took_part(table, ended))
    return in_one_step(table, "", steps)


def took_part(table: Table, ended: FightEnded) -> list[str]:
    """Those who left it count. In a fight that was not run on the table, everyone does."""
    if not ended.encounter:
        return [creature.id for creature in table.campaign.all(Creature) if creature.role not in ("extra", "stash")]
    return [figure.creature for figure in Fight.of(table.campaign, ended.encounter).figures if figure.creature]


def refill_overnight(table: Table, rested: Rested) -> Change:
    """What was above the maximum is lost."""
    creature = table.creature(rested.creature)
    for pool in table.sheet(creature.id).pools if creature.spent else ():
        if pool.refill in (DAILY, ENCOUNTER):
            short = pool.size - pool.left - pool.regains if pool.regains and pool.refill == DAILY else 0
            creature = _with_spent(creature, pool.key, Spent(max(0, short)))
    return Change("", (creature,) if creature != table.creature(creature.id) else ())


def _timed(table: Table) -> Iterator[tuple[str, str, Spent]]:
    creatures = (creature for creature in table.campaign.all(Creature) if creature.spent)
    return ((c.id, key, spent) for c in creatures for key, spent in c.spent.items() if spent.refills_at is not None)


def deadlines(table: Table) -> Iterator[int]:
    """A pool that refills by an amount does not stop the clock at every step: it catches up when the clock stops."""
    for creature_id, key, spent in _timed(table):
        pool = find_pool(table.sheet(creature_id), key)
        if spent.refills_at is not None and not (pool and 0 < pool.regains < spent.amount):
            yield spent.refills_at


def refill_those_due(table: Table, _: Event) -> Change:
    due = [each for each in _timed(table) if is_due(table.campaign, each[2].refills_at, each[2].count)]
    return in_one_step(table, "", (partial(_refill_due, creature_id=creature, key=key) for creature, key, _ in due))


def _refill_due(table: Table, creature_id: str, key: str) -> Change:
    creature, pool = table.creature(creature_id), find_pool(table.sheet(creature_id), key)
    if not pool or pool.refill in OCCASIONS:  # it has lost the pool, or the pool has been edited
        return Change("", (_with_spent(creature, key, Spent(0)),))
    spent = _caught_up(table, pool, creature.spent[key])
    gain = pool.size - pool.left - spent.amount
    text = f"{creature.name} regains {pool.name.lower()}{f' ×{gain}' * (gain > 1)}."
    return Change("", (_with_spent(creature, key, spent),), log=_told(table, creature_id, text, secret=True))


def _caught_up(table: Table, pool: PoolState, spent: Spent) -> Spent:
    short, moment, each = pool.size - pool.left, spent.refills_at or 0, pool.regains or pool.size
    while short > 0 and is_due(table.campaign, moment, spent.count):
        span = roll_span(pool.refill, table.dice) if short > each else 1
        times = 1 if is_rolled(pool.refill) else max(1, (table.campaign.now - moment) // span)
        short, moment = short - times * each, moment + times * span
    return replace(spent, amount=max(0, short), refills_at=moment)
