"""What units bring to a battle, and what comes of it: wounds, casualties, XP and loot."""

from fractions import Fraction

from models.actions.fight.order.turns import StartFight
from models.actions.fight.setup.encounters import reset_encounter
from models.actions.fight.setup.ending import Ending, end_fight
from models.actions.fight.setup.loot import loot_of
from models.actions.fight.skirmish.commands import split_or_merge
from models.actions.fight.skirmish.mustering import prepare_battle
from models.actions.fight.skirmish.splitting import Merge, Split
from models.actions.unit_wounds import enter_results
from models.campaign.experience import foes, ratings
from models.encounter.unit import Unit
from tests.models.actions.fight.skirmish.battlefield import battle


def test_a_unit_counts_five_for_xp(field):
    assert ratings(field.table, field.fight, [field.orcs]) == [Fraction(1, 2)] * 5


def test_a_defeated_unit_leaves_five_sets_of_gear(field):
    field.type("-8", field.orcs)
    lot = next(lot for lot in loot_of(field.table, field.encounter, [field.orcs]).lots if lot.label == "Falchion ×5")
    field.do(end_fight, Ending(defeated=(field.orcs,), takers={lot.key: field.hero}))
    assert [each.item.count for each in field.sheet(field.hero).fitted if "falchion" in each.name.lower()] == [5]
    assert field.fight.encounter.outcome.endswith("Orc ×5 defeated")
    field.do(reset_encounter, field.encounter)
    assert [each.item.count for each in field.sheet(field.orcs).fitted if each.name == "Falchion"] == [1]
    assert field.pool(field.orcs) == 40


def test_the_end_reports_casualties_and_the_survivors_come_to_the_next_battle_with_their_wounds():
    field = battle(Red={"gnoll": 3}, Blue={"gnoll": 1}).start()
    first, second, third, _ = field.fight.creatures
    field.type("-11", first)
    field.type("-14 hero", second)
    field.do(split_or_merge, [third])
    field.type("-3", third)
    field.do(end_fight, Ending())
    assert "Casualties of Red: 6 of 15 troops lost (Gnoll ×6); 1 unit destroyed; 9 left." in field.log
    assert [(u.number, u.lost) for u in field.table.campaign.where(Unit, "army", field.armies[0])] == [(2, 11), (3, 3)]
    field.encounter = field.do(prepare_battle, "Again", field.armies).put[0].id
    assert [field.pool(each) for each in field.fight.creatures] == [44, 52, 55]


def test_past_200_troops_it_warns_and_goes_on():
    field = battle(Red={"orc": 41})
    field.play(StartFight(encounter=field.encounter))
    assert "205 troops: skirmishes suit up to 200, but it can go on." in field.log
    assert field.fight.acting


def with_results(**armies):
    """Prepared at full strength. On paper since, the first unit has lost two members and the second all."""
    field = battle(**armies)
    first, second = field.table.campaign.where(Unit, "army", field.armies[0])[:2]
    field.do(enter_results, {first.id: "11 11 11 0 0", second.id: "0"})
    return field


def test_a_battle_takes_the_wounds_that_its_units_have_when_it_starts():
    field = with_results(Red={"gnoll": 3})
    field.play(StartFight(encounter=field.encounter))
    assert {field.sheet(each).creature.name: field.pool(each) for each in field.fight.creatures} == {
        "Gnoll 1": 33,
        "Gnoll 3": 55,
    }
    field.do(end_fight, Ending())
    assert [unit.lost for unit in field.table.campaign.all(Unit)] == [22, 0]


def test_a_unit_short_of_members_gives_xp_and_loot_for_those_who_came_whole_split_or_merged():
    field = with_results(Red={"gnoll": 2})
    field.play(StartFight(encounter=field.encounter))
    for figures in (1, 3, 1):
        present = foes(field.fight)
        assert (len(present), ratings(field.table, field.fight, present)) == (figures, [1] * 3)
        assert "Battleaxe ×3" in [lot.label for lot in loot_of(field.table, field.encounter, present).lots]
        field.play(Split(unit=present[0]) if figures == 1 else Merge(member=present[0]))
