from fractions import Fraction

import pytest

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike
from models.actions.fight.maneuvers.holds import grapple_check
from models.houserules.combat.throws import Throw
from models.houserules.combat.tumbling import FULL, TumblePast
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, offered, outlook, share_of_rolls, use_move

PROVOKE = "Provoke an attack of opportunity"


def tumblers():
    arena = Arena("tumbling")
    rogue = fighter(arena, levels="rogue 9", more='skills = { "Tumble" = 12 }')
    reflexes = {"feats": ["Combat Reflexes"], "more": "abilities = { dex = 14 }"}
    orm = fighter(arena, "Orm", side="foes", hand="longsword", **reflexes)
    return arena.start(), rogue, orm


def test_tumbling_replaces_the_srds_move_until_it_is_turned_off():
    arena, rogue, _ = tumblers()
    assert {name for name in offered(arena, rogue) if "Tumbl" in name} == {"Tumbling move", "Tumble past"}
    arena.do(switch_rule, RULES["tumbling"], False)
    assert {name for name in offered(arena, rogue) if "Tumbl" in name} == {"Tumble past a foe"}


def test_a_tumbling_move_gives_4_against_attacks_for_moving_until_the_turn_ends():
    arena, rogue, orm = tumblers()
    assert outlook(arena, "Tumbling move", rogue, pace=FULL) == "40% to succeed."
    use_move(arena, "Tumbling move", rogue, 3)
    assert outlook(arena, PROVOKE, rogue, target=orm) == "Orm hits 55%."
    assert outlook(arena, PROVOKE, rogue, target=orm, moving=False) == "Orm hits 75%."
    arena.next_turn()
    assert arena.effects(rogue) == set()


@pytest.mark.parametrize(("dice", "passes"), [((2, 13), True), ((2, 12), False)])
def test_tumbling_past_needs_a_miss_and_dc_25(dice, passes):
    arena, rogue, orm = tumblers()
    assert TumblePast(actor=rogue, target=orm).chance(arena.table) == Fraction(8, 20) * Fraction(5, 20)
    use_move(arena, "Tumble past", rogue, target=orm)
    assert ("put back" not in arena.answer("Yes", *dice).label) == passes


@pytest.mark.parametrize("pays", [False, True])
def test_a_swift_action_avoids_one_hit_and_by_a_setting_an_attack_of_opportunity_another(pays):
    arena, rogue, orm = tumblers()
    arena.do(set_rule, RULES["tumbling"], "opportunity-pays", pays)
    use_move(arena, PROVOKE, rogue, target=orm)
    arena.answer("Yes", 12)
    arena.answer("Yes", 5)
    assert arena.damage(rogue) == 0
    use_move(arena, PROVOKE, rogue, target=orm)
    arena.answer("Yes", 12)
    assert bool(arena.prompt) == pays


def throwers(own=(), foe=(), **other):
    arena = Arena("throws")
    bren = fighter(arena, feats=own, more="abilities = { str = 14 }")
    orm = fighter(arena, "Orm", side="foes", feats=foe, **other)
    return arena.start(), bren, orm


def test_24_against_13_throws_10_feet():
    arena, bren, orm = throwers()
    assert use_move(arena, "Throw", bren, 15, 18, 9, 1, target=orm, obstacle=True).label == "Bren throws Orm 10 ft"
    assert arena.table.creature(orm).nonlethal == 3


def test_the_odds_of_a_throw_count_the_hit_that_ends_it():
    arena, bren, orm = throwers(hand="longsword")
    contact = Throw(actor=bren, target=orm, obstacle=True, in_contact=True)
    won = share_of_rolls(arena, contact, 2, lambda change: "throws" in change.label)
    assert Throw(actor=bren, target=orm).chance(arena.table) == Fraction(5, 20) * Fraction(17, 20) * won
    use_move(arena, "Throw", bren, target=orm)
    assert arena.answer("Yes", 15).label == "Bren fails to throw Orm"


def test_a_winning_defender_may_grapple_and_with_improved_throw_throw_back():
    arena, bren, orm = throwers(["Improved Throw"], ["Improved Throw"], hand="longsword")
    use_move(arena, "Throw", bren, 15, 1, 20, target=orm)
    assert [option.split(" (")[0] for option in arena.prompt.options] == ["No", "Grapple", "Throw back"]
    arena.answer(arena.prompt.options[1], 20, 1)
    assert arena.effects(bren) == {"grappling"}


def test_a_grappler_provokes_nothing_grapples_back_and_is_lethal_without_penalty():
    arena, bren, orm = throwers(["Grappler"], ["Grappler"], hand="longsword")
    use_move(arena, "Grapple", bren, 15, 1, 20, target=orm)
    arena.answer(arena.prompt.options[1], 20, 1)
    assert "Grapple +4 against" in outlook(arena, "Damage in a grapple", orm, lethal=True)


@pytest.mark.parametrize(("foe", "bonus"), [("goblin", 4), ("orc", 4), ("ogre", 10), ("cloud giant", 16)])
def test_grapple_ward_counts_each_size_by_which_the_foe_is_larger(foe, bonus):
    arena = Arena("grapple-ward")
    bren, other = fighter(arena), arena.monster(foe)
    arena.do(add_effect, bren, "grapple-ward", 5)
    assert grapple_check(arena.table, bren, other).bonus.total == bonus


def test_grapple_ward_shows_on_the_sheet_and_lasts_an_hour_a_level():
    arena = Arena("grapple-ward")
    bren = fighter(arena)
    arena.do(add_effect, bren, "grapple-ward", 5)
    assert sorted(line.value for line in arena.sheet(bren).stat("grapple").conditional) == [6, 12, 18, 24]
    assert arena.sheet(bren).effects[0].ends - arena.table.campaign.now == 5 * 600


def riders(steed="heavy warhorse", **rider):
    arena = Arena("simple-mounts")
    bren, orc, mount = fighter(arena, **rider), arena.monster("orc"), arena.monster(steed, side="party")
    use_move(arena.start(), "Mount", bren)
    return arena, bren, mount, orc


def turns(arena, count):
    return [(arena.next_turn(), arena.acting)[1] for _ in range(count)]


def test_a_simple_mount_has_no_turn_and_attacks_on_its_riders():
    arena, bren, _, orc = riders()
    assert turns(arena, 4) == [orc, bren, orc, bren]
    assert use_move(arena, "Attack with the mount", bren, 15, target=orc).label == "Heavy warhorse hits Orc"


def test_a_clever_mount_keeps_its_own_turn():
    arena, bren, mount, orc = riders("unicorn")
    assert turns(arena, 3) == [orc, mount, bren]


def test_a_rider_who_starts_a_turn_unable_to_act_falls_and_the_mount_acts_next():
    arena, bren, mount, orc = riders()
    arena.do(add_effect, bren, "dazed")
    assert turns(arena, 3) == [orc, bren, mount]
    assert arena.effects(bren) == {"dazed", "prone"}


@pytest.mark.parametrize(("die", "seat"), [(15, "mounted"), (14, "prone")])
def test_both_hands_take_a_dc_15_dex_check(die, seat):
    arena, bren, _, orc = riders(hand="greatsword", levels="fighter 6")
    arena.play(Strike(attacker=bren, target=orc, full=True), die, 15)
    assert (arena.effects(bren), arena.damage(orc) > 0) == ({seat}, seat == "mounted")
