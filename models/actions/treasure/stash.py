"""The party's stash: a creature that no list shows, made when it is first given something."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from models.actions.fight.setup.staging import checked_name
from models.actions.items import give_item, sell_item
from models.actions.ledger import receive
from models.actions.stacks import check_count, holding_of, merged
from models.actions.steps import Action, in_one_step
from models.campaign.roster import STASH, STASH_NAME
from models.campaign.table import Table
from models.content.items import Use
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import Coins, money_text, parse_coins
from models.core.weight import COIN
from models.core.words import counted, listed
from models.creature.creature import Creature
from models.creature.disguise import known_label
from models.encounter.records import Encounter, Treasure
from models.gear.inventory import Holding
from models.gear.item import Item
from models.gear.legality import check_design
from models.gear.outfitter import is_fitted
from models.gear.reading import read_item
from models.gear.secret import Secret
from models.stats.size import Size

LOOT = "loot"  # the topic of the log


def reaching(table: Table, holder_id: str, action: Action) -> Change:
    """An action that gives something to a holder, which may be a stash that is not made yet."""
    if holder_id != STASH or table.campaign.find(Creature, STASH):
        return action(table)
    races = (*table.library.races, *table.library.races.by_id.values())  # a retired one will do
    race = next(race for race in races if race.size is Size.MEDIUM)  # it sizes what has no size
    opened = Change("", (Creature(id=STASH, name=STASH_NAME, race=race.id, role="stash"),))
    change = action(table.after(opened))
    made = () if any(record.id == STASH for record in change.put) else opened.put
    return replace(change, put=(*change.put, *made)) if change else change


def stashed(table: Table) -> tuple[Coins, tuple[Holding, ...]]:
    """Its coins, and the items that are in no container."""
    stash = table.campaign.find(Creature, STASH)
    return (stash.coins, table.sheet(STASH).fitted.top) if stash else (Coins(), ())


def stash_weight(table: Table) -> int:
    coins, holdings = stashed(table)
    return coins.count * COIN + sum(holding.weight for holding in holdings)


def read_treasure(table: Table, typed: str) -> tuple[Coins, tuple[Treasure, ...]]:
    """Coins such as "120 gp 40 sp", or an item as players say it: "3 potions of cure light wounds"."""
    if re.fullmatch(r"([\d\s,.+]+([pgsc]p|$))+", typed.strip().lower()[:60]):
        return parse_coins(typed), ()
    design, count = read_item(checked_name(typed, "treasure"), table.library)
    check_design(design, table.rulebook.outfitter)
    check_count(count)
    return Coins(), (Treasure(design, count),)


def as_found(table: Table, treasures: Iterable[Treasure], unidentified: bool) -> tuple[Treasure, ...]:
    """Only magic can be unidentified."""
    gear = table.rulebook.outfitter.gear
    return tuple(replace(each, unidentified=unidentified and gear(each.design).is_magic) for each in treasures)


def item_of(treasure: Treasure, holder_id: str = "", item_id: str = "") -> Item:
    design, count, used = treasure.design, treasure.count, treasure.charges_used
    item = Item(id=item_id, holder=holder_id, design=design, count=count, charges_used=used)
    return Secret(treasure.unidentified).on(item)


def known_as(table: Table, treasure: Treasure) -> str:
    return known_label(item_of(treasure), table.rulebook.outfitter.gear(treasure.design), table.rulebook)


def give_treasure(table: Table, holder_id: str, treasure: Treasure) -> Change:
    """A step of an action, which says nothing in the log. What has no size of its own fits its finder."""
    design = treasure.design
    if table.library.items[design.item].contents:
        return replace(give_item(table, holder_id, design, treasure.count, Use.CARRIED, reason="treasure"), log=())
    if not design.size and is_fitted(table.library.items[design.item]):
        treasure = replace(treasure, design=replace(design, size=table.sheet(holder_id).body.size))
    return merged(table, item_of(treasure, holder_id, table.new_id()))


def stash_loot(table: Table, coins: Coins, treasures: Sequence[Treasure] = ()) -> Change:
    _check_something(coins, treasures)
    steps = (
        partial(receive, creature_id=STASH, coins=coins, reason="treasure"),
        *(partial(give_treasure, holder_id=STASH, treasure=each) for each in treasures),
    )
    change = reaching(table, STASH, partial(in_one_step, label="Stash treasure", actions=steps))
    found = [str(coins)] * bool(coins.count) + [known_as(table, each) for each in treasures]
    return replace(change, log=table.log(f"The party finds {listed(found)}.", topic=LOOT))


def lay_loot(table: Table, encounter_id: str, coins: Coins, treasures: Sequence[Treasure] = ()) -> Change:
    """Add to what an encounter has to be found."""
    _check_something(coins, treasures)
    encounter = table.campaign.get(Encounter, encounter_id)
    richer = replace(encounter, treasure=(*encounter.treasure, *treasures))
    if coins.count:
        left = Coins() if encounter.coins_taken else encounter.coins
        richer = replace(richer, coins=parse_coins(str(left + coins)), coins_taken=False)  # which checks the limit
    return Change(f"{encounter.name}: add treasure", (richer,))


def selling_price(table: Table, item_id: str) -> int:
    return table.ruleset.sale_price(holding_of(table, item_id), table.library, None)


def sell_items(table: Table, item_ids: Sequence[str]) -> Change:
    """Each at the usual price, to its holder's purse."""
    if not (holdings := [holding_of(table, each) for each in dict.fromkeys(item_ids)]):
        raise MusterError("choose what to sell first")
    price = sum(selling_price(table, each.item.id) for each in holdings)
    # Containers go last, or what falls out of one could join another stack before its own turn.
    steps = (partial(sell_item, item_id=each.item.id) for each in sorted(holdings, key=lambda each: each.depth))
    names = listed(known_label(each.item, each.gear, table.rulebook) for each in holdings)
    change = in_one_step(table, f"Sell {counted(len(holdings), 'item')}", steps)
    return replace(change, log=table.log(f"The party sells {names} for {money_text(price)}.", topic=LOOT))


def _check_something(coins: Coins, treasures: Sequence[Treasure]) -> None:
    if not coins.count and not treasures:
        raise MusterError("this treasure has nothing in it")
