"""A portrait beside the head of a sheet."""

from collections.abc import Callable
from io import BytesIO

from reportlab.lib.utils import ImageReader

from views.printing.typesetting.blocks import Beside, Block, Gap, Piece, Stack
from views.printing.typesetting.marks import Box, Picture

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
    wide, tall = across * scale, down * scale
    framed = Piece(tall, [Picture(0, 0, wide, tall, picture), Box(0, 0, wide, tall)])
    beside = head(width - wide - _GAP)
    return Beside((0, framed), (wide + _GAP, Stack([Gap(max(0, tall - beside.height)), beside])))
