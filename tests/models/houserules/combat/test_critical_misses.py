from fractions import Fraction

import pytest

from models.actions.fight.attack.strike import Strike, swings
from models.actions.homebrew import retire_entry
from models.core.errors import MusterError
from models.houserules.combat.critical_misses import fumble_chance
from models.houserules.registry import RULES
from models.houserules.switches import set_rule
from tests.fight_builders import Arena
from tests.models.houserules.duels import against


def test_five_against_sixteen_fumbles_one_attack_in_forty():
    arena, bren, ogre = against("critical-misses", levels="fighter 5")
    assert fumble_chance(swings(arena.table, Strike(attacker=bren, target=ogre))[0]) == Fraction(25, 1000)
    arena.play(Strike(attacker=bren, target=ogre), 1, 11)
    assert arena.effects(bren) == set()
    arena.play(Strike(attacker=bren, target=ogre), 1, 10, 1)
    assert (arena.effects(bren), arena.log[-1]) == ({"prone"}, "Bren fumbles (1): Loses its footing and falls.")


def test_a_fumble_that_names_no_known_condition_is_refused():
    with pytest.raises(MusterError, match="face-2"):
        Arena("critical-misses").do(set_rule, RULES["critical-misses"], "face-2", "Ouch [bruised all over]")


def test_a_fumble_still_imposes_a_condition_that_is_retired():
    arena, bren, ogre = against("critical-misses", levels="fighter 5")
    arena.do(retire_entry, arena.table.library.effects["prone"])
    arena.play(Strike(attacker=bren, target=ogre), 1, 10, 1)
    assert arena.effects(bren) == {"prone"}
