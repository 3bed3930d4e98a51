"""A caster's spells in one class, as they are stored. No number on a sheet depends on them."""

from typing import Literal

from msgspec import Struct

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
