"""Sizes of paper and of cards, in points."""

import locale
import os
import re

from msgspec import Struct

MM = 72 / 25.4
# The countries whose usual paper is Letter, by code and as Windows names the largest of them.
_LETTER_LANDS = re.compile(r"[_-](US|CA|MX|PH|CL|CO|VE|CR|GT|PA|PR|SV|NI|DO|BZ|United States|Canada|Mexico)\b")


class Paper(Struct, frozen=True):
    name: str
    width: float
    height: float


A4 = Paper("A4", 210 * MM, 297 * MM)
LETTER = Paper("Letter", 612, 792)
PAPERS = {"a4": A4, "letter": LETTER}

CARD = Paper("70 × 120 mm", 70 * MM, 120 * MM)  # a tarot sleeve; on a smaller card the bands are too tight to read


def usual_paper() -> Paper:
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None)
    return LETTER if _LETTER_LANDS.search(named or locale.setlocale(locale.LC_CTYPE)) else A4
