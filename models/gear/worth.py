"""What the things that someone has are worth, in copper pieces."""

from collections.abc import Iterable

from models.content.items import VALUABLES, ItemKind
from models.content.library import Library
from models.core.money import Coins
from models.gear.inventory import Holding
from models.gear.price import cost
from models.stats.breakdown import Breakdown

_COIN_TAG = "coin:"
_AS_GOOD_AS_CASH = ("trade good", *VALUABLES)


def worth(holding: Holding, library: Library, count: int | None = None) -> Breakdown:
    """The market price of a stack, or of `count` of it, without its contents."""
    item = holding.item
    price = less_charges(cost(holding.gear, library).price, holding.gear.kind.charges, item.charges_used)
    more = (count or item.count) - 1
    return price.plus(f"{more:,} more", price.total * more)


def less_charges(price: Breakdown, charges: int, used: int) -> Breakdown:
    """SRD, "Charges, Doses, and Multiple Uses"."""
    return (
        price.plus(f"{used} of {charges} charges used", -price.total * used // charges) if charges and used else price
    )


def sale_price(holding: Holding, library: Library, count: int | None = None) -> int:
    """SRD, "Selling Loot": half the price, but all of it for trade goods, gems and art."""
    total = worth(holding, library, count).total
    return total if holding.gear.kind.category in _AS_GOOD_AS_CASH else total // 2


def coin_of(kind: ItemKind) -> str:
    """Which coin the item is, such as "gp". Coins outside the purse are items, so that they can go where items go."""
    coins = (tag.removeprefix(_COIN_TAG) for tag in kind.tags if tag.startswith(_COIN_TAG))
    return next((coin for coin in coins if coin in Coins.__struct_fields__), "")


def coins_among(holdings: Iterable[Holding]) -> Coins:
    return sum((Coins(**{coin: h.item.count}) for h in holdings if (coin := coin_of(h.gear.kind))), Coins())
