"""How many heads and stumps a creature has. Those that are due have grown, whether or not that is stored yet."""

import msgspec
from msgspec.structs import replace

from models.actions.fight.play import Play
from models.campaign.fight import is_due
from models.campaign.records import RuleState
from models.campaign.table import Table
from models.core.clock import DAY
from models.creature.arms import Arm
from models.creature.creature import Leaf
from models.creature.sheet import Sheet
from models.encounter.harm import tagged
from models.encounter.records import Place

_HEADS = "heads"


class Stump(Leaf, frozen=True):
    due: int  # when two heads spring from it, on the campaign's clock
    count: Place | None = None
    burned: int = 0  # the points that it has taken toward being seared


class Heads(Leaf, frozen=True):
    living: int
    original: int
    stumps: tuple[Stump, ...] = ()  # those not seared, the soonest to sprout first
    wound: int = 0  # of the one head that is hurt, at which every attacker aims
    grew: int = 0  # when the last did


def jaws(sheet: Sheet) -> Arm | None:
    """The natural weapon of which each head has one."""
    named = set(tagged(sheet.tags, "has:heads:"))
    return next((arm for arm in sheet.arms.values() if arm.natural and arm.id in named), None) if named else None


def stored_heads(table: Table, creature: str) -> Heads | None:
    """None for a creature whose heads are not counted."""
    arm = jaws(table.sheet(creature))
    if not arm or not arm.natural:
        return None
    state, original = table.campaign.find(RuleState, f"{_HEADS}:{creature}"), max(1, arm.natural.count)
    found = msgspec.convert(state.data, Heads) if state else None
    return found if found and found.original == original else Heads(original, original)


def heads_of(table: Table, creature: str) -> Heads | None:
    """It never has more than twice its original number, and the extra ones wither in a day."""
    if not (heads := stored_heads(table, creature)):
        return None
    if due := [stump for stump in heads.stumps if is_due(table.campaign, stump.due, stump.count)]:
        living = min(heads.living + 2 * len(due), 2 * heads.original)
        waiting = tuple(stump for stump in heads.stumps if stump not in due)
        heads = replace(heads, living=living, stumps=waiting, grew=due[-1].due)
    withered = heads.living > heads.original and table.campaign.now >= heads.grew + DAY
    return replace(heads, living=heads.original) if withered else heads


def maimed(table: Table) -> list[str]:
    """The creatures whose heads have been struck at. No sheet is computed to find them."""
    return [state.owner for state in table.campaign.where(RuleState, "rule", _HEADS)]


def keep_heads(play: Play, creature: str, heads: Heads) -> None:
    data = msgspec.json.decode(msgspec.json.encode(heads))
    play.put(RuleState(id=f"{_HEADS}:{creature}", rule=_HEADS, owner=creature, data=data))


def head_hit_points(sheet: Sheet, heads: Heads) -> int:
    return max(1, sheet.stat("hp").total // heads.original)
