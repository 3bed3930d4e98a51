import pytest
from msgspec.structs import replace

from models.actions.fight.attack.aiming import likeliest_target, shelters
from models.actions.fight.attack.strike import Strike
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.order.board import NewInitiative, Rejoin, leave, move_in_order
from models.core.change import Change
from models.core.errors import MusterError
from models.encounter.records import PARTY
from tests.fight_builders import Arena


@pytest.fixture
def arena():
    arena = Arena()
    arena.all = [arena.monster("dwarf", PARTY), arena.monster("ogre"), arena.monster("ogre"), arena.monster("wolf")]
    return arena.start()


def rest_of_round(arena):
    number, acted = arena.fight.encounter.round, []
    while arena.next_turn() and arena.fight.encounter.round == number:
        acted.append(arena.all.index(arena.acting))
    return acted


def test_one_moved_ahead_of_the_count_still_acts_once_in_the_round(arena):
    arena.next_turn()
    for _ in range(3):
        arena.do(move_in_order, arena.figure(arena.all[3]).id, True)
    assert rest_of_round(arena) == [3, 2]


def test_one_who_has_acted_and_is_moved_down_does_not_act_again(arena):
    arena.do(move_in_order, arena.figure(arena.all[0]).id, False)
    assert rest_of_round(arena) == [1, 2, 3]
    assert arena.acting == arena.all[1]


def test_the_first_cannot_move_up(arena):
    with pytest.raises(MusterError, match="first already"):
        arena.do(move_in_order, arena.figure(arena.all[0]).id, True)


def test_a_group_shares_one_new_roll(arena):
    foes = tuple(arena.figure(creature).id for creature in arena.all[1:])
    arena.play(NewInitiative(figures=foes, grouped=True), 7, 3)
    assert [arena.figure(creature).initiative for creature in arena.all[1:]] == [6, 6, 5]


def test_one_who_leaves_takes_no_turns_until_it_rejoins(arena):
    ogre = (arena.figure(arena.all[1]).id,)
    arena.do(leave, ogre)
    assert rest_of_round(arena) == [2, 3]
    arena.play(Rejoin(figures=ogre))
    assert rest_of_round(arena) == [1, 2, 3]


def test_the_likeliest_target_is_the_last_while_it_stands_and_then_the_first_enemy(arena):
    dwarf, ogre, _, wolf = arena.all

    def likeliest():
        return likeliest_target(arena.table, arena.fight, arena.figure(dwarf)).creature

    assert likeliest() == ogre
    arena.play(Strike(attacker=dwarf, target=wolf), 1)
    assert likeliest() == wolf
    arena.play(ChangeHitPoints(targets=(wolf,), amount=-30))
    assert likeliest() == ogre


def test_a_hidden_enemy_is_the_likeliest_target_only_when_no_other_stands():
    arena = Arena()
    bren, lurker, orc = arena.character(), arena.monster("bugbear"), arena.monster("orc")
    arena.start().do(lambda table: Change("Hide", put=(replace(arena.figure(lurker), hidden=True),)))
    assert likeliest_target(arena.table, arena.fight, arena.figure(bren)).creature == orc
    arena.play(ChangeHitPoints(targets=(orc,), amount=-30))
    assert likeliest_target(arena.table, arena.fight, arena.figure(bren)).creature == lurker


def test_cover_is_the_targets_situation_and_a_charge_the_attackers(arena):
    theirs = {status.id for status in arena.table.library.effects if shelters(status)}
    assert {"cover", "total-concealment", "kneeling"} <= theirs
    assert not theirs & {"charging", "fighting-defensively", "flanking", "prone"}
