"""Whom a spell reaches: volleys, attack rolls, spell resistance and saves."""

import pytest

from models.actions.effects import add_effect
from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.fight.magic.specials import Unleash
from models.campaign.routine import Target
from models.content.strikes import strikes_of
from models.core.errors import MusterError
from models.creature.repertoire import Version
from models.encounter.magic.arsenal import specials
from models.encounter.magic.odds import prospects
from models.encounter.magic.onslaught import of_casting
from tests.fight_builders import Arena
from tests.models.actions.fight.magic.casters import Duel, spell_at


def test_one_roll_of_a_fireball_serves_every_target_and_each_saves_for_itself():
    duel = Duel("fireball", "wizard 5")
    failing, saving, hound = (duel.monster(name) for name in ("hill giant", "hill giant", "hell hound"))
    duel.cast(failing, saving, hound, dice=(2, 1, 2, 3, 4, 5, 19, 2))
    assert [duel.damage(each) for each in (failing, saving, hound)] == [15, 7, 0]
    assert sum("Fireball rolls" in line for line in duel.log) == 1


@pytest.mark.parametrize(
    ("levels", "die", "helpless", "taken"),
    [("rogue 8", 20, False, 0), ("rogue 8", 1, False, 15), ("monk 9", 1, False, 7), ("monk 9", 20, True, 7)],
)
def test_evasion_takes_nothing_on_a_save_and_improved_evasion_half_on_a_failure(levels, die, helpless, taken):
    duel = Duel("fireball", "wizard 5")
    target = duel.character(levels=levels)
    if helpless:
        duel.do(add_effect, target, "paralyzed")
    duel.cast(target, dice=(die,))
    assert duel.damage(target) == taken


@pytest.mark.parametrize(
    ("feats", "die", "taken"),
    [("[]", 7, 0), ("[]", 8, 15), ('["Spell Penetration"]', 6, 15), ('["Spell Penetration"]', 5, 0)],
)
def test_spell_resistance_is_checked_once_for_all_missiles(feats, die, taken):
    duel = Duel("magic missile", feats=feats)
    target = duel.monster("bralani")  # 17
    duel.cast(target, dice=(die - 1,))
    assert duel.damage(target) == taken


def test_a_golem_ignores_what_allows_spell_resistance_and_nothing_else():
    for spell, taken in (("magic missile", 0), ("acid arrow", 4)):
        duel = Duel(spell)
        duel.cast(golem := duel.monster("stone golem"))
        assert duel.damage(golem) == taken


def test_missiles_are_shared_out_and_cannot_be_more_than_there_are():
    duel = Duel("magic missile")
    first, second = duel.monster("ogre"), duel.monster("ogre")
    with pytest.raises(MusterError, match="only 5 volleys"):
        duel.cast(Target(first, volleys=5), second)
    duel.cast(Target(first, volleys=1), second)
    assert (duel.damage(first), duel.damage(second)) == (3, 12)


def test_each_ray_is_aimed_apart_and_a_confirmed_threat_doubles_its_dice():
    duel = Duel("scorching ray", "wizard 7")
    duel.cast(giant := duel.monster("hill giant"), dice=(1, 20, 15))
    assert duel.damage(giant) == 24


@pytest.mark.parametrize(
    ("words", "feats", "taken"),
    [("empowered", ("empower-spell",), 45), ("maximized", ("maximize-spell",), 60)],
)
def test_metamagic_raises_the_damage(words, feats, taken):
    duel = Duel("fireball", "wizard 12", '["Empower Spell", "Maximize Spell"]', prepared=f"{words} fireball")
    duel.cast(worm := duel.monster("purple worm"), dice=(1,), metamagic=feats)
    assert duel.damage(worm) == taken


def test_half_of_a_flame_strike_passes_immunity_to_fire():
    duel = Duel("flame strike", "cleric 10")
    duel.cast(giant := duel.monster("fire giant"), dice=(1,))
    assert duel.damage(giant) == 15


def test_chain_lightning_deals_half_to_each_target_after_the_first():
    duel = Duel("chain lightning", "wizard 12")
    duel.cast(first := duel.monster("hill giant"), second := duel.monster("hill giant"), dice=(1,))
    assert (duel.damage(first), duel.damage(second)) == (36, 18)


