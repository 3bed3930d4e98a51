import pytest
from msgspec.structs import replace

from models.actions.casting import cast
from models.actions.effects import remove_effect
from models.actions.events import TimePassing
from models.actions.fight.attack.strike import Strike
from models.actions.fight.magic.specials import Unleash
from models.actions.fight.moments import GrappleWon
from models.actions.fight.play import Deed
from models.campaign.routine import Cast, Target
from models.content.check import faults
from models.content.entry import Case, DamageRoll, Result, SpecialAttack
from models.content.magic import Spell
from models.core.change import Change
from models.core.clock import DAY, MINUTE
from models.core.errors import MusterError
from models.creature.attack_table import row_of
from models.creature.repertoire import Version
from models.encounter.magic.arsenal import hazards, specials
from models.encounter.vitality import temporary_hit_points
from tests.builders import attack_with, empty_table
from tests.fight_builders import Arena
from tests.spell_builders import effects_on


def wait(arena, rounds, *dice):
    arena.do(lambda table: Change("", events=(TimePassing(table.campaign.now + rounds),)), dice=dice)


def expose(arena, name, target, *dice):
    hazard = next(each for each in hazards(arena.table.library) if each.name == name)
    arena.play(Unleash(onslaught=hazard, targets=(Target(target),)), *dice)


def hit(arena, attacker, weapon, target, *dice):
    row = row_of(attack_with(arena.sheet(attacker), weapon))
    arena.play(Strike(attacker=attacker, target=target, row=row), *dice)


def lost(arena, who):
    return arena.table.creature(who).ability_damage


def test_a_bite_brings_its_poison_and_a_second_save_comes_after_a_minute_whatever_the_first():
    arena = Arena()
    viper, victim = arena.monster("medium viper"), arena.character(levels="fighter 5")
    hit(arena, viper, "bite", victim, 15, 2, 20)
    wait(arena, MINUTE - 1)
    assert (lost(arena, victim), arena.effects(victim)) == ({}, {"poisoned"})
    wait(arena, 1, 1, 4)
    assert (lost(arena, victim), arena.effects(victim)) == ({"con": 4}, set())


def test_in_a_fight_the_second_save_comes_just_before_the_count_of_the_first():
    arena = Arena()
    victim, other = arena.character(levels="fighter 5"), arena.monster("ogre")
    arena.start().next_turn()
    expose(arena, "Wyvern poison", victim, 20)
    for _ in range(19):
        arena.next_turn()
    assert (arena.acting, lost(arena, victim)) == (victim, {})
    arena.next_turn(1, 1, 2)
    assert (arena.acting, lost(arena, victim)) == (other, {"con": 3})


def test_removing_the_poison_cancels_its_second_save():
    arena = Arena()
    expose(arena, "Nitharit", victim := arena.character())
    arena.do(remove_effect, effects_on(arena.table, victim)["poisoned"].id)
    wait(arena, MINUTE, 1)
    assert lost(arena, victim) == {}


def test_neutralize_poison_cancels_it_too():
    arena = Arena()
    cleric = arena.character('abilities = { wis = 18 }\nspells = { cleric = ["neutralize poison"] }', levels="cleric 7")
    expose(arena, "Nitharit", cleric)
    arena.do(cast, Cast(cleric, Version("neutralize-poison"), "cleric", targets=(Target(cleric),)))
    assert arena.effects(cleric) == {"neutralize-poison"}


def test_a_dwarf_has_its_bonus_against_poison_and_a_zombie_is_immune():
    arena = Arena()
    dwarf, zombie = arena.character(race="dwarf"), arena.monster("mummy")
    expose(arena, "Dragon bile", zombie)
    expose(arena, "Arsenic", dwarf, 8)  # 8 + 2 + 1 + 2 against DC 13
    assert (lost(arena, dwarf), arena.effects(zombie)) == ({}, set())


def test_a_disease_strikes_after_incubation_and_then_daily_until_two_saves_in_a_row():
    arena = Arena()
    expose(arena, "Shakes", victim := arena.character(), 1)
    wait(arena, DAY, 3)
    assert lost(arena, victim) == {"dex": 3}
    wait(arena, 3 * DAY, 20, 1, 2, 20)
    assert (lost(arena, victim), arena.effects(victim)) == ({"dex": 5}, {"diseased"})
    wait(arena, DAY, 20)
    assert arena.effects(victim) == set()


