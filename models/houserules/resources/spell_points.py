"""Spell points: spells cost points that come back each round of a fight, and no slots."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from models.actions.events import CountReached, FightBegan, FightEnded
from models.actions.fight.fields import ACTOR
from models.actions.pools import spend, took_part
from models.actions.steps import in_one_step
from models.campaign.combat import FightParts, Move
from models.campaign.desk import RuleAction
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.records import Setting
from models.campaign.ruleset import Ruleset
from models.campaign.table import Table
from models.content.entry import Pool
from models.content.refill import ENCOUNTER
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import counted
from models.creature.pools import PoolState, find_pool, pool_key
from models.creature.sheet import Sheet
from models.creature.spell_access import accesses
from models.encounter.records import Figure
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec

_FIGHT, _DAILY = "Spell points", "Daily spell points"
FIGHT_KEY, DAILY_KEY = pool_key(_FIGHT), pool_key(_DAILY)


def _share(points: int, percent: Setting) -> int:
    """Rounded up."""
    return -(-points * int(percent) // 100)


def _slot_levels(sheet: Sheet) -> list[int]:
    """The level of each slot that it has, in all its classes."""
    slots = ((access, slot) for access in accesses(sheet) for level in access.slots for slot in access.slots_at(level))
    return [slot.level for access, slot in slots for _ in range(access.capacity(slot))]


def _pools(settings: Settings, sheet: Sheet) -> Iterator[tuple[str, Pool]]:
    levels = _slot_levels(sheet)
    if highest := max(levels, default=0):
        regained = Pool(_FIGHT, highest, "1 round", _share(highest, settings["rate"]))
        yield "Highest spell level", Pool(_FIGHT, highest, ENCOUNTER) if settings["charging"] else regained
        daily = Pool(_DAILY, _share(sum(levels), settings["daily"]))
        yield f"{settings['daily']}% of {counted(sum(levels), 'slot level')}", daily


def _pay(settings: Settings, table: Table, caster: str, level: int) -> Change:
    sheet, keys = table.sheet(caster), [DAILY_KEY]
    if figure_in_fight(table.campaign, caster):
        top = level >= max(_slot_levels(sheet), default=0)
        keys = [FIGHT_KEY, DAILY_KEY] if top and settings["top-level"] else [FIGHT_KEY]
    steps = (partial(_draw, caster=caster, key=key, points=level) for key in keys if level)
    return in_one_step(table, "", steps)


def _draw(table: Table, caster: str, key: str, points: int) -> Change:
    pool, noun = find_pool(table.sheet(caster), key), "daily spell point" if key == DAILY_KEY else "spell point"
    left, name = pool.left if pool else 0, table.creature(caster).name
    if points > left:
        raise MusterError(f"the spell costs {counted(points, noun)}, and {name} has {left}")
    paid = spend(table, caster, key, points)
    text = f"{name} pays {counted(points, noun)}, and has {left - points} left."
    return replace(paid, log=tuple(replace(line, text=text) for line in paid.log))


def _pool_of(table: Table, creature_id: str | None) -> PoolState | None:
    return find_pool(table.sheet(creature_id), FIGHT_KEY) if creature_id else None


def _set(table: Table, creature_id: str, percent: Setting) -> Change:
    pool = _pool_of(table, creature_id)
    return Change("", spend(table, creature_id, FIGHT_KEY, pool.left - _share(pool.size, percent)).put if pool else ())


def _begin(settings: Settings, table: Table, began: FightBegan) -> Change:
    percent = settings["start"] if settings["charging"] else 100
    present = Fight.of(table.campaign, began.encounter).creatures
    return in_one_step(table, "", (partial(_set, creature_id=each, percent=percent) for each in present))


def _arrive(settings: Settings, table: Table, _: CountReached) -> Change:
    """One who joins a fight late starts with no more than the others did."""
    acting = Fight.now(table.campaign).acting
    if settings["charging"] and acting and acting.creature and acting.last_round is None:
        pool = _pool_of(table, acting.creature)
        if pool and pool.left > _share(pool.size, settings["start"]):
            return _set(table, acting.creature, settings["start"])
    return Change("")


def _end(table: Table, ended: FightEnded) -> Change:
    return in_one_step(table, "", (partial(_set, creature_id=each, percent=100) for each in took_part(table, ended)))


def charge(settings: Settings, table: Table, actor: str) -> Change:
    pool, name = _pool_of(table, actor), table.creature(actor).name
    if not pool or pool.spent <= 0:
        raise MusterError(f"{name} has {'all their' if pool else 'no'} spell points")
    gain = min(pool.spent, _share(pool.size, settings["rate"]))
    charged, label = spend(table, actor, FIGHT_KEY, -gain), f"{name} charges {counted(gain, 'spell point')}"
    return Change(label, charged.put, log=tuple(replace(line, text=f"{label}.") for line in charged.log))


def _can_charge(table: Table, actor: Figure) -> bool:
    return (pool := _pool_of(table, actor.creature)) is not None and pool.spent > 0


def _badges(table: Table, figure: Figure) -> list[str]:
    """A pool that is not full has its badge already, as any other does."""
    pool = _pool_of(table, figure.creature)
    return [f"spell points {pool.left}/{pool.size}"] if pool and not pool.spent else []


def _cost(level: int) -> str:
    return f"costs {level}" if level else "free"


def _note(sheet: Sheet) -> str:
    fight, daily = find_pool(sheet, FIGHT_KEY), find_pool(sheet, DAILY_KEY)
    return f"{counted(fight.left, 'point')} in a fight, {daily.left} daily" if fight and daily else ""


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    action = RuleAction("Charge spell points", "A standard action.", (ACTOR,), partial(charge, settings))
    moves = (Move(action, "Resources", offered=_can_charge),) if settings["charging"] else ()
    pools = (*ruleset.creature.pools, partial(_pools, settings))
    return replace(
        ruleset.fighting(FightParts(moves=moves, badges=(_badges,)), pay_for_spell=partial(_pay, settings)),
        creature=replace(ruleset.creature, pools=pools, spell_cost=_cost, spell_note=_note),
        reactions=(
            *ruleset.reactions,
            (FightBegan, partial(_begin, settings)),
            (CountReached, partial(_arrive, settings)),
            (FightEnded, _end),
        ),
    )


RULE = HouseRule(
    id="spell-points",
    name="Spell points",
    topic="Resources",
    help=(
        "A spell costs points equal to its level, and uses up no slot. In a fight a caster has as many points as their "
        "highest spell level, and half of that comes back each round: a 12th-level wizard has 6 and regains 3. Spells "
        "cast outside a fight draw on a daily pool."
    ),
    rulings=(
        "Halves round up. The daily pool is half the sum of the levels of the caster's slots.",
        "Slots still say how many spells are prepared, and a prepared spell can be cast any number of times.",
        "Metamagic raises the cost as it would the slot. A 0-level spell is free, and items cost no points.",
        "A caster of several classes has one pool of each kind. Monsters that cast spells use points too.",
        "Points come back on the initiative count on which they were first spent, and all at once when the fight ends.",
        "With charging, none come back by themselves: a standard action regains a round's worth.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("rate", "Percent of the pool that comes back each round", 50, least=1),
        SettingSpec("daily", "Daily pool, in percent of the slots' levels", 50, least=1, most=1000),
        SettingSpec("top-level", "In a fight, spells of the top level also draw on the daily pool", False),
        SettingSpec("charging", "Start a fight part full, and spend actions to charge", False),
        SettingSpec("start", "Percent of the pool to start with, if charging", 50),
    ),
    replaces=("how spent spells come back",),
    apply=_apply,
)