def test_a_spell_that_a_save_negates_needs_no_data():
    duel = Duel("slow")
    assert not duel.table.library.spells["slow"].strikes
    duel.cast(failing := duel.monster("ogre"), saving := duel.monster("ogre"), dice=(2, 19))
    assert (duel.effects(failing), duel.effects(saving)) == ({"slow"}, set())


def test_an_ally_accepts_enlarge_person_and_a_foe_saves():
    duel = Duel("mass enlarge person")
    ally, foe = duel.character(), duel.character(name="Foe", side="foes")
    duel.start().cast(ally, foe, dice=(20,))
    assert (duel.effects(ally), duel.effects(foe)) == ({"mass-enlarge-person"}, set())


def test_sleep_takes_the_weakest_first_and_wastes_nothing_on_the_immune():
    duel = Duel("sleep")
    ogre, elf, gnoll = duel.monster("ogre"), duel.character(race="elf"), duel.monster("gnoll")
    first, second = duel.character(name="A"), duel.character(name="B")
    duel.cast(ogre, elf, gnoll, first, second)
    assert [each for each in (ogre, elf, gnoll, first, second) if "sleep" in duel.effects(each)] == [
        gnoll,
        first,
        second,
    ]


def test_a_bonus_against_the_school_counts_on_the_save():
    duel = Duel("charm person")
    duel.cast(elf := duel.character(race="elf"), dice=(13,))  # 13 + 2 against DC 15
    assert duel.effects(elf) == set()


def test_inflict_wounds_must_touch_and_allows_a_save():
    for dice, taken in (((1,), 0), ((15, 20, 5), 5), ((15, 1, 5), 10)):
        duel = Duel("inflict light wounds", "cleric 10")
        duel.cast(ogre := duel.monster("ogre"), dice=dice)
        assert duel.damage(ogre) == taken


def test_prismatic_spray_gives_each_target_a_beam_by_chance():
    duel = Duel("prismatic spray", "wizard 13")
    duel.cast(first := duel.monster("purple worm"), second := duel.monster("purple worm"), dice=(1, 1, 8, 2, 3, 1, 20))
    assert (duel.damage(first), duel.damage(second)) == (20, 40 + 40)


def test_every_strike_of_the_srd_can_be_resolved_on_the_living_and_the_undead():
    arena = Arena()
    caster, targets = arena.character(levels="wizard 15"), (arena.monster("hill giant"), arena.monster("wraith"))
    start, tried = arena.table, 0
    for spell in start.library.spells:
        for place in range(len(strikes_of(spell))):
            arena.table = start
            onslaught = of_casting(start.sheet(caster), Version(spell.id), place, 15, 40)
            assert 0 <= prospects(exposure_of(start, onslaught, targets[0])).hit <= 1
            assert len(arena.play(Unleash(onslaught=onslaught, targets=tuple(map(Target, targets)))).log) > 1
            tried += 1
    assert tried > 200


def test_magic_missile_alone_reaches_a_will_o_wisp():
    arena = Arena()
    caster, wisp = arena.character(), arena.monster("will-o'-wisp")
    assert [spell_at(arena, caster, s, wisp).barred for s in ("magic-missile", "fireball")] == ["", "immune to magic"]


@pytest.mark.parametrize("rules", [(), ("ability-saves",), ("ability-saves", "static-defenses"), ("player-rolls",)])
def test_evasion_and_resistance_meet_a_breath_under_any_rule_for_saves(rules):
    arena = Arena(*rules)
    dragon = arena.monster("young red dragon")
    rogue = arena.character(levels="rogue 5")
    warded = arena.character(
        'gear = [{ item = "minor ring of energy resistance (fire)", use = "worn" }]', name="Ilsa", levels="fighter 12"
    )
    breath = specials(arena.sheet(dragon))[0].onslaught
    saving = 1 if "static-defenses" in rules else 20
    arena.play(Unleash(onslaught=breath, targets=(Target(rogue), Target(warded))), saving, saving)
    assert (arena.damage(rogue), arena.damage(warded)) == (0, 30 // 2 - 10)
