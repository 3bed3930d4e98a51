"""Setting text in lines. Text is only ever text: nothing here reads markup."""

import re
from collections.abc import Iterator
from typing import Literal

from views.printing.typesetting.blocks import Block, Piece, Stack
from views.printing.typesetting.fonts import printable
from views.printing.typesetting.marks import Style, Text

NO_BREAK = "\N{NO-BREAK SPACE}"
LEADING = 1.25
_WORD = re.compile(r"[^ ]+ *| +")

Span = tuple[str, Style]
Align = Literal["left", "center", "right"]
_SHARE = {"left": 0, "center": 0.5, "right": 1}


def paragraph(width: float, *spans: Span, align: Align = "left", hang: float = 0, leading: float = 0) -> Block:
    """The spans, wrapped between words, or within one that is too long. `hang` indents all lines but the first."""
    size = max((style.size for _, style in spans), default=0)
    height = leading or size * LEADING
    baseline = height / 2 + size * 0.33
    lines = []
    for number, line in enumerate(wrapped(width, spans, hang)):
        widths = [style.width(text) for text, style in line]
        x = (hang if number else 0) + (width - sum(widths)) * _SHARE[align]
        marks = []
        for (text, style), length in zip(line, widths, strict=True):
            marks.append(Text(x, baseline, text, style))
            x += length
        lines.append(Piece(height, marks))
    return lines[0] if len(lines) == 1 else Stack(lines, whole=len(lines) <= 3)


def wrapped(width: float, spans: tuple[Span, ...], hang: float = 0) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    room = width
    for text, style in spans:
        for word in _words(printable(text), style, width - hang):
            if lines[-1] and style.width(word.rstrip(" ")) > room + 0.01:
                lines.append([])
                room = width - hang
            line = lines[-1]
            if line and line[-1][1] is style:
                line[-1] = (line[-1][0] + word, style)
            else:
                line.append((word, style))
            room -= style.width(word)
    return [[*line[:-1], (line[-1][0].rstrip(" "), line[-1][1])] for line in lines if line]


def _words(text: str, style: Style, width: float) -> Iterator[str]:
    for word in _WORD.findall(text):
        if style.width(word) <= width:
            yield word.replace(NO_BREAK, " ")
        elif NO_BREAK in word:
            yield from _words(word.replace(NO_BREAK, " "), style, width)
        else:
            start, used = 0, 0.0
            for place, letter in enumerate(word.rstrip(" ")):
                used += style.width(letter)
                if used > width and place > start:
                    yield word[start:place]
                    start, used = place, style.width(letter)
            yield word[start:]


def unbroken(text: str) -> str:
    """Words that stay on one line, if a line can hold them."""
    return text.replace(" ", NO_BREAK)


def shortened(text: str, style: Style, width: float) -> str:
    """As much as fits, with an ellipsis for the rest. For labels whose whole text stands elsewhere."""
    text = printable(text)
    if style.width(text) <= width + 0.01:
        return text
    room, length = width - style.width("…"), 0
    while length < len(text) and (room := room - style.width(text[length])) >= 0:
        length += 1
    return text[:length].rstrip() + "…"


def shrunk(text: str, style: Style, width: float, least: float) -> Style:
    """The style, small enough for the text to fit on one line, but no smaller than `least`."""
    natural = style.width(printable(text))
    return style if natural <= width else style.sized(max(least, style.size * width / natural))


def label(x: float, y: float, width: float, text: str, style: Style, align: Align = "left", least: float = 0) -> Text:
    """One line within a width, on the baseline `y`. It shrinks as far as `least` before it is shortened."""
    style = shrunk(text, style, width, least or style.size)
    text = shortened(text, style, width)
    return Text(x + (width - style.width(text)) * _SHARE[align], y, text, style)
