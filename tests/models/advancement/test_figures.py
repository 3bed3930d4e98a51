from random import Random

import pytest
from msgspec.structs import replace

from models.advancement.experience import effective_level, multiclass_penalty, xp_after_penalty, xp_for_level
from models.advancement.preview import differences
from models.advancement.scores import ELITE_ARRAY, point_cost, roll_scores
from models.advancement.wealth import expected_wealth
from models.creature.creature import TakenFeat
from tests.builders import sheet_of


def test_point_buy_costs_more_from_14_and_from_16():
    assert [point_cost(score) for score in range(8, 19)] == [0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16]
    assert sum(map(point_cost, ELITE_ARRAY)) == 25


def test_rolled_scores_are_six_from_3_to_18():
    scores = [roll_scores(Random(seed)) for seed in range(100)]
    assert all(len(six) == 6 and six[-1] >= 3 and six[0] <= 18 for six in scores)
    assert 12 < sum(map(sum, scores)) / 600 < 12.5


def test_xp_for_a_level():
    assert [xp_for_level(sheet_of(), level) for level in (1, 2, 5, 10, 20)] == [0, 1000, 10_000, 45_000, 190_000]


def test_effective_level_counts_hit_dice_and_the_level_adjustment():
    assert effective_level(sheet_of(race="ogre", levels="barbarian 1")) == 7


@pytest.mark.parametrize(
    ("race", "levels", "percent"),
    [
        ("elf", "fighter 4, rogue 3", 0),
        ("elf", "fighter 4, rogue 2", 20),
        ("elf", "fighter 4, rogue 2, cleric 1", 40),
        ("elf", "wizard 9, rogue 2", 0),
        ("human", "fighter 9, rogue 2", 0),
        ("human", "fighter 9, rogue 4, cleric 1", 20),
        ("elf", "rogue 7, assassin 1", 0),
    ],
)
def test_the_multiclass_penalty(race, levels, percent):
    sheet = sheet_of(race=race, levels=levels)
    assert (multiclass_penalty(sheet), xp_after_penalty(sheet, 1000)) == (percent, 1000 - 10 * percent)


@pytest.mark.parametrize(("level", "gold"), [(1, 150), (2, 900), (9, 36_000), (20, 760_000), (21, 836_000)])
def test_expected_wealth(level, gold):
    assert expected_wealth(sheet_of(levels=f"fighter {level}")) == gold * 100


@pytest.mark.parametrize(
    ("feat", "expected"),
    [
        (TakenFeat("great-fortitude"), ["Fort +2 to +4"]),
        (TakenFeat("weapon-focus", "longsword"), ["Longsword +1 to +2"]),
        (TakenFeat("dodge"), ["AC +1 against the chosen foe"]),
    ],
)
def test_a_preview_says_what_would_change(feat, expected):
    sheet = sheet_of('abilities = { dex = 13 }\ngear = ["longsword"]')
    assert differences(sheet, sheet.but(replace(sheet.creature, feats=(feat,)))) == expected
