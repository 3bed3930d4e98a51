"""Item cards, of the size of the unit cards and printed on one side."""

from collections.abc import Iterator

from msgspec import Struct

from models.content.library import Library
from models.core.money import money_text
from models.core.weight import weight_text
from models.core.words import capitalized
from models.gear.gear import Gear
from models.gear.inventory import Holding
from models.gear.item import ON_CARD
from models.gear.labels import description, statistics
from models.gear.price import cost
from models.gear.worth import worth
from views.printing.card_grid import FACE_HEIGHT, FACE_WIDTH, CardGrid
from views.printing.paper import Paper
from views.printing.pdf import Page, Printout, render
from views.printing.typesetting.blocks import Block, Gap, Piece, Stack
from views.printing.typesetting.marks import BLACK, SOFT, Group, Mark, Rule, Style
from views.printing.typesetting.parts import Column, Grid, ruled, ticks
from views.printing.typesetting.text import label, paragraph

_NAME, _SORT = Style(15, bold=True), Style(9, ink=SOFT)
_KEY, _TEXT, _FIGURE = Style(8, bold=True, ink=SOFT), Style(9.5), Style(11, bold=True)
_FOOT = 30  # the height of weight, price and owner
_LONGEST_FIGURE = 34  # letters; a longer value is set as a paragraph
_MOST_TICKS = 100


class ItemCard(Struct, frozen=True):
    name: str
    gear: Gear
    price: int
    count: int = 1
    charges_used: int = 0
    owner: str = ""
    note: str = ""

    @classmethod
    def of_gear(cls, gear: Gear, library: Library) -> "ItemCard":
        return cls(gear.name, gear, cost(gear, library).price.total)

    @classmethod
    def of_holding(cls, holding: Holding, owner: str, library: Library) -> "ItemCard":
        item, price = holding.item, worth(holding, library, 1).total
        return cls(holding.name, holding.gear, price, item.count, item.charges_used, owner, item.mark(ON_CARD))


def item_cards(cards: list[ItemCard], paper: Paper) -> Printout:
    return render(_pages(cards, CardGrid(paper)), paper, "Item cards")


def _pages(cards: list[ItemCard], grid: CardGrid) -> Iterator[Page]:
    for first in range(0, len(cards), grid.places):
        batch = cards[first : first + grid.places]
        faces = [Group(*grid.corner(place), tuple(_face(card))) for place, card in enumerate(batch)]
        yield [*faces, *grid.cut_marks(len(batch))]


def _face(card: ItemCard) -> Iterator[Mark]:
    """A long text is set smaller until it fits, and a short one leaves lines to write on."""
    room, scale = FACE_HEIGHT - _FOOT, 1.0
    while (body := _body(card, FACE_WIDTH / scale)).height * scale > room:
        scale *= 0.93
    yield Group(0, 0, tuple(body.at(0, 0)), scale)
    top = body.height * scale
    for line in ruled(FACE_WIDTH, int(room)):
        if top + line.height < room - 8:
            yield from line.at(0, top)
            top += line.height
    yield Rule(0, room + 2, FACE_WIDTH, weight=0.9, ink=BLACK)
    each = " each" if card.count > 1 else ""
    weight = weight_text(card.gear.weight) + each if card.gear.weight else ""
    yield label(0, room + 15, FACE_WIDTH * 0.4, weight, _FIGURE, least=6)
    price = money_text(card.price) + each if card.price else ""
    yield label(FACE_WIDTH * 0.4, room + 15, FACE_WIDTH * 0.6, price, _FIGURE, "right", 6)
    yield label(0, room + 27, FACE_WIDTH, card.owner, _SORT, least=6)


def _body(card: ItemCard, width: float) -> Block:
    gear, grid = card.gear, Grid(width, Column("", 62), Column(""))
    sort = [gear.name if card.name != gear.name else capitalized(gear.kind.category)]
    sort += [gear.size.title()] * (gear.form != "other") + [f"×{card.count:,}"] * (card.count > 1)
    blocks = [paragraph(width, (card.name, _NAME), leading=17), paragraph(width, (" · ".join(sort), _SORT))]
    blocks.append(Piece(8, [Rule(0, 4, width, weight=1.4, ink=BLACK)]))
    notes = []
    for name, value in statistics(gear):
        if len(value) > _LONGEST_FIGURE:
            notes.append(paragraph(width, (f"{name}  ", Style(_TEXT.size, bold=True)), (value, _TEXT)))
        else:
            blocks.append(grid.row((name, _KEY), (value, _FIGURE if len(value) < 14 else _TEXT), padding=2))
    if 0 < gear.kind.charges <= _MOST_TICKS:
        blocks += [Gap(3), ticks(gear.kind.charges, width, card.charges_used)]
    notes += [paragraph(width, (text, _TEXT)) for text in (*description(gear), capitalized(card.note)) if text]
    return Stack([*blocks, *(part for note in notes for part in (Gap(5), note))])
