"""Flowing blocks on to pages, each with a foot."""

from collections.abc import Callable

from views.printing.paper import Paper
from views.printing.pdf import Page
from views.printing.typesetting.blocks import Block, Gap, Stack
from views.printing.typesetting.marks import SOFT, Group, Style
from views.printing.typesetting.parts import LINE_PITCH, heading, ruled
from views.printing.typesetting.text import label

MARGIN = 36
_FOOT = 10  # what the foot takes beyond the margin
_FOOT_STYLE = Style(7, ink=SOFT)
_SCALES = (1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7)


class Booklet:
    """The pages of one character, or of one list of creatures, numbered together."""

    def __init__(self, paper: Paper) -> None:
        self.width = paper.width - 2 * MARGIN
        self.height = paper.height - 2 * MARGIN - _FOOT
        self._pages: list[Page] = [[]]
        self._used = 0.0

    @property
    def room(self) -> float:
        return self.height - self._used

    def turn(self) -> None:
        self._pages.append([])
        self._used = 0

    def add(self, block: Block | None, gap: float = 0) -> None:
        self._used += gap if block and self._used else 0
        while block:
            head, tail = block.split(self.room)
            if not head and not self._used:
                raise ValueError("a block that cannot split is taller than the page")
            if head:
                self._pages[-1] += head.at(MARGIN, MARGIN + self._used)
                self._used += head.height
            if block := tail:
                self.turn()

    def add_on_one_page(self, lay_out: Callable[[float], Block], least_scale: float) -> bool:
        """Lay a block out for a width, smaller if that keeps it on this page. If none does it flows, at full size."""
        full = lay_out(self.width)
        for scale in _SCALES if full.height * least_scale**2 <= self.room else ():
            if scale >= least_scale and (block := full if scale == 1 else lay_out(self.width / scale)):
                marks = Group(MARGIN, MARGIN + self._used, tuple(block.at(0, 0)), scale)
                if block.height * scale <= self.room:
                    self._pages[-1].append(marks)
                    self._used += block.height * scale
                    return True
        self.add(full)
        return False

    def fill_with_lines(self, title: str = "") -> None:
        """Rule the rest of the page for a pencil, if there is room for a few lines."""
        top = Stack([Gap(12), heading(title, self.width)] if title else [])
        lines = int((self.room - top.height) // LINE_PITCH)
        if lines >= 2:
            self.add(Stack([top, *ruled(self.width, lines)]))

    def finished(self, name: str, remark: str = "") -> list[Page]:
        y, third = MARGIN + self.height + _FOOT + 6, self.width / 3
        for number, page in enumerate(self._pages, 1):
            page += [
                label(MARGIN, y, third - 8, name, Style(7, bold=True)),
                label(MARGIN + third, y, 2 * third - 44, remark, _FOOT_STYLE, "right"),
                label(MARGIN + self.width - 40, y, 40, f"{number} / {len(self._pages)}", Style(7, bold=True), "right"),
            ]
        return self._pages
