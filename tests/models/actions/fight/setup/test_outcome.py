import pytest

from models.actions.creatures import edit_creature
from models.actions.fight.setup.ending import dying_friends
from models.actions.fight.setup.outcome import is_decided
from models.actions.fight.setup.staging import add_party
from models.encounter.records import PARTY
from tests.builders import with_character
from tests.fight_builders import Arena
from tests.models.houserules.hazards.fire.burning import Burning


def leave(arena, who, hit_points):
    arena.do(edit_creature, who, "wounds", damage=arena.table.sheet(who).stat("hp").total - hit_points)


@pytest.mark.parametrize(("beside", "decided"), [("masonry wall", True), ("ballista", False), ("orc", False)])
def test_a_fight_is_decided_when_nothing_that_can_fight_is_left_of_one_side(beside, decided):
    arena = Arena()
    arena.character()
    orc, _ = arena.monster("orc"), arena.monster(beside)
    assert not is_decided(arena.start().table, arena.fight)
    leave(arena, orc, -3)
    assert is_decided(arena.table, arena.fight) == decided


def test_a_fight_with_no_enemies_is_never_decided():
    arena = Arena()
    arena.character()
    assert not is_decided(arena.start().table, arena.fight)


def test_a_fire_keeps_its_side_in_the_fight():
    arena = Burning()
    leave(arena, arena.monster("orc"), -10)
    assert not is_decided(arena.begin().table, arena.fight)


def test_one_of_the_party_who_is_dying_elsewhere_is_warned_of():
    arena = Arena()
    arena.monster("dwarf", PARTY)
    arena.table, bren = with_character(table=arena.table)
    leave(arena, bren, -3)
    assert dying_friends(arena.table, arena.fight) == [bren]


def test_the_party_is_added_without_its_dead():
    arena = Arena()
    arena.table, bren = with_character(table=arena.table)
    arena.table, ilsa = with_character(table=arena.table, name="Ilsa")
    leave(arena, bren, -10)
    arena.do(add_party, arena.encounter)
    assert arena.fight.creatures == [ilsa]
