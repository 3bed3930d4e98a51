"""Numbers, money and weights in cells, with the marks of any country."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from models.core import limits
from models.core.errors import MusterError
from models.core.money import COIN_VALUES
from models.core.names import words
from models.core.weight import POUND
from models.exchange.tables.grid import Grid, Row
from models.exchange.tables.writing import METALS

_LONGEST = 80
_MONEY = {**COIN_VALUES, **{metal: COIN_VALUES[coin] for coin, metal in METALS.items()}}
_MONEY |= {f"{metal}piece": COIN_VALUES[coin] for coin, metal in METALS.items()}
_WEIGHT = {"lb": POUND, "pound": POUND, "oz": POUND // 16, "kg": 22_046, "ton": 2000 * POUND}
_COUNTED = dict.fromkeys(("x", "×", "pc", "ea", "charge", "unit", "troop", "men", "day", "ft", "xp", "%"), 1)
_DIGITS = r"[0-9]{1,3}(?:[ '’][0-9]{3})+(?![0-9/])(?:[.,][0-9]+)?|[0-9]*(?:[.,][0-9]+)+|[0-9]+"
_TERM = re.compile(
    rf"(?:(?:(?P<whole>[0-9]+(?:,[0-9]{{3}})*)[ -])?(?P<over>[0-9]+)/(?P<under>[1-9][0-9]*)"
    rf"|(?P<digits>{_DIGITS})(?:e(?P<power>[+-][0-9]{{1,2}}))?)"
    r" ?(?P<unit>[a-z×%]+(?: pieces?)?)?\.?[ ,+]*"
)
_AROUND = re.compile(r"^(?:[x×~+]|about|ca\.) ?| ?(?:each|ea\.?|apiece|\*)$")
_VULGAR = re.compile(r" ?([¼-¾⅐-⅞])")
_MARKED = re.compile(r"[0-9]*(?:[.,][0-9]+)+")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # a thousand and more, or three decimal places
_MANTISSA = re.compile(r"[0-9][.,][0-9]+")
_GROUPED = {".": re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]*"), ",": re.compile(r"[0-9]{1,3}(?:\.[0-9]{3})+|[0-9]*")}
_OTHER = {".": ",", ",": "."}


class Numbers:
    """Reads a grid's cells. What "1.200" is depends on the rest of its column, and failing that, of the table."""

    def __init__(self, grid: Grid, fields: tuple[str, ...]) -> None:
        self._grid = grid
        self._marks = {field: _decimal_marks({row.text(field) for row in grid.rows}) for field in fields}
        self._read: dict[tuple[str, str], Fraction] = {}

    def whole(self, row: Row, field: str, least: int = 0) -> int | None:
        number = self._amount(row, field, _COUNTED, "", least < 0)
        if number is not None and (number.denominator != 1 or number < least):
            with self._grid.at(row, field):
                raise MusterError(
                    f'expected a whole number{f" from {least} up" * (least > 0)}, not "{row.text(field)}"'
                )
        return None if number is None else int(number)

    def copper(self, row: Row, field: str) -> Fraction | None:
        return self._amount(row, field, _MONEY, "gp")

    def weight(self, row: Row, field: str) -> Fraction | None:
        """In the parts of a pound that Muster counts."""
        return self._amount(row, field, _WEIGHT, "lb")

    def _amount(
        self, row: Row, field: str, units: Mapping[str, int], usual: str, signed: bool = False
    ) -> Fraction | None:
        if not (text := row.text(field)):
            return None
        if text.lower() in ("free", "none", "negligible"):
            return Fraction(0)
        if (field, text) not in self._read:
            with self._grid.at(row, field):
                negative = signed and text[0] in "-−–"
                self._read[field, text] = self._sum(row, field, text[negative:], units, usual) * (-1 if negative else 1)
        return self._read[field, text]

    def _sum(self, row: Row, field: str, text: str, units: Mapping[str, int], usual: str) -> Fraction:
        in_title = (word.removesuffix("s") for word in words(self._grid.title(field)) if usual)
        bare = units.get(next((word for word in in_title if word in units), usual), 1)
        rest = _VULGAR.sub(lambda part: " " + unicodedata.normalize("NFKD", part[1]), text[: _LONGEST + 1].lower())
        rest = _AROUND.sub("", unicodedata.normalize("NFKC", rest).replace("\u2044", "/")).strip()
        total, like = Fraction(0), {"gp": 'money such as "1,200 gp"', "lb": 'a weight such as "2.5 lb"'}
        while True:
            term = _TERM.match(rest) if len(text) <= _LONGEST else None
            unit = (term["unit"] or "").replace(" ", "").removesuffix("s") if term else ""
            rest = rest[term.end() :] if term else rest
            if not term or (unit and unit not in units) or (rest and not (unit and usual)):
                raise MusterError(f'expected {like.get(usual, "a number")}, not "{text[:_LONGEST]}"')
            if term["over"]:
                number = int((term["whole"] or "0").replace(",", "")) + Fraction(int(term["over"]), int(term["under"]))
            elif term["power"] and _MANTISSA.fullmatch(term["digits"]):
                number = Fraction(f"{term['digits'].replace(',', '.')}e{term['power']}")
            else:
                number = self._decimal(row, field, term["digits"], usual) * Fraction(10) ** int(term["power"] or 0)
            if number > limits.NUMBER:
                raise MusterError(f"a number can be {limits.NUMBER:,} at most")
            total += number * units.get(unit, bare)
            if not rest:
                return total

    def _decimal(self, row: Row, field: str, typed: str, usual: str) -> Fraction:
        digits = re.sub("[ '’]", "", typed)
        mark = self._settled(row, field, digits, usual) if _EITHER.fullmatch(digits) else _decimal_mark(digits)
        whole, _, part = digits.partition(mark)
        if not _GROUPED[mark].fullmatch(whole) or (part and not part.isdigit()):
            raise MusterError(f'"{typed}" is not a number')
        return Fraction(f"0{whole.replace(_OTHER[mark], '')}.{part or 0}")

    def _settled(self, row: Row, field: str, digits: str, usual: str) -> str:
        """The decimal mark, for a number that does not show it."""
        mark, own = digits[-4], self._marks.get(field, set())
        if not usual:
            return _OTHER[mark]  # a count has no decimals
        if len(own) > 1:
            raise MusterError(f'"{digits}" can be read two ways, as this column has both decimal points and commas')
        if len(marks := own or set[str]().union(*self._marks.values())) == 1:
            return next(iter(marks))
        # No coin is a thousandth of a gold piece. Spreadsheets part cells with semicolons where the comma is decimal.
        decimal = _OTHER[mark] if usual == "gp" else "," if self._grid.header.separator == ";" else "."
        reading = "decimals" if decimal == mark else "thousands"
        text = (
            f'In column "{self._grid.title(field)}", the mark in numbers such as 1{mark}200 is taken to show {reading}.'
        )
        self._grid.remark("assumed", text, row.line)
        return decimal


def _decimal_marks(cells: set[str]) -> set[str]:
    numbers = (number for cell in cells for number in _MARKED.findall(cell[:_LONGEST]))
    return {_decimal_mark(number) for number in numbers if not _EITHER.fullmatch(number)}


def _decimal_mark(digits: str) -> str:
    """The last mark, unless that comes twice and so parts thousands."""
    last = max(".,", key=digits.rfind)
    return _OTHER[last] if digits.count(last) > 1 else last
