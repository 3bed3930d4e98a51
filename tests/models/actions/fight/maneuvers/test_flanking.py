"""Flanking, in the special attacks."""

import pytest

from models.actions.fight.maneuvers.trip import Trip
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, outlook


def gains(arena, deed, **fields):
    plain, flanking = (deed(**fields, flanking=on).attempt(arena.table) for on in (False, True))
    return flanking.touch.check.bonus.total - plain.touch.check.bonus.total, flanking.own == plain.own


@pytest.mark.parametrize(("foe", "gain"), [("orc", 2), ("medium earth elemental", 0)])
def test_flanking_helps_the_touch_attack_on_one_who_can_be_flanked_and_not_the_check(foe, gain):
    arena = Arena()
    bren, other = fighter(arena), arena.monster(foe)
    assert gains(arena.start(), Trip, actor=bren, target=other) == (gain, True)


@pytest.mark.parametrize("label", ["Disarm", "Sunder", "Grapple"])
def test_flanking_betters_the_odds_of_a_special_attack_that_has_an_attack_roll(label):
    arena = Arena()
    hobgoblin, orc = arena.monster("hobgoblin", side="party"), arena.monster("orc")
    arena.start()
    plain, flanking = (outlook(arena, label, hobgoblin, target=orc, flanking=on) for on in (False, True))
    assert float(flanking.partition("%")[0]) > float(plain.partition("%")[0])
