import pytest
from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike
from models.actions.fight.play import dismiss, perform
from models.core.change import Change
from models.core.errors import MusterError
from tests.fight_builders import Arena

SWORD = 'abilities = { str = 16 }\ngear = [{ item = "longsword", use = "main hand" }]'


@pytest.fixture
def duel():
    arena = Arena()
    strike = Strike(attacker=arena.character(SWORD), target=arena.monster("ogre"))
    return arena.start(), strike


def with_own_dice(arena):
    arena.do(lambda table: Change("", (replace(table.campaign.info, own_dice=True),)))


def test_a_typed_die_is_used_in_place_of_a_roll(duel):
    arena, strike = duel
    arena.do(perform, strike, [12], dice=[5])
    assert arena.log[-3:] == [
        "Bren attacks Ogre, Longsword: 16 (12+4) against AC 16, a hit.",
        "Damage: 8 (1d8+3: 5).",
        "Ogre takes 8 damage.",
    ]


def test_a_deed_leaves_only_its_question_until_it_is_answered(duel):
    arena, strike = duel
    with_own_dice(arena)
    change = arena.play(strike)
    assert (change.put, change.log) == ((arena.prompt,), ())
    arena.answer(15)
    assert (arena.prompt.span, arena.damage(strike.target)) == ((1, 8), 0)
    arena.answer(7)
    assert (arena.prompt, arena.damage(strike.target)) == (None, 10)


def test_the_dice_rolled_before_a_question_stand(duel):
    arena, strike = duel
    with_own_dice(arena)
    arena.play(strike)
    arena.answer("", 13)
    arena.answer("", 2)
    assert "17 (13+4)" in arena.log[-3]
    assert arena.damage(strike.target) == 5


def test_an_impossible_die_is_refused_and_the_question_stays(duel):
    arena, strike = duel
    with_own_dice(arena)
    arena.play(strike)
    with pytest.raises(MusterError, match="from 1 to 20, not 23"):
        arena.answer(23)
    with pytest.raises(MusterError, match="a question is waiting"):
        arena.next_turn()
    arena.do(dismiss, arena.prompt.id)
    assert arena.prompt is None
