"""Energy that mends or slows a golem."""

from models.encounter.vitality import temporary_hit_points
from tests.fight_builders import Arena
from tests.models.actions.fight.health.wounding import wound
from tests.models.actions.fight.magic.casters import unleash


def test_lightning_slows_an_iron_golem_and_fire_frees_and_mends_it():
    arena = Arena()
    caster, golem = arena.character(), arena.monster("iron golem")
    wound(arena, golem, 4)
    unleash(arena, caster, "lightning-bolt", golem)
    assert (arena.damage(golem), arena.effects(golem)) == (4, {"slow"})
    unleash(arena, caster, "fireball", golem, level=6)  # 18 points
    assert (arena.damage(golem), temporary_hit_points(arena.sheet(golem))) == (0, 2)
    assert "slow" not in arena.effects(golem)


def test_an_ice_storm_slows_a_flesh_golem_and_its_hail_does_nothing():
    arena = Arena()
    unleash(arena, arena.character(), "ice-storm", golem := arena.monster("flesh golem"))
    assert (arena.damage(golem), arena.log[-1]) == (0, "Flesh golem is slowed for 6 rounds.")
