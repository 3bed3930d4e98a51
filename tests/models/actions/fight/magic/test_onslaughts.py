from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from models.actions.casting import cast, use_item
from models.actions.effects import add_effect
from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.fight.magic.specials import Unleash
from models.campaign.routine import Cast, Target
from models.content.entry import DamageRoll, Result, SpecialAttack
from models.content.strikes import strikes_of
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.repertoire import Version
from models.encounter.magic.arsenal import specials
from models.encounter.magic.odds import prospects
from models.encounter.magic.onslaught import Onslaught, of_casting
from models.encounter.magic.typed import read_effect
from tests.builders import empty_table
from tests.fight_builders import Arena
from tests.spell_builders import effects_on


class Duel(Arena):
    """A caster with 18 in its casting score, who has one spell ready."""

    def __init__(self, spell, levels="wizard 10", feats="[]", body="", prepared=""):
        super().__init__()
        self.class_id, self.spell = levels.split()[0], self.table.library.spells.find(spell).id
        spells = f'spells = {{ {self.class_id} = ["{prepared or spell}"] }}'
        scores = "abilities = { int = 18, wis = 18 }"
        self.caster = self.character(f"{scores}\nfeats = {feats}\n{spells}\n{body}", name="Ilsa", levels=levels)

    def cast(self, *targets, dice=(), metamagic=(), heightened=0, strike=0):
        aimed = tuple(each if isinstance(each, Target) else Target(each) for each in targets)
        version = Version(self.spell, metamagic, heightened)
        return self.do(cast, Cast(self.caster, version, self.class_id, targets=aimed, strike=strike), dice=dice)

    def rounds_left(self, who):
        now = self.table.campaign.now
        return {entry: effect.ends and effect.ends - now for entry, effect in effects_on(self.table, who).items()}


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


def test_hold_person_takes_a_humanoid_who_fails_and_records_its_caster_and_dc():
    duel = Duel("hold person")
    failing, saving, ogre = duel.character(name="A"), duel.character(name="B"), duel.monster("ogre")
    duel.cast(failing, saving, ogre, dice=(5, 19))
    held = effects_on(duel.table, failing)["hold-person"]
    assert (held.caster, held.dc, held.level, duel.rounds_left(failing)["hold-person"]) == (duel.caster, 17, 10, 10)
    assert duel.effects(saving) == duel.effects(ogre) == set()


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


def test_inflict_wounds_must_touch_and_allows_a_save():
    for dice, taken in (((1,), 0), ((15, 20, 5), 5), ((15, 1, 5), 10)):
        duel = Duel("inflict light wounds", "cleric 10")
        duel.cast(ogre := duel.monster("ogre"), dice=dice)
        assert duel.damage(ogre) == taken


def test_a_lasting_spell_can_be_used_again_as_a_special_attack_without_a_slot():
    duel = Duel("call lightning", "druid 5")
    duel.cast(giant := duel.monster("hill giant"), dice=(1,))
    bolt = specials(duel.sheet(duel.caster))[0]
    duel.play(Unleash.of(bolt, (Target(giant),)), 1)
    assert (bolt.onslaught.dc, duel.damage(giant)) == (17, 18)


def test_prismatic_spray_gives_each_target_a_beam_by_chance():
    duel = Duel("prismatic spray", "wizard 13")
    duel.cast(first := duel.monster("purple worm"), second := duel.monster("purple worm"), dice=(1, 1, 8, 2, 3, 1, 20))
    assert (duel.damage(first), duel.damage(second)) == (20, 40 + 40)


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


def test_a_spell_like_ability_has_the_printed_dc_and_spends_its_daily_use():
    arena = Arena()
    dretch, victim = arena.monster("dretch"), arena.character()
    scare = Cast(dretch, Version("scare"), targets=(Target(victim),))
    arena.do(cast, scare, dice=(11,))
    effect = effects_on(arena.table, victim)["scare"]
    assert (effect.level, effect.dc) == (2, 12)
    with pytest.raises(MusterError, match="no scare left"):
        arena.do(cast, scare)


def test_prayer_helps_allies_and_hinders_foes():
    duel = Duel("prayer", "cleric 5")
    ogre = duel.monster("ogre")
    duel.start().cast(duel.caster, ogre)
    assert (duel.rounds_left(duel.caster), duel.rounds_left(ogre)) == ({"prayer": 5}, {"prayer-foe": 5})


@pytest.mark.parametrize(("die", "taken"), [(20, 0), (21, 15)])
def test_armor_can_spoil_an_arcane_spell_in_a_fight(die, taken):
    duel = Duel("magic missile", body='gear = [{ item = "chain shirt", use = "worn" }]')
    ogre = duel.monster("ogre")
    duel.start().cast(ogre, dice=(die,))
    assert duel.damage(ogre) == taken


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
