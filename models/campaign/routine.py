"""A saved list of castings, such as the party's morning buffs."""

from msgspec import Struct

from models.core.change import Record
from models.creature.repertoire import Version


class Target(Struct, frozen=True, omit_defaults=True):
    creature: str
    on: str | None = None  # the item that the spell lies on, if not the weapon or armor in use
    volleys: int = 0  # of the missiles or rays, how many are for it; 0 is an even share


class Cast(Struct, frozen=True, omit_defaults=True):
    """One casting, from a class's slots, from an item, or else spell-like. In a routine, what it names may be gone."""

    caster: str
    version: Version
    character_class: str = ""
    item: str = ""
    targets: tuple[Target, ...] = ()
    choice: str = ""
    strike: int = 0  # which of the spell's strikes, if it has several


class Routine(Record, frozen=True, kw_only=True):
    name: str
    casts: tuple[Cast, ...] = ()
