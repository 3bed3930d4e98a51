"""What reading a file comes to, before anything is added."""

from typing import Literal

from msgspec import Struct

from models.core.change import Change

RemarkKind = Literal["understood", "unknown", "assumed", "differs"]
LONGEST_NAME = 1000  # that an import takes for a creature or an item


class Remark(Struct, frozen=True):
    """What is `unknown` is kept as a name alone; what `differs` is a total unlike the source's."""

    kind: RemarkKind
    text: str
    line: int = 0  # of the source, where there is one


class Imported(Struct, frozen=True):
    change: Change
    what: str  # "a PCGen character", "3 stat blocks"
    remarks: tuple[Remark, ...] = ()
    creatures: tuple[str, ...] = ()  # the ids of those that it adds or updates


class Wishes(Struct, frozen=True):
    """What a file cannot say for itself. The preview offers those that bear on it."""

    holder: str = ""  # the creature that a loot list goes to; none is the party's stash
    update: bool = True  # a character that the campaign has already is brought up to date, and not added again
