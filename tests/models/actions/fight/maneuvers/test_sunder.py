"""Striking at items."""

from fractions import Fraction

import pytest

from models.actions.breakage import mend_item
from models.actions.fight.maneuvers.sunder import Sunder
from models.actions.packing import set_use
from models.content.items import Use
from models.core.errors import MusterError
from models.gear.hardness import sturdiness
from tests.builders import sheet_of
from tests.maneuver_builders import item_of, outlook, use_move
from tests.models.actions.fight.maneuvers.duels import duel


@pytest.mark.parametrize(
    ("item", "hardness", "hit_points"),
    [
        ("dagger", 10, 2),
        ("greatsword", 10, 10),
        ("heavy mace", 10, 20),
        ("battleaxe", 5, 5),
        ("longbow", 5, 5),
        ("Large longsword", 10, 10),
        ("+2 longsword", 14, 25),
        ("adamantine greatsword", 20, 13),
        ("light wooden shield", 5, 7),
        ("heavy steel shield", 10, 20),
        ("tower shield", 5, 20),
        ("buckler", 10, 5),
        ("mithral breastplate", 15, 25),
        ("ring of invisibility", 10, 2),
    ],
)
def test_hardness_and_hit_points_follow_the_tables(item, hardness, hit_points):
    found = sturdiness(sheet_of(f'gear = ["{item}"]').inventory.top[0].gear)
    assert (found.hardness, found.hit_points) == (hardness, hit_points)


def test_a_sundered_shield_keeps_its_damage_and_gives_nothing_once_broken_until_it_is_mended():
    arena, bren, orm = duel("greataxe", {"gear": [("light wooden shield", "off hand")]})
    use_move(arena, "Sunder", bren, 20, 1, 8, target=orm)
    assert arena.table.ruleset.notes_on(item_of(arena, orm, "shield")) == "3 damage"
    use_move(arena, "Sunder", bren, 20, 1, 9, target=orm)
    shield = item_of(arena, orm, "shield")
    assert (arena.table.ruleset.notes_on(shield), arena.sheet(orm).stat("ac").total) == ("broken", 10)
    with pytest.raises(MusterError, match="broken"):
        arena.do(set_use, shield.id, Use.OFF_HAND)
    arena.do(mend_item, shield.id)
    arena.do(set_use, shield.id, Use.OFF_HAND)
    assert arena.sheet(orm).stat("ac").total == 11


@pytest.mark.parametrize(
    ("weapon", "breaks"), [("greataxe", Fraction(1, 12)), ("adamantine greataxe", Fraction(11, 12))]
)
def test_adamantine_ignores_hardness(weapon, breaks):
    arena, bren, orm = duel(weapon, {"hand": "dagger"})
    deed = Sunder(actor=bren, target=orm, item=item_of(arena, orm, "dagger").id)
    assert deed.breaking_chance(arena.table) == breaks


def test_a_worn_item_is_attacked_by_its_armor_class_and_magic_arms_need_magic():
    arena, bren, orm = duel("greataxe", {"hand": "+1 dagger", "gear": [("ring of invisibility", "worn")]})
    assert "against AC 18: 35%" in outlook(arena, "Sunder", bren, target=orm, item=item_of(arena, orm, "ring").id)
    with pytest.raises(MusterError, match=r"only a weapon of \+1"):
        use_move(arena, "Sunder", bren, target=orm)
