"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from models.core.errors import MusterError
from models.core.words import listed

_APOSTROPHES = str.maketrans("", "", "'’‘`\u02bc\u00b4")
_PLURAL = re.compile(r"(?<=[hx])es$|(?<=\w\w)s$")
_ASCII_WORDS = bytes(code if code < 128 and chr(code).isalnum() else ord(" ") for code in range(256)).lower()
_WORD = re.compile(r"[^\W_]+")


def words(name: str) -> list[str]:
    """The words of a name, without case, accents, apostrophes or punctuation."""
    if name.isascii():  # as nearly all are, and a shelf has thousands to index
        return name.encode().translate(_ASCII_WORDS, b"'`").decode().split()
    name = unicodedata.normalize("NFKD", name.translate(_APOSTROPHES)).casefold()
    return _WORD.findall("".join(letter for letter in name if not unicodedata.combining(letter)))


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """A name as an id: "Bull's Strength" is "bulls-strength"."""
    return "-".join(words(name))


def spellings(name: str) -> tuple[str, str, str]:
    """Keys that two spellings of one name share, strictest first: any spacing, any word order, singular or plural."""
    parts = words(name)
    singular = [_PLURAL.sub("", part) if part.endswith("s") else part for part in parts]
    return "".join(parts), " ".join(sorted(parts)), "~" + " ".join(sorted(singular))


def unknown_name(what: str, name: str, known: Iterable[str]) -> MusterError:
    """The error for a name that matches nothing, with the nearest known ones."""
    from rapidfuzz import fuzz, process, utils  # only a mistake pays for this import

    names = list(known)
    typed = name[:200]
    for scorer, cutoff in ((fuzz.token_sort_ratio, 70), (fuzz.WRatio, 80)):
        found = process.extract(
            typed, names, scorer=scorer, processor=utils.default_process, limit=3, score_cutoff=cutoff
        )
        if found:
            nearest = [f'"{match}"' for match, score, _ in found if score >= found[0][1] - 4]
            return MusterError(f'unknown {what} "{name}"; did you mean {listed(nearest, "or")}?')
    choices = f"; it can be {listed(names, 'or')}" if 0 < len(names) <= 12 else ""
    return MusterError(f'unknown {what} "{name}"{choices}')


def choose(what: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` spells."""
    names = list(known)
    for level, key in enumerate(spellings(name)):
        for candidate in names:
            if spellings(candidate)[level] == key:
                return candidate
    raise unknown_name(what, name, names)
