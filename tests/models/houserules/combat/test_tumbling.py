from fractions import Fraction

import pytest

from models.houserules.combat.tumbling import FULL, TumblePast
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, offered, outlook, use_move

PROVOKE = "Provoke an attack of opportunity"


def tumblers():
    arena = Arena("tumbling")
    rogue = fighter(arena, levels="rogue 9", more='skills = { "Tumble" = 12 }')
    reflexes = {"feats": ["Combat Reflexes"], "more": "abilities = { dex = 14 }"}
    orm = fighter(arena, "Orm", side="foes", hand="longsword", **reflexes)
    return arena.start(), rogue, orm


def test_tumbling_replaces_the_srds_move_until_it_is_turned_off():
    arena, rogue, _ = tumblers()
    assert {name for name in offered(arena, rogue) if "Tumbl" in name} == {"Tumbling move", "Tumble past"}
    arena.do(switch_rule, RULES["tumbling"], False)
    assert {name for name in offered(arena, rogue) if "Tumbl" in name} == {"Tumble past a foe"}


def test_a_tumbling_move_gives_4_against_attacks_for_moving_until_the_turn_ends():
    arena, rogue, orm = tumblers()
    assert outlook(arena, "Tumbling move", rogue, pace=FULL) == "40% to succeed."
    use_move(arena, "Tumbling move", rogue, 3)
    assert outlook(arena, PROVOKE, rogue, target=orm) == "Orm hits 55%."
    assert outlook(arena, PROVOKE, rogue, target=orm, moving=False) == "Orm hits 75%."
    arena.next_turn()
    assert arena.effects(rogue) == set()


@pytest.mark.parametrize(("dice", "passes"), [((2, 13), True), ((2, 12), False)])
def test_tumbling_past_needs_a_miss_and_dc_25(dice, passes):
    arena, rogue, orm = tumblers()
    assert TumblePast(actor=rogue, target=orm).chance(arena.table) == Fraction(8, 20) * Fraction(5, 20)
    use_move(arena, "Tumble past", rogue, target=orm)
    assert ("put back" not in arena.answer("Yes", *dice).label) == passes


@pytest.mark.parametrize("pays", [False, True])
def test_a_swift_action_avoids_one_hit_and_by_a_setting_an_attack_of_opportunity_another(pays):
    arena, rogue, orm = tumblers()
    arena.do(set_rule, RULES["tumbling"], "opportunity-pays", pays)
    use_move(arena, PROVOKE, rogue, target=orm)
    arena.answer("Yes", 12)
    arena.answer("Yes", 5)
    assert arena.damage(rogue) == 0
    use_move(arena, PROVOKE, rogue, target=orm)
    arena.answer("Yes", 12)
    assert bool(arena.prompt) == pays
