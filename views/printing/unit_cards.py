"""Sheets of unit cards: each page of fronts is followed by its backs, mirrored for two-sided printing."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from models.campaign.campaign import Campaign
from models.creature.sheet import Sheet
from models.encounter.unit import Army, Unit
from views.printing.card_faces import NUMBER_WIDTH, back, front
from views.printing.card_sheets import FACE_HEIGHT, FACE_WIDTH, CardGrid
from views.printing.marks import BLACK, SOFT, WHITE, Box, Group, Mark, Rule, Style
from views.printing.paper import Paper
from views.printing.pdf import Page, Printout, render
from views.printing.text import label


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
    grid = CardGrid(paper)
    faces: dict[tuple[int, Callable[..., list[Mark]]], Group] = {}
    for first in range(0, len(cards), grid.places):
        batch = cards[first : first + grid.places]
        for face in (front, back):
            page: Page = []
            for place, card in enumerate(batch):
                key = id(card.sheet), face
                if key not in faces:
                    faces[key] = Group(
                        0, 0, tuple(face(card.sheet, FACE_WIDTH, FACE_HEIGHT)), stamp=f"face{len(faces)}"
                    )
                page.append(Group(*grid.corner(place, face is back), (faces[key], *_side_and_number(card, FACE_WIDTH))))
            yield [*page, *grid.cut_marks(len(batch))]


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
