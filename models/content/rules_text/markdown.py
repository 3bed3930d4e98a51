"""The Markdown that rules are written in, as HTML: headings, paragraphs, lists, tables, quotes, code and emphasis.

Inline HTML passes through, so the result is not safe to show until `sections` has cleaned it.
"""

import re
from collections.abc import Iterator
from html import escape

_FRONT_MATTER = re.compile(r"\A---\n(?=\w+:).*?\n---\n", re.DOTALL)
_FENCE = re.compile(r" {0,3}(```|~~~)")
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)$")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,}$")
_ITEM = re.compile(r"( *)(?:([-*+])|\d{1,9}[.)])\s+(.*)")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+$")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_HTML_BLOCK = re.compile(
    r"\s*</?(table|thead|tbody|tr|td|th|caption|div|p|ul|ol|li|dl|h[1-6]|pre|style|script)\b", re.I
)

_LITERAL = re.compile(r"\\([!-/:-@\[-`{-~])|`([^`\n]+)`")
_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\((?:[^()\n]|\([^()\n]*\))*\)")
# Anything else in angle brackets, as in "Meet <Bob>", is text.
_STRAY_BRACKET = re.compile(
    r"<(?!!--|/?(?:a|b|big|blockquote|br|caption|center|code|d[dlt]|del|details|div|em|font|h[1-6r]|i|img|li|ol|p|pre"
    r"|s|script|small|span|strong|style|su[bp]|summary|table|tbody|t[dhr]|tfoot|thead|u|ul)(?:\s[^<>]*|/)?>)",
    re.I,
)
_EMPHASIS = (
    (re.compile(r"\*\*(?=\S)(.{1,2000}?\**)(?<=\S)\*\*", re.DOTALL), r"<b>\1</b>"),
    (re.compile(r"(?<!\w)__(?=\S)(.{1,2000}?)(?<=\S)__(?!\w)", re.DOTALL), r"<b>\1</b>"),
    (re.compile(r"\*(?=\S)([^*]+)(?<=\S)\*"), r"<i>\1</i>"),
    (re.compile(r"(?<!\w)_(?=\S)([^_]+)(?<=\S)_(?!\w)"), r"<i>\1</i>"),
)


def markdown_html(text: str) -> str:
    lines = _FRONT_MATTER.sub("", text.replace("\r\n", "\n")).expandtabs(4).splitlines()
    return "\n".join(_blocks(lines))


def _blocks(lines: list[str]) -> Iterator[str]:
    waiting: list[str] = []  # the lines of a block that has not ended
    rest = iter(lines)
    for line in rest:
        if fence := _FENCE.match(line):
            code = []
            while not (inner := next(rest, fence[1])).lstrip().startswith(fence[1]):
                code.append(inner)
            made = "<pre>" + escape("\n".join(code)) + "</pre>"
        elif heading := _HEADING.match(line):
            made = _heading(len(heading[1]), heading[2].rstrip().rstrip("#"))
        elif len(waiting) == 1 and _UNDERLINE.match(line.rstrip()) and not _ITEM.match(waiting[0]):
            made = _heading(1 if "=" in line else 2, waiting.pop())
        elif _RULE.match(line.rstrip()):
            made = "<hr>"
        elif line.strip():
            waiting.append(line)
            continue
        else:
            made = ""
        yield _block(waiting) + made
        waiting = []
    yield _block(waiting)


def _heading(level: int, text: str) -> str:
    return f"<h{level}>{_inline(text.strip())}</h{level}>"


def _block(lines: list[str]) -> str:
    if not lines or _HTML_BLOCK.match(lines[0]):
        return "\n".join(lines)
    if lines[0].lstrip().startswith(">"):
        return f"<blockquote>{_block([line.lstrip('> ') for line in lines])}</blockquote>"
    for place, line in enumerate(lines):
        if _ITEM.match(line):
            return _block(lines[:place]) + _list(lines[place:])
        if place and _TABLE_RULE.match(line):
            return _block(lines[: place - 1]) + _table(lines[place - 1], lines[place + 1 :])
    text = "\n".join(line.rstrip() + "<br>" * line.endswith("  ") for line in lines)
    return f"<p>{_inline(text.strip().removesuffix('<br>'))}</p>"


def _list(lines: list[str]) -> str:
    parts: list[str] = []
    opened: list[tuple[int, str]] = []  # each open list's indent and tag
    for line in lines:
        if not (item := _ITEM.match(line)):
            parts.append(f" {_inline(line.strip())}")
            continue
        indent = len(item[1])
        while opened and indent < opened[-1][0]:
            parts.append(f"</{opened.pop()[1]}>")
        if not opened or indent > opened[-1][0]:
            opened.append((indent, "ul" if item[2] else "ol"))
            parts.append("<ul>" if item[2] else f'<ol start="{line.split()[0][:-1]}">')
        parts.append(f"<li>{_inline(item[3])}")
    return "".join([*parts, *(f"</{name}>" for _, name in reversed(opened))])


def _table(head: str, rows: list[str]) -> str:
    def row(line: str, name: str) -> str:
        cells = _CELL_EDGE.split(line.strip().removeprefix("|").removesuffix("|"))
        return "<tr>" + "".join(f"<{name}>{_inline(cell.strip())}</{name}>" for cell in cells) + "</tr>"

    return f"<table>{row(head, 'th')}{''.join(row(line, 'td') for line in rows)}</table>"


def _inline(text: str) -> str:
    """A link keeps its words and an image its description. What is escaped becomes character references."""
    text = _LITERAL.sub(lambda found: _references(found[1] or "") or f"<code>{_references(found[2])}</code>", text)
    text = _STRAY_BRACKET.sub("&lt;", _LINK.sub(r"\1", text))
    if "*" in text or "_" in text:
        for pattern, replacement in _EMPHASIS:
            text = pattern.sub(replacement, text)
    return text


def _references(text: str) -> str:
    return "".join(f"&#{ord(letter)};" if letter.isascii() else letter for letter in text)
