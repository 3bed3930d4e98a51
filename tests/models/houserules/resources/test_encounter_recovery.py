import pytest

from tests.resource_builders import arena_with, badges, caster, casts, edit, end, spent_levels


@pytest.mark.parametrize("levels", ["wizard 6", "sorcerer 6"])
def test_half_the_slots_used_in_the_fight_come_back_rounded_down_and_lowest_first(levels):
    arena = arena_with("encounter-recovery")
    who = caster(arena, levels, "shield", "shield", "shield", "blur", "blur", "haste", "haste")
    arena.monster("orc")
    casts(arena, who, "shield", "shield")
    casts(arena.start(), who, "haste", "blur", "haste", "blur", "shield")
    assert "2 slots back after" in badges(arena, who)
    end(arena)
    assert spent_levels(arena, who) == [1, 1, 2, 3, 3]


@pytest.mark.parametrize(
    ("setting", "spell", "damage"),
    [(True, "cure-light-wounds", 0), (True, "entangle", 7), (False, "cure-light-wounds", 7)],
)
def test_by_a_setting_a_party_with_a_healer_returns_to_full_hit_points(setting, spell, damage):
    arena = arena_with("encounter-recovery", {"healer": setting})
    bren, ogre = arena.character(levels="fighter 3"), arena.monster("ogre")
    caster(arena, "druid 3", spell)
    for who in (bren, ogre):
        edit(arena, who, damage=7)
    end(arena.start())
    assert (arena.damage(bren), arena.damage(ogre)) == (damage, 7)
