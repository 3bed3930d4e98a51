"""Designing items, and buying or improving them."""

from msgspec.structs import replace

from models.actions import designs, items, ledger
from models.content.entry import Pick
from models.content.items import Design
from models.core.money import GP, Coins


def _any_design(user):
    """Not always a legal one."""
    kind = user.one(kind for kind in user.library.items if (kind.weapon or kind.armor) and not kind.built_on)
    plus = user.number(0, 3)
    properties = (Pick(user.one(user.library.properties).id),) if plus and user.maybe(0.4) else ()
    material = user.one(user.library.materials).id if user.maybe(0.2) else ""
    return Design(item=kind.id, material=material, masterwork=bool(plus), enhancement=plus, properties=properties)


def give_a_design(user):
    coins, count = user.all_coins(), user.all_items()
    user.do(items.give_item, user.who(), _any_design(user), reason=user.one(["", "a gift"]))
    assert (user.all_coins(), user.all_items()) == (coins, count + 1)


def buy_a_design(user):
    who = user.who()
    user.do(ledger.receive, who, Coins(pp=user.number(1, 2000)))
    purse, count = user.purse(who), user.all_items()
    user.do(designs.buy_in_use, who, _any_design(user))
    assert user.purse(who) <= purse
    assert user.all_items() == count + 1


def buy_an_improvement(user):
    item = user.holding(lambda holding: holding.gear.armor and holding.item.design.masterwork).item
    user.do(ledger.receive, item.holder, Coins(pp=1000))
    purse, count, plus = user.purse(item.holder), user.all_items(), item.design.enhancement
    user.do(designs.buy_improvement, item.id, replace(item.design, enhancement=plus + 1))
    assert user.all_items() == count
    assert purse - user.purse(item.holder) >= ((plus + 1) ** 2 - plus**2) * 1000 * GP  # SRD, "Magic Armor"


def save_a_design(user):
    name = f"Heirloom {user.number(1, 9)}"
    user.do(designs.save_design, _any_design(user), name)
    user.do(items.give_item, user.who(), Design(item=user.library.items.find(name).id))
