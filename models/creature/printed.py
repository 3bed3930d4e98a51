"""Where a monster's printed total does not follow from its parts, the difference stands as one visible part."""

from __future__ import annotations

from typing import TYPE_CHECKING

from models.content.creatures import Monster
from models.core.ids import Ids
from models.creature.stock import stock_creature
from models.stats.breakdown import Breakdown, Line, resolve
from models.stats.modifier import BonusType

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

SOURCE = "As printed"


def with_leftover(sheet: Sheet, key: str, computed: Breakdown, beside: bool = False) -> Breakdown:
    """`key` is a stat's, or "attack.melee.claw" or "damage.melee.claw".

    An attack made beside a weapon in the main hand follows "attack.melee.claw.beside", if the monster has that total.
    """
    if not sheet.creature.stock or sheet.form or sheet.shape.remade:
        return computed
    monster = sheet.library.race(sheet.creature.race)
    if not isinstance(monster, Monster) or (key := _narrowest(monster, key, beside)) not in monster.printed:
        return computed
    leftover = _leftovers(sheet, monster).get(key, 0)
    if not computed.absent:
        return computed.plus(SOURCE, leftover, BonusType.PRINTED)
    # A number that the rules deny it stands only if it is the whole of the printed total.
    return resolve([Line(SOURCE, BonusType.PRINTED, leftover)]) if leftover == monster.printed[key] else computed


def _narrowest(monster: Monster, key: str, beside: bool) -> str:
    return f"{key}.beside" if beside and f"{key}.beside" in monster.printed else key


def _leftovers(sheet: Sheet, monster: Monster) -> dict[str, int]:
    """Fixed once, from the typical monster with no rules or effects on."""
    from models.creature import attacks, routine  # which stand on this module

    plain = sheet.rulebook.plain
    if monster.id not in sheet.rulebook.leftovers:
        sheet.rulebook.leftovers[monster.id] = plain.leftovers[monster.id] = {}
        creature, items = stock_creature(monster, Ids())
        typical = type(sheet)(creature, items, (), plain)
        totals = {}
        rakes = (attacks.attack(typical, wielding) for wielding in routine.rakes(typical))
        for attack in (*rakes, *reversed(typical.attacks)):
            for family, breakdown in (("attack", attack.to_hit), ("damage", attack.damage_bonus)):
                totals[_narrowest(monster, f"{family}.{attack.key}", attack.wielding.accompanies)] = breakdown.total
        sheet.rulebook.leftovers[monster.id] = {
            key: total - (totals.get(key, total) if key.startswith(("attack.", "damage.")) else typical.stat(key).total)
            for key, total in monster.printed.items()
        }
    return sheet.rulebook.leftovers[monster.id]
