"""All the sections of a folder, and which of them is about an entry."""

import re
from collections.abc import Iterable, Iterator

from models.content.entry import Entry
from models.content.kinds import kind_of
from models.content.rules_text.sections import TERM, Section
from models.content.search_text import search_text
from models.core.names import slug, spellings

# How a word begins, in a file's name or in the headings above a section, when that section is about such an entry.
_SUBJECTS = {
    "race": ("race",),
    "class": ("class",),
    "skill": ("skill",),
    "feat": ("feats",),
    "spell": ("spells",),
    "domain": ("domain",),
    "item": ("item", "equipment"),
    "creature": ("monster", "creature", "bestiary"),
    "effect": ("condition", "combat", "class", "feats"),
    "option": ("class", "feats"),
    "material": ("material",),
    "property": ("item",),
    "template": ("monster", "template"),
    "type": ("type",),
}
_ASIDE = re.compile(r"\s*(\([^()]*\)|\[[^\[\]]*\]|\+\d+)")


class Book:
    def __init__(self, sections: Iterable[Section] = (), skipped: Iterable[str] = ()) -> None:
        self.sections = tuple(sections)
        self.places = {section: place for place, section in enumerate(self.sections)}
        self.skipped = tuple(skipped)  # each file that was not read, and why
        self._titled: dict[str, list[Section]] = {}
        for section in self.sections:
            for key in {_key(section.title), _key(without_asides(section.title))}:
                self._titled.setdefault(key, []).append(section)

    def about(self, entry: Entry) -> Section | None:
        """The section of the entry's name. One that stands among another kind, as the spell Bane does, is not it."""
        kind = kind_of(type(entry)).singular
        found = [self._titled.get(_key(name), []) for name in _names(entry, kind)]
        sort, _, rest = without_asides(entry.name).partition(" of ")
        if rest:  # among the rings, a ring of protection is "Protection"
            named = self._titled.get(_key(rest), [])
            found.append([s for s in named if s.parent and f" {slug(sort)}" in search_text(s.parent.title)])
        for wanted in (kind, ""):
            for sections in found:
                if fitting := [section for section in sections if wanted in _subjects(section)]:
                    return max(fitting, key=lambda s: (s.level != TERM, sum(len(part.html) for part in s.family())))
        return None


def without_asides(title: str) -> str:
    """Without such tails as "[General]", "(Ex)" and "+2"."""
    return _ASIDE.sub("", title).strip() or title


def _key(name: str) -> str:
    return spellings(re.sub(r"ves\b", "f", name))[2]  # "Dwarves" is the section on the dwarf


def _names(entry: Entry, kind: str) -> Iterator[str]:
    """From the most exact. A greater ring or an old red dragon is described under a shorter name."""
    yield from (entry.name, f"{entry.name} {kind}", f"{entry.name} type", *entry.aliases)
    name = without_asides(entry.name)
    yield from (name, name.partition(",")[0])
    parts = name.split()
    if kind == "item":
        yield from (" ".join(parts[start:]) for start in range(1, len(parts) - 1) if parts[start] != "of")
    if kind == "creature":
        yield from (" ".join(parts[start:]) for start in range(1, len(parts)))
        yield from (alias.partition(",")[0] for alias in entry.aliases)
        yield from (" ".join(parts[:end]) for end in range(len(parts) - 1, 0, -1))


def _subjects(section: Section) -> set[str]:
    """The kinds that it may be about; or the empty string, if nothing tells."""
    place = search_text(section.file, *section.trail)
    return {kind for kind, signs in _SUBJECTS.items() if any(f" {sign}" in place for sign in signs)} or {""}
