"""What leaves a creature less than its full attack."""

import pytest
from msgspec.structs import replace

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import swings
from models.core.change import Change
from tests.fight_builders import Arena
from tests.models.actions.fight.attack.duels import duel, strike


@pytest.mark.parametrize(
    ("effects", "attacks"), [(["haste"], 3), (["slow"], 1), (["haste", "slow"], 2), (["slow", "haste"], 2)]
)
def test_haste_and_slow_counter_each_other(effects, attacks):
    arena, bren, ogre = duel("longsword", "ogre", levels="fighter 6")
    for effect in effects:
        arena.do(add_effect, bren, effect)
    assert len(swings(arena.table, strike(arena, bren, ogre, full=True))) == attacks


@pytest.mark.parametrize(("foe", "when", "attacks"), [("troll", [], 1), ("lion", ["charging"], 5)])
def test_the_surprise_round_allows_no_full_attack_but_a_pounce(foe, when, attacks):
    arena = Arena()
    monster, bren = arena.monster(foe), arena.character()
    arena.do(lambda table: Change("", (replace(arena.figure(bren), surprised=True),)))
    arena.start(flat_footed=True)
    assert len(swings(arena.table, strike(arena, monster, bren, *when, full=True))) == attacks
