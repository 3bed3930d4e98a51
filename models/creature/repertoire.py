"""A caster's spells in one class, as they are stored. No number on a sheet depends on them."""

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


class Repertoire(Struct, frozen=True, omit_defaults=True):
    known: tuple[str, ...] = ()  # spells known, or in the spellbook, which has every 0-level spell unasked
    prepared: tuple[Prepared, ...] = ()
    spent: tuple[Slot, ...] = ()  # used today and holding no spell: all of a spontaneous caster's that are used

    def replacing(self, old: Prepared, *new: Prepared) -> "Repertoire":
        """With one copy of a prepared spell changed, or taken out."""
        if old not in self.prepared:
            raise MusterError("that spell is no longer prepared")
        place = self.prepared.index(old)
        return replace(self, prepared=(*self.prepared[:place], *new, *self.prepared[place + 1 :]))
