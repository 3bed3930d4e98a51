"""What regeneration, a vampire's mist and rest make of wounds."""

import pytest

from models.actions.events import Rested
from models.actions.fight.health.wound_moves import Afflict
from models.actions.fight.health.wounds import ChangeHitPoints
from models.core.change import Change
from tests.fight_builders import Arena
from tests.models.actions.fight.health.wounding import wound
from tests.models.actions.fight.magic.casters import unleash


@pytest.mark.parametrize(
    ("spell", "lethal"), [("ice-storm", False), ("magic-missile", False), ("blade-barrier", False), ("fireball", True)]
)
def test_a_troll_regenerates_from_any_spell_but_fire_and_acid(spell, lethal):
    arena = Arena()
    unleash(arena, arena.character(), spell, troll := arena.monster("troll"))
    assert (arena.damage(troll) > 0, arena.table.creature(troll).nonlethal > 0) == (lethal, not lethal)


def test_a_good_spell_wounds_a_pit_fiend_for_good():
    arena = Arena()
    unleash(arena, arena.character(), "holy-smite", fiend := arena.monster("pit fiend"), 20, 1, level=20)
    assert (arena.damage(fiend) > 0, arena.table.creature(fiend).nonlethal) == (True, 0)


def test_a_vampire_turns_to_mist_at_zero_and_neither_heals_nor_takes_more():
    arena = Arena()
    arena.character()
    spawn = arena.monster("vampire spawn")
    wound(arena.start(), spawn, 100)
    arena.next_turn()
    assert (arena.sheet(spawn).hit_points_left, arena.effects(spawn)) == (0, {"driven-to-mist"})
    arena.play(ChangeHitPoints(targets=(spawn,), amount=1))
    assert arena.effects(spawn) == set()


@pytest.mark.parametrize(("in_bed", "tended", "times"), [(False, False, 1), (True, False, 2), (True, True, 4)])
def test_bed_rest_and_long_term_care_each_double_a_nights_healing(in_bed, tended, times):
    arena = Arena()
    wound(arena, bren := arena.character(levels="fighter 5"), 25)
    arena.play(Afflict(creature=bren, loss="damage", dice="5"))
    arena.do(lambda table: Change("", events=(Rested(bren, in_bed, tended),)))
    assert (arena.damage(bren), arena.table.creature(bren).ability_damage) == (25 - 5 * times, {"str": 5 - times})
