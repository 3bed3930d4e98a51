"""Finding notes. Titles, tags and links are on the records, and the file has an index of the texts."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import islice

from msgspec import Struct

from models.actions.journal.directory import Directory
from models.actions.journal.links import draft_of
from models.campaign.campaign import Campaign
from models.campaign.chronicle import Note
from models.core.markup import plain

MOST_FOUND = 100
_WORD = re.compile(r"[^\W_]+")
_BONUS = re.compile(r"[+-]\d+")
_BEFORE, _AFTER = 14, 120  # characters of a snippet


class Found(Struct, frozen=True):
    note: Note
    snippet: str = ""


def tag_counts(campaign: Campaign) -> dict[str, int]:
    counts = Counter(tag for note in campaign.all(Note) for tag in note.tags)
    return {tag: counts[tag] for tag in sorted(counts, key=str.casefold)}


def find_notes(directory: Directory, typed: str = "", tag: str = "") -> list[Found]:
    """With nothing typed, all of them by title, and no text is read. Else the best that have every term."""
    notes = [note for note in directory.table.campaign.all(Note) if not tag or tag in note.tags]
    notes.sort(key=lambda note: _folded(note.title))
    terms = [term for term in typed.split() if _WORD.search(term)]
    if not terms:
        return [Found(note) for note in notes]
    archive, renamed = directory.table.archive, _new_names(directory, notes)
    patterns = [_pattern(term) for term in terms]

    def about(note: Note) -> str:
        names = (renamed.get((link.target, link.name), "") for link in note.links)
        return " ".join((_folded(note.title), *map(_folded, note.tags), *names))

    ranks: dict[str, int] = {}
    for term, pattern in zip(terms, patterns, strict=True):
        composed = unicodedata.normalize("NFC", term)
        ranks = {blob_id: rank for rank, blob_id in enumerate(archive.search(composed) if archive else ())}
        notes = [note for note in notes if note.body in ranks or pattern.search(about(note))]
    notes.sort(key=lambda note: (-sum(bool(p.search(_folded(note.title))) for p in patterns), ranks.get(note.body, -1)))
    # The index knows only letters and digits: to it "+1" is in "140 gp", and "half-elf" in "half an elf".
    exact = [pattern for term, pattern in zip(terms, patterns, strict=True) if not term.isalnum()]

    def found(note: Note) -> Found | None:
        text = plain(draft_of(directory, note).text)
        folded = _fold(text)
        if all(pattern.search(folded) or pattern.search(about(note)) for pattern in exact):
            return Found(note, _snippet(text, folded, patterns))
        return None

    return list(islice(filter(None, map(found, notes)), MOST_FOUND))


def _new_names(directory: Directory, notes: list[Note]) -> dict[tuple[str, str], str]:
    """The index has a renamed thing under its old name. By a link's target and that name, the present one."""
    links = {(link.target, link.name) for note in notes for link in note.links}
    targets = ((link, directory.find(link[0])) for link in links)
    return {link: _folded(target.name) for link, target in targets if target and target.name != link[1]}


def _pattern(term: str) -> re.Pattern[str]:
    folded = _fold(unicodedata.normalize("NFC", term))
    if _BONUS.fullmatch(folded):
        return re.compile(rf"{re.escape(folded)}(?!\d)")
    return re.compile(r"(?<![^\W_])" + r"[\W_]*".join(_WORD.findall(folded)))


def _snippet(text: str, folded: str, patterns: list[re.Pattern[str]]) -> str:
    place = next((match.start() for pattern in patterns if (match := pattern.search(folded))), 0)
    start = (text.find(" ", place - _BEFORE, place) + 1 or place) if place > _BEFORE else 0
    return "…" * (start > 0) + text[start : place + _AFTER]


def _fold(text: str) -> str:
    """Without case or accents, and letter for letter, so that a place in it is a place in the text."""
    return text.lower() if text.isascii() else "".join(map(_bare, text.replace("−", "-")))


@lru_cache(maxsize=4096)
def _bare(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return (parts if all(map(unicodedata.combining, parts[1:])) else letter).lower()[0]


_folded = lru_cache(maxsize=8192)(_fold)  # for titles and tags, which come again at each key
