"""Sneak attacks, with weapons and with rays."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.encounter.magic.odds import prospects
from tests.fight_builders import Arena
from tests.models.actions.fight.attack.duels import duel, first
from tests.models.actions.fight.magic.casters import spell_at, unleash


@pytest.mark.parametrize(
    ("weapon", "when", "sneaks"),
    [
        ("shortbow", [], True),
        ("shortbow", ["beyond 30 ft"], False),
        ("dart", ["long range 1", "within 30 ft"], True),
        ("short sword", ["striking to subdue"], False),
        ("sap", ["striking to subdue"], True),
    ],
)
def test_a_sneak_attack_is_within_30_feet_and_subdues_only_with_a_gentle_weapon(weapon, when, sneaks):
    arena, rogue, ogre = duel(weapon, "ogre", flat_footed=True, levels="rogue 3")
    assert bool(first(arena, rogue, ogre, *when).attack.extra) == sneaks


@pytest.mark.parametrize(("near", "die", "taken"), [("Yes", 15, 12 + 6), ("No", 15, 12), ("Yes", 20, 24 + 6)])
def test_a_ray_within_30_feet_adds_sneak_attack_once_and_a_critical_does_not_double_it(near, die, taken):
    arena = Arena()
    rogue, giant = arena.character(levels="rogue 3"), arena.monster("hill giant")
    unleash(arena.start(flat_footed=True), rogue, "scorching-ray", giant, die, level=3)
    arena.answer(near)
    assert arena.damage(giant) == taken


@pytest.mark.parametrize(("foe", "flat_footed", "dice"), [("ogre", True, 2), ("ogre", False, 0), ("ghoul", True, 0)])
def test_the_odds_of_two_rays_count_the_sneak_attack_of_the_first(foe, flat_footed, dice):
    arena = Arena()
    rogue, target = arena.character(levels="rogue 3"), arena.monster(foe)
    found = spell_at(arena.start(flat_footed), rogue, "scorching-ray", target, level=7)
    odds, plain = prospects(found), prospects(replace(found, sneak_attack=None))
    assert odds.damage - plain.damage == odds.hit * dice * Fraction(7, 2)
