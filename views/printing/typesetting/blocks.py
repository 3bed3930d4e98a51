"""Layout. A block has a height and can split, which is how anything flows on to another column or page.

ReportLab's own flowables are not used: they parse text as markup, know one font a run, and are several times slower.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from views.printing.typesetting.marks import Group, Mark

GUTTER = 18
# A taller block splits, and a taller heading stands alone, so that no page is too short for the two together.
_KEPT_WHOLE, _TALLEST_HEADING = 440, 200
_TALLER_THAN_PAPER = 1200

Split = tuple["Block | None", "Block | None"]


class Block(ABC):
    height: float

    @abstractmethod
    def at(self, x: float, y: float) -> Iterator[Mark]:
        """Its marks, with its top left corner there."""

    def split(self, room: float) -> Split:
        """What fits in so much height, and what is left."""
        return (self, None) if self.height <= room else self._divide(room)

    def _divide(self, room: float) -> Split:
        return None, self


class Piece(Block):
    """Marks that stay together, such as a line of text."""

    def __init__(self, height: float, marks: Iterable[Mark] = ()) -> None:
        self.height = height
        self.marks = tuple(marks)

    def at(self, x: float, y: float) -> Iterator[Mark]:
        yield Group(x, y, self.marks)


class Gap(Piece):
    """White space, which vanishes at a break."""


class Stack(Block):
    """Blocks one under another. A `heading` is never left alone at a break, and `again` heads what follows one."""

    def __init__(
        self,
        blocks: Iterable[Block | None],
        *,
        heading: Block | None = None,
        again: Block | None = None,
        whole: bool = False,
    ) -> None:
        self.blocks = [block for block in (heading, *blocks) if block]
        self.height = sum(block.height for block in self.blocks)
        self._headed = heading is not None and heading.height <= _TALLEST_HEADING
        self._again = again
        self._whole = whole and self.height <= _KEPT_WHOLE

    def at(self, x: float, y: float) -> Iterator[Mark]:
        for block in self.blocks:
            yield from block.at(x, y)
            y += block.height

    def _divide(self, room: float) -> Split:
        if self._whole:
            return None, self
        taken: list[Block] = []
        rest: list[Block] = []
        for place, block in enumerate(self.blocks):
            head, tail = block.split(room)
            taken += [head] if head else []
            if tail:
                rest = [tail, *self.blocks[place + 1 :]]
                break
            room -= head.height if head else 0
        if sum(not isinstance(block, Gap) for block in taken) <= self._headed:
            return None, self
        while rest and isinstance(rest[0], Gap):
            rest.pop(0)
        return Stack(taken), Stack(rest, heading=self._again, again=self._again) if rest else None


class Beside(Block):
    """Blocks side by side, each at its distance from the left."""

    def __init__(self, *placed: tuple[float, Block | None]) -> None:
        self._placed = [(x, block) for x, block in placed if block]
        self.height = max((block.height for _, block in self._placed), default=0)

    def at(self, x: float, y: float) -> Iterator[Mark]:
        for offset, block in self._placed:
            yield from block.at(x + offset, y)

    def _divide(self, room: float) -> Split:
        splits = [(x, *block.split(room)) for x, block in self._placed]
        if not all(head for _, head, _ in splits):
            return None, self
        return Beside(*((x, head) for x, head, _ in splits)), Beside(*((x, tail) for x, _, tail in splits))


class TwoColumns(Block):
    """A block that runs down the left column and on into the right. On its last page the two are about level."""

    def __init__(self, body: Block, width: float) -> None:
        self._body, self._width = body, width
        self._level: Block = body
        room = body.height / 2
        while room < min(body.height, _TALLER_THAN_PAPER):
            left, right = body.split(room)
            if left and (not right or right.height <= room):
                self._level = self._pair(left, right)
                break
            room += 6
        self.height = self._level.height

    def at(self, x: float, y: float) -> Iterator[Mark]:
        return self._level.at(x, y)

    def _pair(self, left: Block, right: Block | None) -> Block:
        return Beside((0, left), (half(self._width) + GUTTER, right))

    def _divide(self, room: float) -> Split:
        left, rest = self._body.split(room)
        if not left:
            return None, self
        right, rest = rest.split(room) if rest else (None, None)
        return self._pair(left, right), TwoColumns(rest, self._width) if rest else None


def half(width: float) -> float:
    """The width of one of two columns."""
    return (width - GUTTER) / 2


def spaced(blocks: Iterable[Block | None], gap: float) -> list[Block]:
    """The blocks that there are, with a gap between each two."""
    return [each for block in blocks if block for each in (Gap(gap), block)][1:]
