"""Catching fire, and fighting it."""

import pytest

from models.actions.fight.magic.specials import Unleash
from models.campaign.routine import Target
from models.core.errors import MusterError
from models.encounter.magic.arsenal import specials
from models.encounter.magic.typed import read_effect
from models.houserules.hazards.fire.moves import FightFire, PutOut
from tests.models.houserules.hazards.fire.burning import Burning, Spell, block, wearing


def test_one_who_is_hit_and_fails_the_save_catches_fire_with_flammable_gear():
    arena = Burning(at=(1, 0), gear=wearing("quarterstaff", "dagger", use="carried")).begin()
    arena.fires_turn(20, 2, 1, 4, 1, 3, 1, 20)
    assert arena.damage(arena.bren) == 2 + 4
    assert "burning" in arena.effects(arena.bren)
    assert {h.name.lower(): h.item.damage for h in arena.sheet(arena.bren).inventory} == {
        "quarterstaff": 3,
        "dagger": 0,
    }


def test_rolling_gives_a_save_at_plus_4_and_water_needs_none():
    arena = Burning(at=(1, 0)).begin()
    arena.fires_turn(20, 2, 1)
    arena.play(PutOut(who=arena.bren, water=False), 4)
    assert "burning" in arena.effects(arena.bren)
    assert arena.count("14 (4+10) against DC 15")
    arena.play(PutOut(who=arena.bren, water=True))
    assert "burning" not in arena.effects(arena.bren)


def test_moving_through_provokes_each_time_and_going_around_does_not():
    arena = Burning([(1, 0)], at=(0, 0)).begin()
    figure = arena.figure(arena.bren).id
    arena.draw("place", figure, [(1, 1), (2, 0)])
    assert not arena.count("Fire attacks Bren")
    arena.draw("place", figure, [(0, 0)], dice=[1])
    arena.draw("place", figure, [(2, 0)], dice=[1])
    assert arena.count("Fire attacks Bren") == 2


def test_ending_a_turn_in_it_is_a_hit():
    arena = Burning()
    arena.draw("place", arena.figure(arena.bren).id, [(0, 0)])
    arena.begin().next_turn(5, 20)
    assert arena.damage(arena.bren) == 5


@pytest.mark.parametrize(("damage", "squares"), [(5, 4), (6, 3), (11, 2), (17, 1), (51, 1)])
def test_each_dies_worth_of_damage_puts_out_a_square(damage, squares):
    arena = Burning(block(2, 2)).begin()
    arena.type(f"-{damage} cold")
    assert (arena.fire.hit_dice, arena.fire.left) == (squares, 52 - damage)


def test_other_damage_is_refused():
    with pytest.raises(MusterError, match="only water, smothering and cold"):
        Burning().begin().type("-9 slashing")


def test_water_deals_a_die_a_gallon_to_the_nearest_squares():
    arena = Burning(block(3, 1), at=(3, 0)).begin()
    arena.play(FightFire(terms=arena.terms, actor=arena.bren, fire=arena.fire.blaze.figure, gallons=2), 3, 3)
    assert arena.fire.blaze.spots == ((0, 0), (1, 0))


def test_quench_ends_it():
    arena = Burning(block(4, 4)).begin()
    arena.play(Spell(arena.bren, "quench"))
    arena.answer()
    assert not arena.scene.fires


def test_one_roll_of_a_cold_spell_serves_the_fire_and_the_creatures():
    arena = Burning(block(2, 2))
    ogre = arena.monster("ogre")
    arena.begin().play(Spell(arena.bren, "cone-of-cold", (Target(ogre),)))
    arena.answer("Fire (A1)", *[2] * 9, 1)
    assert (arena.fire.left, arena.damage(ogre)) == (52 - 18, 18)


def test_a_cold_area_effect_reaches_a_fire_with_no_creature_in_it():
    arena = Burning(block(2, 2)).begin()
    arena.play(Unleash(onslaught=read_effect("3d6 cold", arena.table.library)))
    arena.answer("Fire (A1)", 4, 4, 4)
    assert arena.fire.left == 52 - 12


def test_one_roll_of_a_cold_breath_serves_the_fire_and_the_creatures():
    arena = Burning(block(2, 2))
    wolf, ogre = arena.monster("winter wolf"), arena.monster("ogre")
    breath = next(each for each in specials(arena.sheet(wolf)) if each.onslaught.attack.area)
    arena.begin().play(Unleash.of(breath, (Target(ogre),)))
    arena.answer("Fire (A1)", *[3] * 8)
    assert (arena.fire.left, arena.damage(ogre)) == (52 - 12, 12)
