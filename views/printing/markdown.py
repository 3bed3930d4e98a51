"""Markdown as printed blocks. All that is printed is for the players, so the GM's passages are left out."""

from collections.abc import Callable, Iterator

from markdown_it.tree import SyntaxTreeNode as Node
from msgspec.structs import replace

from models.core.markup import PICTURE_ID, tokens, without_secrets
from views.printing.paper import Paper
from views.printing.pdf import Printout, render
from views.printing.typesetting.blocks import Beside, Block, Gap, Piece, Split, Stack, spaced
from views.printing.typesetting.marks import BLACK, SOFT, Mark, Picture, Rule, Style
from views.printing.typesetting.pages import Booklet
from views.printing.typesetting.parts import Column, Grid, hairline, title
from views.printing.typesetting.pictures import fitted_size
from views.printing.typesetting.text import Align, Span, paragraph

Pictures = Callable[[str], bytes]  # by the id of a blob; nothing for one that is missing

PROSE = Style(10.5)
_HEADINGS = {"h1": 1.6, "h2": 1.3, "h3": 1.12}  # times the size of the text
_ALIGNS: dict[object, Align] = {"text-align:center": "center", "text-align:right": "right"}
_LEADING, _INDENT, _NARROWEST = 1.38, 16, 120
_POINTS_A_PIXEL, _TALLEST_PICTURE = 0.75, 420
_MOST_COLUMNS = 16  # a wider table is printed in parts


def no_pictures(blob_id: str) -> bytes:
    return b""


def markdown_blocks(text: str, width: float, pictures: Pictures = no_pictures, style: Style = PROSE) -> Block:
    return _Setter(pictures, style).blocks(Node(tokens(without_secrets(text))).children, width)


def handout(name: str, under: str, text: str, paper: Paper, pictures: Pictures = no_pictures) -> Printout:
    """A text under a title and a line."""
    booklet = Booklet(paper)
    booklet.add(title(name, under, (), booklet.width))
    booklet.add(markdown_blocks(text, booklet.width, pictures), gap=14)
    return render(booklet.finished(name), paper, name)


class _Quoted(Block):
    """A block with a bar down its left, on each page that it reaches."""

    def __init__(self, body: Block) -> None:
        self._body, self.height = body, body.height

    def at(self, x: float, y: float) -> Iterator[Mark]:
        yield Rule(x + 3, y, 0, self.height, 2)
        yield from self._body.at(x + _INDENT, y)

    def _divide(self, room: float) -> Split:
        head, tail = self._body.split(room)
        return _Quoted(head) if head else None, _Quoted(tail) if tail else None


class _Setter:
    def __init__(self, pictures: Pictures, style: Style) -> None:
        self._pictures, self._style = pictures, style

    def blocks(self, nodes: list[Node], width: float, tight: bool = False) -> Block:
        gap = self._style.size * (0.2 if tight else 0.7)
        backwards: list[Block] = []
        headings = 0  # in a row
        for node in reversed(nodes):
            block = self._block(node, width)
            headings = headings + 1 if node.type == "heading" else 0
            if backwards and 0 < headings <= len(_HEADINGS):  # a few stay with what they head
                block = Stack([backwards.pop()], heading=Stack([Gap(gap / 2), block, Gap(gap / 2)], whole=True))
            backwards.append(block)
        return Stack(spaced(reversed(backwards), gap))

    def _block(self, node: Node, width: float) -> Block:
        style = self._style
        match node.type:
            case "paragraph":
                return self._lines(node, width, style)
            case "heading":
                return self._lines(node, width, Style(style.size * _HEADINGS.get(node.tag, 1), bold=True))
            case "blockquote" if width > _NARROWEST:
                return _Quoted(self.blocks(node.children, width - _INDENT))
            case "bullet_list" | "ordered_list" if width > _NARROWEST:
                return self._list(node, width)
            case "table":
                return self._table(node, width)
            case "hr":
                return hairline(width, 4, 4)
            case "fence" | "code_block":
                lines = node.content.expandtabs(4).splitlines()
                return Stack(paragraph(width, (line or " ", replace(style, ink=SOFT))) for line in lines)
        return self.blocks(node.children, width)

    def _list(self, node: Node, width: float) -> Block:
        first = int(node.attrs.get("start", 1))
        marks = [f"{first + n}." if node.type == "ordered_list" else "•" for n in range(len(node.children))]
        indent = max(_INDENT, self._style.width(marks[-1]) + 6)
        items = (
            Beside(
                (0, paragraph(indent - 5, (mark, self._style), align="right", leading=self._style.size * _LEADING)),
                (indent, self.blocks(item.children, width - indent, tight=True)),
            )
            for mark, item in zip(marks, node.children, strict=True)
        )
        return Stack(spaced(items, 2))

    def _table(self, node: Node, width: float) -> Block:
        rows = [row.children for part in node.children for row in part.children]
        most = max(1, min(_MOST_COLUMNS, int(width // 30)))
        parts = ([row[first : first + most] for row in rows] for first in range(0, len(rows[0]), most))
        return Stack(spaced((self._grid(part, width) for part in parts), 8))

    def _grid(self, rows: list[list[Node]], width: float) -> Block:
        """Each column has some room, and shares the rest by the length of its longest cell."""
        style = self._style.sized(self._style.size * 0.9)
        needs = [min(60, 4 + max(len(cell.children[0].content) for cell in cells)) for cells in zip(*rows, strict=True)]
        spare = width - 25 * len(needs)
        grid = Grid(width, *(Column("", 20 + spare * need / sum(needs)) for need in needs))

        def cells(row: list[Node], style: Style) -> Iterator[Block]:
            for cell, room in zip(row, grid.widths, strict=True):
                yield self._lines(cell, room, style, _ALIGNS.get(cell.attrs.get("style"), "left"))

        rule = Piece(4, [Rule(0, 2, width, weight=0.9, ink=BLACK)])
        head = Stack([grid.cells(*cells(rows[0], replace(style, bold=True))), rule], whole=True)
        body = [grid.row(*cells(row, style), padding=2) for row in rows[1:]]
        return Stack(body, heading=head, again=head if head.height < _NARROWEST else None)

    def _lines(self, node: Node, width: float, style: Style, align: Align = "left") -> Block:
        lines: list[Block] = []
        spans: list[Span] = []
        for part in (*self._inline(node, width, style), None):
            if isinstance(part, tuple):
                spans.append(part)
                continue
            if spans:
                lines.append(paragraph(width, *spans, align=align, leading=style.size * _LEADING))
            lines += [part] if part else []
            spans = []
        return Stack(lines)

    def _inline(self, node: Node, width: float, style: Style) -> Iterator[Span | Block | None]:
        """None ends a line."""
        for child in node.children:
            match child.type:
                case "softbreak" | "hardbreak":
                    yield None
                case "image":
                    yield self._picture(str(child.attrs["src"]), width) or (f"[{child.content or 'picture'}]", style)
                case "strong":
                    yield from self._inline(child, width, replace(style, bold=True))
                case "em":
                    yield from self._inline(child, width, replace(style, slanted=True))
                case "s":
                    yield from self._inline(child, width, replace(style, struck=True))
                case "inline" | "link":
                    yield from self._inline(child, width, style)
                case _ if child.content:
                    yield child.content, style

    def _picture(self, source: str, width: float) -> Block | None:
        data = self._pictures(source) if PICTURE_ID.fullmatch(source) else b""
        if not (size := fitted_size(data, width, _TALLEST_PICTURE, _POINTS_A_PIXEL)):
            return None
        wide, tall = size
        return Piece(tall + 6, [Picture(0, 3, wide, tall, data)])
