from fractions import Fraction
from itertools import product

import pytest

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike, Strikes, swings
from models.actions.fight.health.wounds import ChangeHitPoints
from models.creature.attack_table import row_of
from tests.builders import attack_with
from tests.fight_builders import Arena
from tests.models.actions.fight.attack.duels import duel, first, strike


@pytest.mark.parametrize(
    ("weapon", "foe", "dealt"),
    [
        ("longsword", "ogre", 11),
        ("longsword", "human warrior skeleton", 6),
        ("heavy mace", "human warrior skeleton", 11),
        ("longsword", "gargoyle", 1),
        ("+1 longsword", "gargoyle", 12),
        ("longsword", "vampire spawn", 6),
        ("silver longsword", "vampire spawn", 10),
        ("cold iron longsword", "dretch", 11),
        ("+1 longsword", "dretch", 7),
        ("adamantine longsword", "stone golem", 11),
        ("longsword", "shadow", 0),
    ],
)
def test_damage_reduction_yields_to_the_right_weapon(weapon, foe, dealt):
    arena, bren, target = duel(weapon, foe)
    arena.play(
        strike(arena, bren, target), 20, *([] if arena.sheet(target).has("has:immune:critical hits") else [1]), 8
    )
    assert arena.damage(target) == dealt


def test_energy_dice_meet_resistance_and_not_reduction():
    arena, bren, dretch = duel("+1 flaming longsword", "dretch")
    arena.play(strike(arena, bren, dretch), 15, 1, 6)
    assert arena.log[-1] == "Dretch takes no damage (11, less 5 for damage reduction, less 6 for fire resistance)."


def test_only_fire_and_acid_wound_a_troll_for_good():
    arena, bren, troll = duel("+1 flaming longsword", "troll")
    arena.play(strike(arena, bren, troll), 15, 4, 3)
    assert (arena.damage(troll), arena.table.creature(troll).nonlethal) == (3, 8)


def test_a_vulnerable_creature_takes_half_again():
    arena, _, dragon = duel("club", "young red dragon")
    arena.play(ChangeHitPoints(targets=(dragon,), amount=-11, type="cold"))
    arena.play(ChangeHitPoints(targets=(dragon,), amount=-11, type="fire"))
    assert arena.damage(dragon) == 16


def test_a_critical_hit_multiplies_the_weapon_and_not_the_extra_dice():
    arena, bren, giant = duel("+1 flaming battleaxe", "hill giant")
    arena.play(strike(arena, bren, giant), 20, 18, 1, 2, 3, 6)
    assert arena.damage(giant) == 1 + 2 + 3 + 3 * 4 + 6


def test_bane_and_holy_find_their_own_foes():
    arena, bren, ogre = duel("+1 holy giant bane longsword", "ogre")
    wolf = arena.monster("wolf")
    assert (first(arena, bren, ogre).check.bonus.total, len(first(arena, bren, ogre).attack.extra)) == (7, 2)
    assert (first(arena, bren, wolf).check.bonus.total, first(arena, bren, wolf).attack.extra) == (5, ())


def test_a_sneak_attack_needs_an_opening_vitals_and_a_clear_view():
    arena, rogue, wolf = duel("dagger", "wolf", levels="rogue 3", flat_footed=True)
    assert (first(arena, rogue, wolf).check.dc.total, str(first(arena, rogue, wolf).attack.extra[0].dice)) == (
        12,
        "2d6",
    )
    assert first(arena, rogue, wolf, cover=["concealment"]).attack.extra == ()
    assert first(arena, rogue, arena.monster("wight"), "flanking").attack.extra == ()
    arena.next_turn()
    assert (first(arena, rogue, wolf).attack.extra, len(first(arena, rogue, wolf, "flanking").attack.extra)) == ((), 1)


@pytest.mark.parametrize(("rogue", "flanks"), [(8, False), (9, True)])
def test_improved_uncanny_dodge_yields_to_a_rogue_four_levels_higher(rogue, flanks):
    arena = Arena()
    pair = arena.character(levels=f"rogue {rogue}"), arena.character(name="Ogg", levels="barbarian 5")
    assert first(arena, *pair, "flanking").attacker.has("when:flanking") is flanks


def test_the_prone_are_easier_in_melee_and_harder_at_range():
    arena, bren, ogre = duel("dagger", "ogre")
    arena.do(add_effect, ogre, "prone")
    thrown = Strike(attacker=bren, target=ogre, row=row_of(attack_with(arena.sheet(bren), "dagger", "ranged")))
    assert (first(arena, bren, ogre).check.dc.total, swings(arena.table, thrown)[0].check.dc.total) == (12, 20)


