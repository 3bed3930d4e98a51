import pytest

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike
from models.actions.fight.order.board import hide, rename
from tests.fight_builders import Arena
from tests.models.actions.fight.magic.casters import Duel


def ambush():
    arena = Arena()
    bren, ogre = arena.character(levels="fighter 5"), arena.monster("ogre")
    arena.start().do(hide, [arena.figure(ogre).id], True)
    return arena, bren, ogre


def seen(change):
    return [line.text for line in change.log if not line.hidden]


def test_no_line_that_names_a_hidden_figure_is_shown_whoever_it_is_about():
    arena, bren, ogre = ambush()
    lines = seen(arena.play(Strike(attacker=bren, target=ogre), 19)) + seen(arena.do(add_effect, ogre, "haste"))
    assert [line for line in lines if "Ogre" in line] == []
    assert arena.figure(ogre).hidden


def test_a_longer_name_that_begins_alike_gives_nothing_away():
    arena, bren, _ = ambush()
    arena.do(rename, arena.figure(bren).id, "Ogre (tame)")
    assert seen(arena.do(add_effect, bren, "haste")) == ["Haste begins on Ogre (tame)."]


@pytest.mark.parametrize(("effect", "revealed"), [("bless", True), ("invisibility", True), ("invisible", False)])
def test_an_attack_reveals_its_maker_unless_it_stays_invisible(effect, revealed):
    arena, bren, ogre = ambush()
    arena.do(add_effect, ogre, effect)
    lines = seen(arena.play(Strike(attacker=ogre, target=bren), 2))
    assert (arena.figure(ogre).hidden, any("Ogre attacks Bren" in line for line in lines)) == (not revealed, revealed)


@pytest.mark.parametrize(("spell", "side", "revealed"), [("magic missile", "foes", True), ("haste", "party", False)])
def test_a_spell_reveals_its_caster_only_if_it_is_cast_at_a_foe(spell, side, revealed):
    duel = Duel(spell)
    ogre = duel.monster("ogre", side)
    duel.start().do(hide, [duel.figure(duel.caster).id], True)
    assert any("Ilsa casts" in line for line in seen(duel.cast(ogre))) == revealed
