"""Text for the cells of a table, which are painted by the hundred."""

from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics

from views.widgets.rows import ALIGNMENTS

ONE_LINE = {align: int(flags) | int(Qt.TextFlag.TextSingleLine) for align, flags in ALIGNMENTS.items()}


class Lettering:
    """A font that remembers the texts that it has measured, as measuring one takes as long as drawing it."""

    def __init__(self, font: QFont) -> None:
        self.font, metrics = QFont(font), QFontMetrics(font)
        # Through `partial`, as the cache would ask Qt's own methods for their docstrings, which PySide is slow to make.
        self.elided: Callable[[str, Qt.TextElideMode, int], str] = lru_cache(1024)(partial(metrics.elidedText))
        self.width: Callable[[str], int] = lru_cache(1024)(partial(metrics.horizontalAdvance))


_made: dict[str, Lettering] = {}


def lettering(font: QFont) -> Lettering:
    if (key := font.toString()) not in _made:
        _made[key] = Lettering(font)
    return _made[key]
