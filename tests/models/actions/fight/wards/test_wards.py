from fractions import Fraction

import pytest

from models.actions.effects import add_effect, switch_effect
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.fight.wards.magic_moves import set_left
from models.content.strikes import is_targeted
from models.creature.attack_table import row_of
from models.creature.repertoire import Version
from models.creature.time_left import time_left
from models.encounter.magic.odds import prospects
from models.encounter.magic.onslaught import of_casting
from tests.fight_builders import Arena
from tests.magic_builders import Invoke, effect_on


@pytest.fixture
def arena():
    arena = Arena()
    arena.ogre = arena.monster("ogre")
    arena.mage = arena.character(name="Ilsa", levels="wizard 20")
    arena.giant = arena.monster("hill giant")
    return arena.start()


def wound(arena, amount, kind, *counts_as):
    arena.play(ChangeHitPoints(targets=(arena.mage,), amount=-amount, type=kind, counts_as=counts_as))


@pytest.mark.parametrize(
    ("spell", "level", "left"),
    [
        ("stoneskin", 7, 70),
        ("stoneskin", 20, 150),
        ("protection-from-arrows", 12, 100),
        ("protection-from-energy", 11, 120),
    ],
)
def test_a_ward_holds_so_much_a_level_up_to_its_limit(arena, spell, level, left):
    arena.do(add_effect, arena.mage, spell, level)
    assert effect_on(arena, arena.mage, spell).left == left


def test_stoneskin_stops_only_what_it_has_left_and_then_ends(arena):
    arena.do(add_effect, arena.mage, "stoneskin", 7)
    arena.do(set_left, arena.mage, effect_on(arena, arena.mage, "stoneskin").id, 14)
    wound(arena, 12, "weapon")
    assert time_left(effect_on(arena, arena.mage, "stoneskin"), arena.table.campaign.now).startswith("4 points, ")
    wound(arena, 5, "weapon", "adamantine")
    wound(arena, 12, "weapon")
    assert (arena.damage(arena.mage), arena.effects(arena.mage)) == (2 + 5 + 8, set())


def test_a_ward_that_is_ticked_again_is_whole(arena):
    arena.do(add_effect, arena.mage, "protection-from-energy", 1, "fire")
    wound(arena, 12, "fire")
    arena.do(switch_effect, effect_on(arena, arena.mage, "protection-from-energy").id, True)
    assert effect_on(arena, arena.mage, "protection-from-energy").left == 12


def test_stoneskin_is_not_spent_while_better_reduction_counts(arena):
    arena.do(add_effect, arena.mage, "stoneskin", 7)
    arena.do(add_effect, arena.mage, "iron-body", 15)
    wound(arena, 12, "weapon")
    assert effect_on(arena, arena.mage, "stoneskin").left == 70


def test_protection_from_arrows_stops_missiles_and_not_blows(arena):
    arena.do(add_effect, arena.mage, "protection-from-arrows", 3)
    arena.play(Strike(attacker=arena.ogre, target=arena.mage), 15, 1, 1)
    assert (arena.damage(arena.mage), effect_on(arena, arena.mage, "protection-from-arrows").left) == (9, 30)
    javelin = next(row_of(attack) for attack in arena.sheet(arena.ogre).attacks if attack.kind == "ranged")
    arena.play(Strike(attacker=arena.ogre, target=arena.mage, row=javelin), 15, 8)
    assert (arena.damage(arena.mage), effect_on(arena, arena.mage, "protection-from-arrows").left) == (12, 20)


def test_protection_from_energy_is_spent_before_resistance(arena):
    arena.do(add_effect, arena.mage, "protection-from-energy", 5, "fire")
    arena.do(add_effect, arena.mage, "resist-energy", 3, "fire")
    wound(arena, 45, "fire")
    wound(arena, 3, "cold")
    assert (arena.damage(arena.mage), effect_on(arena, arena.mage, "protection-from-energy").left) == (3, 15)
    wound(arena, 30, "fire")
    assert (arena.damage(arena.mage), arena.effects(arena.mage)) == (8, {"resist-energy"})


@pytest.mark.parametrize(("level", "die", "images"), [(3, 1, 2), (9, 4, 7), (20, 4, 8)])
def test_mirror_image_rolls_its_images(arena, level, die, images):
    arena.do(add_effect, arena.mage, "mirror-image", level, dice=[die])
    assert effect_on(arena, arena.mage, "mirror-image").left == images


def test_the_odds_against_images_are_those_of_enumeration(arena):
    arena.do(add_effect, arena.mage, "mirror-image", 3, dice=[1])
    strike, before, hits = Strike(attacker=arena.ogre, target=arena.mage), arena.table, 0
    for pick in (1, 2, 3):
        for face in range(1, 21):
            arena.table = before
            arena.play(strike, pick, face)
            hits += arena.damage(arena.mage) > 0
    assert swings(before, strike)[0].hit_chance == Fraction(hits, 60) < Fraction(1, 3)


