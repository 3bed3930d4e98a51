"""The pool of action points, and what each use of it costs."""

from fractions import Fraction

from models.actions.pools import spend
from models.campaign.table import Table
from models.core.change import Change
from models.core.dice import Dice
from models.core.words import counted
from models.creature.pools import pool_key
from models.stats.odds import distribution

NAME = "Action points"
KEY = pool_key(NAME)
DIE = Dice(1, 6)
RESTORE, SOFTEN, PASS = 2, 3, 4  # on the menu: a spent use or slot, a critical hit, a save


def cost_of(dice: int) -> int:
    """1 for the first, and for each further one twice as much as the last."""
    return (1 << dice) - 1


def dice_for(points: int) -> int:
    return (points + 1).bit_length() - 1


def chance_of(dice: int, at_least: int) -> Fraction:
    ways = distribution(((DIE.times(dice), 0),))
    return Fraction(sum(number for total, number in ways.items() if total >= at_least), ways.total())


def pay(table: Table, creature_id: str, points: int, purpose: str) -> Change:
    """`purpose` follows "spends 2 action points"."""
    label = f"{table.creature(creature_id).name} spends {counted(points, 'action point')}"
    return Change(label, spend(table, creature_id, KEY, points).put, log=table.log(f"{label} {purpose}."))
