"""Feinting and aiding another."""

import pytest

from models.actions.fight.attack.strike import Strike
from models.actions.fight.maneuvers.edges import Feint
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, share_of_rolls, use_move
from tests.models.actions.fight.maneuvers.duels import CLEVER, bonuses, duel, swing


def test_a_feint_opens_the_foe_to_one_sneak_attack():
    arena, bren, orm = duel("dagger", {"more": CLEVER}, levels="rogue 3")
    deed = Feint(actor=bren, target=orm)
    assert deed.chance(arena.table) == share_of_rolls(arena, deed, 2, lambda change: "fools" in change.label)
    use_move(arena, "Feint", bren, 20, 1, target=orm)
    arena.next_turn(), arena.next_turn()
    assert (swing(arena, bren, orm).check.dc.total, len(swing(arena, bren, orm).attack.extra)) == (10, 1)
    arena.play(Strike(attacker=bren, target=orm), 2)
    assert swing(arena, bren, orm).check.dc.total == 12


@pytest.mark.parametrize(("foe", "bluff"), [("orc", 0), ("ogre", -4), ("wolf", -8)])
def test_a_feint_is_harder_against_strange_minds(foe, bluff):
    arena = Arena()
    bren, other = fighter(arena), arena.monster(foe)
    assert bonuses(arena.start(), Feint(actor=bren, target=other))[0] == bluff


def test_aids_stack_on_one_attack_and_end_with_the_helpers_next_turn():
    arena = Arena()
    ada, cal, bren, orm = *(fighter(arena, name) for name in ("Ada", "Cal", "Bren")), fighter(arena, "Orm", side="foes")
    use_move(arena.start(), "Aid another", ada, 6, target=orm, friend=bren)
    use_move(arena, "Aid another", cal, 6, target=orm, friend=bren)
    use_move(arena, "Aid another", ada, 6, target=orm, friend=bren, to="Armor class")
    assert (swing(arena, bren, orm).check.bonus.total, swing(arena, orm, bren).check.dc.total) == (8, 12)
    arena.play(Strike(attacker=bren, target=orm), 1)
    assert swing(arena, bren, orm).check.bonus.total == 4
    for _ in range(4):
        arena.next_turn()
    assert swing(arena, orm, bren).check.dc.total == 10
