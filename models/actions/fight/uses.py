"""Pools in a fight: those that blows refill, the wait for a breath weapon, and spending any of them by hand."""

from collections.abc import Iterator

from models.actions.fight.fields import ACTOR
from models.actions.fight.moments import Struck
from models.actions.fight.play import Play
from models.actions.pools import refill, spend
from models.campaign.combat import FightParts, Move
from models.campaign.desk import Number, OneOf, Option, RuleAction, Values
from models.campaign.table import Table
from models.content.refill import BEING_HIT, DAILY, HITTING, NEVER
from models.core.change import Change
from models.core.clock import span_text
from models.encounter.records import Figure


def _after_blow(play: Play, struck: Struck) -> None:
    if struck.toll:
        play.do(refill(play.table, struck.swing.check.creature, HITTING))
        play.do(refill(play.table, struck.toll.harm.target, BEING_HIT))


def _badges(table: Table, figure: Figure) -> Iterator[str]:
    """Of the pools that are not full, those that may refill during the fight or at its end."""
    if not figure.creature or not (spent := table.creature(figure.creature).spent):
        return
    for pool in table.sheet(figure.creature).pools:
        if pool.spent and pool.refill not in (DAILY, NEVER) and not pool.is_earned:
            due, name = spent[pool.key].refills_at, pool.name.lower()
            if pool.left or due is None:
                yield f"{name} {pool.left}/{pool.size}"
            else:
                yield f"{name} in {span_text(due - table.campaign.now)}" if due > table.campaign.now else f"{name} due"


def _pools(table: Table, values: Values) -> Iterator[Option]:
    pools = table.sheet(values["actor"]).pools if values["actor"] else ()
    return (Option(pool.key, f"{pool.name}: {pool.left_text} left") for pool in pools)


def _spend(table: Table, actor: str, pool: str, way: str, amount: int) -> Change:
    return spend(table, actor, pool, amount if way == "spend" else -amount)


_SPEND = RuleAction(
    "Spend or regain uses",
    "Daily uses, charges and points that nothing else counts for you.",
    (
        ACTOR,
        OneOf("pool", "Uses", _pools, "it has no uses or points to count"),
        OneOf("way", "To", lambda table, values: (Option("spend", "Spend"), Option("regain", "Regain"))),
        Number("amount", "How many", 1, least=1),
    ),
    _spend,
    button="OK",
)

PARTS = FightParts(
    hooks=((Struck, _after_blow),),
    moves=(Move(_SPEND, "Resources", "U", lambda table, f: bool(f.creature and table.sheet(f.creature).pools)),),
    badges=(_badges,),
)
