"""A piece of work in a crafter's hands. Money is in copper pieces, and time in rounds."""

from typing import Any

from msgspec import Struct

from models.content.items import Design
from models.core.change import Event, Record


class Part(Struct, frozen=True, omit_defaults=True):
    """What Craft checks work toward: the item itself, or its masterwork component."""

    name: str
    price: int  # the progress that finishes it
    dc: int
    materials: int


class Method(Struct, frozen=True, omit_defaults=True):
    """How the Craft checks are made. It can change from one check to the next."""

    skill: str = ""
    take_ten: bool = False
    raised: bool = False  # the DC, by 10
    daily: bool = False
    borrowed_tools: bool = False


class Check(Struct, frozen=True, omit_defaults=True):
    """Rolled when its week or day begins, as the result says how long the work takes."""

    face: int
    modifier: int
    dc: int
    daily: bool = False
    taken: bool = False  # took 10


class Draw(Struct, frozen=True):
    """The charges or scrolls that supply a spell which nobody can cast."""

    item: str
    design: Design
    number: int


class Job(Record, frozen=True, kw_only=True):
    """Its costs are paid when it is taken on. A job with no `parts` is the making of a magic item."""

    crafter: str
    name: str = ""
    design: Design = Design(item="")
    count: int = 1
    upgrading: str = ""  # the item that is being improved; it stays with its holder
    before: Design | None = None  # that item's design
    gold: int = 0
    xp: int = 0
    resources: dict[str, int] = {}  # see Resource
    choices: dict[str, Any] = {}  # by resource: how it was paid, as plain JSON
    draws: tuple[Draw, ...] = ()
    days: int = 0  # that the magic takes in all
    parts: tuple[Part, ...] = ()
    method: Method = Method()
    progress: int = 0  # over all its parts, which are made in turn
    check: Check | None = None  # of the stretch in hand
    due: int | None = None  # while it is being worked on, when the stretch in hand ends
    left: int = 0  # otherwise, how much of that stretch is left
    paused: bool = False
    owed: int = 0  # for ruined materials, before work can go on


class JobFinished(Event, frozen=True):
    """The job is gone, and the item with this id is what it made or improved."""

    job: Job
    item: str
