"""Reading a typed list of the defeated, such as "2 x CR 5, 4 x 1/2, 3 trolls"."""

import re
from fractions import Fraction

from models.content.library import Library
from models.core.errors import MusterError

_MOST_CREATURES, _HIGHEST_RATING = 10_000, 100
_PART = re.compile(r"(?:([0-9]{1,9})(?:\s*[x×*](?![a-bd-z])\s*|\s*(?=cr)|\s+))?(.+)")
_RATING = re.compile(r"(?:cr\s*)?([0-9]{1,9}(?:/[1-9][0-9]?)?)")


def read_tally(text: str, library: Library) -> list[Fraction]:
    """A challenge rating for each creature."""
    found: list[Fraction] = []
    for part in filter(None, (_PART.fullmatch(" ".join(each.split())) for each in re.split("[,;+]", text.lower()))):
        number = int(part[1] or 1)
        if len(found) + number > _MOST_CREATURES:
            raise MusterError(f"an award is for {_MOST_CREATURES:,} creatures at most")
        found += [_rating(part[2], library)] * number
    return found


def _rating(text: str, library: Library) -> Fraction:
    if written := _RATING.fullmatch(text):
        rating = Fraction(written[1])
        if not 0 < rating <= _HIGHEST_RATING or (rating > 1 and rating.denominator > 1):
            raise MusterError(f"a CR is a fraction below 1 or a whole number up to {_HIGHEST_RATING}, not {written[1]}")
        return rating
    singulars = {text, text.removesuffix("s"), text.removesuffix("es"), re.sub("ves$", "f", text)}
    singulars.add(re.sub("ies$", "y", text))
    named = next((monster for monster in library.creatures if monster.name.lower() in singulars), None)
    return Fraction((named or library.creatures.find(text)).challenge)
