"""Counting each character's fights toward the next milestone."""

from collections.abc import Iterable, Iterator
from functools import partial

from models.actions.events import FightEnded
from models.actions.pools import spend
from models.actions.steps import in_one_step
from models.campaign.aftermath import Aftermath, Offer
from models.campaign.table import Table
from models.content.entry import Pool
from models.content.refill import EARNED
from models.core.change import Change
from models.core.words import counted, listed
from models.creature.pools import pool_key
from models.encounter.vitality import is_dead
from models.houserules.resources.allowances import players
from models.houserules.state import State

POOL = Pool("Milestones", 0, EARNED)
KEY = pool_key(POOL.name)


class Progress(State, frozen=True):
    kind = "milestones/progress"
    fights: int = 0  # since the last milestone


def progress(table: Table, creature_id: str) -> Progress:
    return next(iter(Progress.of(table.campaign, creature_id)), Progress(id="", owner=creature_id))


def give(table: Table, actor: str, count: int = 1) -> Change:
    text = f"{table.creature(actor).name} earns {'a milestone' if count == 1 else counted(count, 'milestone')}"
    return Change(text, spend(table, actor, KEY, -count).put, log=table.log(f"{text}."))


def _count_one(table: Table, creature_id: str, needed: int) -> Change:
    before = progress(table, creature_id)
    earns = before.fights + 1 >= needed
    after = Progress(id=before.id or table.new_id(), owner=creature_id, fights=0 if earns else before.fights + 1)
    change = Change("", (after.record(table.campaign),))
    return change.then(give(table, creature_id)) if earns else change


def _living(table: Table, party: Iterable[str]) -> list[str]:
    return [each for each in party if not is_dead(table.sheet(each))]


def _count(table: Table, party: Iterable[str], needed: int) -> Change:
    return in_one_step(table, "", (partial(_count_one, creature_id=each, needed=needed) for each in party))


def offers(needed: int, table: Table, aftermath: Aftermath) -> Iterator[Offer]:
    party = _living(table, aftermath.party)
    earning = [table.creature(each).name for each in party if progress(table, each).fights + 1 >= needed]
    if earning:
        text = f"{listed(earning)} {'earns' if len(earning) == 1 else 'earn'} a milestone"
        text += "; the others come a fight nearer" * (len(earning) < len(party))
    else:
        text = "The fight counts toward a milestone"
    if party:
        yield Offer("milestones", text, partial(_count, party=party, needed=needed))


def count_untabled(needed: int, table: Table, ended: FightEnded) -> Change:
    """A fight that was run on the table is counted by its offer."""
    party = () if ended.encounter else _living(table, (sheet.creature.id for sheet in players(table)))
    return _count(table, party, needed)