def test_a_disease_is_not_caught_on_a_save():
    arena = Arena()
    expose(arena, "Shakes", victim := arena.character(), 20)
    assert arena.effects(victim) == set()


def test_an_acid_arrow_burns_on_for_a_round_for_each_three_levels():
    arena = Arena()
    wizard = arena.character('abilities = { int = 18 }\nspells = { wizard = ["acid arrow"] }', levels="wizard 6")
    arena.do(cast, Cast(wizard, Version("acid-arrow"), "wizard", targets=(Target(ogre := arena.monster("ogre")),)))
    wait(arena, MINUTE)
    assert (arena.damage(ogre), arena.effects(ogre)) == (12, set())


@pytest.mark.parametrize(("second", "rends"), [(15, True), (1, False)])
def test_a_troll_rends_when_both_claws_hit(second, rends):
    arena = Arena()
    troll, giant = arena.monster("troll"), arena.monster("hill giant")
    arena.play(Strike(attacker=troll, target=giant, full=True), 15, 1, second, 1, 1)
    assert sum("Rend befalls" in line for line in arena.log) == rends


@pytest.mark.parametrize(("same_foe", "rends"), [(True, 1), (False, 0)])
def test_claws_rolled_one_at_a_time_rend_once_if_both_hit_the_same_foe(same_foe, rends):
    arena = Arena()
    troll, giant, other = arena.monster("troll"), arena.monster("hill giant"), arena.monster("hill giant")
    arena.start()
    for made, target in enumerate((giant, giant if same_foe else other, giant)):
        arena.play(Strike(attacker=troll, target=target, full=True, skip=made, most=1), 19, 1)
    assert sum("Rend befalls" in line for line in arena.log) == rends


def test_a_claw_of_an_unfinished_full_attack_does_not_count_toward_the_next_rend():
    arena = Arena()
    troll, giant = arena.monster("troll"), arena.monster("hill giant")
    arena.start().play(claw := Strike(attacker=troll, target=giant, full=True, most=1), 19, 1)
    arena.play(claw, 19, 1)
    assert not any("Rend befalls" in line for line in arena.log)


def test_a_blow_that_reduction_stops_whole_carries_no_poison():
    arena = Arena()
    hit(arena, arena.monster("medium viper"), "bite", werewolf := arena.monster("werewolf (hybrid form)"), 19)
    assert arena.effects(werewolf) == set()


def test_a_critical_hit_doubles_an_energy_drain():
    arena = Arena()
    hit(arena, arena.monster("wight"), "slam", victim := arena.character(levels="fighter 5"), 20, 19)
    assert effects_on(arena.table, victim)["negative-level"].level == 2


def test_a_grapple_check_won_constricts():
    class Squeeze(Deed, frozen=True):
        def play(self, play):
            play.review(GrappleWon(snake, victim))
            return ""

    Squeeze.kind = "squeeze"
    arena = Arena()
    snake, victim = arena.monster("constrictor snake"), arena.character(levels="fighter 5")
    arena.play(Squeeze(), 2)
    assert arena.damage(victim) == 6


def test_a_property_rides_on_its_own_weapon_alone():
    arena = Arena()
    fighter = arena.character('gear = ["+1 wounding longsword", "dagger"]')
    hit(arena, fighter, "dagger", ogre := arena.monster("ogre"), 18)
    assert lost(arena, ogre) == {}
    hit(arena, fighter, "longsword", ogre, 18)
    assert lost(arena, ogre) == {"con": 1}


@pytest.mark.parametrize(("die", "dead"), [(19, False), (20, True)])
def test_a_vorpal_blade_needs_a_natural_20(die, dead):
    arena = Arena()
    fighter = arena.character('gear = ["+1 vorpal longsword"]', levels="fighter 10")
    hit(arena, fighter, "longsword", giant := arena.monster("hill giant"), die, 19)
    assert ("dead" in arena.effects(giant)) == dead


