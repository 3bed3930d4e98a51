"""A section of the user's rules as rich text."""

from collections.abc import Iterable

from models.content.rules_text.book import Book
from models.content.rules_text.sections import TERM, Section
from views.compendium.text.markup import TINT, Html, anchor, bullets, joined, run, tag

_SCHEME = "section:"
_MOST_AT_ONCE = 40_000  # characters; a longer section lists its parts, as laying them all out would hold the window
_TABLE = '<table cellspacing="0" cellpadding="3" style="margin-top: 4px; margin-bottom: 4px">'
_HEAD = f'<th align="left" {TINT}'


def section_html(section: Section, book: Book) -> Html:
    return run(_title(section, 2), _trail(section, book), _body(section, book))


def excerpt_html(section: Section, book: Book) -> Html:
    """The section as it stands under an entry of its name."""
    title = tag("h3", run("From the rules: ", _link(section, book)), 'style="margin-top: 8px; margin-bottom: 0"')
    return run(Html("<hr>"), title, _trail(section, book), _body(section, book))


def linked_section(address: str, book: Book) -> Section | None:
    number = address.removeprefix(_SCHEME)
    found = address.startswith(_SCHEME) and number.isdecimal() and int(number) < len(book.sections)
    return book.sections[int(number)] if found else None


def _link(section: Section, book: Book) -> Html:
    return anchor(f"{_SCHEME}{book.places[section]}", section.title)


def _title(section: Section, level: int) -> Html:
    return tag(f"h{level}", section.title, f'style="margin-top: {0 if level == 2 else 12}px; margin-bottom: 0"')


def _trail(section: Section, book: Book) -> Html:
    above = joined((_link(parent, book) for parent in section.ancestors), " › ")
    return tag("p", tag("i", above or section.file), 'style="margin-top: 0; margin-bottom: 8px"')


def _body(section: Section, book: Book) -> Html:
    _, *under = section.family()
    if sum(len(part.html) for part in under) > _MOST_AT_ONCE:
        return run(_styled([section.html]), bullets(_link(child, book) for child in section.children))
    titled = ((_title(part, 4) if part.level != TERM else "") + part.html for part in under)
    return _styled([section.html, *titled])


def _styled(clean: Iterable[str]) -> Html:
    return Html("".join(f"<div>{html}</div>" for html in clean).replace("<table>", _TABLE).replace("<th", _HEAD))
