"""A swarm in a fight."""

from models.actions.fight.attack.strike import swings
from tests.fight_builders import Arena
from tests.models.actions.fight.attack.duels import strike
from tests.models.actions.fight.health.wounding import wound


def test_a_swarm_hits_with_no_roll_and_through_concealment():
    arena = Arena()
    rats, bren = (
        arena.monster("rat swarm"),
        arena.character('gear = [{ item = "+5 full plate", use = "worn" }]', levels="fighter 5"),
    )
    attack = strike(arena, rats, bren, cover=["total concealment"])
    swing = swings(arena.table, attack)[0]
    assert (swing.hit_chance, swing.critical_chance) == (1, 0)
    arena.play(attack, 1)
    assert arena.damage(bren) == 1


def test_a_swarm_breaks_up_at_zero():
    arena = Arena()
    wound(arena, rats := arena.monster("rat swarm"), arena.sheet(rats).hit_points_left)
    assert arena.effects(rats) == {"dead"}
