"""What spells do to a target once the dice have decided."""

import pytest

from models.actions.casting import cast
from models.campaign.routine import Cast, Target
from models.creature.repertoire import Version
from tests.models.actions.fight.health.wounding import wound
from tests.models.actions.fight.magic.casters import Duel
from tests.spell_builders import effects_on


def test_hold_person_takes_a_humanoid_who_fails_and_records_its_caster_and_dc():
    duel = Duel("hold person")
    failing, saving, ogre = duel.character(name="A"), duel.character(name="B"), duel.monster("ogre")
    duel.cast(failing, saving, ogre, dice=(5, 19))
    held = effects_on(duel.table, failing)["hold-person"]
    assert (held.caster, held.dc, held.level, duel.rounds_left(failing)["hold-person"]) == (duel.caster, 17, 10, 10)
    assert duel.effects(saving) == duel.effects(ogre) == set()


@pytest.mark.parametrize(("die", "dead", "taken"), [(1, True, 0), (20, False, 19)])
def test_slay_living_kills_or_wounds(die, dead, taken):
    duel = Duel("slay living", "cleric 10")
    duel.cast(giant := duel.monster("hill giant"), dice=(15, die))
    assert ("dead" in duel.effects(giant), duel.damage(giant)) == (dead, taken)


def test_disintegrate_works_on_the_unliving_and_leaves_nobody_dying():
    duel = Duel("disintegrate", "wizard 11")
    duel.cast(mummy := duel.monster("mummy"), dice=(15, 1))
    assert "dead" in duel.effects(mummy)
    duel = Duel("disintegrate", "wizard 11")
    duel.cast(fighter := duel.character(), dice=(15, 20))
    assert (duel.damage(fighter), "dead" in duel.effects(fighter)) == (15, True)


def test_color_spray_lays_conditions_that_run_on_from_each_other():
    duel = Duel("color spray")
    duel.cast(weak := duel.character(), strong := duel.monster("hill giant"), dice=(1, 2, 3, 4, 1))
    assert duel.rounds_left(weak) == {"unconscious": 5, "blinded": 9, "stunned": 10}
    assert duel.rounds_left(strong) == {"stunned": 1}


def test_holy_smite_goes_by_alignment():
    duel = Duel("holy smite", "cleric 10", body='choices = { domains = ["Good", "Sun"] }')
    evil, neutral = duel.monster("hill giant"), duel.monster("elephant")
    good = duel.character('alignment = "lawful good"')
    duel.cast(evil, neutral, good, dice=(1, 4, 4, 4, 4, 4, 20))
    assert [duel.damage(each) for each in (evil, neutral, good)] == [20, 5, 0]
    assert duel.rounds_left(evil) == {"blinded": 1}


def test_a_ray_of_enfeeblement_remembers_its_roll():
    duel = Duel("ray of enfeeblement")
    duel.cast(ogre := duel.monster("ogre"), dice=(15, 6))
    assert duel.sheet(ogre).score("str") == 21 - 11


def test_enervation_gives_negative_levels():
    duel = Duel("enervation")
    duel.cast(giant := duel.monster("hill giant"), dice=(15, 3))
    assert effects_on(duel.table, giant)["negative-level"].level == 3


def test_vampiric_touch_feeds_its_caster_what_it_deals():
    duel = Duel("vampiric touch")
    duel.cast(giant := duel.monster("hill giant"), dice=(15, 6, 6, 6, 6, 6))
    assert (duel.damage(giant), duel.sheet(duel.caster).stat("special.temporary_hit_points").total) == (30, 30)


def test_vampiric_touch_takes_no_more_than_it_takes_to_end_its_target():
    duel = Duel("vampiric touch")
    rules = duel.table.ruleset.combat
    orc, zombie = (duel.sheet(duel.monster(name)) for name in ("orc", "kobold zombie"))
    assert (rules.ends_at(orc), rules.ends_at(zombie)) == (-10, 0)
    duel.cast(orc.creature.id, dice=(15, 6, 6, 6, 6, 6))
    assert duel.sheet(duel.caster).stat("special.temporary_hit_points").total == orc.hit_points_left + 10


def test_prayer_helps_allies_and_hinders_foes():
    duel = Duel("prayer", "cleric 5")
    ogre = duel.monster("ogre")
    duel.start().cast(duel.caster, ogre)
    assert (duel.rounds_left(duel.caster), duel.rounds_left(ogre)) == ({"prayer": 5}, {"prayer-foe": 5})


def test_immunity_keeps_a_condition_off_and_lets_the_damage_through():
    duel = Duel("sound burst", "cleric 3")
    duel.cast(treant := duel.monster("treant"), dice=(1, 8))
    assert (duel.damage(treant), duel.effects(treant)) == (8, set())


def test_baleful_polymorph_changes_only_one_who_fails():
    for die, changed in ((1, True), (20, False)):
        duel = Duel("baleful polymorph")
        targets = (Target(ogre := duel.monster("ogre")),)
        duel.do(cast, Cast(duel.caster, Version(duel.spell), "wizard", targets=targets, choice="toad"), dice=(die,))
        assert (duel.sheet(ogre).form is not None) == changed


def test_a_wound_wakes_a_sleeper():
    table = Duel("sleep")
    table.cast(ogre := table.monster("ogre"), dice=(1,))
    assert table.effects(ogre) == {"sleep"}
    wound(table, ogre, 1)
    assert table.effects(ogre) == set()
