"""A table under its header: which kind it is, and its rows by field."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from itertools import islice
from typing import NamedTuple

from models.core.errors import MusterError, at
from models.exchange.importing.imported import LONGEST_NAME, Remark, RemarkKind
from models.exchange.tables.cells import plain, rows_of, separators
from models.exchange.tables.headers import Kind, keys_of, kinds

_HEAD, _HEAD_ROWS, _HEAD_COLUMNS = 30_000, 40, 200  # how far the header is looked for
_MOST_LINES, _MOST_CELLS = 100_000, 2_000_000
_MOST_REMARKS = 1000
_TOTALS = re.compile(
    r"(?:(?:grand|sub|party)[ -]?)?(?:totals?|sum)(?: (?:value|weight|gp|loot|troops))?(?: ?[:(=].*|\W{0,3})", re.I
)
_NOTE = re.compile(r"#|//|notes?:|.*:$", re.IGNORECASE)
_FAILED = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|ERROR!|N/A)|Err:\d+", re.IGNORECASE)
_YES = frozenset(("yes", "y", "true", "x", "1", "✓", "✔", "☑"))
_NO = frozenset(("no", "n", "false", "0", "☐"))


class Header(NamedTuple):
    kind: Kind
    separator: str
    line: int
    cells: list[str]
    columns: dict[int, str]  # the field in each place

    @property
    def is_sure(self) -> bool:
        """Whether it is more than a line of some other text that happens to have a header's word in it."""
        known, filled = len(set(self.columns.values())), sum(map(bool, self.cells))
        return known >= 3 or (known == 2 and filled <= 5) or (self.line == 1 and "item" in self.columns.values())


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by field; none is empty

    def text(self, field: str) -> str:
        return self.cells.get(field, "")


def find_header(text: str) -> Header | None:
    """The row near the top that has the most names of one kind's columns, under any separator."""
    head = text[:_HEAD]
    found = (header for separator in separators(head) for header in _candidates(head, separator))
    return max(found, key=lambda header: (len(set(header.columns.values())), -header.line), default=None)


def _candidates(head: str, separator: str) -> Iterator[Header]:
    with suppress(MusterError):  # the wrong separator, or a cell that runs past the head
        for line, raw in islice(rows_of(head, separator), _HEAD_ROWS):
            cells = [plain(cell) for cell in raw]
            keys = [keys_of(cell) for cell in cells[:_HEAD_COLUMNS]]
            yield from (
                Header(kind, separator, line, cells, found) for kind in kinds() if (found := kind.columns(keys))
            )


class Grid:
    def __init__(self, text: str, header: Header) -> None:
        self.header = header
        self._remarks: dict[tuple[str, str], Remark] = {}
        self._places: dict[str, int] = {}
        for place in sorted(header.columns, key=lambda place: header.kind.rank(header.cells[place])):
            self._places.setdefault(header.columns[place], place)
        self._passed_over: set[int] = set()
        self._cells = 0
        text = text.rstrip(f"\n {header.separator}")
        if text.count("\n") > _MOST_LINES:
            raise MusterError(f"a table can have {_MOST_LINES:,} lines at most")
        self.rows = [row for line, cells in rows_of(text, header.separator) if (row := self._row(line, cells))]
        self._drop_numbering()
        if not self.rows:
            raise MusterError(f"line {header.line}: there are no rows under this header")

    def __contains__(self, field: str) -> bool:
        return field in self._places

    def title(self, field: str) -> str:
        return self.header.cells[self._places[field]] if field in self else ""

    def at(self, row: Row, field: str) -> AbstractContextManager[None]:
        """Errors inside name the cell."""
        return at(f"line {row.line}, {self._column(self._places[field])}" if field in self else f"line {row.line}")

    def name(self, row: Row, field: str) -> str:
        if len(row.text(field)) > LONGEST_NAME:
            with self.at(row, field):
                raise MusterError(f"this can be {LONGEST_NAME:,} characters at most")
        return row.text(field)

    def flag(self, row: Row, field: str) -> bool | None:
        if (answer := yes_or_no(row.text(field))) is None and row.text(field):
            with self.at(row, field):
                raise MusterError(f'expected yes or no, not "{row.text(field)[:60]}"')
        return answer

    def limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            raise MusterError(f"a table can have {most:,} {what} at most; divide it")

    def remark(self, kind: RemarkKind, text: str, line: int = 0) -> None:
        """One that is made again keeps its first line."""
        self._remarks.setdefault((kind, text), Remark(kind, text, line))

    @property
    def remarks(self) -> tuple[Remark, ...]:
        found = list(self._remarks.values())
        if len(found) > _MOST_REMARKS:
            found.sort(key=lambda remark: remark.kind == "understood")
            found[_MOST_REMARKS:] = [Remark("assumed", f"{len(found) - _MOST_REMARKS:,} more remarks are not shown.")]
        return tuple(sorted(found, key=lambda remark: remark.line))

    def _drop_numbering(self) -> None:
        """A column "#" or "No." that runs 1, 2, 3 is no count."""
        for field in ("count", "troops"):
            if (
                self.title(field).lower().rstrip(".") in ("#", "no")
                and len(self.rows) > 2
                and all(row.text(field) == str(place) for place, row in enumerate(self.rows, 1))
            ):
                self.remark(
                    "assumed", f"The {self._column(self._places[field])} only numbers the rows.", self.header.line
                )
                self.rows = [
                    Row(row.line, {f: text for f, text in row.cells.items() if f != field}) for row in self.rows
                ]

    def _row(self, line: int, raw: list[str]) -> Row | None:
        filled = {place: text for place, cell in enumerate(raw) if cell and (text := plain(cell))}
        self._cells += len(filled)
        self.limit(self._cells, _MOST_CELLS, "filled cells")
        if line == self.header.line or not filled:
            return None
        first = next(iter(filled.values()))
        if line < self.header.line or (len(filled) == 1 and _NOTE.match(first) and not _FAILED.fullmatch(first)):
            self.remark("understood", f'Passed over a title or note: "{first[:80]}".', line)
        elif _TOTALS.fullmatch(first):
            self.remark("understood", "Passed over a row of totals.", line)
        elif any(filled.get(place, "").lower() != self.header.cells[place].lower() for place in self._places.values()):
            return self._fields(line, filled)
        return None  # nor is the header, repeated for another page, a row

    def _fields(self, line: int, filled: dict[int, str]) -> Row | None:
        cells = {}
        for place, text in filled.items():
            field = self.header.columns.get(place, "")
            if self._places.get(field) == place:
                if _FAILED.fullmatch(text):
                    cause = f"the spreadsheet saved its error {text}"
                    cause += "; type an apostrophe before a name such as +1 mace" * (field in ("item", "name"))
                    raise MusterError(f"line {line}, {self._column(place)}: {cause}")
                cells[field] = text
            elif place >= len(self.header.cells) and self.header.separator == ",":
                cause = 'has more cells than the header; put quotation marks around one with a comma, as in "1,200 gp"'
                raise MusterError(f"line {line}: {cause}")
            elif place not in self._passed_over:
                self._passed_over.add(place)
                why = f"{self._column(self._places[field])} is read instead" if field else "Muster does not know it"
                self.remark("unknown", f"Passed over {self._column(place)}: {why}.", self.header.line)
        return Row(line, cells) if cells else None

    def _column(self, place: int) -> str:
        title = self.header.cells[place] if place < len(self.header.cells) else ""
        return f'column "{title[:60]}"' if title else f"column {place + 1}"


def yes_or_no(text: str) -> bool | None:
    return True if text.lower() in _YES else False if text.lower() in _NO else None
