"""Rich text put together from parts. A plain string is always escaped; only `Html` passes as it is.

No color is named but a translucent gray, so the same text reads on a light and a dark background.
"""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any
from urllib.parse import quote, unquote

from models.content.entry import Entry
from models.content.kinds import KIND_NAMED, kind_of
from models.content.library import Library, Shelf

TINT = 'bgcolor="#24808080"'
_ENTRY_SCHEME = "entry:"

Fact = tuple[str, str]  # a label and its value; one with no value is left out


class Html(str):
    """Text that is already markup."""

    __slots__ = ()


def escaped(text: str) -> Html:
    return text if isinstance(text, Html) else Html(escape(text).replace("\n", "<br>"))


def joined(parts: Iterable[str], separator: str = ", ") -> Html:
    """The parts that are not empty."""
    return Html(escaped(separator).join(escaped(part) for part in parts if part))


def run(*parts: str) -> Html:
    return joined(parts, "")


def tag(name: str, content: str, attributes: str = "") -> Html:
    """An element, or nothing if it would be empty."""
    return Html(f"<{name}{' ' if attributes else ''}{attributes}>{escaped(content)}</{name}>" if content else "")


def anchor(address: str, text: str, bold: bool = False) -> Html:
    """Underlined; or bold, which keeps a number's sign legible."""
    style = ' style="text-decoration: none; font-weight: bold"' * bold
    return tag("a", text, f'href="{escape(address)}"{style}')


def link(entry: Entry, text: str = "") -> Html:
    return anchor(f"{_ENTRY_SCHEME}{kind_of(type(entry)).singular}/{quote(entry.id, safe='')}", text or entry.name)


def link_on(shelf: Shelf[Any], ids: str, text: str = "") -> Html:
    """A link for an id, or for each of "a|b". An id that is not on the shelf is plain text."""
    found = (link(shelf[i], text) if i in shelf else text or i.replace("-", " ") for i in ids.split("|"))
    return joined(found, " or ")


def linked_entry(address: str, library: Library) -> Entry | None:
    """The entry that a link made by `link` names."""
    kind, _, entry_id = address.removeprefix(_ENTRY_SCHEME).partition("/")
    if not address.startswith(_ENTRY_SCHEME) or kind not in KIND_NAMED:
        return None
    entry: Entry | None = library.shelf(KIND_NAMED[kind].type).by_id.get(unquote(entry_id))
    return entry


def paragraph(content: str) -> Html:
    return tag("p", content, 'style="margin-top: 4px; margin-bottom: 4px"')


def section(title: str, content: str) -> Html:
    return run(tag("h3", title, 'style="margin-top: 14px; margin-bottom: 4px"'), content) if content else Html()


def bullets(lines: Iterable[str]) -> Html:
    items = run(*(tag("li", line) for line in lines))
    return tag("ul", items, 'style="margin-top: 0; margin-bottom: 4px; margin-left: 18px; -qt-list-indent: 0"')


def fact_table(facts: Iterable[Fact]) -> Html:
    rows = (
        tag("tr", run(tag("td", tag("b", label), 'style="padding-right: 14px; white-space: nowrap"'), tag("td", value)))
        for label, value in facts
        if value
    )
    return tag("table", run(*rows), 'cellspacing="0" cellpadding="2" style="margin-top: 6px"')


def grid(heads: Sequence[str], rows: Iterable[Sequence[str]], wide: int | None = None) -> Html:
    """A striped table of short cells. The `wide` column is the one that wraps."""

    def line(cells: Sequence[str], cell_tag: str, tinted: bool) -> Html:
        made = (
            tag(cell_tag, cell or " ", 'align="left"' if n == wide else 'align="center" style="white-space: nowrap"')
            for n, cell in enumerate(cells)
        )
        return tag("tr", run(*made), TINT * tinted)

    body = [line(cells, "td", number % 2 == 0) for number, cells in enumerate(rows)]
    if not body:
        return Html()
    return tag(
        "table",
        run(line(heads, "th", False), *body),
        'width="100%" cellspacing="0" cellpadding="3" style="margin-top: 4px"',
    )
