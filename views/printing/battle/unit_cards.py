"""Sheets of unit cards: each page of fronts is followed by its backs, mirrored for two-sided printing."""

from collections.abc import Iterator

from views.printing.battle import lone_faces, unit_faces
from views.printing.battle.card_heads import head
from views.printing.battle.cards import Card
from views.printing.card_grid import FACE_HEIGHT, FACE_WIDTH, CardGrid
from views.printing.paper import Paper
from views.printing.pdf import Page
from views.printing.typesetting.marks import Group


def card_pages(cards: list[Card], paper: Paper) -> Iterator[Page]:
    grid = CardGrid(paper)
    faces: dict[object, Group] = {}
    for first in range(0, len(cards), grid.places):
        batch = cards[first : first + grid.places]
        for behind in (False, True):
            page: Page = []
            for place, card in enumerate(batch):
                kind = lone_faces if card.alone else unit_faces
                face = kind.back if behind else kind.front
                if (key := (id(card.sheet), face, card.pool)) not in faces:
                    marks = face(card.sheet, FACE_WIDTH, FACE_HEIGHT, card.pool)
                    faces[key] = Group(0, 0, tuple(marks), stamp=f"face{len(faces)}")
                page.append(Group(*grid.corner(place, behind), (faces[key], *head(card, FACE_WIDTH))))
            yield [*page, *grid.cut_marks(len(batch))]
