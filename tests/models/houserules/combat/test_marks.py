import pytest

from models.actions.fight.attack.strike import Strike
from models.actions.homebrew import retire_entry
from models.core.errors import MusterError
from models.houserules.combat.marks import mark
from tests.models.houserules.duels import SWORD, against, bonuses


def test_a_marked_foe_takes_a_penalty_and_a_paladins_damage():
    arena, bren, ogre = against("marks", more="abilities = { cha = 14 }", levels="paladin 1")
    ada = arena.character(name="Ada")
    arena.do(mark, bren, ogre)
    assert [bonuses(arena, Strike(attacker=ogre, target=each)) for each in (bren, ada)] == [[8], [6]]
    arena.play(Strike(attacker=ogre, target=ada), 2)
    assert arena.damage(ogre) == 5


def test_a_full_attack_that_is_made_one_attack_at_a_time_is_punished_once():
    arena, bren, _ = against("marks", more="abilities = { cha = 14 }", levels="paladin 1")
    ada, troll = arena.character(name="Ada"), arena.monster("troll")
    arena.do(mark, bren, troll)
    for made in range(3):
        arena.play(Strike(attacker=troll, target=ada, full=True, skip=made, most=1), 1)
    assert arena.sheet(troll).creature.nonlethal == 5


def test_a_fighters_mark_replaces_the_old_and_gives_an_attack():
    arena, bren, ogre = against("marks", levels="paladin 1")
    ada = arena.character(f"gear = [{SWORD}]", name="Ada")
    arena.do(mark, bren, ogre)
    arena.do(mark, ada, ogre)
    arena.play(Strike(attacker=ogre, target=bren), 2)
    arena.answer("Yes", 18, 7)
    assert arena.damage(ogre) == 7
    with pytest.raises(MusterError, match="no class that can mark"):
        arena.do(mark, ogre, ada)


def test_a_class_that_is_retired_still_marks_and_spoils_no_sheet():
    arena, bren, ogre = against("marks")
    arena.do(retire_entry, arena.table.library.classes["fighter"])
    assert arena.do(mark, bren, ogre).label == "Bren marks Ogre"
