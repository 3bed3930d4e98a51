"""A fire's numbers, and what it does to squares and objects."""

import pytest

from models.campaign.experience import all_ratings
from models.core.errors import MusterError
from models.houserules.hazards.fire import RULE
from models.houserules.switches import set_rule
from tests.models.houserules.hazards.fire.burning import Burning, block


def test_four_squares_are_a_large_fire_of_52_hit_points():
    assert str(Burning(block(2, 2)).fire) == "Large, 4d10+30, 52 hp, attack +5, CR 2"


@pytest.mark.parametrize(
    ("squares", "size", "attacks", "danger", "bonus", "rating"),
    [
        (1, "medium", 1, 5, 20, 2),
        (2, "large", 2, 10, 30, 2),
        (5, "huge", 3, 15, 40, 4),
        (9, "huge", 3, 15, 40, 4),
        (16, "gargantuan", 4, 20, 60, 4),
        (17, "colossal", 5, 25, 80, 4),
    ],
)
def test_its_numbers_follow_its_size(squares, size, attacks, danger, bonus, rating):
    fire = Burning(block(5, 5)[:squares]).fire
    assert (fire.size, fire.attacks, fire.danger, fire.bonus) == (size, attacks, danger, bonus)
    assert fire.rating.total == rating


def test_settings_change_its_numbers():
    arena = Burning(block(2, 2))
    arena.do(set_rule, RULE, "large-squares", 3)
    arena.do(set_rule, RULE, "huge-hp", 7)
    assert str(arena.fire.dice) == "4d10+7"


def test_separate_blazes_each_count_toward_the_level_with_the_risk_of_collapse():
    arena = Burning([(0, 0), (1, 1), (5, 5)], building="wooden")
    assert all_ratings(arena.table, arena.fight) == [3, 3]
    assert [figure.name for figure in arena.begin().fight.order[1:]] in (["Fire", "Fire 2"], ["Fire 2", "Fire"])


def test_a_square_has_the_hit_points_of_its_weakest_part_that_burns():
    arena = Burning()
    for layer, material in (("floor", "masonry"), ("wall", "timber"), ("ceiling", "planks")):
        arena.draw("paint", [(5, 5)], layer, material)
    assert arena.at(5, 5).left == 10


def test_stone_and_open_ground_cannot_be_lit():
    arena = Burning()
    arena.draw("paint", [(5, 5)], "floor", "masonry")
    with pytest.raises(MusterError, match="nothing there can burn"):
        arena.draw("light", [(5, 5), (6, 6)])


@pytest.mark.parametrize(
    ("material", "left", "burning"), [("planks", 3, True), ("boards", 13, False), ("damp", 59, False)]
)
def test_a_rounds_damage_is_added_up_before_hardness_and_a_square_catches_at_half(material, left, burning):
    arena = Burning(block(2, 1))
    arena.draw("paint", [(2, 0)], "floor", material)
    arena.begin().fires_turn(6, 6)
    assert (arena.at(2, 0).left, arena.at(2, 0).burning) == (left, burning)
    assert arena.fire.hit_dice == 2 + burning


def test_a_burning_square_takes_a_die_with_no_hardness_until_it_burns_out():
    arena = Burning().begin()
    arena.fires_turn(4)
    assert arena.at(0, 0).left == 26
    for _ in range(5):
        arena.fires_turn(6)
    assert arena.at(0, 0).burnt_out
    assert [figure.creature for figure in arena.fight.figures] == [arena.bren]


def test_an_object_that_is_hit_burns_with_no_hardness_and_adds_a_die_to_its_square():
    arena = Burning()
    arena.draw("paint", [(1, 0)], "floor", "boards")
    arena.draw("paint", [(1, 0)], "object", "furniture")
    arena.begin().fires_turn(10, 6)
    assert (arena.at(1, 0).object_alight, arena.at(1, 0).object_damage) == (True, 1)
    arena.fires_turn(5, 4, 3)
    assert (arena.at(1, 0).damage, arena.at(1, 0).object_damage) == (5 + 4 - 5, 4)


def test_an_object_alight_by_itself_starts_a_fire():
    arena = Burning()
    arena.draw("put_out", [(0, 0)])
    arena.draw("paint", [(3, 3)], "object", "bales")
    arena.draw("light", [(3, 3)])
    arena.draw("paint", [(3, 3)], "floor", "cloth")
    arena.begin().next_turn()
    assert arena.fire.blaze.spots == ((3, 3),)


def test_it_prefers_a_creature_unless_the_gm_directs_it():
    arena = Burning(at=(1, 0))
    arena.draw("paint", [(0, 1)], "floor", "thatch")
    assert arena.begin().scene.intent(arena.fire) == "Bren"
    arena.draw("direct", [(0, 1)])
    arena.fires_turn(5)
    assert (arena.at(0, 1).damage, arena.scene.intent(arena.fire)) == (5, "Bren")


def test_fires_join_and_part():
    arena = Burning([(0, 0), (2, 0)]).begin()
    arena.draw("paint", [(1, 0)], "floor", "cloth")
    arena.draw("light", [(1, 0)])
    assert len(arena.fight.order) == 2
    arena.fires_turn()
    assert len(arena.fight.order) == 3
    assert arena.acting == arena.bren
    assert all_ratings(arena.table, arena.fight) == [2]
