"""The styles and the parts that every printed page shares, so that all look like one set."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from views.printing.typesetting.blocks import Beside, Block, Gap, Piece, Stack
from views.printing.typesetting.marks import BLACK, SOFT, TINT, Box, Mark, Rule, Style
from views.printing.typesetting.text import Align, Span, label, paragraph, shrunk

TITLE = Style(23, bold=True)
HEADING = Style(9, bold=True)
FIGURE = Style(10, bold=True)
STRONG = Style(8.5, bold=True)
BODY = Style(8.5)
SMALL = Style(7.2, ink=SOFT)
CAPTION = Style(6.5, bold=True, ink=SOFT)

LINE_PITCH = 17  # of lines to write on
SECTION_GAP = 11
TICK = 8
MOST_TICKS = 60  # more are kept as a number
_CELL_GAP = 5
_ROW_LEADING = 11


def title(name: str, under: str, aside: Sequence[str], width: float) -> Block:
    """The head of a first page: a name, a line under it, and some lines at the right."""
    side = min(width * 0.36, max((BODY.width(line) + 1 for line in aside), default=0))
    main = width - side - 12
    named = Stack([paragraph(main, (name, shrunk(name, TITLE, main, 12))), paragraph(main, (under, Style(10.5)))])
    right = Stack(paragraph(side, (line, BODY), align="right") for line in aside)
    lowered = Stack([Gap(max(0, min(named.height, 42) - right.height)), right])
    bar = Piece(5, [Rule(0, 4, width, weight=1.8, ink=BLACK)])
    return Stack([Beside((0, named), (width - side, lowered if aside else None)), bar])


def heading(text: str, width: float, aside: str = "") -> Block:
    name = label(0, 8.5, width, text.upper(), HEADING)
    used = HEADING.width(name.text) + 8
    note = [label(used, 8.5, width - used, aside, SMALL, "right")] if aside and used < width - 20 else []
    return Piece(14.5, [name, *note, Rule(0, 12, width, weight=0.9, ink=BLACK)])


def section(
    name: str, width: float, blocks: Iterable[Block | None], aside: str = "", columns: Block | None = None
) -> Block | None:
    """Blocks under a heading, which returns after a break with its `columns`. None if there are no blocks."""
    body = [block for block in blocks if block]
    first, again = (Stack([heading(name, width, note), columns], whole=True) for note in (aside, "continued"))
    return Stack(body, heading=first, again=again) if body else None


def hairline(width: float, above: float = 1.5, below: float = 1.5) -> Block:
    return Piece(above + below, [Rule(0, above, width)])


def ruled(width: float, lines: int) -> list[Block]:
    return [Piece(LINE_PITCH, [Rule(0, LINE_PITCH - 0.5, width)])] * lines


def entry(width: float, name: str, text: str, note: str = "") -> Block:
    """A name in bold, run in with what it does."""
    spans = [(f"{name}  ", STRONG), *([(f"{note}  ", SMALL)] if note else []), (text, Style(8))]
    return Stack([paragraph(width, *spans, hang=8, leading=10), Gap(2.5)])


def figure_box(x: float, width: float, height: float, text: str, size: float, strong: bool = False) -> list[Mark]:
    """A number in a frame."""
    frame = Box(x, 0, width, height, 1.4 if strong else 0.7, TINT if strong else None, 3)
    return [frame, label(x + 2, height / 2 + size * 0.36, width - 4, text, Style(size, bold=True), "center", 3)]


def ticks(count: int, width: float, spent: int = 0) -> Block:
    """Boxes to tick, in fives, on as many lines as they need. The first `spent` are struck out."""
    pitch, group = TICK + 2, 5 * (TICK + 2) + 3
    across = max(1, int((width + 5) // group)) * 5 if ticks_width(count) > width else max(1, count)
    lines = []
    for first in range(0, count, across):
        marks: list[Mark] = []
        for place in range(min(across, count - first)):
            x = place // 5 * group + place % 5 * pitch
            marks.append(Box(x, 1.5, TICK, TICK))
            if first + place < spent:
                marks += [Rule(x, 1.5, TICK, TICK, 0.7, BLACK), Rule(x, 1.5 + TICK, TICK, -TICK, 0.7, BLACK)]
        lines.append(Piece(_ROW_LEADING, marks))
    return Stack(lines)


def ticks_width(count: int) -> float:
    return count * (TICK + 2) - 2 + (count - 1) // 5 * 3 if count else 0


class Column(Struct, frozen=True):
    caption: str
    width: float = 0  # those with none share what the others leave
    align: Align = "left"


Cell = str | Span | list[Span] | Block


class Grid:
    """The columns of a table, from which its rows are made. Cells wrap, and a row grows to hold them."""

    def __init__(self, width: float, *columns: Column) -> None:
        spare = width - sum(column.width for column in columns) - _CELL_GAP * (len(columns) - 1)
        share = spare / max(1, sum(not column.width for column in columns))
        self.width, self._columns = width, columns
        self.widths = [column.width or share for column in columns]
        self.lefts = [sum(self.widths[:place]) + _CELL_GAP * place for place in range(len(columns))]

    def captions(self) -> Block:
        cells = zip(self._columns, self.lefts, self.widths, strict=True)
        return Piece(10, [label(x, 6.5, width, c.caption, CAPTION, c.align, 5) for c, x, width in cells])

    def cells(self, *cells: Cell, leading: float = _ROW_LEADING) -> Block:
        placed = []
        for cell, column, x, width in zip(cells, self._columns, self.lefts, self.widths, strict=False):
            if isinstance(cell, Block):
                placed.append((x, cell))
            elif cell:
                spans = [(cell, BODY)] if isinstance(cell, str) else cell if isinstance(cell, list) else [cell]
                placed.append((x, paragraph(width, *spans, align=column.align, leading=leading)))
        return Beside(*placed)

    def row(self, *cells: Cell, under: Block | None = None, padding: float = 1) -> Block:
        """The cells, anything that goes under them, and a hairline."""
        return Stack([self.cells(*cells), under, hairline(self.width, padding, padding)], whole=True)
