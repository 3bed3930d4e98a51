"""Smoke, heat and collapse."""

import pytest

from models.actions.clock import wait
from models.houserules.hazards.fire import RULE, perils
from models.houserules.hazards.fire.flames import ordeal_of
from models.houserules.switches import set_rule, switch_rule
from tests.models.houserules.hazards.fire.burning import Burning, block, wearing


def test_smoke_conceals_and_its_dc_rises_and_two_rounds_of_choking_hurt():
    arena = Burning(block(2, 1), at=(3, 0)).begin(10, 1)
    assert arena.sheet(arena.bren).stat("miss_chance").total == 20
    assert arena.sheet(arena.bren).has("has:no-actions")
    arena.fires_turn(1, 1, 1, 5)
    assert arena.count("against DC 16") == 1
    assert arena.table.creature(arena.bren).nonlethal == 5
    arena.draw("place", arena.figure(arena.bren).id, [(4, 0)])
    assert "in-smoke" not in arena.effects(arena.bren)


def test_metal_armor_warms_then_sears_then_cools():
    arena = Burning(block(2, 1), at=(3, 0), gear=wearing("full plate")).begin()
    taken = []
    for place in (3, 3, 3, 3, 9, 9):
        arena.draw("place", arena.figure(arena.bren).id, [(place, 0)])
        before = arena.damage(arena.bren)
        arena.fires_turn()
        taken.append(arena.damage(arena.bren) - before)
    assert taken == [0, 2, 4, 4, 2, 0]
    check = perils.heat_check(arena.sheet(arena.bren), ordeal_of(arena.table, arena.bren))
    assert ("Armor or heavy clothes", -4) in [(part.source, part.value) for part in check.bonus.parts]


def relit(arena, rounds):
    """Time passes on the clock, and the fire is fed."""
    for _ in range(rounds // 10):
        arena.draw("paint", [(0, 0)], "floor", "damp" if arena.at(0, 0).floor == "timber" else "timber")
        arena.do(wait, 10)


def test_a_burning_building_calls_for_a_save_every_10_minutes_at_a_rising_dc():
    arena = Burning(at=(9, 0)).keep_burning().begin()
    relit(arena, 200)
    assert [line.split("against DC ")[1][:2] for line in arena.log if "severe heat" in line] == ["15", "16"]


def test_open_ground_beyond_the_danger_distance_is_safe():
    arena = Burning(building="wooden")
    arena.draw("place", arena.figure(arena.bren).id, [(9, 0)])
    assert arena.scene.heat([(9, 0)]) == ""


def test_extreme_heat_burns_each_minute_and_calls_for_a_save_every_five():
    arena = Burning(at=(2, 0), building="none").keep_burning()
    arena.do(set_rule, RULE, "medium-danger", 10)
    relit(arena.begin(), 50)
    assert (arena.count("scorching air"), arena.count("against extreme heat")) == (5, 1)


def test_failing_against_heat_is_nonlethal_and_fatigues():
    arena = Burning(at=(9, 0)).keep_burning().begin()
    relit(arena, 90)
    arena.do(wait, 9)
    arena.do(wait, 1, dice=[1, 1, 3])
    assert arena.table.creature(arena.bren).nonlethal == 3
    assert "fatigued" in arena.effects(arena.bren)


@pytest.mark.parametrize(
    ("building", "burned", "dice", "damage"),
    [
        ("wooden", 9, (20, 10, 6, 6), 0),
        ("stone", 10, (20, 10, 6, 6), 0),
        ("wooden", 10, (21,), 0),
        ("wooden", 10, (20, 10, 6, 6), 12),
        ("wooden", 100, (20, 21, 10, 6, 6), 12),
        ("wooden", 100, (20, 20, *[2] * 8, 1), 16),
        ("wooden", 100, (20, 20, *[2] * 8, 20), 8),
    ],
)
def test_beams_and_then_the_ceiling_fall_in_a_wooden_building(building, burned, dice, damage):
    arena = Burning(at=(9, 0), building=building, burned=burned).begin(10, *dice)
    assert arena.damage(arena.bren) == damage


def test_smoke_conceals_nobody_while_the_rule_is_off():
    arena = Burning(block(2, 1), at=(3, 0)).begin(10, 1)
    for on in (False, True):
        arena.do(switch_rule, RULE, on)
        sheet = arena.sheet(arena.bren)
        assert (sheet.stat("miss_chance").total, sheet.has("has:no-actions")) == (20 * on, on)
