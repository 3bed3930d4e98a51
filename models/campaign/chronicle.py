"""The records of the people at the table, their game nights and their journal."""

from msgspec import Struct

from models.core.change import Record


class Player(Record, frozen=True, kw_only=True):
    name: str


class GameNight(Record, frozen=True, kw_only=True):
    """Its part of the log begins at the line that has its id for a mark."""

    date: str  # in the real world: "2026-03-14"
    title: str = ""
    began: int = 0  # on the campaign's clock
    players: tuple[str, ...] = ()  # who came
    recap: str = ""  # a blob; none while the recap is still the draft
    snapshots: dict[str, str] = {}  # by creature, a blob of it as the night began


class Link(Struct, frozen=True, omit_defaults=True):
    """What a name in a note's text means."""

    written: str
    target: str = ""  # such as "note:ID" or "compendium/spell:ID"; none if nothing had the name
    name: str = ""  # the target's own, when the text was stored


class Note(Record, frozen=True, kw_only=True):
    """A page of the journal."""

    title: str
    body: str = ""  # a blob of Markdown
    tags: tuple[str, ...] = ()
    hidden: bool = False  # from the players
    links: tuple[Link, ...] = ()
    pictures: tuple[str, ...] = ()  # the blobs that its text shows, named here so that the file keeps them
