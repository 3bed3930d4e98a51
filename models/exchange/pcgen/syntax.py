"""The grammar of a .pcg file: lines of `TAG:value|TAG:[TAG:value|...]`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from msgspec import Struct

from models.core import limits
from models.core.errors import MusterError

MOST_LINES = 3000  # with one tag
MOST_MARKS = 2000
MOST_NAME = 200
_ESCAPES = {"nl": "\n", "cr": "\r", "lf": "\f", "colon": ":", "pipe": "|", "lbracket": "[", "rbracket": "]", "amp": "&"}
_ESCAPE = re.compile(f"&({'|'.join(_ESCAPES)});", re.I)
_MARK = re.compile(r"([|\[\]])")
_NUMBER = re.compile(r"[-+]?[0-9]{1,12}(?:[.,][0-9]{0,40})?(?:e[-+]?[0-9]{1,2})?", re.I)
_MINUS = str.maketrans("−–—", "---")
# Any other value may begin with a bracket of its own, as a note or a description can.
_LISTS = frozenset((
    "ABILITY", "ADD", "CHOSENTEMPLATE", "CLASSBOUGHT", "CUSTOMIZATION", "DEITYDOMAINS", "DEITYFAVWEAP", "FEATLIST",
    "SAVES", "SOURCE", "SPECIALABILITIES", "SPECIALTIES", "TEMPLATESAPPLIED", "WEAPONPROF",
))  # fmt: skip


def decoded(text: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPES[match[1].lower()], text).replace("\0", "").strip()


def tidy(text: str, longest: int = MOST_NAME) -> str:
    """Text that is to serve as a name."""
    return " ".join(text.split())[:longest]


def read_number(text: str) -> Decimal | None:
    text = text.strip().translate(_MINUS)
    found = Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None
    return found if found is not None and abs(found) <= limits.NUMBER else None


class Tags(Struct):
    """A line, or a list in one. A tag can repeat."""

    line: int
    values: list[tuple[str, str]] = []
    nested: list[tuple[str, "Tags"]] = []

    @property
    def head(self) -> str:
        """The first value, which names what the line is about."""
        return tidy(self.values[0][1]) if self.values else ""

    def all(self, tag: str) -> list[str]:
        return [value for name, value in self.values if name == tag]

    def text(self, tag: str) -> str:
        return next(iter(self.all(tag)), "")

    def name(self, tag: str) -> str:
        """PCGen writes "None" where nothing is chosen."""
        name = tidy(self.text(tag))
        return "" if name.lower() in ("none", "<none selected>") else name

    def lists(self, tag: str) -> list["Tags"]:
        return [inner for name, inner in self.nested if name == tag]

    def inside(self, tag: str) -> "Tags":
        return next(iter(self.lists(tag)), Tags(self.line))

    def number(self, tag: str, default: int = 0, least: int = 0, most: int = limits.NUMBER) -> Decimal:
        text = self.text(tag)
        number = read_number(text) if text else Decimal(default)
        if number is None or not least <= number <= most:
            raise self.error(f'{tag} must be a number from {least:,} to {most:,}, not "{tidy(text)}"')
        return number

    def error(self, cause: str) -> MusterError:
        return MusterError(f"line {self.line}: {cause}")


class Document:
    """The lines by their first tag, as the order of the sections differs between versions."""

    def __init__(self, text: str) -> None:
        self._lines: dict[str, list[tuple[int, str]]] = {}
        self._parsed: dict[str, list[Tags]] = {}
        for number, line in enumerate(re.split(r"\r\n?|\n", text.lstrip("\ufeff")), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                alike = self._lines.setdefault(line.partition(":")[0].strip().upper(), [])
                alike.append((number, line))
                if max(len(alike), len(self._lines)) > MOST_LINES:
                    raise MusterError(f"line {number}: a PCGen file can have {MOST_LINES:,} lines of a kind at most")

    def lines(self, tag: str) -> list[Tags]:
        if tag not in self._parsed:
            self._parsed[tag] = [_parsed(number, line) for number, line in self._lines.get(tag, ())]
        return self._parsed[tag]

    def first(self, tag: str) -> Tags:
        return next(iter(self.lines(tag)), Tags(0))

    def text(self, tag: str) -> str:
        """For a line that is free text to its end."""
        return decoded(self._lines[tag][0][1].partition(":")[2]) if tag in self._lines else ""

    def other_than(self, tags: frozenset[str]) -> Iterator[tuple[int, str]]:
        return (line for tag, lines in self._lines.items() if tag not in tags for line in lines)


def _parsed(number: int, line: str) -> Tags:
    stack, parts, unclosed = [Tags(number)], list[str](), 0

    def finish() -> None:
        tag, colon, value = "".join(parts).partition(":")
        if colon:
            stack[-1].values.append((tag.strip().upper(), decoded(value)))
        parts.clear()

    pieces = _MARK.split(line, MOST_MARKS + 1)
    if len(pieces) > 2 * MOST_MARKS + 1:
        raise stack[0].error(f"a line can have {MOST_MARKS:,} bars and brackets at most")
    for piece in filter(None, pieces):
        tag, _, value = parts[0].partition(":") if piece == "[" and len(parts) == 1 else ("", "", "")
        if tag.strip().upper() in _LISTS and not value.strip():
            inner = Tags(number)
            stack[-1].nested.append((tag.strip().upper(), inner))
            stack.append(inner)
            parts.clear()
        elif piece == "|":
            finish()
            unclosed = 0
        elif piece == "]" and not unclosed and len(stack) > 1:
            finish()
            stack.pop()
        else:
            unclosed = max(0, unclosed + (piece == "[") - (piece == "]"))
            parts.append(piece)
    finish()
    return stack[0]


def split_choices(text: str) -> list[str]:
    """At commas outside brackets. Empty ones count: "," is a feat taken twice."""
    choices, start, depth = [], 0, 0
    for mark in islice(re.finditer(r"[(),]", text), MOST_MARKS):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if mark[0] == "," and not depth:
            choices.append(text[start : mark.start()])
            start = mark.end()
    return [tidy(choice) for choice in (*choices, text[start:])]
