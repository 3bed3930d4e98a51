"""Bren and one foe, in a fight under one house rule."""

from models.actions.fight.attack.strike import swings
from tests.fight_builders import Arena

SWORD = '{ item = "longsword", use = "main hand" }'
SHIELD = '{ item = "heavy wooden shield", use = "off hand" }'


def against(rule, foe="ogre", gear=SWORD, more="", **head):
    arena = Arena(rule)
    bren, other = arena.character(f"gear = [{gear}]\n{more}", **head), arena.monster(foe)
    return arena.start(), bren, other


def bonuses(arena, strike):
    return [swing.check.bonus.total for swing in swings(arena.table, strike)]
