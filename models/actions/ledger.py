"""Money and experience. Every movement leaves a line in the ledger."""

from typing import Literal

from msgspec.structs import replace

from models.campaign.records import LedgerEntry
from models.campaign.table import Table
from models.core import limits
from models.core.change import Change
from models.core.errors import MusterError, at
from models.core.money import Coins, money_text
from models.creature.creature import Creature


def receive(table: Table, creature_id: str, coins: Coins, reason: str = "") -> Change:
    creature = table.creature(creature_id)
    return _booked(
        table, replace(creature, coins=creature.coins + coins), "money", coins.value, f"receives {coins}", reason
    )


def pay(table: Table, creature_id: str, copper: int, reason: str = "") -> Change:
    creature = table.creature(creature_id)
    with at(creature.name):
        poorer = replace(creature, coins=creature.coins.after_paying(copper))
    return _booked(table, poorer, "money", -copper, f"pays {money_text(copper)}", reason)


def hand_over_coins(table: Table, giver_id: str, receiver_id: str, coins: Coins) -> Change:
    """These very coins change hands, with their weight."""
    giver, receiver = table.creature(giver_id), table.creature(receiver_id)
    left = giver.coins + -coins
    if min(left.by_coin().values()) < 0:
        raise MusterError(f"{giver.name} has {giver.coins}, and cannot hand over {coins}")
    given = _booked(table, replace(giver, coins=left), "money", -coins.value, f"gives {coins}", f"to {receiver.name}")
    return given.then(receive(table.after(given), receiver_id, coins, f"from {giver.name}"))


def change_xp(table: Table, creature_id: str, points: int, reason: str = "") -> Change:
    creature = table.creature(creature_id)
    if not 0 <= creature.xp + points <= limits.NUMBER:
        raise MusterError(f"{creature.name} has {creature.xp:,} XP, which must stay from 0 to {limits.NUMBER:,}")
    what = f"{'gains' if points > 0 else 'loses'} {abs(points):,} XP"
    return _booked(table, replace(creature, xp=creature.xp + points), "xp", points, what, reason)


def _booked(
    table: Table, creature: Creature, account: Literal["money", "xp"], amount: int, what: str, reason: str
) -> Change:
    text = f"{creature.name} {what}"
    if not amount:
        return Change(text)
    entry = LedgerEntry(
        id=table.new_id(), creature=creature.id, time=table.campaign.now, account=account, amount=amount, reason=reason
    )
    return Change(text, (creature, entry), log=table.log(f"{text} ({reason})." if reason else f"{text}."))
