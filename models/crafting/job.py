"""A piece of work in a crafter's hands."""

from typing import Any

from models.content.items import Design
from models.core.change import Event, Record


class Job(Record, frozen=True, kw_only=True):
    """Its costs are paid when it is taken on. Money is in copper pieces, and time in rounds."""

    crafter: str
    name: str = ""
    design: Design = Design(item="")
    count: int = 1
    gold: int = 0
    xp: int = 0
    resources: dict[str, int] = {}  # see Resource
    choices: dict[str, Any] = {}  # by resource: how it was paid, as plain JSON


class JobFinished(Event, frozen=True):
    """The job is gone, and the item with this id is what it made or improved."""

    job: Job
    item: str
