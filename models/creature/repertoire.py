"""A caster's spells in one class, as they are stored."""

from msgspec import Struct


class Repertoire(Struct, frozen=True, omit_defaults=True):
    known: tuple[str, ...] = ()  # spells known, or in the spellbook
