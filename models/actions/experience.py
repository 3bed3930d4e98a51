"""Awards of XP, the XP that comes with a level, and the record of gaining one."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from models.actions.ledger import change_xp
from models.actions.steps import in_one_step
from models.advancement.experience import earned_level, effective_level, spare_xp, xp_for_level
from models.campaign.records import LedgerEntry
from models.campaign.table import Table
from models.content.casing import lowered
from models.core import limits
from models.core.change import Change
from models.core.errors import MusterError
from models.core.words import ordinal


def award_xp(table: Table, shares: Mapping[str, int], reason: str = "") -> Change:
    """The shares are by creature, with any multiclass penalty taken off already."""
    if not shares:
        raise MusterError("there is nobody to share among")
    if min(shares.values()) < 0:
        raise MusterError("an award of XP cannot be less than nothing")
    if not any(shares.values()):
        raise MusterError("there is no XP to award")
    steps = (partial(change_xp, creature_id=who, points=points, reason=reason) for who, points in shares.items())
    return in_one_step(table, f"Award {sum(shares.values()):,} XP", steps)


def set_xp_to_level(table: Table, creature_id: str, level: int, reason: str) -> Change:
    """Up or down to the least XP of a level. The ledger marks the levels that this gives as not earned."""
    sheet = table.sheet(creature_id)
    points = min(xp_for_level(sheet, level), limits.NUMBER) - sheet.creature.xp
    change, gives = change_xp(table, creature_id, points, reason), tuple(range(earned_level(sheet) + 1, level + 1))
    return replace(change, put=tuple(replace(r, gives=gives) if isinstance(r, LedgerEntry) else r for r in change.put))


def give_least_xp(table: Table, creature_id: str) -> Change:
    """For a character who has a level without the XP for it. It is no award, so a recap leaves it out."""
    sheet = table.sheet(creature_id)
    if spare_xp(sheet) >= 0:
        return Change("")
    level = effective_level(sheet)
    reason = f"the least XP of {ordinal(level)} level" if sheet.creature.xp else "starting level"
    change = set_xp_to_level(table, creature_id, level, reason)
    return replace(change, log=tuple(replace(line, topic="") for line in change.log))


def note_level(table: Table, creature_id: str, class_id: str) -> Change:
    """The log's line for a level that has just been put on the sheet; and the ledger's, if it has any XP."""
    sheet, campaign = table.sheet(creature_id), table.campaign
    creature, taken = sheet.creature, lowered(table.library.classes[class_id].name, table.library)
    what = f"reaches {ordinal(sheet.level)} level ({taken} {creature.levels.count(class_id)})"
    log = table.log(f"{creature.name} {what}.", hidden=creature.role != "pc", topic="level")
    entry = LedgerEntry(id=table.new_id(), creature=creature_id, time=campaign.now, account="xp", amount=0, reason=what)
    return Change("", (replace(entry, entered=effective_level(sheet)),) if creature.xp else (), log=log)
