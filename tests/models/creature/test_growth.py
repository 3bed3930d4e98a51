from fractions import Fraction

import pytest

from models.actions.creatures import edit_creature
from models.actions.forms import set_associated, set_hit_dice, set_size
from models.core.errors import MusterError
from models.creature.challenge import challenge
from models.creature.qualifying import template_warnings
from models.stats.size import Size
from tests.builders import attack_with, do, sheet_of, totals, with_monster


def advanced(name, hit_dice):
    table, who = with_monster(name)
    return do(table, set_hit_dice, who, hit_dice).sheet(who)


def rating(name, **fields):
    table, who = with_monster(name, **fields)
    return challenge(table.sheet(who)).rating


def test_more_hit_dice_at_the_same_size_change_only_what_hit_dice_give():
    sheet = advanced("wolf", 3)
    assert (sheet.size, sheet.score("str"), totals(sheet, "hp", "bab", "save.will")) == ("medium", 13, (19, 2, 2))


def test_a_larger_size_changes_abilities_natural_armor_damage_and_reach():
    sheet = advanced("otyugh", 15)
    assert (sheet.size, [sheet.score(name) for name in ("str", "dex", "con")]) == ("huge", [19, 8, 17])
    assert (totals(sheet, "ac", "reach", "grapple"), str(attack_with(sheet, "tentacle").dice)) == ((18, 15, 23), "1d8")
    assert ("Huge size", 3) in [(part.source, part.value) for part in sheet.stat("ac").parts]


def test_the_changes_repeat_for_each_size_and_leave_a_score_at_least_one():
    table, who = with_monster("wolf")
    sheet = do(table, set_size, who, Size.HUGE).sheet(who)
    assert ([sheet.score(name) for name in ("str", "dex", "con")], sheet.shape.natural_armor) == ([29, 11, 23], 7)
    assert str(attack_with(sheet, "bite").dice) == "2d6"
    assert advanced("black pudding", 20).score("dex") == 1


def test_gear_is_refitted_to_a_new_size():
    table, who = with_monster("ogre")
    club = attack_with(do(table, set_size, who, Size.HUGE).sheet(who), "greatclub")
    assert (club.bonuses, club.damage_text) == ((11,), "3d8+13")


def test_the_rolls_of_class_levels_stay_with_them():
    table, who = with_monster("ogre", levels=("fighter",), rolls=(1, 2, 3, 4, 9))
    table = do(table, set_hit_dice, who, 6)
    assert table.creature(who).rolls == (1, 2, 3, 4, 0, 0, 9)
    assert do(table, set_hit_dice, who, 4).creature(who).rolls == (1, 2, 3, 4, 9)


def test_advancing_past_the_entry_is_warned_of_and_below_it_refused():
    assert template_warnings(advanced("wolf", 7)) == ["Wolf advances to 6 Hit Dice at most"]
    with pytest.raises(MusterError, match="from 2 to"):
        advanced("wolf", 1)


@pytest.mark.parametrize(
    ("name", "hit_dice", "expected"),
    [("otyugh", 15, 7), ("wolf", 5, 3), ("hell hound", 8, 5), ("satyr", 9, 3), ("dire rat", 3, Fraction(1, 3))],
)
def test_challenge_rises_with_hit_dice_by_type_and_by_one_for_growing_large(name, hit_dice, expected):
    assert challenge(advanced(name, hit_dice)).rating == expected


@pytest.mark.parametrize(
    ("levels", "expected"),
    [(("barbarian",) * 4, 7), (("wizard",) * 4, 5), (("wizard",) * 7, 8), (("warrior",) * 8, 7)],
)
def test_class_levels_add_to_challenge_as_they_are_associated_or_not(levels, expected):
    assert rating("ogre", levels=levels) == expected


def test_the_gm_can_call_a_class_associated():
    table, who = with_monster("ogre", levels=("rogue",) * 4)
    assert challenge(do(table, set_associated, who, "rogue", True).sheet(who)).rating == 7


def test_elite_scores_add_one():
    assert rating("wolf", abilities={"str": 15, "dex": 14, "con": 13, "int": 10, "wis": 12, "cha": 8}) == 2


@pytest.mark.parametrize(
    ("race", "levels", "expected"),
    [
        ("human", "fighter 5", 5),
        ("human", "warrior 5", 4),
        ("human", "warrior 1", Fraction(1, 2)),
        ("drow", "wizard 5", 6),
    ],
)
def test_a_character_is_rated_by_its_level(race, levels, expected):
    assert challenge(sheet_of(race=race, levels=levels)).rating == expected


def test_every_monster_as_printed_has_its_printed_challenge_and_no_warning():
    table, who = with_monster("wolf")
    for kind in table.library.creatures:
        levels = tuple(name for name, number in kind.levels.items() for _ in range(number))
        sheet = do(table, edit_creature, who, "", race=kind.id, levels=levels, abilities=kind.abilities).sheet(who)
        assert (str(challenge(sheet)), template_warnings(sheet)) == (kind.challenge, []), kind.name
