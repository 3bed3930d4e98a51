"""Getting, packing, wearing and parting with gear. Packing neither makes nor loses anything."""

from functools import partial

from models.actions import breakage, items, ledger, lights, packing
from models.actions.steps import in_one_step
from models.content.items import Design, Use
from models.core.money import Coins
from models.gear.item import Item

EVERYDAY = ("backpack", "sack", "torch", "adventurers-kit", "dagger", "full-plate")


def get_an_item(user):
    kind = user.one(EVERYDAY) if user.maybe() else user.one(user.library.items).id
    user.do(items.give_item, user.who(), Design(item=kind), user.one([1, 1, 3]))


def get_a_name_alone(user):
    user.do(items.give_name_alone, user.who(), user.name())


def buy_at_a_price(user):
    who, price = user.hero().id, user.number(1, 9000)
    purse = user.purse(who)
    user.do(items.buy_item, who, Design(item=user.one(EVERYDAY)), price=price)
    assert user.purse(who) == purse - price


def buy_two_things_in_one_step(user):
    """If there is too little for the second, the first is not bought either."""
    who, prices = user.hero().id, (user.number(1, 500), user.one([70, 10**8]))
    purse = user.purse(who)
    steps = [partial(items.buy_item, holder_id=who, design=Design(item="torch"), price=price) for price in prices]
    user.do(in_one_step, "Go shopping", steps)
    assert user.purse(who) == purse - sum(prices)


def sell(user):
    item, price = user.holding().item, user.one([None, 250])
    purse, count = user.purse(item.holder), user.all_items()
    user.do(items.sell_item, item.id, price=price)
    assert user.all_items() == count - item.count
    assert price is None or user.purse(item.holder) == purse + price


def throw_away(user):
    holding, count = user.holding(), user.all_items()
    user.do(items.remove_item, holding.item.id)
    assert user.all_items() == count - sum(inner.item.count for inner in holding.walk())


def change_its_use(user):
    count = user.all_items()
    user.do(packing.set_use, user.holding().item.id, user.one(Use))
    assert user.all_items() == count


def split_a_stack(user):
    item, count = user.holding(lambda holding: holding.item.count > 1).item, user.all_items()
    user.do(packing.split_stack, item.id, user.number(1, item.count))
    assert user.all_items() == count


def hand_over(user):
    item, count = user.holding().item, user.all_items()
    user.do(packing.move_item, item.id, user.creature().id, count=user.number(1, item.count))
    assert user.all_items() == count


def pack(user):
    container, count = user.holding(lambda holding: holding.takes_contents).item, user.all_items()
    user.do(packing.move_item, user.holding().item.id, container.holder, container.id)
    assert user.all_items() == count


def put_coins_away(user):
    who, coins = user.hero().id, Coins(gp=user.number(1, 30))
    purse, count = user.purse(who), user.all_items()
    user.do(packing.stash_coins, who, coins)
    assert (user.purse(who), user.all_items()) == (purse - coins.value, count + coins.gp)


def hand_over_coins(user):
    giver, receiver, coins, total = user.hero().id, user.creature().id, user.coins(), user.all_coins()
    purse = user.purse(receiver)
    user.do(ledger.hand_over_coins, giver, receiver, coins)
    assert (user.all_coins(), user.purse(receiver)) == (total, purse + coins.value)


def count_or_rename(user):
    item = user.holding().item
    user.do(*user.one([(items.set_count, item.id, user.number(0, 5)), (items.rename_item, item.id, user.name())]))


def light_a_torch(user):
    torch = user.do(items.give_item, user.who(), Design(item="torch"), 2).put[0]
    user.do(lights.light_or_put_out, user.record(Item, lambda item: item.lit or item.id == torch.id).id)


def damage_or_mend(user):
    item = user.holding(lambda holding: holding.gear.parts or holding.gear.armor).item
    user.do(*((breakage.mend_item, item.id) if item.damage else (breakage.damage_item, item.id, user.number(1, 30))))
