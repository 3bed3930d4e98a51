"""Weight, counted in ten-thousandths of a pound, so that a quarter of an arrow's weight is still whole."""

from decimal import Decimal

from models.core.words import decimal_text

POUND = 10_000
COIN = POUND // 50


def from_pounds(pounds: Decimal | int) -> int:
    return round(pounds * POUND)


def weight_text(weight: int, unit: str = " lb") -> str:
    return decimal_text(Decimal(weight) / POUND) + unit
