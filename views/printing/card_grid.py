"""Where cards lie on a sheet of paper, and where to cut."""

from collections.abc import Iterator

from views.printing.paper import CARD, MM, Paper
from views.printing.typesetting.marks import BLACK, Mark, Rule

_UNPRINTABLE = 5 * MM  # at the edge of the paper
_PADDING = 3 * MM  # within a card, so that a cut or a back that is a little off loses nothing
_CUT_MARK, _CUT_GAP = 12, 2
FACE_WIDTH, FACE_HEIGHT = CARD.width - 2 * _PADDING, CARD.height - 2 * _PADDING


class CardGrid:
    def __init__(self, paper: Paper) -> None:
        self._across = int((paper.width - 2 * _UNPRINTABLE) // CARD.width)
        down = int((paper.height - 2 * _UNPRINTABLE) // CARD.height)
        self._left, self._top = (paper.width - self._across * CARD.width) / 2, (paper.height - down * CARD.height) / 2
        self.places = self._across * down

    def corner(self, place: int, back: bool = False) -> tuple[float, float]:
        """The top left of a card's face."""
        row, column = divmod(place, self._across)
        column = self._across - 1 - column if back else column  # the sheet turns on its long edge
        return self._left + column * CARD.width + _PADDING, self._top + row * CARD.height + _PADDING

    def cut_marks(self, cards: int) -> Iterator[Mark]:
        """A stroke in the margin at both ends of every cut, and a small cross wherever cuts meet."""
        xs = [self._left + column * CARD.width for column in range(self._across + 1)]
        ys = [self._top + row * CARD.height for row in range(-(-cards // self._across) + 1)]
        reach = _CUT_GAP + _CUT_MARK
        for x in xs:
            yield from (Rule(x, y, 0, _CUT_MARK, ink=BLACK) for y in (ys[0] - reach, ys[-1] + _CUT_GAP))
        for y in ys:
            yield from (Rule(x, y, _CUT_MARK, ink=BLACK) for x in (xs[0] - reach, xs[-1] + _CUT_GAP))
            for x in xs:
                yield from (Rule(x - 3, y, 6), Rule(x, y - 3, 0, 6))
