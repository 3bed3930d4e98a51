import pytest

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, use_move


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
