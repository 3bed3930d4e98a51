"""Sheets of unit cards: each page of fronts is followed by its backs, mirrored for two-sided printing."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from models.campaign.campaign import Campaign
from models.creature.sheet import Sheet
from models.encounter.unit import Army, Unit
from views.printing.card_faces import NUMBER_WIDTH, back, front
from views.printing.marks import BLACK, SOFT, WHITE, Box, Group, Mark, Rule, Style
from views.printing.paper import CARD, MM, Paper
from views.printing.pdf import Page, Printout, render
from views.printing.text import label

_UNPRINTABLE = 5 * MM  # at the edge of the paper
_PADDING = 3 * MM  # within a card, so that a cut or a back that is a little off loses nothing
_CUT_MARK, _CUT_GAP = 12, 2


class Card(Struct, frozen=True):
    sheet: Sheet  # of one member
    side: str = ""  # left blank for a pencil if there is none
    number: int | None = None


def card_of(unit: Unit, sheet: Sheet, campaign: Campaign) -> Card:
    return Card(sheet, campaign.get(Army, unit.army).name, unit.number)


def mustered(campaign: Campaign) -> list[Unit]:
    """Every unit, army by army."""
    return [unit for army in campaign.all(Army) for unit in campaign.where(Unit, "army", army.id)]


def unit_cards(cards: list[Card], paper: Paper) -> Printout:
    return render(card_pages(cards, paper), paper, "Unit cards")


def card_pages(cards: list[Card], paper: Paper) -> Iterator[Page]:
    across = int((paper.width - 2 * _UNPRINTABLE) // CARD.width)
    down = int((paper.height - 2 * _UNPRINTABLE) // CARD.height)
    left, top = (paper.width - across * CARD.width) / 2, (paper.height - down * CARD.height) / 2
    width, height = CARD.width - 2 * _PADDING, CARD.height - 2 * _PADDING
    faces: dict[tuple[int, Callable[..., list[Mark]]], Group] = {}
    for first in range(0, len(cards), across * down):
        batch = cards[first : first + across * down]
        for face in (front, back):
            page: Page = []
            for place, card in enumerate(batch):
                row, column = divmod(place, across)
                column = column if face is front else across - 1 - column  # the sheet turns on its long edge
                key = id(card.sheet), face
                if key not in faces:
                    faces[key] = Group(0, 0, tuple(face(card.sheet, width, height)), stamp=f"face{len(faces)}")
                x, y = left + column * CARD.width + _PADDING, top + row * CARD.height + _PADDING
                page.append(Group(x, y, (faces[key], *_side_and_number(card, width))))
            rows = -(-len(batch) // across)
            yield [*page, *_cut_marks(left, top, across, rows)]


def _side_and_number(card: Card, width: float) -> Iterator[Mark]:
    x = width - NUMBER_WIDTH
    if card.number is None:
        yield Box(x, 1, NUMBER_WIDTH, 28, 0.9, radius=4)
        yield label(x + 3, 8, NUMBER_WIDTH, "No.", Style(6, ink=SOFT))
    else:
        yield Box(x, 1, NUMBER_WIDTH, 28, 0, BLACK, 4)
        yield label(x + 2, 21.5, NUMBER_WIDTH - 4, str(card.number), Style(18, True, WHITE), "center", 5)
    yield label(0, 28, x - 4, card.side or "Side", Style(9) if card.side else Style(7, ink=SOFT), least=7)
    if not card.side:
        yield Rule(18, 29, x - 24)


def _cut_marks(left: float, top: float, across: int, down: int) -> Iterator[Mark]:
    """A stroke in the margin at both ends of every cut, and a small cross wherever cuts meet."""
    xs = [left + column * CARD.width for column in range(across + 1)]
    ys = [top + row * CARD.height for row in range(down + 1)]
    reach = _CUT_GAP + _CUT_MARK
    for x in xs:
        yield from (Rule(x, y, 0, _CUT_MARK, ink=BLACK) for y in (ys[0] - reach, ys[-1] + _CUT_GAP))
    for y in ys:
        yield from (Rule(x, y, _CUT_MARK, ink=BLACK) for x in (xs[0] - reach, xs[-1] + _CUT_GAP))
        for x in xs:
            yield from (Rule(x - 3, y, 6), Rule(x, y - 3, 0, 6))
