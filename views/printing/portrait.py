"""A portrait beside the head of a sheet."""

from collections.abc import Callable
from io import BytesIO

from reportlab.lib.utils import ImageReader

from views.printing.blocks import Beside, Block, Gap, Piece, Stack
from views.printing.marks import Box, Picture

_WIDEST, _TALLEST, _GAP = 90, 68, 10


def with_portrait(picture: bytes, head: Callable[[float], Block], width: float) -> Block:
    """`head` is given the width that is left. The two stand on one line."""
    try:
        across, down = ImageReader(BytesIO(picture)).getSize() if picture else (0, 0)
    except OSError:  # a damaged picture must not cost the sheet
        across = down = 0
    if not across:
        return head(width)
    scale = min(_WIDEST / across, _TALLEST / down)
    across, down = across * scale, down * scale
    framed = Piece(down, [Picture(0, 0, across, down, picture), Box(0, 0, across, down)])
    beside = head(width - across - _GAP)
    return Beside((0, framed), (across + _GAP, Stack([Gap(max(0, down - beside.height)), beside])))
