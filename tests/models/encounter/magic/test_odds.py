"""The odds of a spell are those of every way that its dice can fall."""

from fractions import Fraction
from itertools import product

import pytest

from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.fight.magic.specials import Unleash
from models.campaign.routine import Target
from models.content.entry import DamageRoll, Result, SpecialAttack
from models.encounter.magic.odds import prospects
from models.encounter.magic.onslaught import Onslaught
from tests.fight_builders import Arena


@pytest.mark.parametrize(
    ("monster", "fields", "sides"),
    [
        ("bralani", {"penetration": 8, "metamagic": ("empowers",)}, (20, 20)),
        ("frost giant", {}, (20,)),
    ],
)
def test_the_expected_damage_is_the_mean_over_every_fall_of_the_dice(monster, fields, sides):
    arena = Arena()
    target = arena.monster(monster)
    failed = Result(damage=(DamageRoll(dice="2d12", type="fire and divine"),))
    onslaught = Onslaught("Test", SpecialAttack(area=True, save="ref", dc=18, halves=True, failed=failed), **fields)
    start, total = arena.table, 0
    falls = list(product(*(range(1, side + 1) for side in sides)))
    # Of each d20, only whether it succeeds matters.
    found = exposure_of(start, onslaught, target)
    checks = [check for check in (found.resistance, found.save) if check]
    kinds = {}
    for fall in falls:
        kinds.setdefault(tuple(check.succeeds(face) for check, face in zip(checks, fall, strict=True)), []).append(fall)
    for alike, pair in product(kinds.values(), product(range(1, 13), repeat=2)):
        arena.table = start
        arena.play(Unleash(onslaught=onslaught, targets=(Target(target),)), *alike[0], *pair)
        total += arena.damage(target) * len(alike)
    assert prospects(found).damage == Fraction(total, len(falls) * 144) > 0


def test_the_odds_of_a_ray_count_its_critical_hits():
    arena = Arena()
    user, target = arena.character(), arena.monster("ogre")
    ray = Onslaught("Ray", SpecialAttack(touch="ranged", always=Result(damage=(DamageRoll(dice="4"),))), user)
    start, taken = arena.table, []
    for fall in product(range(1, 21), repeat=2):
        arena.table = start
        arena.play(Unleash(onslaught=ray, targets=(Target(target),)), *fall)
        taken.append(arena.damage(target))
    odds = prospects(exposure_of(start, ray, target))
    assert (odds.hit, odds.damage) == (Fraction(sum(map(bool, taken)), 400), Fraction(sum(taken), 400))
