"""The case of an entry's name within a line."""

from models.content.library import Library


def lowered(name: str, library: Library) -> str:
    """The SRD's names are written small, as it does. Any other stays as it was typed."""
    return name if any(entry.name == name for entry in library.added) else name.lower()
