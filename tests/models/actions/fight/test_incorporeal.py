"""The incorporeal and the gaseous in a fight."""

from fractions import Fraction

import pytest

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike
from models.encounter.magic.odds import prospects
from tests.fight_builders import Arena
from tests.models.actions.fight.attack.duels import first
from tests.models.actions.fight.magic.casters import spell_at


@pytest.mark.parametrize(("die", "effects"), [(2, set()), (3, {"dead"})])
def test_a_shadow_kills_at_strength_zero(die, effects):
    arena = Arena()
    shadow, bren = arena.monster("shadow"), arena.character("abilities = { str = 3 }")
    arena.play(Strike(attacker=shadow, target=bren), 15, die)
    assert arena.effects(bren) == effects


def test_force_armor_counts_against_a_shadow_and_steel_does_not():
    arena = Arena()
    shadow = arena.monster("shadow")
    foes = (
        arena.character('gear = [{ item = "full plate", use = "worn" }]'),
        arena.character('effects = ["mage armor"]', name="Ilsa"),
    )
    assert [first(arena, shadow, foe).check.dc.total for foe in foes] == [10, 14]


@pytest.mark.parametrize(("effect", "hit"), [("gaseous-form", 1), ("incorporeal", Fraction(1, 2))])
def test_a_fireball_can_fail_on_the_incorporeal_and_not_on_the_gaseous(effect, hit):
    arena = Arena()
    arena.do(add_effect, ogre := arena.monster("ogre"), effect)
    assert prospects(spell_at(arena, caster := arena.character(), "fireball", ogre)).hit == hit
    assert prospects(spell_at(arena, caster, "magic-missile", ogre)).hit == 1


@pytest.mark.parametrize(("name", "winks"), [("shadow", True), ("wight", False)])
def test_antimagic_winks_out_the_incorporeal_undead_and_not_the_gaseous(name, winks):
    arena = Arena()
    undead = arena.monster(name)
    for effect in ("driven-to-mist", "antimagic"):
        arena.do(add_effect, undead, effect)
    assert arena.sheet(undead).has("has:winked-out") == winks
