"""A portrait beside the head of a sheet."""

from collections.abc import Callable

from views.printing.typesetting.blocks import Beside, Block, Gap, Piece, Stack
from views.printing.typesetting.marks import Box, Picture
from views.printing.typesetting.pictures import fitted_size

_WIDEST, _TALLEST, _GAP = 90, 68, 10


def with_portrait(picture: bytes, head: Callable[[float], Block], width: float) -> Block:
    """`head` is given the width that is left. The two stand on one line."""
    if not (size := fitted_size(picture, _WIDEST, _TALLEST)):
        return head(width)
    wide, tall = size
    framed = Piece(tall, [Picture(0, 0, wide, tall, picture), Box(0, 0, wide, tall)])
    beside = head(width - wide - _GAP)
    return Beside((0, framed), (wide + _GAP, Stack([Gap(max(0, tall - beside.height)), beside])))
