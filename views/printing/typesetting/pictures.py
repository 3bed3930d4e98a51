"""Fitting a picture to the room that there is."""

import math
from io import BytesIO

from reportlab.lib.utils import ImageReader


def fitted_size(data: bytes, widest: float, tallest: float, most_scale: float = math.inf) -> tuple[float, float] | None:
    """In points. None for what is no picture, which must not cost the page."""
    try:
        across, down = ImageReader(BytesIO(data)).getSize() if data else (0, 0)
    except OSError:
        return None
    if not across:
        return None
    scale = min(most_scale, widest / across, tallest / down)
    return across * scale, down * scale