def test_a_breath_is_spent_until_it_recharges():
    arena = Arena()
    hound, ogre = arena.monster("hell hound"), arena.monster("ogre")
    breath = Unleash.of(specials(arena.sheet(hound))[0], (Target(ogre),))
    arena.play(breath)
    assert arena.damage(ogre) == 6
    with pytest.raises(MusterError, match="no breath weapon left"):
        arena.play(breath)
    wait(arena, 8)
    assert not specials(arena.sheet(hound))[0].spent


def test_a_stunning_fist_spends_a_use_and_stuns_for_a_round():
    arena = Arena()
    monk, ogre = arena.character('feats = ["Stunning Fist"]', levels="monk 12"), arena.monster("ogre")
    fist = next(each for each in specials(arena.sheet(monk)) if each.onslaught.name == "Stunning Fist")
    arena.play(Unleash.of(fist, (Target(ogre),)), 2)
    assert (fist.onslaught.dc, arena.effects(ogre)) == (16, {"stunned"})
    assert arena.table.creature(monk).spent[fist.pool.key].amount == 1


def test_a_dose_of_poison_that_is_carried_is_used_up():
    arena = Arena()
    rogue, ogre = arena.character('gear = ["arsenic"]'), arena.monster("ogre")
    arena.play(Unleash.of(specials(arena.sheet(rogue))[0], (Target(ogre),)), 1)
    assert (arena.sheet(rogue).items, lost(arena, ogre)) == ((), {"con": 1})


def test_a_bad_special_attack_is_pointed_out_by_field():
    failed = Result(damage=(DamageRoll(dice="lots"),), ability_damage={"con": "x"}, effects=("sad",), lasts="a while")
    spell = Spell(
        name="Hex", strikes=(SpecialAttack(dc="wisdom", delay="soon", failed=failed, cases=(Case(only="x"),)),)
    )
    assert {fault.field.removeprefix("strikes[0].") for fault in faults(spell, empty_table().library)} == {
        *("dc", "delay", "cases[0].only"),
        *("failed.damage[0].dice", "failed.ability_damage", "failed.effects", "failed.lasts"),
    }


@pytest.mark.parametrize("monster", ["young adult red dragon", "gelatinous cube", "mummy", "vrock", "iron golem"])
def test_all_that_a_creature_has_can_be_resolved(monster):
    arena = Arena()
    user, victim = arena.monster(monster), arena.character(levels="fighter 5")
    start = arena.table
    assert specials(start.sheet(user))
    for special in specials(start.sheet(user)):
        arena.table = start
        assert len(arena.play(Unleash.of(special, (Target(victim),))).log) > 1


def test_a_player_who_rolls_their_own_dice_is_asked_for_the_second_save():
    arena = Arena()
    expose(arena, "Nitharit", victim := arena.character())
    arena.do(lambda table: Change("", (replace(table.campaign.info, own_dice=True),)))
    wait(arena, MINUTE)
    assert (arena.prompt.creature, lost(arena, victim)) == (victim, {})
    arena.answer(2)
    assert lost(arena, victim) == {"con": 9}


def test_a_vicious_weapon_wounds_its_wielder_once_for_each_hit():
    arena = Arena()
    fighter = arena.character('gear = ["+1 vicious longsword"]', levels="fighter 5")
    hit(arena, fighter, "longsword", arena.monster("hill giant"), 18)
    assert arena.damage(fighter) == 3


@pytest.mark.parametrize(("dice", "gained"), [((15,), 5), ((20, 15), 10)])
def test_a_wight_gains_twice_as_much_by_a_critical_hit(dice, gained):
    arena = Arena()
    wight, bren = arena.monster("wight"), arena.character(levels="fighter 5")
    arena.play(Strike(attacker=wight, target=bren), *dice)
    assert temporary_hit_points(arena.sheet(wight)) == gained


@pytest.mark.parametrize(("race", "paralyzed"), [("human", True), ("elf", False)])
def test_a_ghoul_paralyzes_any_but_an_elf(race, paralyzed):
    arena = Arena()
    ghoul, victim = arena.monster("ghoul"), arena.character(race=race, levels="fighter 5")
    arena.play(Strike(attacker=ghoul, target=victim), 19, 1, 20, 1)
    assert ("paralyzed" in arena.effects(victim)) == paralyzed
