"""What is put on paper. Lengths are in points, from the top left; an ink is 0 for black and 1 for white."""

from msgspec import Struct

from views.printing.typesetting.fonts import unit_width

BLACK, SOFT, FAINT, TINT, WHITE = 0.0, 0.3, 0.62, 0.92, 1.0


class Style(Struct, frozen=True):
    size: float
    bold: bool = False
    ink: float = BLACK
    slanted: bool = False
    struck: bool = False

    def width(self, text: str) -> float:
        return unit_width(text, self.bold) * self.size

    def sized(self, size: float) -> "Style":
        return Style(size, self.bold, self.ink, self.slanted, self.struck)


class Text(Struct, frozen=True):
    x: float
    y: float  # of the baseline
    text: str
    style: Style


class Rule(Struct, frozen=True):
    x: float
    y: float
    across: float
    down: float = 0
    weight: float = 0.4
    ink: float = FAINT


class Box(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float
    weight: float = 0.6  # of its outline; 0 is none
    fill: float | None = None
    radius: float = 0
    color: str = ""  # "#rrggbb", in place of the fill


class Picture(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float
    data: bytes  # a PNG or JPEG file


def channels(color: str) -> list[float]:
    """The red, green and blue of "#rrggbb", each from 0 to 1."""
    return [each / 255 for each in bytes.fromhex(color[1:])]


class Group(Struct, frozen=True):
    """Marks moved and scaled together. Groups with one `stamp` are alike, and are stored in the file once."""

    x: float
    y: float
    marks: "tuple[Mark, ...]"
    scale: float = 1
    stamp: str = ""


Mark = Text | Rule | Box | Picture | Group
