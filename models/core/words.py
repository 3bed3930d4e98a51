"""Small pieces of English."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Join as "a, b and c"."""
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """Count as "1 feat" or "2 feats"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(chance: Fraction) -> str:
    """To a tenth. Only what is certain reads as 0% or 100%."""
    tenths = round(chance * 1000) if chance in (0, 1) else min(999, max(1, round(chance * 1000)))
    return f"{tenths / 10:g}%"


def decimal_text(number: float | Decimal) -> str:
    """To two places at most: "1,200" or "12.25"."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def capitalized(text: str) -> str:
    """The text with its first letter in upper case, and the rest as it was."""
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    return text[:1].lower() + text[1:]
