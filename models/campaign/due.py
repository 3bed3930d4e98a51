"""All that the clock will come to: deadlines, effects that end, lights that go out, and work in hand."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from models.campaign.campaign import Campaign
from models.campaign.records import Deadline
from models.campaign.table import Table
from models.crafting.job import Job
from models.creature.creature import Effect
from models.creature.time_left import time_left
from models.gear.item import Item


class Due(NamedTuple):
    time: int
    kind: Literal["deadline", "effect", "job", "light"]
    id: str  # of its record
    name: str
    whose: str = ""
    left: str = ""  # where that is not simply the time until then


def upcoming(table: Table) -> list[Due]:
    """Soonest first."""
    return sorted(due for due in _all(table) if due.time > table.campaign.now)


def ringing(campaign: Campaign) -> list[Deadline]:
    """The deadlines that have come and are not yet dismissed, earliest first."""
    return sorted((each for each in campaign.all(Deadline) if each.due <= campaign.now), key=lambda each: each.due)


def _all(table: Table) -> Iterator[Due]:
    campaign, library = table.campaign, table.library
    for deadline in campaign.all(Deadline):
        yield Due(deadline.due, "deadline", deadline.id, deadline.name)
    for effect in campaign.where(Effect, "active", True):
        if effect.ends is not None:
            left = "" if effect.fights is None and effect.left is None else time_left(effect, campaign.now)
            name = library.lasting(effect.entry).name
            yield Due(effect.ends, "effect", effect.id, name, table.creature(effect.creature).name, left)
    for item in campaign.where(Item, "lit", True):
        if item.goes_out is not None:
            name = item.name or library.items[item.design.item].name
            yield Due(item.goes_out, "light", item.id, name, table.creature(item.holder).name)
    for job in campaign.all(Job):
        if job.due is not None:
            yield Due(job.due, "job", job.id, job.name, table.creature(job.crafter).name)
