"""Money, counted in copper pieces."""

import re
from decimal import Decimal

from msgspec import Struct

from models.core import limits
from models.core.errors import MusterError

GP = 100
COIN_VALUES = {"pp": 1000, "gp": GP, "sp": 10, "cp": 1}
_AMOUNT = re.compile(r"[\s,+]*(\d{1,3}(?:,\d{3})+|\d{1,12})(\.\d{1,2})?\s*(pp|gp|sp|cp|$)")


class Coins(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pp: int = 0
    gp: int = 0
    sp: int = 0
    cp: int = 0

    def __add__(self, other: "Coins") -> "Coins":
        return Coins(self.pp + other.pp, self.gp + other.gp, self.sp + other.sp, self.cp + other.cp)

    def __neg__(self) -> "Coins":
        return Coins(-self.pp, -self.gp, -self.sp, -self.cp)

    def __str__(self) -> str:
        return " ".join(f"{number:,} {coin}" for coin, number in self.by_coin().items() if number) or "0 gp"

    def by_coin(self) -> dict[str, int]:
        return {"pp": self.pp, "gp": self.gp, "sp": self.sp, "cp": self.cp}

    @property
    def count(self) -> int:
        return self.pp + self.gp + self.sp + self.cp

    @property
    def value(self) -> int:
        return sum(COIN_VALUES[coin] * number for coin, number in self.by_coin().items())

    @classmethod
    def worth(cls, copper: int) -> "Coins":
        """An amount in gold, silver and copper."""
        return cls(0, copper // GP, copper % GP // 10, copper % 10)

    def after_paying(self, copper: int) -> "Coins":
        """What is left after a payment: exact coins where they serve, gold first; else a coin is broken for change."""
        if copper > self.value:
            raise MusterError(f"{money_text(copper)} is more than the {money_text(self.value)} in the purse")
        purse, owed = self.by_coin(), copper
        for coin in ("gp", "pp", "sp", "cp"):
            paid = min(purse[coin], owed // COIN_VALUES[coin])
            purse[coin] -= paid
            owed -= paid * COIN_VALUES[coin]
        if owed:
            broken = next(coin for coin in reversed(COIN_VALUES) if purse[coin])
            purse[broken] -= 1
            return Coins(**purse) + Coins.worth(COIN_VALUES[broken] - owed)
        return Coins(**purse)


def copper(gold: Decimal | int) -> int:
    return round(gold * GP)


def money_text(copper: int) -> str:
    return ("-" if copper < 0 else "") + str(Coins.worth(abs(copper)))


def parse_coins(text: str) -> Coins:
    """Typed money such as "1,200 gp 5 sp". A bare number is gold."""
    coins, rest = Coins(), text.strip().lower()
    while match := _AMOUNT.match(rest):
        coin = match[3] or "gp"
        fraction = Decimal(match[2] or 0) * COIN_VALUES[coin]
        if fraction % 1:
            raise MusterError(f'"{text}" has a part of a copper piece')
        coins += Coins(**{coin: int(match[1].replace(",", ""))}) + Coins.worth(int(fraction))
        rest = rest[match.end() :]
    if rest or not text.strip():
        raise MusterError(f'"{text}" is not an amount of money; write it like "1,200 gp 5 sp"')
    if coins.count > limits.NUMBER:
        raise MusterError(f"an amount can be {limits.NUMBER:,} coins at most")
    return coins
