"""The creatures and spells that bend the ordinary rules of a fight."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from models.actions.effects import add_effect
from models.actions.events import Rested
from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.afflictions import tally
from models.actions.fight.health.killing import CoupDeGrace
from models.actions.fight.health.wound_moves import Afflict
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.magic.onslaughts import exposure_of
from models.actions.fight.magic.specials import Unleash
from models.actions.fight.maneuvers.opportunity import opportunities_left
from models.actions.fight.order.turns import NextTurn, StepIn
from models.actions.fight.setup.forecasting import forecast
from models.campaign.routine import Target
from models.core.change import Change
from models.core.errors import MusterError
from models.creature.attack_table import row_of
from models.creature.repertoire import Version
from models.creature.situation import read_situation
from models.creature.spell_like import innate_spells
from models.encounter.magic.arsenal import specials
from models.encounter.magic.odds import prospects
from models.encounter.magic.onslaught import of_casting
from models.encounter.vitality import temporary_hit_points
from tests.builders import attack_with
from tests.fight_builders import Arena
from tests.models.actions.fight.attack.test_strike import duel, first, strike
from tests.models.actions.fight.magic.test_onslaughts import Duel


def spell_at(arena, caster, spell, target, level=5):
    return exposure_of(arena.table, of_casting(arena.sheet(caster), Version(spell), 0, level, 15), target)


def unleash(arena, caster, spell, target, *dice, level=5):
    onslaught = of_casting(arena.sheet(caster), Version(spell), 0, level, 15)
    arena.play(Unleash(onslaught=onslaught, targets=(Target(target),)), *dice)


def wearing(item):
    return f'gear = [{{ item = "{item}", use = "worn" }}]'


def wound(arena, who, amount):
    arena.play(ChangeHitPoints(targets=(who,), amount=-amount))


@pytest.mark.parametrize(
    ("spell", "lethal"), [("ice-storm", False), ("magic-missile", False), ("blade-barrier", False), ("fireball", True)]
)
def test_a_troll_regenerates_from_any_spell_but_fire_and_acid(spell, lethal):
    arena = Arena()
    unleash(arena, arena.character(), spell, troll := arena.monster("troll"))
    assert (arena.damage(troll) > 0, arena.table.creature(troll).nonlethal > 0) == (lethal, not lethal)


def test_a_good_spell_wounds_a_pit_fiend_for_good():
    arena = Arena()
    unleash(arena, arena.character(), "holy-smite", fiend := arena.monster("pit fiend"), 20, 1, level=20)
    assert (arena.damage(fiend) > 0, arena.table.creature(fiend).nonlethal) == (True, 0)


def test_a_swarm_hits_with_no_roll_and_through_concealment():
    arena = Arena()
    rats, bren = arena.monster("rat swarm"), arena.character(wearing("+5 full plate"), levels="fighter 5")
    attack = strike(arena, rats, bren, cover=["total concealment"])
    swing = swings(arena.table, attack)[0]
    assert (swing.hit_chance, swing.critical_chance) == (1, 0)
    arena.play(attack, 1)
    assert arena.damage(bren) == 1


def test_a_swarm_breaks_up_at_zero():
    arena = Arena()
    wound(arena, rats := arena.monster("rat swarm"), arena.sheet(rats).hit_points_left)
    assert arena.effects(rats) == {"dead"}


@pytest.mark.parametrize(("die", "effects"), [(2, set()), (3, {"dead"})])
def test_a_shadow_kills_at_strength_zero(die, effects):
    arena = Arena()
    shadow, bren = arena.monster("shadow"), arena.character("abilities = { str = 3 }")
    arena.play(Strike(attacker=shadow, target=bren), 15, die)
    assert arena.effects(bren) == effects


def test_force_armor_counts_against_a_shadow_and_steel_does_not():
    arena = Arena()
    shadow = arena.monster("shadow")
    foes = arena.character(wearing("full plate")), arena.character('effects = ["mage armor"]', name="Ilsa")
    assert [first(arena, shadow, foe).check.dc.total for foe in foes] == [10, 14]


@pytest.mark.parametrize(("effect", "hit"), [("gaseous-form", 1), ("incorporeal", Fraction(1, 2))])
def test_a_fireball_can_fail_on_the_incorporeal_and_not_on_the_gaseous(effect, hit):
    arena = Arena()
    arena.do(add_effect, ogre := arena.monster("ogre"), effect)
    assert prospects(spell_at(arena, caster := arena.character(), "fireball", ogre)).hit == hit
    assert prospects(spell_at(arena, caster, "magic-missile", ogre)).hit == 1


def test_a_vampire_turns_to_mist_at_zero_and_neither_heals_nor_takes_more():
    arena = Arena()
    arena.character()
    spawn = arena.monster("vampire spawn")
    wound(arena.start(), spawn, 100)
    arena.next_turn()
    assert (arena.sheet(spawn).hit_points_left, arena.effects(spawn)) == (0, {"driven-to-mist"})
    arena.play(ChangeHitPoints(targets=(spawn,), amount=1))
    assert arena.effects(spawn) == set()


@pytest.mark.parametrize(("dice", "gained"), [((15,), 5), ((20, 15), 10)])
def test_a_wight_gains_twice_as_much_by_a_critical_hit(dice, gained):
    arena = Arena()
    wight, bren = arena.monster("wight"), arena.character(levels="fighter 5")
    arena.play(Strike(attacker=wight, target=bren), *dice)
    assert temporary_hit_points(arena.sheet(wight)) == gained


def test_magic_missile_alone_reaches_a_will_o_wisp():
    arena = Arena()
    caster, wisp = arena.character(), arena.monster("will-o'-wisp")
    assert [spell_at(arena, caster, s, wisp).barred for s in ("magic-missile", "fireball")] == ["", "immune to magic"]


@pytest.mark.parametrize("rules", [(), ("ability-saves",), ("ability-saves", "static-defenses"), ("player-rolls",)])
def test_evasion_and_resistance_meet_a_breath_under_any_rule_for_saves(rules):
    arena = Arena(*rules)
    dragon = arena.monster("young red dragon")
    rogue = arena.character(levels="rogue 5")
    warded = arena.character(wearing("minor ring of energy resistance (fire)"), name="Ilsa", levels="fighter 12")
    breath = specials(arena.sheet(dragon))[0].onslaught
    saving = 1 if "static-defenses" in rules else 20
    arena.play(Unleash(onslaught=breath, targets=(Target(rogue), Target(warded))), saving, saving)
    assert (arena.damage(rogue), arena.damage(warded)) == (0, 30 // 2 - 10)


def test_a_wound_wakes_a_sleeper():
    table = Duel("sleep")
    table.cast(ogre := table.monster("ogre"), dice=(1,))
    assert table.effects(ogre) == {"sleep"}
    wound(table, ogre, 1)
    assert table.effects(ogre) == set()


@pytest.mark.parametrize(
    ("effects", "attacks"), [(["haste"], 3), (["slow"], 1), (["haste", "slow"], 2), (["slow", "haste"], 2)]
)
def test_haste_and_slow_counter_each_other(effects, attacks):
    arena, bren, ogre = duel("longsword", "ogre", levels="fighter 6")
    for effect in effects:
        arena.do(add_effect, bren, effect)
    assert len(swings(arena.table, strike(arena, bren, ogre, full=True))) == attacks


@pytest.mark.parametrize(("foe", "when", "attacks"), [("troll", [], 1), ("lion", ["charging"], 5)])
def test_the_surprise_round_allows_no_full_attack_but_a_pounce(foe, when, attacks):
    arena = Arena()
    monster, bren = arena.monster(foe), arena.character()
    arena.do(lambda table: Change("", (replace(arena.figure(bren), surprised=True),)))
    arena.start(flat_footed=True)
    assert len(swings(arena.table, strike(arena, monster, bren, *when, full=True))) == attacks


def test_an_effect_from_a_readied_action_ends_just_before_its_makers_new_place():
    arena = Arena()
    ilsa, _, troll = arena.character(), arena.monster("ogre"), arena.monster("troll")
    arena.start().play(NextTurn(waiting="ready"))
    arena.next_turn()
    arena.play(StepIn(figure=arena.figure(ilsa).id))
    arena.do(add_effect, troll, "dazed", lasts=1)
    seen = []
    for _ in range(3):
        arena.next_turn()
        seen.append((arena.table.creature(arena.acting).name, "dazed" in arena.effects(troll)))
    assert seen == [("Troll", True), ("Ogre", True), ("Bren", False)]


def test_one_who_delays_into_the_next_round_gives_up_that_rounds_turn():
    arena = Arena()
    ogre, troll, bren = arena.monster("ogre"), arena.monster("troll"), arena.character()
    arena.start().next_turn()
    arena.next_turn()
    arena.play(NextTurn(waiting="delay"))
    arena.play(StepIn(figure=arena.figure(bren).id))
    turns = []
    for _ in range(4):
        arena.next_turn()
        turns.append((arena.fight.encounter.round, arena.acting))
    assert turns == [(3, ogre), (3, troll), (4, bren), (4, ogre)]


@pytest.mark.parametrize(("effect", "bonus"), [("", 2), ("see-invisibility", 0), ("blinded", 0)])
def test_an_invisible_attacker_has_its_bonus_only_against_one_who_misses_the_sight_of_it(effect, bonus):
    arena, bren, ogre = duel("longsword", "ogre")
    plain = first(arena, bren, ogre).check.bonus.total
    arena.do(add_effect, bren, "invisibility")
    if effect:
        arena.do(add_effect, ogre, effect)
    assert first(arena, bren, ogre).check.bonus.total == plain + bonus


@pytest.mark.parametrize(
    ("spell", "side", "left"),
    [("fireball", "foes", {"true-strike"}), ("scorching ray", "foes", set()), ("haste", "party", None)],
)
def test_a_spell_at_a_foe_ends_invisibility_and_only_an_aimed_one_true_strike(spell, side, left):
    table = Duel(spell)
    ogre = table.monster("ogre", side)
    table.start()
    for effect in ("invisibility", "true-strike"):
        table.do(add_effect, table.caster, effect)
    table.cast(ogre)
    assert table.effects(table.caster) == ({"invisibility", "true-strike"} if left is None else left)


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


def monk_at_an_ogre(weapon="unarmed strike"):
    arena = Arena()
    body = 'choices = { "monk feat 1" = "stunning fist" }\ngear = [{ item = "kama", use = "main hand" }]'
    monk = arena.character(body, levels="monk 4")
    ogre = arena.monster("ogre")
    row = row_of(attack_with(arena.start().sheet(monk), weapon))
    row = replace(row, situation=read_situation(["stunning blow", "flurry"], arena.table.library))
    return arena, monk, ogre, Strike(attacker=monk, target=ogre, row=row, full=True)


@pytest.mark.parametrize(("dice", "effects"), [((19, 1, 1), {"stunned"}), ((2, 19), set())])
def test_a_stunning_fist_is_declared_for_one_attack_a_round_and_spent_even_on_a_miss(dice, effects):
    arena, monk, ogre, flurry = monk_at_an_ogre()
    arena.play(flurry, *dice)
    assert (arena.effects(ogre), [pool.left for pool in arena.sheet(monk).pools]) == (effects, [3])
    with pytest.raises(MusterError, match="in this round already"):
        arena.play(flurry)


def test_a_stunning_fist_is_refused_with_a_weapon():
    arena, _, _, flurry = monk_at_an_ogre("kama")
    with pytest.raises(MusterError, match="does not go with"):
        arena.play(flurry)


def test_lesser_restoration_cures_the_score_chosen_and_eases_exhaustion():
    table = Duel("lesser restoration", "cleric 5")
    bren = table.character()
    for ability in ("str", "dex"):
        table.play(Afflict(creature=bren, loss="damage", dice="4", ability=ability))
    table.do(add_effect, bren, "exhausted")
    table.do(add_effect, bren, "ray-of-enfeeblement")
    table.cast(bren)
    assert table.prompt.options == ("Str damage", "Dex damage", "Ray of Enfeeblement")
    table.answer("Dex damage", 3)
    assert table.table.creature(bren).ability_damage == {"str": 4, "dex": 1}
    assert table.effects(bren) == {"fatigued", "ray-of-enfeeblement"}


def test_restoration_gives_back_all_that_one_score_was_drained_of():
    table = Duel("restoration", "cleric 7")
    table.play(Afflict(creature=(bren := table.character()), loss="drain", dice="4", ability="con"))
    table.cast(bren)
    assert tally(table.table, bren, "ability-drained", "con").level == 0


@pytest.mark.parametrize(("in_bed", "tended", "times"), [(False, False, 1), (True, False, 2), (True, True, 4)])
def test_bed_rest_and_long_term_care_each_double_a_nights_healing(in_bed, tended, times):
    arena = Arena()
    wound(arena, bren := arena.character(levels="fighter 5"), 25)
    arena.play(Afflict(creature=bren, loss="damage", dice="5"))
    arena.do(lambda table: Change("", events=(Rested(bren, in_bed, tended),)))
    assert (arena.damage(bren), arena.table.creature(bren).ability_damage) == (25 - 5 * times, {"str": 5 - times})


@pytest.mark.parametrize(("cha", "count"), [(9, 1), (10, 4)])
def test_a_gnome_has_its_spell_like_abilities_at_caster_level_1(cha, count):
    arena = Arena()
    gnome = arena.character(f"abilities = {{ cha = {cha} }}", race="gnome", levels="fighter 5")
    assert [each.caster_level.total for each in innate_spells(arena.sheet(gnome))] == [1] * count


@pytest.mark.parametrize(("name", "winks"), [("shadow", True), ("wight", False)])
def test_antimagic_winks_out_the_incorporeal_undead_and_not_the_gaseous(name, winks):
    arena = Arena()
    undead = arena.monster(name)
    for effect in ("driven-to-mist", "antimagic"):
        arena.do(add_effect, undead, effect)
    assert arena.sheet(undead).has("has:winked-out") == winks


def test_lightning_slows_an_iron_golem_and_fire_frees_and_mends_it():
    arena = Arena()
    caster, golem = arena.character(), arena.monster("iron golem")
    wound(arena, golem, 4)
    unleash(arena, caster, "lightning-bolt", golem)
    assert (arena.damage(golem), arena.effects(golem)) == (4, {"slow"})
    unleash(arena, caster, "fireball", golem, level=6)  # 18 points
    assert (arena.damage(golem), temporary_hit_points(arena.sheet(golem))) == (0, 2)
    assert "slow" not in arena.effects(golem)


def test_an_ice_storm_slows_a_flesh_golem_and_its_hail_does_nothing():
    arena = Arena()
    unleash(arena, arena.character(), "ice-storm", golem := arena.monster("flesh golem"))
    assert (arena.damage(golem), arena.log[-1]) == (0, "Flesh golem is slowed for 6 rounds.")


@pytest.mark.parametrize(
    ("name", "effect", "left"), [("ogre", "shaken", 1), ("ogre", "nauseated", 0), ("rat swarm", "shaken", 0)]
)
def test_the_nauseated_and_swarms_make_no_attacks_of_opportunity(name, effect, left):
    arena = Arena()
    arena.do(add_effect, monster := arena.monster(name), effect)
    assert opportunities_left(arena.table, monster) == left


def test_a_forecast_made_in_the_surprise_round_counts_full_attacks():
    arena = Arena()
    arena.monster("troll")
    bren = arena.character(levels="fighter 5")
    arena.do(lambda table: Change("", (replace(arena.figure(bren), surprised=True),)))
    before = forecast(arena.table, arena.encounter)
    assert forecast(arena.start(flat_footed=True).table, arena.encounter) == before


@pytest.mark.parametrize(("race", "paralyzed"), [("human", True), ("elf", False)])
def test_a_ghoul_paralyzes_any_but_an_elf(race, paralyzed):
    arena = Arena()
    ghoul, victim = arena.monster("ghoul"), arena.character(race=race, levels="fighter 5")
    arena.play(Strike(attacker=ghoul, target=victim), 19, 1, 20, 1)
    assert ("paralyzed" in arena.effects(victim)) == paralyzed


def test_one_who_is_held_can_be_given_a_coup_de_grace_with_a_sneak_attack():
    table = Duel("hold person")
    rogue = table.character('gear = [{ item = "dagger", use = "main hand" }]', levels="rogue 3")
    table.cast(bugbear := table.monster("bugbear"), dice=(1,))
    table.play(CoupDeGrace(attacker=rogue, target=bugbear), 1, 1, 1, 1, 2)
    assert (table.damage(bugbear), "dead" in table.effects(bugbear)) == (4, True)
