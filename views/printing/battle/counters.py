"""Counters to cut out, each as large as its creature's space on a map of 1 inch to 5 feet."""

from collections.abc import Iterator

from models.encounter.unit import MEMBERS
from views.printing.battle.card_heads import side_band
from views.printing.battle.cards import Card
from views.printing.paper import Paper
from views.printing.pdf import Page
from views.printing.typesetting.marks import SOFT, Box, Group, Mark, Rule, Style
from views.printing.typesetting.pages import MARGIN
from views.printing.typesetting.text import label, shrunk, wrapped

INCH = 72
_LEAST = INCH / 2  # a smaller one could not be read or picked up
_GAP = 4


def counter_side(card: Card) -> float:
    return max(_LEAST, card.sheet.size.space_feet * INCH / 5)


def counter_pages(cards: list[Card], paper: Paper) -> Iterator[Page]:
    """In rows, the largest first."""
    page: Page = []
    x, y, tallest = float(MARGIN), float(MARGIN), 0.0
    for card in sorted(cards, key=counter_side, reverse=True):
        side = counter_side(card)
        if x + side > paper.width - MARGIN:
            x, y, tallest = MARGIN, y + tallest + _GAP, 0
        if y + side > paper.height - MARGIN - 12:
            yield [*page, *_foot(paper)]
            page, x, y, tallest = [], MARGIN, MARGIN, 0
        page += [Group(x, y, tuple(_face(card)), side / INCH), Box(x, y, side, side)]
        x, tallest = x + side + _GAP, max(tallest, side)
    if page:
        yield [*page, *_foot(paper)]


def _face(card: Card) -> Iterator[Mark]:
    """An inch square. A unit has five pips, and one who stands alone has none."""
    if card.side:
        yield from side_band(card, 0, 0, INCH, 14)
    if card.number is not None:
        yield label(2, 41, INCH - 4, str(card.number), Style(28, bold=True), "center", 6)
    style = shrunk(card.name, Style(9.5, bold=True), INCH - 6, 7)
    first, *rest = ["".join(text for text, _ in line) for line in wrapped(INCH - 6, ((card.name, style),))] or [""]
    lines = [first, " ".join(rest)] if rest else [first]
    top = (42 if card.number is None else 56) - 4 * bool(rest)
    yield from (label(3, top + 8 * n, INCH - 6, line, style, "center") for n, line in enumerate(lines))
    if not card.alone:
        yield from (Box(20 + 7 * n, 64, 4, 4, 0, SOFT, 2) for n in range(MEMBERS))


def _foot(paper: Paper) -> list[Mark]:
    y = paper.height - MARGIN
    note = label(
        MARGIN + INCH + 6, y + 2, 300, "5 ft. Print at actual size: this line is 1 inch long.", Style(7, ink=SOFT)
    )
    return [Rule(MARGIN, y, INCH, weight=1.2, ink=SOFT), note]
