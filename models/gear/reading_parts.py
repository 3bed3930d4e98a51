"""The part of a name that tells of a second weapon: "(other end: +1 frost)", "(bash: +1)", "(spikes: masterwork)"."""

import re

_LABELLED = re.compile(r"\s*[(\[]\s*(other end|(?:shield )?bash|(?:armor |shield )?spikes)\s*:(.*)[)\]]\s*$", re.I)
_SLASHED = re.compile(r"(\+\s*\d+[^/+]*)/\s*(\+\s*\d+.*)")


def split_second(name: str) -> tuple[str, str, str] | None:
    """The item's own name, what its second weapon is called, and the words for that."""
    match = _LABELLED.search(name)
    return (name[: match.start()], match[1].lower(), match[2]) if match else None


def split_ends(name: str) -> tuple[str, str] | None:
    """Of "+1 flaming/+1 frost quarterstaff", the words for the first end, and the rest."""
    match = _SLASHED.fullmatch(name)
    return (match[1], match[2]) if match and any(map(str.isalpha, match[1])) else None
