"""Money and experience. Every movement leaves a line in the ledger."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from models.actions.steps import in_one_step
from models.advancement.experience import xp_after_penalty
from models.campaign.records import LedgerEntry
from models.campaign.table import Table
from models.core import limits
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.money import Coins, money_text
from models.creature.creature import Creature


def receive(table: Table, creature_id: str, coins: Coins, reason: str = "") -> Change:
    creature = table.creature(creature_id)
    _check_amount(*coins.by_coin().values())
    richer = replace(creature, coins=creature.coins + coins)
    if richer.coins.count > limits.NUMBER:
        raise MusterError(f"a purse can hold {limits.NUMBER:,} coins at most")
    return _booked(table, richer, "money", coins.value, f"receives {coins}", reason)


def pay(table: Table, creature_id: str, copper: int, reason: str = "") -> Change:
    creature = table.creature(creature_id)
    _check_amount(copper)
    with at(creature.name):
        poorer = replace(creature, coins=creature.coins.after_paying(copper))
    return _booked(table, poorer, "money", -copper, f"pays {money_text(copper)}", reason)


def take_coins(table: Table, creature_id: str, coins: Coins, verb: str, reason: str = "") -> Change:
    """These very coins leave the purse, with their weight."""
    creature = table.creature(creature_id)
    _check_amount(*coins.by_coin().values())
    left = creature.coins + -coins
    if min(left.by_coin().values()) < 0:
        raise MusterError(f"{creature.name} has {creature.coins} in the purse, and not {coins}")
    return _booked(table, replace(creature, coins=left), "money", -coins.value, f"{verb} {coins}", reason)


def hand_over_coins(table: Table, giver_id: str, receiver_id: str, coins: Coins, reason: str = "") -> Change:
    """These very coins change hands, with their weight."""
    giver, receiver = table.creature(giver_id), table.creature(receiver_id)
    if giver is receiver:
        raise MusterError(f"{giver.name} already has these coins")
    why = f": {reason}" if reason else ""
    given = take_coins(table, giver_id, coins, "gives", f"to {receiver.name}{why}")
    received = receive(table.after(given), receiver_id, coins, f"from {giver.name}{why}")
    return given.then(replace(received, log=()))


def share_coins(table: Table, creature_ids: Sequence[str], coins: Coins, reason: str = "") -> Change:
    """Each kind of coin is dealt out evenly, and each odd coin goes to whoever has had least."""
    _check_sharers(creature_ids)
    shares = dict.fromkeys(creature_ids, Coins())
    for coin, number in coins.by_coin().items():
        each, odd = divmod(number, len(shares))
        for place, sharer in enumerate(sorted(shares, key=lambda sharer: shares[sharer].value)):
            shares[sharer] += Coins(**{coin: each + (place < odd)})
    steps = (partial(receive, creature_id=sharer, coins=share, reason=reason) for sharer, share in shares.items())
    return in_one_step(table, f"Receive {coins}", steps)


def share_xp(
    table: Table, creature_ids: Sequence[str], points: int, reason: str = "", penalized: bool = True
) -> Change:
    """Equal shares of a gain or a loss, without fractions. A gain is less any multiclass penalty."""
    _check_sharers(creature_ids)
    each = abs(points) // len(creature_ids) * (1 if points > 0 else -1)
    if points and not each:
        raise MusterError(f"{abs(points)} XP is too little to share among {len(creature_ids)}")
    steps = []
    for sharer in creature_ids:
        kept = xp_after_penalty(table.sheet(sharer), each) if penalized else each
        why = ", ".join(filter(None, (reason, f"less {each - kept:,} for multiclassing" if kept != each else "")))
        steps.append(partial(change_xp, creature_id=sharer, points=kept, reason=why))
    return in_one_step(table, f"{'Award' if points > 0 else 'Take'} {abs(points):,} XP", steps)


def change_xp(table: Table, creature_id: str, points: int, reason: str = "") -> Change:
    creature = table.creature(creature_id)
    if not 0 <= creature.xp + points <= limits.NUMBER:
        raise MusterError(f"{creature.name} has {creature.xp:,} XP, which must stay from 0 to {limits.NUMBER:,}")
    what = f"{'gains' if points > 0 else 'loses'} {abs(points):,} XP"
    return _booked(table, replace(creature, xp=creature.xp + points), "xp", points, what, reason)


def _check_amount(*numbers: int) -> None:
    if min(numbers) < 0:
        raise MusterError("an amount of money cannot be less than nothing")


def _check_sharers(creature_ids: Sequence[str]) -> None:
    if not creature_ids:
        raise MusterError("there is nobody to share among")


def _booked(
    table: Table, creature: Creature, account: Literal["money", "xp"], amount: int, what: str, reason: str
) -> Change:
    text = f"{creature.name} {what}"
    if not amount:
        return Change(text)
    entry = LedgerEntry(
        id=table.new_id(), creature=creature.id, time=table.campaign.now, account=account, amount=amount, reason=reason
    )
    topic = account if creature.role == "pc" else ""  # an NPC's purse is the GM's business
    log = table.log(f"{text} ({reason})." if reason else f"{text}.", topic=topic)
    return Change(text, (creature, entry), log=log)
