"""Splitting the stash, and the record of each split."""

from collections.abc import Callable, Iterator
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from models.actions.ledger import pay, receive, take_coins
from models.actions.packing import move_item
from models.actions.stacks import coin_design, merged
from models.actions.steps import Action, in_one_step
from models.actions.treasure.stash import LOOT, selling_price, stashed
from models.campaign.campaign import Campaign
from models.campaign.records import RuleState
from models.campaign.roster import STASH
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.core.money import Coins, money_text
from models.core.words import listed
from models.creature.disguise import known_label
from models.gear.inventory import Holding
from models.gear.item import Item
from models.gear.worth import coin_of, worth
from models.treasure.shares import Portion, divided

FUND = "Party fund"
_KIND = "treasure/split"


class Terms(Struct, frozen=True):
    shares: dict[str, int]  # by creature; the stash's are kept for the party
    claims: dict[str, str] = {}  # who takes each item
    at_market: bool = False  # a claim counts at its market price, and not at what it would sell for
    pay_in: bool = False  # whoever claims too much pays the difference now
    carry: bool = True  # what was owed before still stands


class Split(Struct, frozen=True):
    time: int
    portions: tuple[Portion, ...]
    note: str = ""
    id: str = ""

    @property
    def total(self) -> int:
        return sum(portion.due for portion in self.portions)


def splits(campaign: Campaign) -> list[Split]:
    """The oldest first."""
    return [msgspec.convert(each.data | {"id": each.id}, Split) for each in campaign.where(RuleState, "rule", _KIND)]


def balances(campaign: Campaign) -> dict[str, int]:
    """What each is owed since its last split."""
    return {portion.who: portion.owed for split in splits(campaign) for portion in split.portions}


def claimable(table: Table) -> list[Holding]:
    """A container is claimed with its contents. Coins outside the purse are the party's fund."""
    return [holding for holding in stashed(table)[1] if not coin_of(holding.gear.kind)]


def claim_value(table: Table, holding: Holding, at_market: bool) -> int:
    return sum(
        worth(each, table.library).total if at_market else selling_price(table, each.item.id) for each in holding.walk()
    )


def plan_split(table: Table, terms: Terms) -> tuple[Portion, ...]:
    """One with no share has a part only if it claims something, or is owed or owes."""
    holdings = {holding.item.id: holding for holding in claimable(table)}
    if not terms.claims.keys() <= holdings.keys():
        raise MusterError("something that is claimed is no longer in the stash")
    before, portions = balances(table.campaign), []
    for who in dict.fromkeys((*terms.shares, *terms.claims.values())):
        claimed = [holdings[item_id] for item_id, taker in terms.claims.items() if taker == who]
        if terms.shares.get(who) or claimed or before.get(who):
            portion = Portion(
                who,
                FUND if who == STASH else table.creature(who).name,
                terms.shares.get(who, 0),
                before.get(who, 0) * terms.carry,
                tuple(known_label(each.item, each.gear, table.rulebook) for each in claimed),
                sum(claim_value(table, each, terms.at_market) for each in claimed),
            )
            portions.append(portion)
    payers = (each.who for each in portions if terms.pay_in and each.who != STASH)
    return divided(portions, stashed(table)[0], {who: table.creature(who).coins.value for who in payers})


def split_stash(table: Table, terms: Terms, note: str = "") -> Change:
    """What nobody claims stays in the stash, and counts for nothing."""
    split, coins = Split(table.campaign.now, plan_split(table, terms), " ".join(note.split())), stashed(table)[0]
    before = balances(table.campaign)
    if not split.total and not terms.claims and all(each.owed == before.get(each.who, 0) for each in split.portions):
        raise MusterError("there is nothing to split: the stash has no coins, and nothing is claimed")
    record = RuleState(id=table.new_id(), rule=_KIND, data=msgspec.json.decode(msgspec.json.encode(split)))
    change = in_one_step(table, "Split the loot", _steps(split, terms, coins)).then(Change("", (record,)))
    parts = "; ".join(portion_text(portion) for portion in split.portions)
    text = f"The party splits {money_text(split.total)}{f' ({split.note})' * bool(split.note)}: {parts}."
    return replace(change, log=table.log(text, topic=LOOT))


def portion_text(portion: Portion) -> str:
    got = [*portion.items, *[str(portion.coins)] * bool(portion.coins.count)]
    paid = f", pays in {money_text(portion.paid_in)}" * bool(portion.paid_in)
    left = f", and {owed_text(portion.owed)}" * bool(portion.owed)
    return f"{portion.name} gets {listed(got) if got else 'nothing'}{paid}{left}"


def owed_text(owed: int, show: Callable[[int], str] = money_text) -> str:
    return f"{'is owed' if owed > 0 else 'owes'} {show(abs(owed))}" if owed else "is even"


def _steps(split: Split, terms: Terms, coins: Coins) -> Iterator[Action]:
    reason = f"split of the loot{f': {split.note}' * bool(split.note)}"
    if coins.count:
        yield partial(take_coins, creature_id=STASH, coins=coins, verb="shares out", reason=reason)
    yield from (partial(move_item, item_id=item, holder_id=who) for item, who in terms.claims.items() if who != STASH)
    for portion in split.portions:
        if portion.who == STASH:
            counts = portion.coins.by_coin().items()
            yield from (partial(_set_aside, coin=coin, count=count) for coin, count in counts if count)
        else:
            yield partial(pay, creature_id=portion.who, copper=portion.paid_in, reason=reason)
            yield partial(receive, creature_id=portion.who, coins=portion.coins, reason=reason)


def _set_aside(table: Table, coin: str, count: int) -> Change:
    """As items, which the next split leaves alone."""
    design = coin_design(table, coin)
    return merged(table, Item(id=table.new_id(), holder=STASH, design=design, count=count, name=f"{FUND}, {coin}"))
