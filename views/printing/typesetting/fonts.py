"""The typeface, and installed fonts for the letters that it lacks."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont, TTFontFile

from resources import RESOURCES

STAND_IN = "\N{REPLACEMENT CHARACTER}"
_STYLED = re.compile(r"bold|italic|oblique|light|thin|black|medium|color", re.IGNORECASE)
_BROAD = re.compile(r"unicode|unifont|fallback|cjk|wqy|msyh|gothic|malgun|symbol|dejavusans\.", re.IGNORECASE)


def font_folders() -> list[Path]:
    home, windows = Path.home(), [os.environ.get(name) for name in ("WINDIR", "LOCALAPPDATA")]
    return [
        *(Path(folder) for folder in ("/usr/share/fonts", "/usr/local/share/fonts")),
        *(Path(folder) for folder in ("/System/Library/Fonts", "/Library/Fonts")),
        *(home / folder for folder in (".fonts", ".local/share/fonts", "Library/Fonts")),
        *(Path(root, folder) for root in filter(None, windows) for folder in ("Fonts", "Microsoft/Windows/Fonts")),
    ]


@cache
def _registered(path: Path) -> TTFont:
    font = TTFont(str(path), str(path))
    pdfmetrics.registerFont(font)
    return font


@cache
def own_font(bold: bool) -> TTFont:
    return _registered(RESOURCES / "fonts" / f"DejaVuSansCondensed{'-Bold' if bold else ''}.ttf")


@cache
def _installed() -> list[Path]:
    """TrueType files in their plain styles, those that tend to cover most first."""
    paths = (path for folder in font_folders() for path in folder.rglob("*.[tT][tT][fFcC]"))
    plain = (path for path in paths if not _STYLED.search(path.stem))
    return sorted(plain, key=lambda path: (not _BROAD.search(path.name), path))


@cache
def _coverage(path: Path) -> frozenset[int]:
    try:
        return frozenset(code for code, glyph in TTFontFile(str(path)).charToGlyph.items() if glyph)
    except Exception:  # ReportLab raises whatever it runs into in a font that it cannot embed
        return frozenset()


@cache
def font_for(letter: str, bold: bool) -> TTFont | None:
    code = ord(letter)
    for font in (own_font(bold), own_font(False)):
        if font.face.charToGlyph.get(code):
            return font
    return next((_registered(path) for path in _installed() if code in _coverage(path)), None)


def runs(text: str, bold: bool) -> Iterator[tuple[TTFont, str]]:
    """The text in stretches of one font. A letter that no font has becomes the stand-in."""
    if text.isascii():
        yield own_font(bold), text
        return
    for font, letters in groupby(text, lambda letter: font_for(letter, bold)):
        run = "".join(letters)
        yield (font, run) if font else (own_font(bold), STAND_IN * len(run))


@lru_cache(maxsize=16384)
def unit_width(text: str, bold: bool) -> float:
    """The text's width at a size of one point."""
    return sum(font.stringWidth(run, 1) for font, run in runs(text, bold))


def printable(text: str) -> str:
    """Accents joined to their letters, control characters as spaces, and invisible ones left out."""
    if text.isascii() and text.isprintable():
        return text
    letters = unicodedata.normalize("NFC", text)
    seen = (c for c in letters if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f")
    return "".join({"Cc": " ", "Zl": " ", "Zp": " ", "Cs": STAND_IN}.get(unicodedata.category(c), c) for c in seen)


def warnings_about(letters: set[str]) -> list[str]:
    found = []
    if missing := sorted(letter for letter in letters if not font_for(letter, False)):
        shown = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:8])
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        found.append(f"No installed TrueType font has {shown}{more}; {STAND_IN} is printed instead.")
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in letters):
        found.append("Right-to-left writing is printed letter by letter from left to right.")
    return found
