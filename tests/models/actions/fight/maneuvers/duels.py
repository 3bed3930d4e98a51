"""Two fighters, and the numbers of what one tries on the other."""

from models.actions.fight.attack.strike import Strike, swings
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter

CLEVER = "abilities = { str = 14, dex = 14, int = 13 }"


def duel(own=None, foe=None, **mine):
    arena = Arena()
    bren, orm = fighter(arena, hand=own, **mine), fighter(arena, "Orm", side="foes", **(foe or {}))
    return arena.start(), bren, orm


def bonuses(arena, deed):
    attempt = deed.attempt(arena.table)
    return attempt.own.bonus.total, *(check.bonus.total for check in attempt.against)


def swing(arena, attacker, target):
    return swings(arena.table, Strike(attacker=attacker, target=target))[0]
