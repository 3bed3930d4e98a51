"""The arithmetic of a fair split. Amounts are copper pieces."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from models.core.errors import MusterError
from models.core.money import COIN_VALUES, Coins


class Portion(Struct, frozen=True, omit_defaults=True):
    """One sharer's part in a split."""

    who: str
    name: str
    shares: int
    carried: int = 0  # owed from the split before; less than 0 for one who had too much
    items: tuple[str, ...] = ()  # the names of what is claimed
    claimed: int = 0  # their value
    due: int = 0  # its shares of all that is split
    paid_in: int = 0  # from its own purse, for claims beyond what is due
    coins: Coins = Coins()

    @property
    def owed(self) -> int:
        """After the split. Less than 0 for one who owes the rest."""
        return self.carried + self.due + self.paid_in - self.claimed - self.coins.value


def divided(portions: Sequence[Portion], coins: Coins, purses: Mapping[str, int]) -> tuple[Portion, ...]:
    """Every coin is dealt out: first to those who lack most, and then by shares.

    One who claims too much pays in the difference, as far as its amount in `purses` goes.
    """
    shares = [each.shares for each in portions]
    if not any(shares) or min(shares) < 0:
        raise MusterError("somebody needs a share, and nobody can have less than none")
    dues = _apportioned(coins.value + sum(each.claimed for each in portions), shares)
    portions = [replace(each, due=due) for each, due in zip(portions, dues, strict=True)]
    portions = [replace(each, paid_in=min(max(0, -each.owed), purses.get(each.who, 0))) for each in portions]
    coins += Coins.worth(sum(each.paid_in for each in portions))
    lacking = [max(0, each.owed) for each in portions]
    needed = min(coins.value, sum(lacking))
    amounts = map(sum, zip(_apportioned(needed, lacking), _apportioned(coins.value - needed, shares), strict=True))
    return tuple(replace(each, coins=dealt) for each, dealt in zip(portions, _dealt(coins, list(amounts)), strict=True))


def _apportioned(amount: int, weights: Sequence[int]) -> list[int]:
    """In whole numbers that add up: the odd ones go to the greatest remainders."""
    whole = sum(weights) or 1
    parts = [amount * weight // whole for weight in weights]
    nearest = sorted(range(len(weights)), key=lambda place: -(amount * weights[place] % whole))
    for place in nearest[: amount - sum(parts)]:
        parts[place] += 1
    return parts


def _dealt(coins: Coins, amounts: Sequence[int]) -> list[Coins]:
    """Each gets a like mix of coins, and so of weight. The few that cannot be dealt are changed for smaller ones."""
    purses, changed = [Coins()] * len(amounts), 0
    for coin, number in coins.by_coin().items():
        number += changed // COIN_VALUES[coin]
        lacking = [amount - purse.value for amount, purse in zip(amounts, purses, strict=True)]
        counts = [number * each // (sum(lacking) or 1) for each in lacking]
        purses = [purse + Coins(**{coin: count}) for purse, count in zip(purses, counts, strict=True)]
        changed = (number - sum(counts)) * COIN_VALUES[coin]
    return purses
