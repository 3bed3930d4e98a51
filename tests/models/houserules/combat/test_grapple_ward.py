import pytest

from models.actions.effects import add_effect
from models.actions.fight.maneuvers.holds import grapple_check
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter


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
