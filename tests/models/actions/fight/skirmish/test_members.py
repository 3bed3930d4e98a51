"""Members who are put out by other means than damage."""

import pytest

from models.actions.fight.health.conditions import impose
from models.actions.fight.health.killing import CoupDeGrace
from models.actions.fight.skirmish.commands import put_members_out
from models.core.errors import MusterError


def test_sleep_takes_members_one_by_one_and_on_two_leaves_5(field):
    field.cast(field.hero, "sleep", field.orcs, 1, 20, 1, 20)
    assert (field.shown(field.orcs), field.effects(field.orcs)) == (5, {"unit-of-five"})
    assert field.log[-1] == "Sleep has too few Hit Dice left for the rest of Orc."


@pytest.mark.parametrize("spell", ["hold-person", "finger-of-death"])
def test_a_spell_that_puts_out_one_creature_takes_one_member(field, spell):
    field.cast(field.hero, spell, field.orcs, 1)
    assert field.pool(field.orcs) == 32


def test_a_lesser_spell_on_one_member_leaves_the_unit_as_it_is(field):
    field.cast(field.hero, "doom", field.orcs, 1)
    assert (field.pool(field.orcs), field.effects(field.orcs)) == (40, {"unit-of-five"})


def test_a_spell_on_many_takes_the_whole_unit(field):
    field.cast(field.hero, "slow", field.orcs, 1)
    assert "slow" in field.effects(field.orcs)


def test_the_gm_puts_members_out(field):
    field.do(put_members_out, [field.orcs], 2)
    assert field.shown(field.orcs) == 5
    with pytest.raises(MusterError, match="select a unit"):
        field.do(put_members_out, [field.hero], 1)


def test_a_coup_de_grace_takes_one_member(field):
    field.run(lambda play: impose(play, field.orcs, "helpless"))
    field.play(CoupDeGrace(attacker=field.hero, target=field.orcs))
    assert field.pool(field.orcs) == 32
