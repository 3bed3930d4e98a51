"""The one value by which a campaign changes."""

from msgspec import Struct


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something with an identity in a campaign. Never altered: a Change puts a new one in its place."""

    id: str


class Event(Struct, frozen=True):
    """Something that happened, to which the rules may react. Never stored."""


class LogLine(Struct, frozen=True):
    time: int
    text: str
    hidden: bool = False  # from the players
    detail: str = ""  # the parts of its rolls, one to a line
    topic: str = ""  # for a recap: "fight", "loot", "xp", "level"
    mark: str | None = None  # the id of the record, such as a game night, whose part of the log begins here


class Change(Struct, frozen=True):
    """Records put, records deleted, log lines and events: one transaction and one undo step, named by `label`.

    Whoever deletes a record deletes its children too, because undo cannot see a cascade.
    """

    label: str
    put: tuple[Record, ...] = ()
    deleted: tuple[Record, ...] = ()
    log: tuple[LogLine, ...] = ()
    events: tuple[Event, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.put or self.deleted or self.log or self.events)

    def then(self, later: "Change") -> "Change":
        """This change and a later one as a single step, under this one's label."""
        touched = {(type(record), record.id) for record in later.put + later.deleted}

        def kept(records: tuple[Record, ...]) -> tuple[Record, ...]:
            return tuple(record for record in records if (type(record), record.id) not in touched)

        return Change(
            self.label,
            kept(self.put) + later.put,
            kept(self.deleted) + later.deleted,
            self.log + later.log,
            self.events + later.events,
        )
