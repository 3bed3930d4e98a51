"""The records that belong to the campaign as a whole."""

from typing import Any, Literal

from msgspec import Struct

from models.content.entry import Entry
from models.content.kinds import KIND_NAMED, kind_of
from models.content.pack import entry_fields, read_entry
from models.core.calendar import Calendar
from models.core.change import Record
from models.core.clock import HOUR, Repeat

Setting = bool | int | str


class Info(Record, frozen=True, kw_only=True):
    """There is one."""

    id: str = "campaign"
    name: str = "Campaign"
    now: int = 8 * HOUR
    point_buy: int = 25  # the budget for ability scores
    own_dice: bool = False  # Muster asks for each die that a player rolls in a fight
    hidden_clock: bool = False  # what the clock writes in the log is hidden from the players
    calendar: Calendar | None = None  # with none, the days are numbered


class Passage(Struct, frozen=True, omit_defaults=True):
    """Time that the party spends at one thing, which a deadline can cut short."""

    doing: str  # "resting"
    rounds: int
    wakings: tuple[int, ...] = ()  # how many rounds into it each night's rest ends


class Deadline(Record, frozen=True, kw_only=True):
    """A moment at which the clock rings."""

    name: str
    due: int
    hidden: bool = False  # from the players
    stops: bool = True  # a wait, search, journey or rest goes no further
    cut_short: Passage | None = None  # what was left of that
    repeats: Repeat = 0
    first: int | None = None  # when one that repeats first rang, which fixes its day of the month
    follows: str = ""  # the notice that it left when it last rang


class Switch(Record, frozen=True, kw_only=True):
    """A house rule's switch, by the rule's id. Its settings outlast turning it off."""

    on: bool = False
    settings: dict[str, Setting] = {}


class RuleState(Record, frozen=True, kw_only=True):
    """Whatever a house rule keeps, so that a new rule needs no migration. It outlasts turning the rule off."""

    rule: str
    owner: str = ""  # the creature that it belongs to and is removed with, if any
    encounter: str = ""  # the one that it is copied and removed with, if any
    passing: bool = False  # it is of one running of that encounter, and goes when that is reset
    data: dict[str, Any] = {}


class Homebrew(Record, frozen=True, kw_only=True):
    """An entry of the campaign's own. Its fields are kept raw, so that those this version does not know survive."""

    kind: str
    fields: dict[str, Any]

    @classmethod
    def of(cls, entry: Entry) -> "Homebrew":
        kind = kind_of(type(entry)).singular
        return cls(id=f"{kind}:{entry.id}", kind=kind, fields=entry_fields(entry))

    def entry(self) -> Entry | None:
        """None for a kind that this version does not know."""
        return read_entry(KIND_NAMED[self.kind], self.fields) if self.kind in KIND_NAMED else None


class LedgerEntry(Record, frozen=True, kw_only=True):
    creature: str
    time: int
    account: Literal["money", "xp"]
    amount: int  # copper pieces or points; negative if spent
    reason: str = ""
    entered: int = 0  # on a line of no XP: the effective level that was put on the sheet
    gives: tuple[int, ...] = ()  # the levels that this XP brought without their being earned
