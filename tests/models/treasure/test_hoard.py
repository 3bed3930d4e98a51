from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from models.core.dice import parse_dice
from models.core.errors import MusterError
from models.core.money import GP
from models.gear.legality import objections
from models.gear.reading import read_item
from models.houserules.switches import RULES
from models.treasure.finds import roll_find
from models.treasure.hoard import roll_hoard, worth_of
from models.treasure.tables import tables
from tests.builders import empty_table

OUTFITTER = empty_table().rulebook.outfitter
MAGIC = [f"{grade} magic items" for grade in ("minor", "medium", "major")]


class Loaded(Random):
    """Gives these numbers first."""

    def __init__(self, *numbers):
        super().__init__()
        self.numbers = list(numbers)

    def __new__(cls, *numbers):
        return super().__new__(cls)

    def randint(self, least, most):
        return self.numbers.pop(0) if self.numbers else least


def found(table, *numbers):
    return roll_find(table, OUTFITTER, Loaded(*numbers)).treasures


def names(table, *numbers):
    return [OUTFITTER.gear(each.design).name for each in found(table, *numbers)]


def test_every_table_covers_1_to_100_in_order():
    assert len(tables()) > 100
    for name, rows in tables().items():
        bounds = [0, *(row.upto for row in rows)]
        assert bounds[-1] == 100 and all(a < b for a, b in pairwise(bounds)), name


def test_every_row_resolves():
    library = OUTFITTER.library
    for name, rows in tables().items():
        for row in rows:
            assert parse_dice(row.dice) and {row.then, row.sizes} <= {"", *tables()}, name
            assert not row.ability or row.ability in library.properties
            assert not row.choice or row.choice in library.properties["bane"].options
            for design in row.designs:
                assert design.item in library.items and (not design.spell or design.spell in library.spells)
                assert objections(design, OUTFITTER) == []


def test_every_gem_and_art_object_has_a_weight_a_description_and_a_row():
    rolled = {design.item for name in ("gems", "art objects") for row in tables()[name] for design in row.designs}
    kinds = [kind for kind in OUTFITTER.library.items if kind.category in ("gem", "art object")]
    assert {kind.id for kind in kinds} == rolled and all(kind.weight and kind.summary for kind in kinds)


def test_a_gem_has_its_own_value_and_its_name_reads_back():
    (gem,) = found("gems", 95, 1, 1, 2, 4, 4)
    assert (OUTFITTER.gear(gem.design).name, worth_of(gem, OUTFITTER)) == ("Emerald (1,100 gp)", 1100 * GP)
    assert read_item("3 emeralds (1,100 gp)", OUTFITTER.library) == (gem.design, 3)


def test_a_weapon_takes_its_ability_its_kind_its_foe_and_its_size_from_the_tables():
    assert names("minor magic items", 5, 95, 80, 1, 30, 1, 95, 10) == ["+2 Small undead bane longsword"]


def test_an_ability_that_the_weapon_cannot_take_is_rolled_again():
    assert names("minor weapons", 95, 1, 1, 46, 60, 20) == ["+1 flaming heavy mace"]  # 60 is keen


def test_armor_keeps_the_better_of_two_versions_of_an_ability():
    (armor,) = found("medium armor and shields", 70, 6, 20, 100, 25, 10)
    assert [pick.id for pick in armor.design.properties] == ["improved-slick"]


def test_the_other_end_of_a_double_weapon_has_the_same_bonus_or_one_less():
    assert [found("minor weapons", 80, 1, 55, die)[0].design.other_enhancement for die in (50, 51)] == [2, 1]


@pytest.mark.parametrize(("die", "left"), [(1, 1), (47, 23), (100, 50)])
def test_a_wand_has_half_of_d100_charges_and_is_worth_that_share(die, left):
    (wand,) = found("minor wands", 5, die)
    assert (50 - wand.charges_used, worth_of(wand, OUTFITTER)) == (left, 15 * GP * left)


def test_a_scroll_has_several_spells_of_one_tradition():
    assert names("minor scrolls", 71, 2, 1, 1, 1, 8) == ["Scroll of create water", "Scroll of cure minor wounds"]


@pytest.mark.parametrize("rule", ["", *(rule for rule in RULES if RULES[rule].topic == "Weapons and armor")])
def test_whatever_is_rolled_is_legal_and_priced_under_the_rules_in_force(rule):
    needed = (*RULES[rule].needed(RULES[rule].defaults), rule) if rule else ()
    outfitter, dice = empty_table(*needed).rulebook.outfitter, Random(7)
    for name in (*MAGIC, "mundane items", "major weapons", "major armor and shields"):
        for each in (each for _ in range(100 if rule else 600) for each in roll_find(name, outfitter, dice).treasures):
            assert objections(each.design, outfitter) == [] and worth_of(each, outfitter) > 0


@pytest.mark.parametrize(
    ("name", "average"),
    [
        ("gems", 275),
        ("art objects", 1100),
        ("mundane items", 350),
        ("minor magic items", 1000),
        ("medium magic items", 10_000),
        ("major magic items", 40_000),
    ],
)
def test_the_mean_of_a_kind_is_near_the_srds_average(name, average):
    dice = Random(3)
    values = [sum(worth_of(t, OUTFITTER) for t in roll_find(name, OUTFITTER, dice).treasures) for _ in range(3000)]
    assert mean(values) / GP == pytest.approx(average, rel=0.1)


@pytest.mark.parametrize(("level", "average"), [(1, 300), (4, 1200), (10, 5800), (15, 22_000), (20, 80_000)])
def test_the_mean_of_a_treasure_is_near_the_srds_value_for_its_level(level, average):
    dice = Random(level)
    values = [roll_hoard(level, OUTFITTER, dice).worth(OUTFITTER) for _ in range(600)]
    assert mean(values) / GP == pytest.approx(average, rel=0.25)


def test_a_double_treasure_rolls_each_column_twice_and_half_halves_the_coins():
    assert Counter(part.column for part in roll_hoard(5, OUTFITTER, Random(1), "double").parts) == {
        "coins": 2,
        "goods": 2,
        "items": 2,
    }
    half = roll_hoard(1, OUTFITTER, Loaded(60, 3, 4, 51, 50, 72), "half")
    assert (half.coins.gp, [len(part.finds) for part in half.parts]) == (35, [0, 0, 1])


def test_a_treasure_above_20th_level_has_more_major_items():
    (part,) = roll_hoard(25, OUTFITTER, Loaded(1), columns=["items"]).parts
    assert [find.table for find in part.finds] == ["major magic items"] * 9
    with pytest.raises(MusterError, match="from 1 to 30"):
        roll_hoard(31, OUTFITTER, Random(1))


def test_rerolling_a_line_leaves_the_others():
    hoard = roll_hoard(23, OUTFITTER, Random(2))
    again = hoard.rerolled(2, 1, OUTFITTER, Random(9))
    assert again.parts[2].finds[1] != hoard.parts[2].finds[1] and again.without(2, 1) == hoard.without(2, 1)
