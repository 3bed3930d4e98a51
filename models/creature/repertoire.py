"""A caster's spells in one class, as they are stored. No number on a sheet depends on them."""

from collections import Counter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.core.errors import MusterError

SlotKind = Literal["", "domain", "specialty"]


class Version(Struct, frozen=True, omit_defaults=True, order=True):
    """A spell with the metamagic that is applied to it."""

    spell: str
    metamagic: tuple[str, ...] = ()  # feats, sorted
    heightened: int = 0  # by how many levels, if one of those feats heightens


class Slot(Struct, frozen=True, omit_defaults=True, order=True):
    level: int
    kind: SlotKind = ""  # an ordinary slot holds any spell of the class


class Prepared(Struct, frozen=True, omit_defaults=True):
    version: Version
    slot: Slot
    used: bool = False


class Recent(Struct, frozen=True):
    """A casting, which counts against the next day's spells if it is late enough."""

    time: int
    slot: Slot
    prepared: Version | None = None  # what the slot held


class Extra(Struct, frozen=True):
    """A slot beyond the day's allowance, which a house rule gave."""

    slot: Slot
    prepared: Version | None = None  # what it was given with


class Repertoire(Struct, frozen=True, omit_defaults=True):
    known: tuple[str, ...] = ()  # spells known, or in the spellbook, which has every 0-level spell unasked
    prepared: tuple[Prepared, ...] = ()
    spent: tuple[Slot, ...] = ()  # used today and holding no spell: all of a spontaneous caster's that are used
    recent: tuple[Recent, ...] = ()
    extra: tuple[Extra, ...] = ()  # until a night's rest

    def used(self) -> Counter[tuple[Slot, Version | None]]:
        """The slots that are spent, each with the spell that it held."""
        cast = ((entry.slot, entry.version) for entry in self.prepared if entry.used)
        return Counter([*cast, *((slot, None) for slot in self.spent)])

    def unspent(self) -> "Repertoire":
        return replace(self, prepared=tuple(replace(entry, used=False) for entry in self.prepared), spent=())

    def replacing(self, old: Prepared, *new: Prepared) -> "Repertoire":
        """With one copy of a prepared spell changed, or taken out."""
        if old not in self.prepared:
            raise MusterError("that spell is no longer prepared")
        place = self.prepared.index(old)
        return replace(self, prepared=(*self.prepared[:place], *new, *self.prepared[place + 1 :]))
