"""Tripping, and standing up."""

from fractions import Fraction

import pytest

from models.actions.fight.attack.strike import Strike
from models.actions.fight.maneuvers.trip import Trip
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, item_of, share_of_rolls, use_move
from tests.models.actions.fight.maneuvers.duels import CLEVER, bonuses, duel


@pytest.mark.parametrize(("foe", "resists"), [("dwarf", 5), ("wolf", 6), ("ogre", 9), ("goblin", -3)])
def test_a_trip_is_resisted_by_the_better_ability_with_size_and_stability(foe, resists):
    arena = Arena()
    bren = fighter(arena)
    nimble = {"race": foe, "more": "abilities = { dex = 12 }", "side": "foes"}
    other = fighter(arena, "Orm", **nimble) if foe == "dwarf" else arena.monster(foe)
    assert bonuses(arena.start(), Trip(actor=bren, target=other)) == (0, resists)


def test_the_odds_of_a_trip_are_those_of_every_way_that_the_dice_fall():
    arena, bren, orm = duel(more=CLEVER)
    deed = Trip(actor=bren, target=orm)
    won = share_of_rolls(arena, deed, 2, lambda change: change.label == "Bren trips Orm", before=[20])
    assert deed.chance(arena.table) == Fraction(17, 20) * won


def test_a_tripping_weapon_provokes_nothing_and_can_be_dropped_to_stay_up():
    arena, bren, orm = duel("flail", {"hand": "longsword"})
    use_move(arena, "Trip", bren, 15, 1, 20, 20, 1, target=orm)
    arena.answer("Yes")
    assert (arena.effects(bren), item_of(arena, bren, "flail").is_dropped) == (set(), True)


def test_a_lost_trip_can_be_returned():
    arena, bren, orm = duel()
    use_move(arena, "Trip", bren, 15, 1, 20, 20, 1, target=orm)
    assert arena.effects(bren) == {"prone"}


def test_improved_trip_attacks_the_fallen_foe_and_standing_up_provokes():
    arena, bren, orm = duel("longsword", more=CLEVER, feats=["Combat Expertise", "Improved Trip"])
    use_move(arena, "Trip", bren, 15, 5, 10, 2, 3, target=orm)
    assert (arena.effects(orm), arena.damage(orm)) == ({"prone"}, 5)
    use_move(arena, "Stand up", orm)
    arena.answer("Yes", 2, 3)
    assert (arena.effects(orm), arena.damage(orm)) == (set(), 10)


def test_a_wolf_trips_on_a_bite_and_risks_nothing():
    arena = Arena()
    wolf, bren = arena.monster("wolf"), fighter(arena)
    arena.start().play(Strike(attacker=wolf, target=bren), 15, 1, 1, 20, 20, 1)
    assert arena.effects(wolf) == arena.effects(bren) == set()
    arena.play(Strike(attacker=wolf, target=bren), 15, 1, 20, 1)
    assert arena.effects(bren) == {"prone"}
