"""Disarming, and what else changes what is in hand."""

import pytest

from models.actions.fight.maneuvers.disarm import Disarm
from models.actions.fight.setup.ending import Ending, end_fight
from models.content.items import Use
from tests.maneuver_builders import badges, item_of, offered, outlook, use_move
from tests.models.actions.fight.maneuvers.duels import CLEVER, bonuses, duel


@pytest.mark.parametrize(
    ("own", "foe", "expected"),
    [
        ("heavy flail", {"hand": "dagger"}, (4 + 4 + 2, 4 - 4)),
        ("longsword", {"hand": "longsword", "race": "halfling"}, (4 + 4, 4)),
        ("longsword", {"hand": "longbow"}, (4, 4 - 4)),
        ("longsword", {"hand": "longsword", "gear": [("locked gauntlet", "worn")]}, (4, 14)),
    ],
)
def test_a_disarm_counts_the_weapons_and_the_sizes(own, foe, expected):
    arena, bren, orm = duel(own, foe)
    assert bonuses(arena, Disarm(actor=bren, target=orm, item=item_of(arena, orm, foe["hand"]).id)) == expected


def test_a_disarmed_weapon_is_out_of_reach_until_it_is_picked_up():
    arena, bren, orm = duel("longsword", {"hand": "battleaxe"})
    use_move(arena, "Disarm", bren, target=orm)
    arena.answer("No", 20, 1)
    assert [attack.name for attack in arena.sheet(orm).attacks] == ["Unarmed strike"]
    assert "dropped Battleaxe" in badges(arena, orm)
    use_move(arena, "Pick up an item", orm)
    arena.answer("No")
    assert item_of(arena, orm, "battleaxe").use is Use.MAIN_HAND


def test_an_unarmed_disarm_takes_the_weapon():
    arena, bren, orm = duel(foe={"hand": "battleaxe"})
    use_move(arena, "Disarm", bren, target=orm)
    arena.answer("No", 20, 1)
    assert (item_of(arena, bren, "battleaxe").use, arena.sheet(orm).items) == (Use.MAIN_HAND, ())


def test_a_failed_disarm_is_returned_and_the_weapon_is_back_when_the_fight_ends():
    arena, bren, orm = duel("longsword", {"hand": "battleaxe"})
    use_move(arena, "Disarm", bren, target=orm)
    arena.answer("No", 1, 20, 20, 1)
    assert item_of(arena, bren, "longsword").is_dropped
    arena.do(end_fight, Ending())
    assert item_of(arena, bren, "longsword").use is Use.MAIN_HAND


def test_improved_disarm_neither_provokes_nor_risks_the_weapon():
    feats = ["Combat Expertise", "Improved Disarm"]
    arena, bren, orm = duel("longsword", {"hand": "battleaxe"}, more=CLEVER, feats=feats)
    assert "Longsword +10 against" in outlook(arena, "Disarm", bren, target=orm)
    use_move(arena, "Disarm", bren, 1, 20, 20, 1, target=orm)
    assert (arena.prompt, item_of(arena, bren, "longsword").use) == (None, Use.MAIN_HAND)


def test_drawing_puts_away_what_was_in_hand():
    arena, bren, _ = duel("longsword", gear=[("dagger", "carried")])
    use_move(arena, "Draw a weapon", bren)
    assert (item_of(arena, bren, "dagger").use, item_of(arena, bren, "longsword").use) == ("main hand", "carried")
    use_move(arena, "Stow a weapon", bren)
    assert "Drop an item" not in offered(arena, bren)
