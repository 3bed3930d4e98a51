import pytest

from models.actions.creatures import add_modifier
from models.encounter.bands import (
    after_hero_blow,
    after_unit_damage,
    bands,
    least_damage_text,
    left_after_kills,
    shown_hit_points,
    usual_attacks,
    wound_penalty,
)
from models.stats.modifier import BonusType, Modifier
from tests.builders import do, sheet_of, with_monster


def monster(name, more_hp=0):
    table, creature_id = with_monster(name)
    return do(table, add_modifier, creature_id, Modifier("hp", BonusType.UNTYPED, more_hp)).sheet(creature_id)


def soldier(hit_points):
    gear = 'gear = [{ item = "chain shirt", use = "worn" }, { item = "longsword", use = "main hand" }]'
    return sheet_of(f"hit_dice = [{hit_points}]\n{gear}", levels="warrior 1")


@pytest.mark.parametrize(
    ("hit_dice", "runs"),
    [
        (0, [(5, 99), (4, 4), (3, 3), (2, 2), (1, 1)]),
        (1, [(5, 99), (4, 4), (3, 3), (2, 2), (1, 1)]),
        (2, [(9, 99), (7, 8), (5, 6), (3, 4), (1, 2)]),
        (3, [(13, 99), (10, 12), (7, 9), (4, 6), (1, 3)]),
    ],
)
def test_the_penalty_follows_the_table(hit_dice, runs):
    for worse, (least, most) in enumerate(runs):
        assert {wound_penalty(left, hit_dice) for left in range(least, most + 1)} == {-worse}
    assert wound_penalty(0, hit_dice) is None


def test_a_three_hit_dice_unit_has_the_bands_of_the_table():
    found = [(band.penalty, band.range_text) for band in bands(monster("bugbear"))]
    assert found == [(0, "16–13"), (-1, "12–10"), (-2, "9–7"), (-3, "6–4"), (-4, "3–1")]


def test_a_weak_unit_starts_with_a_penalty():
    assert [(band.penalty, band.range_text) for band in bands(soldier(3))] == [(-2, "3"), (-3, "2"), (-4, "1")]


def test_less_than_one_hit_die_counts_as_one():
    assert [band.penalty for band in bands(monster("cat"))] == [-3, -4]


def test_soldiers_at_3_of_7_hit_points_have_ac_12_and_lose_2_to_hit_and_damage():
    sheet = soldier(7)
    band = next(band for band in bands(sheet) if band.least <= 3 <= band.most)
    sword = band.attack(sheet.attacks[0])
    assert (sheet.stat("ac").total, sheet.attacks[0].bonuses) == (14, (1,))
    assert (band.stat("ac").total, sword.bonuses, str(sword.damage)) == (12, (-1,), "1d8-2")


def test_wounds_are_an_ordinary_line_of_each_breakdown():
    sheet = soldier(7)
    worst = bands(sheet)[-1]
    sword = worst.attack(sheet.attacks[0])
    for found in (*map(worst.stat, ("ac", "ac.touch", "ac.flat_footed")), sword.to_hit, sword.damage_bonus):
        assert (found.parts[-1].source, found.parts[-1].value) == ("Wounds", -4)
        assert sum(part.value for part in found.parts) == found.total


def test_wounds_leave_saves_and_grapple_alone():
    sheet = soldier(7)
    assert all(bands(sheet)[-1].stat(key) == sheet.stat(key) for key in ("save.fort", "grapple", "initiative"))


def test_another_units_7_damage_destroys_soldiers_of_7_hit_points():
    assert shown_hit_points(after_unit_damage(35, 7)) == 0
    assert shown_hit_points(after_unit_damage(35, 4)) == 3


def test_a_heros_blow_of_10_leaves_orcs_of_8_hit_points_with_6():
    assert shown_hit_points(after_hero_blow(40, 10, 8)) == 6


def test_two_orcs_asleep_leave_5_and_it_takes_five_kills_to_destroy_the_unit():
    assert left_after_kills(8) == [6, 5, 3, 2, 0]


def test_a_unit_shows_a_hit_point_while_any_is_left():
    assert [shown_hit_points(pool) for pool in (0, 1, 2, 7, 8)] == [0, 1, 1, 1, 2]


def test_damage_is_at_least_1_after_the_penalty():
    sheet = monster("ghoul")
    assert [least_damage_text(bands(sheet)[-1].attack(attack)) for attack in usual_attacks(sheet)] == ["1d6-3", "1"]


def test_a_unit_uses_its_full_attack_and_a_bow_before_a_thrown_dagger():
    sheet = sheet_of('gear = [{ item = "dagger", use = "main hand" }, "shortbow"]')
    assert [(a.name, a.kind) for a in usual_attacks(sheet)] == [("Dagger", "melee"), ("Shortbow", "ranged")]
    assert [attack.name for attack in usual_attacks(monster("troll"))] == ["Claw", "Bite"]
