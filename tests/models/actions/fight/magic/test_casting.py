"""Where a spell comes from, and what casting it spends."""

import pytest
from msgspec.structs import replace

from models.actions.casting import cast, use_item
from models.actions.fight.magic.specials import Unleash
from models.campaign.routine import Cast, Target
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.repertoire import Version
from models.creature.spell_like import innate_spells
from models.encounter.magic.arsenal import specials
from tests.fight_builders import Arena
from tests.models.actions.fight.magic.casters import Duel
from tests.spell_builders import effects_on


def test_a_lasting_spell_can_be_used_again_as_a_special_attack_without_a_slot():
    duel = Duel("call lightning", "druid 5")
    duel.cast(giant := duel.monster("hill giant"), dice=(1,))
    bolt = specials(duel.sheet(duel.caster))[0]
    duel.play(Unleash.of(bolt, (Target(giant),)), 1)
    assert (bolt.onslaught.dc, duel.damage(giant)) == (17, 18)


def test_a_wand_has_its_own_level_and_dc_and_spends_a_charge():
    duel = Duel("light", body='gear = ["wand of fireball"]')
    wand, giant = duel.sheet(duel.caster).items[0].id, duel.monster("hill giant")
    duel.do(use_item, wand, [Target(giant)], dice=(11,))  # 11 + 3 against DC 14
    assert (duel.damage(giant), duel.sheet(duel.caster).items[0].charges_used) == (7, 1)


def test_a_player_who_rolls_their_own_dice_is_asked_and_nothing_is_spent_until_then():
    duel = Duel("slow")
    target = duel.character()
    duel.do(lambda table: Change("", (replace(table.campaign.info, own_dice=True),)))
    before = duel.table.creature(duel.caster)
    duel.cast(target)
    assert (duel.prompt.creature, duel.table.creature(duel.caster)) == (target, before)
    duel.answer(3)
    assert duel.effects(target) == {"slow"}
    assert duel.table.creature(duel.caster) != before


def test_a_spell_like_ability_has_the_printed_dc_and_spends_its_daily_use():
    arena = Arena()
    dretch, victim = arena.monster("dretch"), arena.character()
    scare = Cast(dretch, Version("scare"), targets=(Target(victim),))
    arena.do(cast, scare, dice=(11,))
    effect = effects_on(arena.table, victim)["scare"]
    assert (effect.level, effect.dc) == (2, 12)
    with pytest.raises(MusterError, match="no scare left"):
        arena.do(cast, scare)


@pytest.mark.parametrize(("die", "taken"), [(20, 0), (21, 15)])
def test_armor_can_spoil_an_arcane_spell_in_a_fight(die, taken):
    duel = Duel("magic missile", body='gear = [{ item = "chain shirt", use = "worn" }]')
    ogre = duel.monster("ogre")
    duel.start().cast(ogre, dice=(die,))
    assert duel.damage(ogre) == taken


@pytest.mark.parametrize(("cha", "count"), [(9, 1), (10, 4)])
def test_a_gnome_has_its_spell_like_abilities_at_caster_level_1(cha, count):
    arena = Arena()
    gnome = arena.character(f"abilities = {{ cha = {cha} }}", race="gnome", levels="fighter 5")
    assert [each.caster_level.total for each in innate_spells(arena.sheet(gnome))] == [1] * count
