from random import Random

import pytest

from models.actions.clock import pass_time, rest
from models.actions.creatures import change_hit_points
from models.actions.fight.parts import parts
from models.actions.items import give_item
from models.content.items import Design
from models.core.clock import HOUR
from models.core.errors import MusterError
from models.houserules.crafting.herbalism.remedies import potency_of
from tests.builders import do, empty_table, with_character
from tests.desk_builders import lines, use
from tests.fight_builders import Arena

BREW, DRINK, APPLY = "Brew a herbal remedy", "Drink a herbal elixir", "Apply a poultice"


class Always(Random):
    def __init__(self, face):
        super().__init__(1)
        self.face = face

    def randint(self, least, most):
        return self.face


def herbalist(heal=7, herbalism=12):
    body = f"skills = {{ heal = {heal}, herbalism = {herbalism} }}\ncoins = {{ gp = 100 }}\ndamage = 40"
    return with_character(body, rules=["herbalism"], levels="druid 12")


def stocked(name, face):
    table, who = herbalist()
    table.dice = Always(face)
    return do(table, give_item, who, Design(item=table.library.items.find(name).id), 9), who


@pytest.mark.parametrize(
    ("heal", "herbalism", "heals"),
    [(7, 8, "1d4-2"), (0, 12, None), (1, 2, None), (1, 3, "1d4-3"), (6, 12, "1d4-1"), (7, 12, "1d4")],
)
def test_potency_is_the_best_row_for_which_the_maker_has_both_ranks(heal, herbalism, heals):
    table, who = herbalist(heal, herbalism)
    found = potency_of(table.sheet(who))
    assert (found and str(found.heals)) == heals


def test_herbalism_is_a_class_skill_where_heal_is():
    classes = empty_table("herbalism").library.classes
    assert ["herbalism" in classes[name].class_skills for name in ("druid", "fighter")] == [True, False]


@pytest.mark.parametrize(
    ("form", "die", "made"),
    [
        ("elixir", 7, ["Herbal elixir (1d4-2)"]),
        ("elixir", 6, []),
        ("poultice", 2, ["Herbal poultice (1d4-2) ×4"]),
        ("poultice", 1, []),
    ],
)
def test_brewing_costs_25_gp_even_on_a_failure(form, die, made):
    table, who = herbalist(7, 8)
    table = use(table, BREW, form=form, die=die)
    assert ([holding.label for holding in table.sheet(who).fitted], table.creature(who).coins.gp) == (made, 75)


def test_heal_0_makes_nothing():
    with pytest.raises(MusterError, match="1 rank in Heal"):
        use(herbalist(heal=0)[0], BREW)


def test_a_third_elixir_within_24_rolling_hours_deals_its_roll():
    table, who = stocked("herbal elixir (1d4)", 3)
    table = use(do(use(table, DRINK), pass_time, 20 * HOUR), DRINK)
    assert table.creature(who).damage == 34
    assert lines(table, "Herbalism", "Patients")[0][2] == "2 of 2, next in 4 h"
    assert use(do(table, pass_time, 4 * HOUR - 1), DRINK).creature(who).damage == 37
    assert use(do(table, pass_time, 4 * HOUR), DRINK).creature(who).damage == 31


def test_a_roll_below_1_heals_nothing_and_does_no_harm():
    table, who = stocked("herbal elixir (1d4-3)", 1)
    for _ in range(3):
        table = use(table, DRINK)
        assert table.creature(who).damage == 40


def test_four_poultices_a_day_heal_and_add_their_bonus_to_one_rest():
    table, who = stocked("herbal poultice (1d4)", 1)
    for _ in range(4):
        table = do(use(table, APPLY), change_hit_points, who, -1)
    with pytest.raises(MusterError, match="has had 4 poultices"):
        use(table, APPLY)
    table = do(table, rest)
    assert table.creature(who).damage == 40 + 4 - 4 - 12 - 2
    assert do(table, rest).creature(who).damage == 26 - 12


def test_a_failed_heal_check_wastes_the_poultice():
    table, who = stocked("herbal poultice (1d4)", 4)
    table, oaf = with_character(table=table, name="Oaf")
    table = use(table, APPLY, healer=oaf, die=4)
    assert (table.creature(who).damage, table.sheet(who).items[0].count) == (40, 8)
    with pytest.raises(MusterError, match="no wound"):
        use(table, APPLY, patient=oaf)


def test_in_a_fight_a_poultice_is_a_move_and_each_wound_takes_one():
    arena = Arena("herbalism")
    who = arena.character('gear = [{ item = "herbal poultice (1d4)", count = 3 }]', levels="druid 5")
    for wound in (-6, -5):
        arena.do(change_hit_points, who, wound)
    move = next(move for move in parts(arena.start().table).moves if move.action.label == "Put on a poultice")
    assert move.offered(arena.table, arena.figure(who))
    values = {"actor": who, "item": arena.sheet(who).items[0].id, "patient": who, "die": 10}
    for _ in range(2):
        arena.do(move.action.perform, values, dice=(3,))
    with pytest.raises(MusterError, match="wounds has had its poultice"):
        arena.do(move.action.perform, values)
    assert arena.damage(who) == 5