def test_a_smite_is_spent_on_the_first_attack_and_only_hurts_the_evil():
    arena, bren, giant = duel("longsword", "hill giant", levels="paladin 6")
    smite = strike(arena, bren, giant, "smite evil", full=True)
    assert [swing.check.bonus.total for swing in swings(arena.table, smite)] == [11, 4]
    assert first(arena, bren, arena.monster("wolf"), "smite evil").check.bonus.total == 9
    arena.play(smite)
    assert next(pool.left for pool in arena.sheet(bren).pools if pool.name == "Smite evil") == 1
    assert not arena.figure(bren).row.situation


def test_a_charge_leaves_its_maker_open_until_the_next_turn():
    arena, bren, ogre = duel("longsword", "ogre")
    arena.play(strike(arena, bren, ogre, "charging"), 2)
    arena.next_turn()
    assert (arena.sheet(bren).stat("ac").total, arena.sheet(bren).attacks[0].bonuses) == (9, (4,))
    arena.next_turn()
    assert arena.sheet(bren).stat("ac").total == 11


def test_true_strike_serves_for_one_attack_of_a_full_attack():
    arena, bren, giant = duel("longsword", "hill giant", levels="fighter 6")
    arena.do(add_effect, bren, "true-strike", lasts=2)
    arena.play(strike(arena, bren, giant, full=True), 2, 1, 2)
    assert [line.split(": ")[1][:9] for line in arena.log if " attacks " in line] == ["31 (2+29)", "6 (2+4) a"]


def test_arrows_are_used_up_and_assumed_once_there_are_none():
    arena, bren, giant = duel("longbow", "hill giant", gear='{ item = "arrow", count = 3 }', levels="fighter 6")
    arena.play(strike(arena, bren, giant, full=True), 2, 2)
    assert [holding.label for holding in arena.sheet(bren).inventory] == ["Longbow", "Arrow"]
    arena.play(strike(arena, bren, giant, full=True), 2, 2)
    assert arena.log[-2] == "That was Bren's last arrow."


def test_a_full_attack_stops_when_its_target_falls_and_goes_on_at_another():
    arena, bren, goblin = duel("longsword", "goblin", levels="fighter 6")
    arena.play(strike(arena, bren, goblin, full=True), 15, 8)
    assert arena.log[-1] == "Bren has 1 attack left."
    assert first(arena, bren, arena.monster("orc"), full=True, skip=1).check.bonus.total == 4


def test_four_trolls_attack_in_one_step():
    arena, bren, troll = duel("club", "troll", levels="fighter 20")
    trolls = [troll, *(arena.monster("troll") for _ in range(3))]
    change = arena.play(
        Strikes(strikes=tuple(Strike(attacker=each, target=bren, full=True) for each in trolls)), *[1] * 12
    )
    assert sum(line.text.endswith("a miss.") for line in change.log) == 12


def test_a_single_attack_takes_no_penalty_for_a_second_weapon():
    arena, bren, ogre = duel("longsword", "ogre", gear='{ item = "dagger", use = "off hand" }')
    assert [swing.check.bonus.total for swing in swings(arena.table, strike(arena, bren, ogre, full=True))] == [0, -4]
    assert first(arena, bren, ogre).check.bonus.total == 4


def test_a_brilliant_weapon_ignores_armor_and_a_ghost_touch_one_finds_ghosts():
    arena, bren, ogre = duel("+1 brilliant energy ghost touch longsword", "ogre")
    assert first(arena, bren, ogre).check.dc.total == 13
    assert first(arena, bren, arena.monster("shadow")).misses == (("a weapon that harms only the living", 100),)


def test_a_monk_deflects_one_arrow_a_round():
    arena, bren, _ = duel("longbow", "ogre", levels="fighter 6")
    monk = arena.character('abilities = { dex = 14 }\nfeats = ["Deflect Arrows"]', name="Li", levels="monk 9")
    arena.play(strike(arena, bren, monk, full=True), 18, 18, 5)
    assert (arena.damage(monk), "The hit is negated by Li's deflection." in arena.log) == (5, True)


@pytest.mark.parametrize(("foe", "cover"), [("dretch", []), ("wolf", ["cover"]), ("human warrior skeleton", [])])
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(foe, cover):
    arena, bren, target = duel("kukri", foe)
    deed, start = strike(arena, bren, target, cover=cover), arena.table
    swing, expected, hits = swings(start, deed)[0], Fraction(), Fraction()

    def dealt(*dice):
        arena.table = start
        label = arena.play(deed, *dice).label
        return arena.damage(target), " hits " in label

    for natural in range(1, 21):
        ways = [(natural, die) for die in range(1, 5)]
        if natural >= swing.threat:
            ways = [(natural, again, *dice) for again in range(1, 21) for dice in product(range(1, 5), repeat=2)]
        for damage, hit in (dealt(*way) for way in ways):
            expected, hits = expected + Fraction(damage, 20 * len(ways)), hits + Fraction(hit, 20 * len(ways))
    assert (swing.expected_damage, swing.hit_chance) == (expected, hits)
