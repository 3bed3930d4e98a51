"""The case of an entry's name within a line. Muster's own names are written small; a user's stays as it was typed."""

from models.content.library import Library
from models.core.words import uncapitalized


def lowered(name: str, library: Library) -> str:
    return name if library.was_typed(name) else name.lower()


def first_lowered(name: str, library: Library) -> str:
    """For an item's name, in which a later capital is meant."""
    return name if library.was_typed(name) else uncapitalized(name)
