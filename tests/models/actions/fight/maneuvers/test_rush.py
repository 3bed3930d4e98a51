"""Bull rush and overrun."""

import pytest

from models.actions.fight.maneuvers.rush import BullRush
from tests.maneuver_builders import use_move
from tests.models.actions.fight.maneuvers.duels import CLEVER, bonuses, duel


def test_a_bull_rush_pushes_further_for_each_5_of_its_margin():
    arena, bren, orm = duel(more=CLEVER, feats=["Power Attack", "Improved Bull Rush"])
    assert bonuses(arena, BullRush(actor=bren, target=orm, charging=True)) == (2 + 4 + 2, 0)
    use_move(arena, "Bull rush", bren, 10, 7, target=orm, charging=True)
    assert arena.log[-1] == "Bren pushes Orm back 5 ft, or up to 15 ft by moving with it."
    assert arena.sheet(bren).stat("ac").total == 10


@pytest.mark.parametrize(
    ("answer", "dice", "prone"), [("Step aside", (), ""), ("Block", (20, 1), "Orm"), ("Block", (1, 20, 20, 1), "Bren")]
)
def test_an_overrun_is_avoided_won_or_returned(answer, dice, prone):
    arena, bren, orm = duel()
    use_move(arena, "Overrun", bren, target=orm)
    arena.answer(answer, *dice)
    assert "".join(arena.table.creature(each).name for each in (bren, orm) if arena.effects(each)) == prone
