"""Cutting a table's text into rows of cells."""

import csv
import re
from collections.abc import Iterator

from models.core.errors import MusterError
from models.exchange.tables.guard import unguarded

SEPARATORS = ("\t", ",", ";", "|")
_MOST_COLUMNS = 16_384  # as many as a spreadsheet has
_DECLARED = re.compile(r'\s{0,9}"?sep=([^\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ |:]*+[-–—][-–— :]*+\|[-–— :|]*+$", re.MULTILINE)
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)([^*_`]+)\1")
_AS_TEXT = re.compile(r'="([^"]*)"|=(\+\d+ .+)')  # how a spreadsheet keeps "007", and what it makes of "+1 mace"
_NOTHING = frozenset(("-", "--", "–", "—", "−", "n/a", "N/A", "N/a", "?"))
_UNSEEN = str.maketrans("", "", "\u200b\ufeff\u00ad")
_END = "\0"


def separators(head: str) -> tuple[str, ...]:
    """Those worth trying, given the first lines."""
    declared = _DECLARED.match(head)
    if declared and declared[1] != '"':
        return (declared[1],)
    return tuple(each for each in SEPARATORS if each in head) or SEPARATORS[:1]


def rows_of(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that has something in it, with the line on which it begins."""
    is_markdown = separator == "|" and _MARKDOWN_RULE.search(text)
    for line, cells in _markdown_rows(text) if is_markdown else _quoted_rows(text, separator):
        if len(cells) > _MOST_COLUMNS:
            raise MusterError(f"line {line}: a table can have {_MOST_COLUMNS:,} columns at most")
        whole = "".join(cells).strip()
        if whole.strip("-=+: ") and not whole.startswith("```") and not _DECLARED.match(separator.join(cells)):
            yield line, cells


def plain(cell: str) -> str:
    """A cell's text on one line, without its guards. A dash stands for nothing."""
    text = " ".join(unguarded(cell.strip()).split())
    if not text.isascii():
        text = text.translate(_UNSEEN).strip()
    if text.startswith("=") and not cell.lstrip().startswith("'") and (match := _AS_TEXT.fullmatch(text)):
        text = match[1] or match[2] or ""
    return "" if text in _NOTHING else text


def _markdown_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(text.split("\n"), 1):
        if not _MARKDOWN_RULE.match(line):
            cells = [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line, maxsplit=_MOST_COLUMNS)]
            yield number, [match[2] if (match := _EMPHASIS.fullmatch(cell)) else cell for cell in cells]


def _quoted_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    if "”" in text or "“" in text:  # a word processor's quotation marks around a cell
        edge = re.escape(separator)
        text = re.sub(rf'(?<![^{edge}\n]) ?[“„”]([^“”"\n]{{0,500}}+)[”“](?= ?(?:[{edge}\n]|\Z))', r'"\1"', text)
    lines = [f"{line}\n" for line in text.split("\n")]
    reader = csv.reader([*lines, _END], delimiter=separator, skipinitialspace=separator != " ")
    start = 1
    try:
        for cells in reader:
            if reader.line_num <= len(lines):
                yield start, cells
            elif cells != [_END]:
                raise MusterError(f"line {start}: a quotation mark opens a cell, and none closes it")
            start = reader.line_num + 1
    except csv.Error as error:
        raise MusterError(f"line {start}: a cell is too long, or its quotation mark is never closed") from error