def test_an_image_goes_when_its_own_armor_class_is_hit_and_the_last_ends_the_spell(arena):
    arena.do(add_effect, arena.mage, "mage-armor")
    arena.do(add_effect, arena.mage, "mirror-image", 3, dice=[1])
    strike = Strike(attacker=arena.ogre, target=arena.mage)
    arena.play(strike, 2, 1)
    arena.play(strike, 3, 2)  # 2 + 8 meets AC 10, though not her own 14
    assert effect_on(arena, arena.mage, "mirror-image").left == 1
    arena.play(strike, 2, 20)
    assert (arena.damage(arena.mage), arena.effects(arena.mage)) == (0, {"mage-armor"})


def test_images_do_not_fool_the_blind(arena):
    arena.do(add_effect, arena.mage, "mirror-image", 3)
    arena.do(add_effect, arena.ogre, "blinded")
    assert swings(arena.table, Strike(attacker=arena.ogre, target=arena.mage))[0].images == 0


def test_images_draw_targeted_spells_and_not_areas(arena):
    arena.do(add_effect, arena.mage, "mirror-image", 3, dice=[2])

    def reach(spell):
        onslaught = of_casting(arena.sheet(arena.ogre), Version(spell), 0, 5, 14)
        return prospects(exposure_of(arena.table, onslaught, arena.mage)).hit

    assert (reach("magic-missile"), reach("fireball")) == (Fraction(1, 4), 1)
    arena.play(Invoke.of(arena.ogre, "magic-missile", 3, arena.mage), 2, 1, 4)
    assert (arena.damage(arena.mage), effect_on(arena, arena.mage, "mirror-image").left) == (5, 2)


def test_shield_stops_magic_missile(arena):
    arena.do(add_effect, arena.mage, "shield")
    arena.play(Invoke.of(arena.ogre, "magic-missile", 9, arena.mage))
    assert arena.damage(arena.mage) == 0


def test_shield_other_passes_half_to_its_caster_once(arena):
    arena.play(Invoke.of(arena.giant, "shield-other", 3, arena.mage))
    arena.play(Invoke.of(arena.mage, "shield-other", 3, arena.giant))
    wound(arena, 11, "fire")
    assert (arena.damage(arena.mage), arena.damage(arena.giant)) == (5, 6)


def test_a_warm_shield_burns_who_hits_and_halves_cold(arena):
    arena.do(add_effect, arena.mage, "fire-shield", 20, "warm")
    arena.play(Strike(attacker=arena.ogre, target=arena.mage), 1)
    arena.play(Strike(attacker=arena.ogre, target=arena.mage), 15, 1, 1, 4)
    wound(arena, 9, "cold")
    wound(arena, 2, "fire")
    assert (arena.damage(arena.ogre), arena.damage(arena.mage)) == (4 + 15, 9 + 4 + 2)


def test_a_chill_shield_turns_a_reflex_save_against_fire_into_no_damage(arena):
    arena.do(add_effect, arena.mage, "fire-shield", 7, "chill")
    arena.play(Invoke.of(arena.ogre, "fireball", 5, arena.mage), 20)
    assert arena.damage(arena.mage) == 0


def test_spell_turning_sends_a_targeted_spell_back_and_runs_down(arena):
    arena.do(add_effect, arena.mage, "spell-turning", 13, dice=[1])
    arena.play(Invoke.of(arena.ogre, "magic-missile", 1, arena.mage, spell_level=1), 4)
    assert (arena.damage(arena.ogre), arena.damage(arena.mage)) == (5, 0)
    assert effect_on(arena, arena.mage, "spell-turning").left == 6


def test_a_spell_above_what_is_left_is_turned_in_part(arena):
    arena.do(add_effect, arena.mage, "spell-turning", 13)
    arena.do(set_left, arena.mage, effect_on(arena, arena.mage, "spell-turning").id, 1)
    arena.play(Invoke.of(arena.ogre, "magic-missile", 1, arena.mage, spell_level=4), 3, 3)
    assert (arena.damage(arena.ogre), arena.damage(arena.mage), arena.effects(arena.mage)) == (1, 3, set())


def test_a_target_line_says_whether_a_spell_is_targeted(arena):
    spells = arena.table.library.spells
    assert all(is_targeted(spells[each]) for each in ("hold-person", "magic-missile", "slow", "finger-of-death"))
    assert not any(is_targeted(spells[each]) for each in ("fireball", "sleep", "scorching-ray", "summon-monster-ii"))
