"""What a creature's maneuvers leave behind: whom it holds, what it rides, and what it has used this round."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from models.actions.fight.play import Play
from models.campaign.fight import Fight, figure_in_fight
from models.campaign.records import RuleState
from models.campaign.table import Table
from models.creature.creature import AttackRow, Creature, Leaf
from models.encounter.vitality import is_out

MANEUVERS = "maneuvers"


class Hold(Leaf, frozen=True):
    """One pair of grapplers. The one who began it keeps the record."""

    holder: str
    held: str
    pinner: str = ""  # whichever of the two has the other pinned
    grab: AttackRow | None = None  # the attack whose improved grab began it
    limb: bool = False  # the holder uses that part of its body alone, and is not grappling itself

    def other(self, creature: str) -> str:
        return self.held if creature == self.holder else self.holder


class Edge(Leaf, frozen=True):
    """What a feint or an aid does to the next attack by one creature on another."""

    kind: Literal["feint", "attack", "defense"]
    attacker: str
    defender: str
    given: int  # on the campaign's clock


class Footing(Leaf, frozen=True):
    holds: tuple[Hold, ...] = ()
    mount: str = ""
    edges: tuple[Edge, ...] = ()  # that it gave
    used: tuple[str, ...] = ()
    used_at: int = 0  # the round of those, on the campaign's clock
    tallies: dict[str, int] = {}  # whatever a house rule counts until the fight ends


def footing(table: Table, creature: str) -> Footing:
    state = table.campaign.find(RuleState, f"{MANEUVERS}:{creature}")
    return msgspec.convert(state.data, Footing) if state else Footing()


def footings(table: Table, field: str = "") -> dict[str, Footing]:
    """By creature: all that are stored, or those that have something in one field."""
    states = table.campaign.where(RuleState, "rule", MANEUVERS)
    return {state.owner: msgspec.convert(state.data, Footing) for state in states if not field or field in state.data}


def keep(play: Play, creature: str, **fields: Any) -> None:
    data = msgspec.json.decode(msgspec.json.encode(replace(footing(play.table, creature), **fields)))
    state = RuleState(id=f"{MANEUVERS}:{creature}", rule=MANEUVERS, owner=creature, data=data)
    (play.put if data else play.delete)(state)


def times_used(table: Table, creature: str, what: str) -> int:
    """In this round."""
    found = footing(table, creature)
    return found.used.count(what) if found.used_at == table.campaign.now else 0


def use(play: Play, creature: str, what: str) -> None:
    found, now = footing(play.table, creature), play.table.campaign.now
    keep(play, creature, used=(*(found.used if found.used_at == now else ()), what), used_at=now)


def is_present(table: Table, creature: str) -> bool:
    campaign = table.campaign
    return bool(figure_in_fight(campaign, creature) if Fight.running(campaign) else campaign.find(Creature, creature))


def is_standing(table: Table, creature: str) -> bool:
    """It has neither fallen nor left."""
    return is_present(table, creature) and not is_out(table.sheet(creature))


def stored_holds(table: Table) -> list[Hold]:
    """With those that have lapsed."""
    return [hold for found in footings(table, "holds").values() for hold in found.holds]


def all_holds(table: Table) -> list[Hold]:
    """Those that last: one ends when either grappler falls or leaves, or the GM takes off the condition."""
    stored = stored_holds(table)
    return [hold for hold in stored if _keeps_up(table, hold, hold.holder) and _keeps_up(table, hold, hold.held)]


def _keeps_up(table: Table, hold: Hold, creature: str) -> bool:
    if not is_standing(table, creature):
        return False
    return (hold.limb and creature == hold.holder) or table.sheet(creature).has("has:grappling")


def holds_of(table: Table, creature: str) -> list[Hold]:
    return [hold for hold in all_holds(table) if creature in (hold.holder, hold.held)]


def hold_between(table: Table, first: str, second: str) -> Hold | None:
    return next((hold for hold in holds_of(table, first) if hold.other(first) == second), None)


def is_grappling(table: Table, creature: str) -> bool:
    return any(not (hold.limb and hold.holder == creature) for hold in holds_of(table, creature))


def is_pinning(table: Table, creature: str) -> bool:
    return any(hold.pinner == creature for hold in holds_of(table, creature))


def pinners_of(table: Table, creature: str) -> list[str]:
    return [hold.pinner for hold in holds_of(table, creature) if hold.pinner not in ("", creature)]


def mount_of(table: Table, rider: str) -> str:
    mount = footing(table, rider).mount
    return mount if mount and is_present(table, mount) and table.sheet(rider).has("when:mounted") else ""


def riders_of(table: Table, mount: str) -> list[str]:
    riders = (rider for rider, found in footings(table, "mount").items() if found.mount == mount)
    return [rider for rider in riders if is_present(table, rider) and mount_of(table, rider)]
