import pytest
from msgspec.structs import replace

from models.actions.clock import rest
from models.actions.effects import add_effect
from models.actions.fight.health.wounds import ChangeHitPoints
from models.actions.fight.order.initiative import RollInitiative, set_initiative
from models.actions.fight.order.turns import NextTurn, StartFight, StepIn
from models.actions.fight.setup.staging import add_monsters
from models.advancement.problems import problems
from models.core.change import Change
from models.core.errors import MusterError
from tests.fight_builders import Arena


def three():
    arena = Arena()
    return arena, arena.character(), arena.monster("orc"), arena.monster("ogre")


def turns(arena, count):
    seen = []
    for _ in range(count):
        arena.next_turn()
        seen.append(arena.acting)
    return seen


def test_turns_go_round_and_each_round_moves_the_clock():
    arena, bren, orc, ogre = three()
    began = arena.start(flat_footed=True).table.campaign.now
    assert (arena.acting, turns(arena, 4)) == (bren, [orc, ogre, bren, orc])
    assert (arena.fight.encounter.round, arena.table.campaign.now) == (2, began + 1)


def test_a_creature_is_flat_footed_until_its_first_turn():
    arena, bren, orc, _ = three()
    arena.start(flat_footed=True)
    assert (arena.effects(bren), arena.effects(orc)) == (set(), {"flat-footed"})
    arena.next_turn()
    assert arena.sheet(orc).effects == ()


def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_roll():
    arena, bren, orc, ogre = three()  # +0, +0 and -1
    for creature, roll_off in ((ogre, ()), (bren, ()), (orc, (900,))):
        arena.do(set_initiative, [arena.figure(creature).id], 12, dice=roll_off)
    assert [figure.creature for figure in arena.fight.order] == [orc, bren, ogre]


def test_creatures_of_one_kind_share_a_roll():
    arena = Arena()
    arena.character()
    arena.do(add_monsters, arena.encounter, arena.table.library.creatures.find("goblin"), 3)
    arena.play(StartFight(encounter=arena.encounter), 5, 14)
    order = [(arena.fight.name(figure), figure.initiative) for figure in arena.fight.order]
    assert order == [("Goblin 1", 15), ("Goblin 2", 15), ("Goblin 3", 15), ("Bren", 5)]


def test_the_surprised_lose_the_surprise_round():
    arena, bren, orc, ogre = three()
    arena.do(lambda table: Change("", (replace(arena.figure(bren), surprised=True),)))
    arena.start(flat_footed=True)
    assert (arena.fight.encounter.round, arena.acting, arena.effects(bren)) == (0, orc, {"flat-footed"})
    assert turns(arena, 2) == [ogre, bren]


def test_an_effect_ends_just_before_the_count_on_which_it_began():
    arena, bren, _, _ = three()
    arena.start().next_turn()
    arena.do(add_effect, bren, "stunned", lasts=1)
    turns(arena, 2)
    assert (arena.acting, arena.effects(bren)) == (bren, {"stunned"})
    arena.next_turn()
    assert arena.effects(bren) == set()


@pytest.mark.parametrize("waiting", ["delay", "ready"])
def test_one_who_waits_steps_in_ahead_of_the_one_interrupted(waiting):
    arena, bren, orc, ogre = three()
    arena.start().play(NextTurn(waiting=waiting))
    arena.next_turn()
    arena.play(StepIn(figure=arena.figure(bren).id))
    assert (arena.acting, turns(arena, 4)) == (bren, [ogre, orc, bren, ogre])


def test_a_readied_action_is_lost_at_the_next_turn():
    arena, bren, _, _ = three()
    arena.start().play(NextTurn(waiting="ready", trigger="the door opens"))
    turns(arena, 2)
    with pytest.raises(MusterError, match="neither delaying nor ready"):
        arena.play(StepIn(figure=arena.figure(bren).id))


def test_the_dead_take_no_turns_and_a_field_of_them_does_not_hang():
    arena, bren, orc, ogre = three()
    arena.start().play(ChangeHitPoints(targets=(orc,), amount=-40))
    assert turns(arena, 2) == [ogre, bren]
    arena.play(ChangeHitPoints(targets=(bren, ogre), amount=-45))
    arena.next_turn()
    assert (arena.fight.acting, arena.fight.encounter.round) == (None, 4)


def test_nobody_acts_twice_in_a_round_by_a_change_of_initiative():
    arena, bren, orc, ogre = three()
    arena.start().next_turn()
    arena.play(RollInitiative(groups=((arena.figure(bren).id,),)), 1)
    assert turns(arena, 3) == [ogre, orc, ogre]


def test_one_fight_runs_at_a_time():
    arena = three()[0].start()
    with pytest.raises(MusterError, match="still running"):
        arena.play(StartFight(encounter=arena.encounter))


def test_a_dying_character_stops_a_rest_and_has_no_new_problems():
    arena = Arena()
    bren = arena.character('abilities = { dex = 14 }\nfeats = ["Dodge"]')
    before = problems(arena.sheet(bren))
    arena.play(ChangeHitPoints(targets=(bren,), amount=-12))
    assert (arena.effects(bren), problems(arena.sheet(bren))) == ({"dying"}, before)
    with pytest.raises(MusterError, match="with Bren dying"):
        arena.do(rest)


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
