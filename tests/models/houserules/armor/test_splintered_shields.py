import pytest
from msgspec.structs import replace

from models.actions.fight.attack.strike import Strike
from models.core.change import Change
from models.houserules.armor.splintered_shields import set_spare
from tests.models.houserules.duels import SHIELD, against


def test_a_shield_is_splintered_after_the_damage_is_rolled():
    arena, bren, ogre = against("splintered-shields", gear=SHIELD)
    arena.play(Strike(attacker=ogre, target=bren), 15, 8, 8)
    assert "is about to take 23" in arena.prompt.text
    arena.answer("Yes")
    assert (arena.damage(bren), arena.sheet(bren).items) == (0, ())


@pytest.mark.parametrize("why", ["spare", "squire", "untrained", "surprised"])
def test_some_bearers_cannot_splinter_a_shield(why):
    gear = f'{SHIELD}, "buckler"' if why == "spare" else SHIELD
    arena, bren, ogre = against(
        "splintered-shields", gear=gear, levels="wizard 9" if why == "untrained" else "fighter 9"
    )
    arena.do(set_spare, bren, why == "squire")
    if why == "surprised":
        arena.do(lambda table: Change("", (replace(arena.figure(bren), surprised=True, last_round=None),)))
    arena.play(Strike(attacker=ogre, target=bren), 15, 1, 1)
    assert (arena.prompt, arena.damage(bren)) == (None, 9)
