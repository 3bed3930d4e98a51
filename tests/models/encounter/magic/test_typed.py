"""An area effect as the GM types it."""

import pytest

from models.actions.fight.magic.specials import Unleash
from models.campaign.routine import Target
from models.core.errors import MusterError
from models.encounter.magic.typed import read_effect
from tests.builders import empty_table
from tests.fight_builders import Arena


@pytest.mark.parametrize(
    ("text", "dice", "taken", "conditions"),
    [
        ("8d6 fire, Reflex DC 15 half", (20,), 12, set()),
        ("8d6 fire ref 15 negates", (20,), 0, set()),
        ("2d6+1 cold and 1d4 acid", (), 9, set()),
        ("10, stunned 1d4 rounds, DC 14 Will", (1,), 10, {"stunned"}),
        ("3d6 bludgeoning + 2d6 cold", (), 15, set()),
    ],
)
def test_a_typed_effect_is_resolved(text, dice, taken, conditions):
    arena = Arena()
    giant = arena.monster("hill giant")
    arena.play(Unleash(onslaught=read_effect(text, arena.table.library), targets=(Target(giant),)), *dice)
    assert (arena.damage(giant), arena.effects(giant)) == (taken, conditions)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "say what it does"),
        ("8d6, Reflex half", "its kind and its DC"),
        ("8d6, DC 15", "its kind and its DC"),
        ("5000d6", "dice at most"),
        ("stunned 3 moons", "not a span"),
        ("8d6 ?!", "neither damage nor a condition"),
    ],
)
def test_a_typed_effect_that_makes_no_sense_is_refused_with_the_cause(text, cause):
    with pytest.raises(MusterError, match=cause):
        read_effect(text, empty_table().library)
