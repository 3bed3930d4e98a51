from fractions import Fraction

import pytest

from models.actions.fight.attack.strike import Strike, swings
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.skirmish.siege import Lob
from models.campaign.experience import foes, ratings
from models.content.library import Library
from models.core.dice import Dice
from models.core.errors import MusterError
from models.creature.sheet import Sheet
from models.encounter.harm import WEAPON, Guard, Harm, Portion, mean_past_hardness, through_defenses
from models.encounter.records import PARTY
from models.encounter.vitality import is_dead
from models.stats.odds import distribution
from tests.fight_builders import Arena

SHOT = ("vs:ranged weapons",)


def sheet_of(name) -> Sheet:
    arena = Arena()
    return arena.sheet(arena.monster(name))


@pytest.mark.parametrize(
    ("name", "armor", "hardness", "hit_points"),
    [
        ("small city wall", 3, 8, 450),
        ("metropolis wall", 3, 8, 1170),
        ("strong wooden door", 3, 5, 20),
        ("iron portcullis", 2, 10, 60),
        ("siege tower", 1, 5, 120),
    ],
)
def test_an_object_has_the_numbers_of_the_tables(name, armor, hardness, hit_points):
    sheet = sheet_of(name)
    assert [sheet.stat(key).total for key in ("ac", "special.hardness", "hp")] == [armor, hardness, hit_points]
    assert not sheet.attacks


def test_objects_are_found_by_name_and_are_in_no_list_of_creatures():
    creatures = Library().creatures
    assert creatures.find("ballista") in creatures.apart
    assert not {each.id for each in creatures.apart} & {each.id for each in creatures}


@pytest.mark.parametrize(
    ("portions", "fields", "taken"),
    [
        ({WEAPON: 21}, {}, 16),
        ({WEAPON: 4}, {}, 0),
        ({WEAPON: 21}, {"against": SHOT}, 5),
        ({WEAPON: 21}, {"against": SHOT, "counts_as": frozenset({"siege engine"})}, 16),
        ({WEAPON: 21}, {"counts_as": frozenset({"adamantine"})}, 21),
        ({WEAPON: 21}, {"nonlethal": True}, 0),
        ({"fire": 21}, {}, 5),
        ({"electricity": 21}, {}, 5),
        ({"cold": 27}, {}, 1),
        ({"acid": 21}, {}, 16),
        ({"": 21}, {}, 16),
        ({WEAPON: 3, "fire": 6}, {}, 1),
    ],
)
def test_hardness_comes_off_a_blow_once_after_it_is_divided(portions, fields, taken):
    harm = Harm(target="", portions=tuple(Portion(n, kind) for kind, n in portions.items()), origin="attack", **fields)
    assert through_defenses(sheet_of("strong wooden door"), harm).amount == taken


def test_the_mean_of_a_mixed_blow_loses_hardness_once():
    coin = distribution(((Dice(1, 2), 0),))
    assert mean_past_hardness([(Guard(WEAPON, hardness=3), coin), (Guard("acid", hardness=3), coin)]) == Fraction(1, 4)


def test_a_wall_takes_no_turns_gives_no_xp_and_is_ruined_at_zero():
    arena = Arena()
    ogre, door, ram = arena.monster("ogre", PARTY), arena.monster("iron door"), arena.monster("ram")
    arena.start().next_turn()
    assert (arena.acting, ratings(arena.table, arena.fight, foes(arena.fight))) == (ram, [])
    assert swings(arena.table, Strike(attacker=ogre, target=door))[0].critical_chance == 0
    arena.play(ChangeHitPoints(targets=(door,), amount=-60))
    assert is_dead(arena.sheet(door))


def test_a_ram_adds_its_bearers_strength_and_has_no_critical():
    arena = Arena()
    ram, ogre = arena.monster("ram", PARTY), arena.monster("ogre")
    (swing,) = swings(arena.start().table, Strike(attacker=ram, target=ogre))
    assert (swing.check.bonus.total, str(swing.attack.damage), swing.critical_chance) == (-2, "3d6+9", 0)


def test_a_ballista_deals_whole_damage_to_a_gate_and_shoots_every_third_round():
    arena = Arena()
    ballista, gate = arena.monster("ballista", PARTY), arena.monster("town gate")
    arena.start()
    dealt = []
    for _ in range(4):
        arena.play(Strike(attacker=ballista, target=gate), 15, 8, 8, 8)
        dealt.append(arena.damage(gate))
        arena.next_turn()
    assert dealt == [14, 14, 14, 28]


def test_a_catapults_check_counts_range_sight_and_earlier_misses():
    arena = Arena()
    catapult, wall = arena.monster("heavy catapult", PARTY), arena.monster("masonry wall")

    def bonus(feet, **fields):
        return Lob(actor=catapult, target=wall, feet=feet, **fields).check(arena.table).bonus.total

    assert [bonus(200), bonus(201), bonus(200, misses=9), bonus(200, misses=9, unseen=True)] == [1, -1, 11, 0]
    assert bonus(150, chief=arena.monster("ogre", PARTY)) == 3 - 2
    with pytest.raises(MusterError, match="reaches from 100 to 2,000 feet"):
        bonus(95)


def test_a_stone_that_hits_allows_an_object_no_save_and_one_that_misses_scatters():
    arena = Arena()
    catapult, wall = arena.monster("light catapult", PARTY), arena.monster("masonry wall")
    lob = Lob(actor=catapult, target=wall, feet=200)
    arena.start().play(lob, 16, 20, 6, 6, 6, 6)
    assert arena.damage(wall) == 24 - 8
    with pytest.raises(MusterError, match="still being loaded"):
        arena.play(lob)
    for _ in range(4):
        arena.next_turn()
    arena.play(lob, 15, 5)
    assert arena.log[-1] == "The shot lands 6 squares long."
