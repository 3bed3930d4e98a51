"""Finding entries and sections of rules by the words typed so far."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from models.content.characters import Feat, Option
from models.content.creatures import Race
from models.content.entry import Entry
from models.content.items import ItemKind
from models.content.kinds import KINDS
from models.content.library import Library
from models.content.magic import Spell
from models.content.rules_text.book import without_asides
from models.content.rules_text.sections import Section
from models.content.search_text import search_text
from models.core.names import words

Found = Entry | Section

_MOST_WORDS = 12
_NEAREST = 12


class _Row(NamedTuple):
    found: Found
    name: str  # its words, in order
    names: str  # the words of all its names
    unspaced: str
    text: str


class Index:
    """Rows keep the order given among matches that are equally good."""

    def __init__(self, found: Iterable[Found] = ()) -> None:
        self._rows = [_row(one) for one in found]

    def __add__(self, other: "Index") -> "Index":
        both = Index()
        both._rows = self._rows + other._rows
        return both

    def search(self, query: str, admits: Callable[[Found], bool] | None = None) -> list[Found]:
        """Best first: the name itself; names that begin so; names with those words, or those letters; then the text.

        A word that is typed in part finds the words that begin with it. If nothing has them, the nearest names stand.
        """
        rows = [row for row in self._rows if admits(row.found)] if admits else self._rows
        typed = words(query)[:_MOST_WORDS]
        if not typed:
            return [row.found for row in rows]
        phrase, unspaced = " ".join(typed), "".join(typed)
        starts = [f" {word}" for word in typed]
        in_text = rows
        for start in starts:
            in_text = [row for row in in_text if start in row.text or start in row.names or unspaced in row.unspaced]

        def rank(row: _Row) -> int:
            if row.name.startswith(phrase):
                return int(row.name != phrase)
            for start in starts:
                if start not in row.names:
                    return 3 if unspaced in row.unspaced else 4
            return 2

        return [row.found for row in sorted(in_text, key=rank) or _nearest(phrase, rows)]


def entries_of(library: Library) -> list[Entry]:
    """Every entry, the retired too, in the order of the names."""
    entries = (entry for kind in KINDS for entry in library.shelf(kind.type).by_id.values())
    return sorted(entries, key=lambda entry: entry.name.casefold())


def _row(found: Found) -> _Row:
    if isinstance(found, Section):
        name = words(without_asides(found.title))
        return _Row(found, " ".join(name), search_text(found.title), "".join(name), found.text)
    name = words(found.name)
    text = search_text(found.summary, *(feature.name for feature in found.features), *_keywords(found))
    return _Row(found, " ".join(name), search_text(found.name, *found.aliases), "".join(name), text)


def _keywords(entry: Entry) -> tuple[str, ...]:
    match entry:
        case Spell():
            return entry.school, *entry.descriptors
        case Race():
            return entry.type, entry.size, *entry.subtypes
        case ItemKind():
            return entry.category, entry.slot
        case Feat():
            return entry.lists
        case Option():
            return (entry.group,)
    return ()


def _nearest(phrase: str, rows: list[_Row]) -> list[_Row]:
    from rapidfuzz import fuzz, process  # only a mistake pays for this import

    near = process.extract(phrase, [row.name for row in rows], scorer=fuzz.ratio, limit=_NEAREST, score_cutoff=75)
    return [rows[place] for _, _, place in near]
