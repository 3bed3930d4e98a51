"""One file's sections: each heading with its text, and each term of a glossary."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape

from msgspec import Struct

from models.content.rules_text.cleaning import Part, parts_of, plain_text
from models.content.search_text import search_text

TERM = 7  # the level of a term, which is under any heading

# Conditions, magic items and class features have no headings: each is a paragraph that begins with its name in bold.
_RUN_IN = re.compile(r"<p>\s*<b>(?:<i>)?([^<]{2,80}?)(?::\s*(?:</i>)?</b>|(?:</i>)?(?::</b>|</b>:))")
_PAGE = 50_000  # characters
_LEAST_TERMS = 6
_LEAST_TERM_LENGTH = 200  # on average; a list of one-line notes is no glossary
_MOST_REPEATS = 3  # a label that a file repeats, such as "Range", is a field and not a term


class Section(Struct, frozen=True, eq=False):
    title: str
    level: int
    file: str  # within the folder
    parent: "Section | None"
    html: str  # clean, and without its heading or the sections under it
    text: str  # its words, for searching
    children: "list[Section]"

    @property
    def ancestors(self) -> "tuple[Section, ...]":
        """The sections above it, from the top."""
        return (*self.parent.ancestors, self.parent) if self.parent else ()

    @property
    def trail(self) -> tuple[str, ...]:
        return tuple(section.title for section in self.ancestors)

    def family(self) -> "Iterator[Section]":
        """It and all that is under it, in reading order."""
        yield self
        for child in self.children:
            yield from child.family()


def sections_of(html: str, file: str, untitled: str) -> list[Section]:
    """In reading order. What comes before the first heading goes under that heading, or else under `untitled`."""
    lead, *parts = parts_of(html)
    if parts:
        parts[0] = parts[0]._replace(html=lead.html + parts[0].html)
    elif plain_text(lead.html).strip():
        parts = [Part(1, untitled, lead.html)]
    labels = Counter(found[1] for part in parts for found in _RUN_IN.finditer(part.html))
    sections: list[Section] = []
    pieces = (piece for part in parts for term in _with_terms(part, labels) for piece in _in_pages(term, untitled))
    for level, heading, body in pieces:
        parent = sections[-1] if sections else None
        while parent and parent.level >= level:
            parent = parent.parent
        sections.append(Section(heading or untitled, level, file, parent, body, search_text(plain_text(body)), []))
        if parent:
            parent.children.append(sections[-1])
    return sections


def _in_pages(part: Part, untitled: str) -> Iterator[Part]:
    """A whole book under one heading would hold the window while it was laid out."""
    start, page = 0, 1
    while start < len(part.html) or page == 1:
        limit = start + _PAGE
        cuts = (part.html.find(mark, limit, limit + _PAGE) for mark in ("<p>", "<", " "))
        end = (
            next((cut for cut in cuts if cut > 0), limit + _PAGE) if len(part.html) > limit + _PAGE else len(part.html)
        )
        heading = part.heading if page == 1 else f"{part.heading or untitled}, page {page}"
        yield Part(part.level, heading, part.html[start:end])
        start, page = end, page + 1


def _with_terms(part: Part, labels: Counter[str]) -> Iterator[Part]:
    terms = [found for found in _RUN_IN.finditer(part.html) if labels[found[1]] <= _MOST_REPEATS]
    if len(terms) < _LEAST_TERMS or len(part.html) - terms[0].start() < _LEAST_TERM_LENGTH * len(terms):
        yield part
        return
    yield part._replace(html=part.html[: terms[0].start()])
    ends = [*(found.start() for found in terms[1:]), len(part.html)]
    for found, end in zip(terms, ends, strict=True):
        yield Part(TERM, unescape(found[1]).strip(), part.html[found.start() : end])
