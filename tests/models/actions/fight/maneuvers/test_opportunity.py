"""Attacks of opportunity, and tumbling past them."""

import pytest

from models.actions.effects import add_effect
from models.actions.fight.attack.strike import Strike
from models.actions.fight.maneuvers.opportunity import opportunities_left
from tests.fight_builders import Arena
from tests.maneuver_builders import fighter, offered, outlook, use_move
from tests.models.actions.fight.maneuvers.duels import CLEVER, duel, swing


def test_attacks_of_opportunity_are_counted_by_the_round():
    arena, bren, orm = duel(foe={"hand": "longsword"})
    use_move(arena, "Provoke an attack of opportunity", bren, target=orm)
    arena.answer("Yes", 2)
    use_move(arena, "Provoke an attack of opportunity", bren, target=orm)
    assert (arena.prompt, opportunities_left(arena.table, orm)) == (None, 0)
    arena.next_turn(), arena.next_turn()
    assert opportunities_left(arena.table, orm) == 1
    use_move(arena, "Total defense", orm)
    assert (opportunities_left(arena.table, orm), swing(arena, bren, orm).check.dc.total) == (0, 14)


@pytest.mark.parametrize(("feats", "left"), [((), 0), (("Combat Reflexes",), 3)])
def test_only_combat_reflexes_gives_attacks_of_opportunity_while_flat_footed(feats, left):
    arena = Arena()
    fighter(arena)
    orm = fighter(arena, "Orm", side="foes", hand="longsword", feats=feats, more=CLEVER)
    assert opportunities_left(arena.start(flat_footed=True).table, orm) == left


def test_a_tumble_is_harder_past_each_further_foe_and_provokes_only_if_it_fails():
    arena, bren, orm = duel(foe={"hand": "longsword"}, levels="rogue 4", more='skills = { "Tumble" = 4 }')
    use_move(arena, "Tumble past a foe", bren, 11, target=orm)
    assert arena.prompt is None
    assert "Tumble +4 against DC 17" in outlook(arena, "Tumble past a foe", bren, target=orm)
    use_move(arena, "Tumble past a foe", bren, 11, target=orm)
    assert "attack of opportunity" in arena.prompt.text
    assert "Tumble past a foe" not in offered(arena, orm)


@pytest.mark.parametrize(("feats", "provokes"), [((), True), (("Improved Unarmed Strike",), False)])
def test_an_unarmed_strike_provokes_an_armed_target(feats, provokes):
    arena, bren, orm = duel(foe={"hand": "longsword"}, feats=feats)
    arena.play(Strike(attacker=bren, target=orm))
    assert bool(arena.prompt) == provokes


@pytest.mark.parametrize(
    ("name", "effect", "left"), [("ogre", "shaken", 1), ("ogre", "nauseated", 0), ("rat swarm", "shaken", 0)]
)
def test_the_nauseated_and_swarms_make_no_attacks_of_opportunity(name, effect, left):
    arena = Arena()
    arena.do(add_effect, monster := arena.monster(name), effect)
    assert opportunities_left(arena.table, monster) == left
