"""Turning pages of marks into a PDF."""

from collections.abc import Iterable
from io import BytesIO
from threading import Lock
from typing import Any

from msgspec import Struct
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from views.printing.paper import Paper
from views.printing.typesetting.fonts import own_font, printable, runs, warnings_about
from views.printing.typesetting.marks import Box, Group, Mark, Picture, Rule, Style, Text, channels

rl_config.useA85 = 0  # a seven-bit file is larger, and slow to write
_FONTS_IN_USE = Lock()  # ReportLab reads a font through one shared position

Page = list[Mark]


class Printout(Struct, frozen=True):
    data: bytes
    pages: int
    warnings: tuple[str, ...]


def render(pages: Iterable[Page], paper: Paper, title: str) -> Printout:
    with _FONTS_IN_USE:
        output, count = BytesIO(), 0
        first_font: Any = own_font(False).fontName  # else the file names Helvetica, which it does not embed
        canvas = Canvas(output, (paper.width, paper.height), initialFontName=first_font)
        canvas.setTitle(printable(title)[:200])
        canvas.setCreator("Muster")
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setViewerPreference("PrintScaling", "None")  # a card must come out at the size of its sleeve
        pen = _Pen(canvas)
        for page in pages:
            canvas.translate(0, paper.height)
            pen.draw(page)
            canvas.showPage()
            count += 1
        canvas.save()
        return Printout(output.getvalue(), count, tuple(warnings_about(pen.letters)))


class _Pen:
    """Draws shapes, then the text over them. The origin is the top left, so every height is negated.

    It writes PDF operators itself: a page has thousands of marks, and the canvas is slow to format their numbers.
    """

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._shown: dict[tuple[str, Style], str] = {}

    @property
    def letters(self) -> set[str]:
        return {letter for text, _ in self._shown for letter in text}

    def draw(self, marks: Iterable[Mark]) -> None:
        texts: list[tuple[float, float, Text]] = []
        self._shapes(marks, 0, 0, texts)
        lines = (
            f"1 0 {0.2 if mark.style.slanted else 0} 1 {x:.2f} {-y:.2f} Tm {self._show(mark.text, mark.style)}"
            for x, y, mark in texts
        )
        self._canvas.addLiteral("\n".join(("BT", *lines, "ET")))

    def _show(self, text: str, style: Style) -> str:
        if (text, style) not in self._shown:
            document = self._canvas._doc  # type: ignore[attr-defined]  # it keeps the subsets of the fonts
            self._shown[text, style] = f"{style.ink} g " + " ".join(
                f"{font.getSubsetInternalName(subset, document)} {style.size:.2f} Tf <{codes.hex()}> Tj"
                for font, run in runs(text, style.bold)
                for subset, codes in font.splitString(run, document)
            )
        return self._shown[text, style]

    def _shapes(self, marks: Iterable[Mark], left: float, top: float, texts: list[tuple[float, float, Text]]) -> None:
        for mark in marks:
            x, y = left + mark.x, top + mark.y
            if isinstance(mark, Text):
                texts.append((x, y, mark))
                if (style := mark.style).struck:
                    self._shapes([Rule(0, -0.3 * style.size, style.width(mark.text), 0, 0.6, style.ink)], x, y, texts)
            elif isinstance(mark, Rule):
                ends = f"{x:.2f} {-y:.2f} m {x + mark.across:.2f} {-y - mark.down:.2f} l"
                self._canvas.addLiteral(f"{mark.weight} w {mark.ink} G {ends} S")
            elif isinstance(mark, Box):
                self._box(mark, x, -y - mark.height)
            elif isinstance(mark, Picture):
                image = ImageReader(BytesIO(mark.data))
                self._canvas.drawImage(image, x, -y - mark.height, mark.width, mark.height, mask="auto")
            elif mark.stamp or mark.scale != 1:
                self._group(mark, x, -y)
            else:
                self._shapes(mark.marks, x, y, texts)

    def _box(self, box: Box, x: float, y: float) -> None:
        filled = box.fill is not None or bool(box.color)
        ink = "{:.3f} {:.3f} {:.3f} rg".format(*channels(box.color)) if box.color else f"{box.fill or 0} g"
        self._canvas.addLiteral(f"{box.weight} w 0 G {ink}")
        if box.radius:
            self._canvas.roundRect(x, y, box.width, box.height, box.radius, int(box.weight > 0), int(filled))
        else:
            paint = "S" if not filled else "B" if box.weight else "f"
            self._canvas.addLiteral(f"{x:.2f} {y:.2f} {box.width:.2f} {box.height:.2f} re {paint}")

    def _group(self, group: Group, x: float, y: float) -> None:
        canvas = self._canvas
        if group.stamp and not canvas.hasForm(group.stamp):
            canvas.beginForm(group.stamp, -10, -1000, 1000, 10)
            self.draw(group.marks)
            canvas.endForm()
        canvas.saveState()
        canvas.transform(group.scale, 0, 0, group.scale, x, y)
        if group.stamp:
            canvas.doForm(group.stamp)
        else:
            self.draw(group.marks)
        canvas.restoreState()
