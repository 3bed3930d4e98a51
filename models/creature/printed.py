"""Where a monster's printed total does not follow from its parts, the difference stands as one visible part."""

from __future__ import annotations

from typing import TYPE_CHECKING

from models.content.creatures import Monster
from models.core.ids import Ids
from models.creature.stock import stock_creature
from models.stats.breakdown import Breakdown
from models.stats.modifier import BonusType

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def with_leftover(sheet: Sheet, key: str, computed: Breakdown) -> Breakdown:
    """`key` is a stat's, or "attack.melee.claw" or "damage.melee.claw"."""
    if not sheet.creature.stock or computed.absent:
        return computed
    monster = sheet.library.race(sheet.creature.race)
    if not isinstance(monster, Monster) or key not in monster.printed:
        return computed
    return computed.plus("As printed", _leftovers(sheet, monster).get(key, 0), BonusType.PRINTED)


def _leftovers(sheet: Sheet, monster: Monster) -> dict[str, int]:
    """Fixed once, from the typical monster with no rules or effects on."""
    plain = sheet.rulebook.plain
    if monster.id not in sheet.rulebook.leftovers:
        sheet.rulebook.leftovers[monster.id] = plain.leftovers[monster.id] = {}
        creature, items = stock_creature(monster, Ids())
        typical = type(sheet)(creature, items, (), plain)
        totals = {}
        for attack in reversed(typical.attacks):
            totals[f"attack.{attack.key}"] = attack.to_hit.total
            totals[f"damage.{attack.key}"] = attack.damage_bonus.total
        sheet.rulebook.leftovers[monster.id] = {
            key: total - (totals.get(key, total) if key.startswith(("attack.", "damage.")) else typical.stat(key).total)
            for key, total in monster.printed.items()
        }
    return sheet.rulebook.leftovers[monster.id]
