"""Filling in the rest of a character: its build, its starting gold and its gear."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from models.actions.experience import give_least_xp
from models.actions.items import give_item
from models.actions.ledger import pay, receive
from models.actions.packing import set_use
from models.actions.steps import Action, in_one_step
from models.advancement.fill import filled
from models.advancement.finding import Topic
from models.advancement.shopping import Shopper
from models.advancement.wealth import STARTING_GOLD_UNIT, expected_wealth, starting_dice, worth_of_gear
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import COIN_VALUES, GP, Coins

POCKET_MONEY = 100 * GP  # the most that is left over in coin when gear is filled in; more would be a burden
_MOST_IN_GOLD = 500 * GP  # starting wealth beyond this comes in platinum, for its weight


def take_starting_gold(table: Table, creature_id: str, rolled: bool = True) -> Change:
    """Its class's roll; or, unrolled, what it lacks of the wealth that is usual at its level."""
    sheet = table.sheet(creature_id)
    lacking = max(0, expected_wealth(sheet) - worth_of_gear(sheet) - sheet.creature.coins.value)
    amount = starting_dice(sheet).roll(table.dice).total * STARTING_GOLD_UNIT if rolled else lacking
    platinum = max(0, amount - _MOST_IN_GOLD) // COIN_VALUES["pp"]
    coins = Coins(pp=platinum) + Coins.worth(amount - platinum * COIN_VALUES["pp"])
    return receive(table, creature_id, coins, "starting gold")


def fill_in(table: Table, creature_id: str, topics: Collection[Topic] | None = None, wealth: int = 0) -> Change:
    """Finish these parts of a build, or all. With a `wealth` in copper pieces, gear too, and its bonus spells."""

    if not table.sheet(creature_id).level:
        raise MusterError("choose a class first, and the rest can follow from it")

    def finish(table: Table, topics: Collection[Topic] | None) -> Change:
        before = table.sheet(creature_id)
        after = filled(before, topics).creature
        return Change("", (after,) if after != before.creature else ())

    steps: list[Action] = [partial(finish, topics=topics)]
    if wealth:
        steps.append(partial(equip, creature_id=creature_id, wealth=wealth))
        steps.append(partial(finish, topics=["spells"] if topics else topics))  # for what the gear has opened
        sheet = table.sheet(creature_id)
        if sheet.creature.role == "pc" and not sheet.creature.xp:  # it is starting out, above 1st level perhaps
            steps.append(partial(give_least_xp, creature_id=creature_id))
    return in_one_step(table, f"{table.creature(creature_id).name}: fill in the rest", steps)


def equip(table: Table, creature_id: str, wealth: int) -> Change:
    """Gear, worn and in hand, until all that it owns is worth `wealth`. Its own coins count, and are spent last."""
    sheet = table.sheet(creature_id)
    budget, purse = max(0, wealth - worth_of_gear(sheet)), sheet.creature.coins.value
    shopper = Shopper(sheet, budget)
    purchases = shopper.purchases()
    unspent = budget - sum(purchase.price for purchase in purchases)
    steps: list[Action] = [partial(give_item, holder_id=creature_id, design=p.design, use=p.use) for p in purchases]
    steps += [partial(set_use, item_id=item_id, use=use) for item_id, use in shopper.to_take_up]
    if purchases and unspent < purse:
        steps.append(partial(pay, creature_id=creature_id, copper=purse - max(unspent, purse - budget), reason="gear"))
    elif purchases and not purse:
        coins = Coins.worth(min(unspent, POCKET_MONEY))
        steps.append(partial(receive, creature_id=creature_id, coins=coins, reason="left over from gear"))
    change = in_one_step(table, f"{sheet.creature.name}: fill in gear", steps)
    return replace(change, log=table.log(f"{sheet.creature.name} is equipped.") if purchases else ())
