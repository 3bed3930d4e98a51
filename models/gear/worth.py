"""What the things that someone has are worth, in copper pieces."""

from collections.abc import Iterable

from models.content.items import ItemKind
from models.content.library import Library
from models.core.money import Coins
from models.gear.inventory import Holding
from models.gear.price import cost
from models.stats.breakdown import Breakdown

_COIN_TAG = "coin:"
_TRADE_GOODS = "trade good"


def worth(holding: Holding, library: Library, count: int | None = None) -> Breakdown:
    """The market price of a stack, or of `count` of it, without its contents."""
    price, charges, item = cost(holding.gear, library).price, holding.gear.kind.charges, holding.item
    if charges and item.charges_used:  # SRD, "Charges, Doses, and Multiple Uses"
        price = price.plus(
            f"{item.charges_used} of {charges} charges used", -price.total * item.charges_used // charges
        )
    more = (count or item.count) - 1
    return price.plus(f"{more:,} more", price.total * more)


def sale_price(holding: Holding, library: Library, count: int | None = None) -> int:
    """SRD, "Selling Loot": half the price, but all of it for trade goods."""
    total = worth(holding, library, count).total
    return total if holding.gear.kind.category == _TRADE_GOODS else total // 2


def coin_of(kind: ItemKind) -> str:
    """Which coin the item is, such as "gp". Coins outside the purse are items, so that they can go where items go."""
    coins = (tag.removeprefix(_COIN_TAG) for tag in kind.tags if tag.startswith(_COIN_TAG))
    return next((coin for coin in coins if coin in Coins.__struct_fields__), "")


def coins_among(holdings: Iterable[Holding]) -> Coins:
    return sum((Coins(**{coin: h.item.count}) for h in holdings if (coin := coin_of(h.gear.kind))), Coins())
