"""Rows of hit point boxes, as large as the room allows."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from views.printing.typesetting.marks import BLACK, SOFT, Box, Mark, Rule, Style
from views.printing.typesetting.text import label

_SIDES = (14, 13, 12, 11, 10, 9, 8, 7, 6.5, 6, 5.5)  # the least is 2 mm, which a pencil can still strike
_NUMBERED_FROM = 9
_GROUP, _GROUP_GAP, _ROW_GAP = 5, 2, 1.5


class Track(Struct, frozen=True):
    """Boxes that count down from `most` hit points, in groups of five."""

    most: int
    boxes: int
    worth: int  # the hit points that a box stands for
    side: float
    across: int

    @property
    def height(self) -> float:
        return -(-self.boxes // self.across) * (self.side + _ROW_GAP) - _ROW_GAP if self.boxes else 0

    def marks(self, left: float, top: float, remaining: int | None = None) -> Iterator[Mark]:
        """The boxes above the hit points `remaining` are struck out."""
        side = self.side
        for first in range(0, self.boxes, _GROUP):
            row, place = divmod(first, self.across)
            x, y = left + place * side + place // _GROUP * _GROUP_GAP, top + row * (side + _ROW_GAP)
            number = min(_GROUP, self.boxes - first)
            yield Box(x, y, number * side, side)
            yield from (Rule(x + n * side, y, 0, side, ink=BLACK) for n in range(1, number))
            for n in range(number if remaining is not None else 0):
                if self.most - (first + n + 1) * self.worth >= (remaining or 0):
                    yield Rule(x + n * side, y, side, side, 0.9, BLACK)
                    yield Rule(x + n * side, y + side, side, -side, 0.9, BLACK)
            for n in range(number if side >= _NUMBERED_FROM else 0):
                hit_points = str(self.most - (first + n) * self.worth)
                style = Style(side * 0.52, ink=SOFT)
                yield label(x + n * side + 0.5, y + side * 0.69, side - 1, hit_points, style, "center", 1)

    def range_marks(self, text: str, left: float, top: float, width: float) -> Iterator[Mark]:
        """Boxes too small to be numbered have their hit points beside the last row, if there is room."""
        last = (self.boxes - 1) % self.across + 1
        room, style = width - last * (self.side + _GROUP_GAP / _GROUP) - 2, Style(6.5, ink=SOFT)
        if self.boxes and self.side < _NUMBERED_FROM and style.width(text) <= room:
            yield label(left, top + self.height - 0.4, width, text, style, "right")


def fit_tracks(runs: list[tuple[int, int]], width: float, height: float) -> list[Track]:
    """A track for each run of hit points, from its most to its least, all within one height.

    A box is one hit point unless the smallest boxes would not fit.
    """
    for worth in (step * 10**power for power in count() for step in (1, 2, 5)):
        for side in _SIDES:
            across = max(1, int((width + _GROUP_GAP) // (_GROUP * side + _GROUP_GAP))) * _GROUP
            tracks = [_track(most, least, worth, side, across) for most, least in runs]
            if sum(track.height for track in tracks) <= height:
                return tracks
        if all(track.boxes <= track.across for track in tracks):
            break
    return tracks


def _track(most: int, least: int, worth: int, side: float, across: int) -> Track:
    """A box belongs to the run in which its lowest hit point lies, so that the runs share none."""
    top, below = -(-most // worth), -(-(least - 1) // worth)
    return Track(top * worth, top - below, worth, side, across)
