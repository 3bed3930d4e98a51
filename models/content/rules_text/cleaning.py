"""HTML cut at its headings, and rebuilt from a few plain tags, so that nothing in it can load a file or lead away."""

import re
from html import escape, unescape
from html.parser import HTMLParser
from typing import NamedTuple

_KEPT = {
    **{name: name for name in ("b", "i", "u", "s", "sub", "sup", "small", "code", "pre", "blockquote", "p", "div")},
    **{name: name for name in ("br", "hr", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "td", "th")},
    **dict.fromkeys(("section", "article", "figure", "center", "details", "summary"), "div"),
    "strong": "b",
    "em": "i",
    "del": "s",
}
_KEPT_NUMBERS = ("colspan", "rowspan", "start")
_MOST_SPAN = 100
_UNREAD = ("script", "style", "title", "nav", "svg", "template", "noscript", "iframe", "select")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_INLINE_TAG = re.compile(r"</?(?:b|i|u|s|small|code)>")
_TAG = re.compile(r"<[^>]*>")
_SYMBOL_TIMES = "\uf0d7"  # what text from a word processor has for the Symbol font's multiplication sign


class Part(NamedTuple):
    level: int  # 0 for what comes before the first heading
    heading: str
    html: str


def parts_of(html: str) -> list[Part]:
    cleaner = _Cleaner()
    # Python's parser raises on a malformed marked section, and Word writes `<![if ...]>`.
    cleaner.feed(html.replace(_SYMBOL_TIMES, "×").replace("<![", "<!-["))
    cleaner.close()
    return [Part(level, " ".join("".join(head).split()), "".join(body).strip()) for level, head, body in cleaner.found]


def plain_text(clean_html: str) -> str:
    return unescape(_TAG.sub(" ", _INLINE_TAG.sub("", clean_html)))


class _Cleaner(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._heading: list[str] = []
        self._body: list[str] = []
        self.found = [(0, self._heading, self._body)]
        self._in_heading = False
        self._skipping = ""
        self._table = 0  # where in the body the last table began

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping or tag in _UNREAD:
            self._skipping = self._skipping or tag
        elif tag in _HEADINGS:
            self._heading, self._body, self._in_heading = [], [], True
            self.found.append((_HEADINGS[tag], self._heading, self._body))
        elif self._in_heading and tag not in ("p", "table"):
            self._heading.append(" " * (tag == "br"))
        elif tag == "caption":  # Qt lays a caption out badly, so it goes before its table
            if self._body[self._table : self._table + 1] == ["<table>"]:
                del self._body[self._table]
            self._body.append("<p><b>")
        elif tag in _KEPT:
            self._in_heading = False
            self._table = len(self._body) if tag == "table" else self._table
            numbers = (
                f' {name}="{min(int(value), _MOST_SPAN)}"'
                for name, value in attrs
                if name in _KEPT_NUMBERS and value and value.isdecimal() and len(value) < 10
            )
            self._body.append(f"<{_KEPT[tag]}{''.join(numbers)}>")

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            self._skipping = "" if tag == self._skipping else self._skipping
        elif self._in_heading:
            self._in_heading = tag not in _HEADINGS
        elif tag == "caption":
            self._body.append("</b></p><table>")
        elif tag in _KEPT and tag not in ("br", "hr"):
            self._body.append(f"</{_KEPT[tag]}>")

    def handle_data(self, data: str) -> None:
        if self._skipping:
            return
        if self._in_heading:
            self._heading.append(data)
        else:
            self._body.append(escape(data, quote=False))
