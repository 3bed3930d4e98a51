"""What the dice box takes: sums such as "4d6kh3 + 1d8 - 1", with a comment after them."""

import re
from fractions import Fraction
from functools import lru_cache
from random import Random

from msgspec import Struct

from models.core import limits
from models.core.errors import MusterError
from models.core.words import decimal_text

_TERM = re.compile(
    r"\s*(?P<sign>[-+−–])?\s*"
    r"(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?:(?P<keep>k[hl]?|d[hl])(?P<number>[0-9]*))?|(?P<flat>[0-9]+))"
    r"(?=$|[-+−–\s#:,])",
    re.IGNORECASE,
)
_ARITHMETIC = re.compile(r"\s*(?:[-+−–*×/^]|x\s*[0-9]|[0-9]*d[0-9%]|k[hl]?[0-9])", re.IGNORECASE)
_EXAMPLES = 'write it like "2d6+3" or "4d6kh3", with any comment after a space'


class Term(Struct, frozen=True):
    """So many dice, of which the highest or lowest few count. With no sides it is the plain number `count`."""

    sign: int
    count: int
    sides: int = 0
    kept: int = 0
    highest: bool = True

    def __str__(self) -> str:
        if not self.sides:
            return str(self.count)
        keep = f"k{'h' if self.highest else 'l'}{self.kept}" if self.kept < self.count else ""
        return f"{self.count}d{self.sides}{keep}"

    @property
    def bounds(self) -> tuple[int, int]:
        least, most = (self.kept, self.kept * self.sides) if self.sides else (self.count, self.count)
        return (least, most) if self.sign > 0 else (-most, -least)

    @property
    def mean(self) -> Fraction:
        if not self.sides or self.kept == self.count:
            return Fraction(sum(self.bounds), 2)
        best = _mean_of_highest(self.count, self.sides, self.kept)
        return self.sign * (best if self.highest else self.kept * (self.sides + 1) - best)

    def roll(self, chance: Random) -> "RolledTerm":
        faces = tuple(chance.randint(1, self.sides) for _ in range(self.count if self.sides else 0))
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.highest)
        return RolledTerm(self, faces, frozenset(ranked[self.kept :]))


class RolledTerm(Struct, frozen=True):
    term: Term
    faces: tuple[int, ...]
    dropped: frozenset[int]  # places among the faces

    @property
    def total(self) -> int:
        kept = sum(face for place, face in enumerate(self.faces) if place not in self.dropped)
        return self.term.sign * (kept if self.faces else self.term.count)

    def __str__(self) -> str:
        faces = (f"{face} dropped" if place in self.dropped else str(face) for place, face in enumerate(self.faces))
        return f"{self.term}: {', '.join(faces)}" if self.faces else str(self.term)


class Expression(Struct, frozen=True):
    terms: tuple[Term, ...]
    comment: str = ""

    def __str__(self) -> str:
        return "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms).removeprefix("+")

    @property
    def bounds(self) -> tuple[int, int]:
        return sum(term.bounds[0] for term in self.terms), sum(term.bounds[1] for term in self.terms)

    @property
    def mean(self) -> Fraction:
        return sum((term.mean for term in self.terms), Fraction())

    @property
    def outlook(self) -> str:
        """Such as "3 to 18, mean 12.24"."""
        least, most = self.bounds
        mean = decimal_text(float(self.mean))
        return f"{least:,} to {most:,}, mean {mean}" if least < most else f"always {least:,}"

    def roll(self, chance: Random) -> tuple[RolledTerm, ...]:
        return tuple(term.roll(chance) for term in self.terms)


def parse_expression(text: str) -> Expression:
    text = " ".join(text.split())
    if len(text) > limits.FORMULA_CHARACTERS:
        raise MusterError(f"a roll can be {limits.FORMULA_CHARACTERS} characters long at most")
    terms, place = list[Term](), 0
    while (match := _TERM.match(text, place)) and (match["sign"] or not terms):
        terms.append(_term(match))
        place = match.end()
    rest = text[place:]
    if not terms:
        raise MusterError(f'"{text}" is not a roll; {_EXAMPLES}' if text else f"there is no roll; {_EXAMPLES}")
    if _ARITHMETIC.match(rest):
        raise MusterError(f'"{rest.strip()}" cannot follow {text[:place]}; join dice and numbers with + or -')
    if sum(term.count for term in terms if term.sides) > limits.DICE_IN_A_ROLL:
        raise MusterError(f"a roll can have {limits.DICE_IN_A_ROLL:,} dice at most")
    return Expression(tuple(terms), rest.lstrip(" #:,"))


def _term(match: re.Match[str]) -> Term:
    sign, written = 1 if match["sign"] in (None, "+") else -1, match[0].lstrip(" +-−–")
    count = int(match["flat"] or match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"] or 0)
    if max(count, sides) > limits.NUMBER:
        raise MusterError(f"a number in a roll can be {limits.NUMBER:,} at most")
    if match["flat"]:
        return Term(sign, count)
    if not count or not sides:
        raise MusterError(f"{written} has no {'sides' if count else 'dice'}")
    if not (keep := (match["keep"] or "").lower()):
        return Term(sign, count, sides, count)
    number = int(match["number"] or 1)
    kept = number if keep[0] == "k" else count - number
    if not 1 <= kept <= count:
        raise MusterError(f"{written} must keep from 1 to {count:,} of its dice")
    if sides > limits.SIDES_OF_KEPT_DICE:
        raise MusterError(f"dice that are kept or dropped can have {limits.SIDES_OF_KEPT_DICE} sides at most")
    return Term(sign, count, sides, kept, highest=keep not in ("kl", "dh"))


@lru_cache(maxsize=64)
def _mean_of_highest(count: int, sides: int, kept: int) -> Fraction:
    """Each face adds 1 for every kept die that reaches it: all of them, unless fewer dice than that reach it."""
    lacking = 0
    for below in range(1, sides):
        ways = below**count  # in which none of the dice is above this face; then one, two and so on
        for above in range(kept):
            lacking += (kept - above) * ways
            ways = ways * (count - above) * (sides - below) // ((above + 1) * below)
    return kept * sides - Fraction(lacking, sides**count)
