"""Holding a folder's records, which may have been edited by hand, to the limits that the actions keep."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from models.campaign.records import Homebrew
from models.campaign.roster import STASH
from models.campaign.table import Table
from models.content.check import faults
from models.core import limits
from models.core.errors import MusterError, at
from models.creature.creature import Creature
from models.encounter.records import Figure
from models.encounter.unit import MEMBERS, MOST_FIGURES, Unit
from models.exchange.folder.layout import records_path
from models.gear.item import Item

# Other faults are let in: a sound entry may name something of a house rule that is now off.
_PAST_A_LIMIT = ("a formula can be", "a roll can have", "a creature can have")


def check_limits(table: Table) -> None:
    campaign = table.campaign
    for record in campaign.all(Homebrew):
        with at(f'{records_path("homebrew")}: "{record.id}"'):
            _check_parts(table, filter(None, [record.entry()]))
    for creature in campaign.all(Creature):
        with at(f'{records_path("creatures")}: "{creature.name}"'):
            if len(creature.levels) > limits.LEVELS:
                raise MusterError(f"a character can have {limits.LEVELS} levels at most")
            _check_parts(table, (*creature.modifiers, *creature.pools))
    with at(records_path("items")):
        _check_depth(campaign.all(Item))
    with at(records_path("figures")):
        _check_crowding(_places_taken(campaign.all(Figure)), "an encounter", "figures")
    with at(records_path("units")):
        _check_crowding((unit.army for unit in campaign.all(Unit)), "an army", "units")


def _check_parts(table: Table, parts: Iterable[Struct]) -> None:
    for fault in (fault for part in parts for fault in faults(part, table.library)):
        if fault.cause.startswith(_PAST_A_LIMIT):
            raise MusterError(str(fault))


def _check_depth(items: Sequence[Item]) -> None:
    containers = {item.id: item.container for item in items}
    for item in items:
        around = item.container
        # The first release could unpack a loot list's kit into the stash one container too deep.
        for _ in range(limits.CONTAINER_DEPTH + (item.holder == STASH)):
            around = containers.get(around or "")
        if around:
            raise MusterError(f'"{item.id}" is inside itself, or more than {limits.CONTAINER_DEPTH} containers deep')


def _places_taken(figures: Iterable[Figure]) -> Iterator[str]:
    """An encounter's id for each. A split unit takes one, as the first release let it split in a full encounter."""
    for (encounter, _), count in Counter((each.encounter, each.squad or each.id) for each in figures).items():
        yield from [encounter] * (1 if count <= MEMBERS else count)


def _check_crowding(owners: Iterable[str], whole: str, parts: str) -> None:
    if max(Counter(owners).values(), default=0) > MOST_FIGURES:
        raise MusterError(f"{whole} can have {MOST_FIGURES:,} {parts} at most")
