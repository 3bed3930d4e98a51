import pytest

from models.actions.fight.order.turns import StartFight
from models.actions.fight.skirmish.mustering import prepare_battle
from models.actions.unit_wounds import enter_results, regroup, reinforce, rest_army
from models.actions.units import add_army, add_monster_units, add_units, edit_army, move_units, units_for
from models.campaign.armies import army_level, roster
from models.core.errors import MusterError
from models.encounter.unit import Army
from tests.fight_builders import Arena


class Camp(Arena):
    def __init__(self, kind="bugbear", count=3, alone=False):
        super().__init__()
        self.army = self.do(add_army, "Horde").put[0].id
        self.do(add_monster_units, self.army, self.table.library.creatures.find(kind), count, alone)

    @property
    def units(self):
        return roster(self.table, self.army)

    @property
    def pools(self):
        return [each.pool for each in self.units]

    def enter(self, *results):
        self.do(enter_results, {each.unit.id: text for each, text in zip(self.units, results, strict=False)})
        return self


def test_results_set_the_pools_and_log_the_casualties():
    camp = Camp(count=4).enter("7", "0", "16 16, 3 0 -4", "")
    assert camp.pools == [35, 35, 80]
    assert camp.log[-1] == "Casualties of Horde: 9 of 20 troops lost (Bugbear ×9); 1 unit destroyed; 11 left."
    assert [(each.unit.number, each.band.penalty) for each in camp.units] == [(1, -2), (3, -2), (4, 0)]


def test_a_card_that_shows_what_it_did_before_keeps_its_exact_pool():
    assert Camp().enter("16 16 1 0 0").enter("7").pools[0] == 33


@pytest.mark.parametrize(
    ("text", "cause"),
    [("17", "16 hit points at most"), ("3 4", "or 5 if it split"), ("x", 'not "x"'), ("", "one card")],
)
def test_a_result_that_cannot_be_is_refused(text, cause):
    with pytest.raises(MusterError, match=cause):
        Camp().enter(text)


def test_rest_heals_the_living_and_brings_nobody_back():
    camp = Camp().enter("16 16 3 0 0", "16 15 0 0 0", "0")
    camp.do(rest_army, camp.army)
    assert camp.pools == [38, 32]


def test_rest_mends_no_wall_but_reinforcing_does():
    camp = Camp("iron door", 1).enter("12")
    with pytest.raises(MusterError, match="that rest would heal"):
        camp.do(rest_army, camp.army)
    camp.do(reinforce, [camp.units[0].unit.id])
    assert (camp.pools, camp.units[0].troops, camp.units[0].unit.alone) == ([60], 0, True)


def test_regrouping_fills_the_lowest_numbers_and_keeps_every_hit_point():
    camp = Camp(count=4).enter("7", "16", "8", "3")
    camp.do(regroup, camp.army)
    assert [(each.unit.number, each.pool) for each in camp.units] == [(1, 80), (2, 80), (3, 10)]


def test_a_character_stands_alone_once_and_keeps_their_own_wounds():
    camp = Camp(count=1)
    hero = camp.character()
    camp.do(add_units, camp.army, hero, 1, alone=True)
    with pytest.raises(MusterError, match="stands with Horde already"):
        camp.do(add_units, camp.army, hero, 1, alone=True)
    camp.enter("", "1")
    assert (camp.sheet(hero).hit_points_left, camp.units[1].unit.lost) == (1, 0)
    camp.do(rest_army, camp.army)
    assert camp.sheet(hero).hit_points_left == 1 + camp.sheet(hero).level


def test_a_unit_moves_with_its_wounds_and_takes_the_next_number():
    camp = Camp().enter("", "", "4")
    other = camp.do(add_army, "Other").put[0].id
    camp.do(move_units, [camp.units[2].unit.id], other)
    assert [(each.unit.number, each.pool) for each in roster(camp.table, other)] == [(1, 20)]
    assert len({army.color for army in camp.table.campaign.all(Army)}) == 2


def test_an_armys_level_counts_those_on_their_feet():
    camp = Camp("ogre", 2)
    assert army_level(camp.units) == 10
    assert army_level(camp.enter("0", "29 29 0 0 0").units) == 5


def test_troops_are_made_up_to_whole_units():
    assert [units_for(troops) for troops in (1, 5, 6, 100)] == [1, 1, 2, 20]


def test_a_color_must_be_one():
    camp = Camp()
    with pytest.raises(MusterError, match="not a color"):
        camp.do(edit_army, camp.army, "Horde", "reddish", False)


def test_an_army_in_a_running_battle_is_left_alone():
    camp = Camp()
    camp.play(StartFight(encounter=camp.do(prepare_battle, "Ford", [camp.army]).put[0].id))
    with pytest.raises(MusterError, match="Horde is fighting in Ford"):
        camp.enter("3")
