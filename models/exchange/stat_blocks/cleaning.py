"""Undoing what PDFs, web pages and wikis do to a stat block's characters."""

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

Lines = list[tuple[int, str]]  # each with its number in the source

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—\u2015−\uf02d", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff*†‡`", "")
    | dict.fromkeys("×\uf0d7\uf0b4", "x")
    | {"’": "'", "‘": "'", "“": '"', "”": '"', "\u2044": "/", "|": "\t"}
)
# A lead byte of UTF-8 and what follows it, as Windows' Western encoding shows them.
_MISREAD = re.compile("[ÂÃ][^\x00-\x7f]|[âï][^\x00-\x7f]{2}")
_SIGN = re.compile(r"[!-/:-@\[-`{-~]")
_ESCAPED = re.compile(rf"\\({_SIGN.pattern})")
_SHELTER = 0xF0000  # an escaped character waits among the private ones while markup is removed
_SHELTERED = {_SHELTER + code: chr(code) for code in range(128)}
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|em|strong|small|su[pb]|span|div|font|h\d|t[abdhrf]\w{0,4}|col\w{0,5}|caption|[uo]l|li|hr)\b[^<>]{0,300}>"
    r"|\[/?(?:b|i|u|sup|size|color|url|quote|code|spoiler|sblock)(?:=[^\]]{0,200})?\]",
    re.IGNORECASE,
)
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\([^()\s]{0,300}\)")
_BREAK = re.compile(r"<br\s?/?>", re.IGNORECASE)
_LAYOUT = re.compile(r"</?(?:br|p|pre|div|h\d|t[dhr])\b", re.IGNORECASE)  # tags that only a page has
_LEAD = re.compile(r"^ {0,8}(?:#{1,6} |> ?|[•*] |- (?=[*A-Za-z]))+")
_RULE = re.compile(r"[\s_=:~─-]{3,}|(?:defen[sc]e|offen[sc]e|statistics|ecology|tactics|special abilities)s?", re.I)
# What follows the name in a block that Muster exports as plain text.
_OWN_OPENING = re.compile(r"[A-Z][a-z]+ [A-Z][^<>:\n]{1,300}\n(?:Classes: .+\n)?Hit Dice: \d[^<>\n]+\nInitiative: ")
_RUNNING_HEAD = re.compile(
    r"(?:\d{1,3} )?(?:page \d{1,3}(?: of \d+)?|chapter \w{1,6}\b.{0,40}|monsters? (?:a.{1,4}z|manual.{0,5})"
    r"|system reference document.{0,20})(?: \d{1,3})?",
    re.IGNORECASE,
)


def clean(text: str) -> tuple[Lines, Lines]:
    """The lines in plain characters, with a tab between the cells of a table; and the page headers left out."""
    lines: Lines = []
    heads: Lines = []
    for number, raw in enumerate(_with_names_escaped(re.split(r"\r\n|[\n\r\u2028]", text)), 1):
        for line in _plain(raw).split("\n"):
            bare, before = line.strip(), lines[-1][1].rstrip() if lines else ""
            beside_head = bool(heads) and heads[-1][0] == number - 1
            is_page = bare.isdecimal() and len(bare) in (2, 3) and (beside_head or before.endswith((")", "ft.")))
            if is_page or _RUNNING_HEAD.fullmatch(bare):
                heads.append((number, bare))
            elif len(bare) < 3 or not _RULE.fullmatch(bare) or re.fullmatch(r"-(?:\t-)+", bare):
                lines.append((number, line if bare else ""))
    return _single_spaced(lines), heads


def _with_names_escaped(lines: list[str]) -> Iterator[str]:
    """A name in tags is the user's own text where nothing else shows the block to be HTML."""
    for place, line in enumerate(lines):
        is_own = "<" in line and _OWN_OPENING.match("\n".join(lines[place + 1 : place + 5]))
        yield _SIGN.sub(r"\\\g<0>", line) if is_own and not _LAYOUT.search(line) else line


def _single_spaced(lines: Lines) -> Lines:
    """Where an empty line follows every line, it parts no paragraphs."""
    if any(first and second for (_, first), (_, second) in pairwise(lines)) or sum(bool(t) for _, t in lines) < 12:
        return lines
    return [line for line, (_, before) in zip(lines, [(0, ""), *lines], strict=False) if line[1] or not before]


def _plain(line: str) -> str:
    if not line.isascii():
        line = _MISREAD.sub(_decoded_again, line)
        line = re.sub("([\ufb00-\ufb04]) (?=[a-z])", r"\1", line)
        line = re.sub(r"(?<=\d)(?=[½¼¾])", "-", line)
    line = re.sub(r"\x1b\[[\d;]{0,20}m", "", line)  # a terminal's colors
    line = _ESCAPED.sub(lambda match: chr(_SHELTER + ord(match[1])), line)
    if line.lstrip().startswith("```"):
        return ""
    line = _BREAK.sub(" " if "|" in line or "<td" in line else "\n", line).removesuffix("\n")
    line = re.sub(r"(?i)</t[dh]>", "\t", re.sub(r"(?i)</(?:tr|p|h\d|div|li)>", "\n", line))
    line = _LINK.sub(r"\1", _TAG.sub("", _LEAD.sub("", line)))
    line = re.sub(r"&#?\w{1,8};", lambda match: html.unescape(match[0]), line)
    line = unicodedata.normalize("NFKC", line).translate(_PLAIN)
    line = re.sub(r"(?<![^\W_])_{1,2}|_{1,2}(?![^\W_])", "", line).replace("_", " ")
    if "\t" in line or not re.search(r"\S \S", line):  # elsewhere, a run of spaces may part two cells
        line = re.sub(r" {2,}", " ", line) if "\t" in line else line.replace("  ", " ")
        line = re.sub(r" ?\t ?", "\t", line)
    line = re.sub(r"\b(fl|fi) (?=at-|re\b|y\b|ght|end|nesse)", r"\1", line)
    return re.sub(r"[\x00-\x08\x0b-\x1f]", " ", line).translate(_SHELTERED)


def _decoded_again(match: re.Match[str]) -> str:
    try:
        return b"".join(c.encode("latin-1" if ord(c) < 256 else "cp1252") for c in match[0]).decode()
    except UnicodeError:
        return match[0]


def one_line(text: str) -> str:
    """A value that may have been wrapped anywhere, even after a hyphen or between a sign and its number."""
    text = re.sub(r"(?<=[\w/(][-+/]) ?\n ?(?!Dex|Con|Int|Wis|Cha)", "", re.sub(r"[ \t]+", " ", text))
    text = re.sub(r"(?<![^\s(/])([-+]) (?=\d)", r"\1", " ".join(text.split()))
    return text.replace("( ", "(").replace(" )", ")").replace(" ,", ",").strip(" ;,")


def split(text: str, separator: str = "[,;]") -> list[str]:
    """The parts between separators that are outside all brackets."""
    parts, depth, start = [], 0, 0
    for match in re.finditer(rf"[(\[]|[)\]]|{separator}", text, re.IGNORECASE):
        if match[0] in ("(", "[", ")", "]"):
            depth = max(0, depth + (1 if match[0] in "([" else -1))
        elif not depth:
            parts.append(text[start : match.start()])
            start = match.end()
    stripped = (part.strip(" ,;") for part in (*parts, text[start:]))
    return [part for part in stripped if part.strip("-. ") and part.lower() != "none"]
