"""Turning and rebuking undead."""

from fractions import Fraction

from models.actions.fight.maneuvers.turning import Turn, most_hit_dice
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, use_move


def test_the_turning_check_moves_the_most_hit_dice_by_up_to_4_either_way():
    by_check = {-5: 1, 0: 1, 1: 2, 3: 2, 4: 3, 9: 4, 10: 5, 12: 5, 13: 6, 21: 8, 22: 9, 40: 9}
    assert {check: most_hit_dice(5, check) for check in by_check} == by_check


def crypt(alignment, more=""):
    arena = Arena()
    cleric = fighter(arena, levels="cleric 4", more=f'alignment = "{alignment}"\n{more}')
    undead = [arena.monster(name) for name in ("ghoul", "human warrior skeleton", "wight", "mummy")]
    return arena.start(), cleric, undead


def test_turning_destroys_the_weak_turns_the_rest_and_spends_a_use():
    arena, cleric, undead = crypt("neutral good", 'skills = { "Knowledge (religion)" = 5 }')
    assert Turn(actor=cleric, target=undead[0]).chance(arena.table) == Fraction(13, 20)
    use_move(arena, "Turn or rebuke", cleric, 8, 2, 2, target=undead[0])
    assert [arena.effects(each) for each in undead] == [{"turned"}, {"dead"}, set(), set()]
    assert next(pool.left for pool in arena.sheet(cleric).pools if pool.name == "Turn undead") == 2


def test_an_evil_cleric_rebukes_and_commands():
    arena, cleric, undead = crypt("neutral evil")
    use_move(arena, "Turn or rebuke", cleric, 10, 6, 6, target=undead[0])
    assert [arena.effects(each) for each in undead] == [{"cowering"}, {"commanded"}, {"cowering"}, set()]
