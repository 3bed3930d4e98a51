"""The name, side and number at the head of a card."""

from collections.abc import Iterator

from views.printing.battle.card_notes import within
from views.printing.battle.cards import Card
from views.printing.typesetting.marks import BLACK, SOFT, TINT, WHITE, Box, Mark, Rule, Style, channels
from views.printing.typesetting.text import label, shrunk, wrapped

HEAD = 33.0  # its height
_NUMBER_WIDTH = 30
_LUMA = 0.3, 0.59, 0.11  # how light each of red, green and blue comes out in grey


def head(card: Card, width: float) -> Iterator[Mark]:
    x = width - _NUMBER_WIDTH
    yield from _name(card.name, x - 4)
    if card.number is None:
        yield Box(x, 1, _NUMBER_WIDTH, 29.5, 0.9, radius=4)
        yield label(x + 3, 8, _NUMBER_WIDTH, "No.", Style(6, ink=SOFT))
    else:
        yield Box(x, 1, _NUMBER_WIDTH, 29.5, 0, BLACK, 4)
        yield label(x + 2, 22.3, _NUMBER_WIDTH - 4, str(card.number), Style(18, True, WHITE), "center", 5)
    if card.side:
        yield from side_band(card, 0, 19.5, x - 4, 11, radius=2.5)
    else:
        yield from (label(0, 28, x - 4, "Side", Style(7, ink=SOFT)), Rule(18, 29, x - 24))


def side_band(card: Card, x: float, y: float, width: float, height: float, radius: float = 0) -> list[Mark]:
    """The side's emblem and name on its color."""
    dark = bool(card.color) and sum(a * b for a, b in zip(_LUMA, channels(card.color), strict=True)) < 0.5
    style, baseline = Style(0.76 * height, True, WHITE if dark else BLACK), y + 0.77 * height
    indent = 3 + style.width(f"{card.emblem} ") * bool(card.emblem)
    return [
        Box(x, y, width, height, 0, TINT, radius, card.color),
        label(x + 3, baseline, width, card.emblem, style),
        label(x + indent, baseline, width - indent - 2, card.side, style, least=6),
    ]


def _name(name: str, width: float) -> list[Mark]:
    """As large as fits: on one line, or else on two."""
    style = shrunk(name, Style(16, bold=True), width, 10)
    if len(wrapped(width, ((name, style),))) <= 1:
        return [label(0, 14.5, width, name, style)]
    return list(within([(name, style.sized(9))], width, 2, (8, 7)).at(0, 0))
