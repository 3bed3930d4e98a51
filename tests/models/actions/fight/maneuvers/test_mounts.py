import pytest
from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.maneuvers.trip import Trip
from models.actions.fight.parts import parts
from models.actions.fight.setup.staging import edit_figures
from models.creature.attack_table import row_of
from models.creature.situation import Assumed, Situation
from models.encounter.records import PARTY
from tests.fight_builders import Arena
from tests.maneuver_builders import badges, fighter, use_move


def riding(foe="orc", **rider):
    arena = Arena()
    bren, other = fighter(arena, **rider), arena.monster(foe)
    horse = arena.monster("heavy warhorse", side="party")
    use_move(arena.start(), "Mount", bren)
    return arena, bren, horse, other


def test_a_mount_acts_right_after_its_rider_until_the_rider_dismounts():
    arena, bren, horse, _ = riding()
    assert "rides Heavy warhorse" in badges(arena, bren)
    arena.next_turn()
    assert (arena.acting, arena.figure(horse).initiative) == (horse, arena.figure(bren).initiative)
    use_move(arena, "Dismount", bren)
    assert arena.effects(bren) == set()


@pytest.mark.parametrize(("foe", "bonus"), [("orc", 5), ("ogre", 4)])
def test_a_rider_has_higher_ground_on_a_foe_smaller_than_the_mount(foe, bonus):
    arena, bren, _, other = riding(foe, hand="longsword")
    assert swings(arena.table, Strike(attacker=bren, target=other))[0].check.bonus.total == bonus


def test_a_lance_deals_double_damage_in_a_mounted_charge():
    arena, bren, _, orc = riding(hand="lance")
    row = replace(row_of(arena.sheet(bren).attacks[0]), situation=Situation(assumed=(Assumed("charging"),)))
    assert str(swings(arena.table, Strike(attacker=bren, target=orc, row=row))[0].attack.damage) == "2d8"


def test_a_rider_who_cannot_guide_with_the_knees_cannot_use_both_hands():
    arena, bren, _, orc = riding(hand="greatsword")
    arena.play(Strike(attacker=bren, target=orc), 4, 19)
    assert (arena.damage(orc), arena.log[-1]) == (0, "Bren needs a hand for the reins this round.")


def test_mounted_combat_negates_one_hit_a_round():
    arena, _, horse, orc = riding(feats=["Mounted Combat"], more='skills = { "Ride" = 7 }')
    arena.play(Strike(attacker=orc, target=horse), 12)
    arena.answer("Yes", 10)
    assert arena.damage(horse) == 0
    arena.play(Strike(attacker=orc, target=horse), 12)
    assert (arena.prompt, arena.damage(horse) > 0) == (None, True)


@pytest.mark.parametrize(("dice", "effects", "damage"), [((5,), {"mounted"}, 2), ((4, 14, 3), {"prone"}, 5)])
def test_a_wounded_rider_must_stay_in_the_saddle(dice, effects, damage):
    arena, bren, _, _ = riding()
    arena.play(ChangeHitPoints(targets=(bren,), amount=-2), *dice)
    assert (arena.effects(bren), arena.damage(bren)) == (effects, damage)


@pytest.mark.parametrize(("dice", "damage"), [((15,), 0), ((14, 4), 4)])
def test_a_rider_falls_with_the_mount(dice, damage):
    arena, bren, horse, _ = riding()
    arena.play(ChangeHitPoints(targets=(horse,), amount=-35), *dice)
    assert (arena.effects(bren), arena.damage(bren)) == ({"prone"}, damage)


@pytest.mark.parametrize(("gear", "stays"), [((), False), ([("military saddle", "carried")], True)])
def test_an_unconscious_rider_stays_on_by_chance_and_rolls_once(gear, stays):
    arena, bren, _, _ = riding(gear=gear)
    arena.play(ChangeHitPoints(targets=(bren,), amount=-29), 60, 1)
    arena.play(ChangeHitPoints(targets=(bren,), amount=-1), 100)
    assert ("mounted" in arena.effects(bren)) == stays


def test_a_rider_resists_a_trip_with_ride_and_is_pulled_off():
    arena, bren, _, orc = riding(more='skills = { "Ride" = 7 }')
    deed = Trip(actor=orc, target=bren)
    assert deed.attempt(arena.table).against[0].bonus.total == 7
    arena.play(deed, 15, 20, 1, 20)
    assert arena.effects(bren) == {"prone"}


def test_a_mount_shares_the_penalty_of_its_riders_charge():
    arena, bren, horse, ogre = riding("ogre", hand="longsword")
    row = replace(row_of(arena.sheet(bren).attacks[0]), situation=Situation(assumed=(Assumed("charging"),)))
    arena.play(Strike(attacker=bren, target=ogre, row=row), 1)
    assert swings(arena.table, Strike(attacker=ogre, target=horse))[0].check.dc.total == 14 - 2


@pytest.mark.parametrize(("friend", "bears"), [("ogre", False), ("centaur", True), ("griffon", True)])
def test_a_larger_friend_on_two_legs_is_no_mount(friend, bears):
    arena = Arena()
    bren = arena.character()
    arena.do(edit_figures, [arena.figure(arena.monster(friend)).id], "", side=PARTY)
    (mount,) = (move for move in parts(arena.start().table).moves if move.action.label == "Mount")
    assert mount.offered(arena.table, arena.figure(bren)) == bears
