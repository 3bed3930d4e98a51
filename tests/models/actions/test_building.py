import pytest

from models.actions import building, filling, homebrew
from models.content.characters import Option
from models.core.errors import MusterError
from models.creature.labels import features
from tests.builders import do, with_character


def test_other_levels_keep_their_rolls_when_one_is_inserted_changed_or_removed():
    table, who = with_character("hit_dice = [10, 3, 7]", levels="fighter 3")
    table = do(table, building.insert_levels, who, "rogue", 1)
    assert table.creature(who).rolls == (10, 0, 3, 7)
    table = do(table, building.change_level, who, 2, "wizard")
    assert table.creature(who).rolls == (10, 0, 0, 7)
    table = do(table, building.remove_level, who, 0)
    assert (table.creature(who).levels, table.creature(who).rolls) == (("rogue", "wizard", "fighter"), (0, 0, 7))


def test_class_levels_keep_their_rolls_under_a_race_with_hit_dice():
    table, who = with_character("hit_dice = [10, 3]", levels="fighter 2")
    assert do(table, building.choose_race, who, "gnoll").creature(who).rolls == (0, 0, 10, 3)


def test_removing_a_level_takes_back_the_increase_and_choices_that_it_gave():
    table, who = with_character('increases = ["str"]\nchoices = { domains = ["sun"] }', levels="fighter 3, cleric 1")
    creature = do(table, building.remove_level, who, 3).creature(who)
    assert (creature.increases, creature.choices) == ((), {})


def test_a_roll_that_the_die_cannot_make_is_refused():
    table, who = with_character(levels="wizard 2")
    with pytest.raises(MusterError, match="a d4 cannot roll 5"):
        building.set_roll(table, who, 1, 5)


def test_a_forty_first_level_is_refused():
    table, who = with_character(levels="fighter 40")
    with pytest.raises(MusterError, match="40 levels at most"):
        building.insert_levels(table, who, "rogue")


def test_a_feature_is_swapped_for_a_new_option_in_one_step_and_restored():
    table, who = with_character(levels="rogue 1")

    def swap(table, option_id):
        return building.swap_feature(table, who, "rogue", "Trapfinding", option_id)

    swapped = do(table, homebrew.with_new_entry, Option(name="Poison lore"), swap)
    names = [source.name for source in features(swapped.sheet(who))]
    assert "Poison lore" in names
    assert "Trapfinding" not in names
    assert do(swapped, swap, None).creature(who) == table.creature(who)


def test_starting_gold_is_rolled_or_average():
    table, who = with_character()
    assert do(table, filling.take_starting_gold, who, rolled=False).creature(who).coins.gp == 150
    assert do(table, filling.take_starting_gold, who).creature(who).coins.gp in range(60, 241, 10)


def test_granted_ranks_need_a_reason():
    table, who = with_character()
    with pytest.raises(MusterError, match="need a reason"):
        building.grant_ranks(table, who, "hide", 2, " ")
    assert do(table, building.grant_ranks, who, "hide", 2, "a poacher's child").sheet(who).ranks("hide") == 2
