import pytest

from models.actions.creatures import edit_creature
from models.actions.units import add_army, add_monster_units, add_units, remove_army, remove_units, rename_army
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.encounter.unit import Army, Unit
from tests.builders import do, with_character


@pytest.fixture
def camp():
    table, creature_id = with_character()
    table = do(table, add_army, "Militia")
    return table, table.campaign.all(Army)[0].id, creature_id


def numbers(table):
    return [unit.number for unit in table.campaign.all(Unit)]


def test_units_are_numbered_within_their_army_and_keep_their_numbers(camp):
    table, army, bren = camp
    table = do(table, add_units, army, bren, 3)
    table = do(table, remove_units, [table.campaign.all(Unit)[1].id])
    table = do(do(table, add_units, army, bren, 1), add_army, "Horde")
    table = do(table, add_units, table.campaign.all(Army)[1].id, bren, 1)
    assert numbers(table) == [1, 3, 4, 1]


def test_a_compendium_creature_joins_once_as_a_troop(camp):
    table, army, _ = camp
    orc = table.library.creatures.find("orc")
    table = do(do(table, add_monster_units, army, orc, 2), add_monster_units, army, orc, 1)
    assert [(c.name, c.role) for c in table.campaign.all(Creature)] == [("Bren", "pc"), ("Orc", "troop")]
    assert numbers(table) == [1, 2, 3]


def test_a_renamed_troop_is_not_taken_for_the_compendiums(camp):
    table, army, _ = camp
    orc = table.library.creatures.find("orc")
    table = do(table, add_monster_units, army, orc, 1)
    table = do(table, edit_creature, table.campaign.all(Creature)[-1].id, "name", name="Orc guard")
    table = do(table, add_monster_units, army, orc, 1)
    assert [creature.name for creature in table.campaign.all(Creature)] == ["Bren", "Orc guard", "Orc"]


def test_removing_an_army_removes_its_units_and_no_creature(camp):
    table, army, bren = camp
    table = do(do(table, add_units, army, bren, 2), remove_army, army)
    assert (table.campaign.all(Army), numbers(table), len(table.campaign.all(Creature))) == ([], [], 1)


def test_an_army_may_be_renamed_to_its_own_name_in_another_case(camp):
    table, army, _ = camp
    assert do(table, rename_army, army, " MILITIA ").campaign.get(Army, army).name == "MILITIA"
    assert not rename_army(table, army, "Militia")


@pytest.mark.parametrize(("name", "message"), [("  ", "needs a name"), ("militia", "already an army")])
def test_an_army_needs_a_name_of_its_own(camp, name, message):
    with pytest.raises(MusterError, match=message):
        add_army(camp[0], name)


@pytest.mark.parametrize(("count", "message"), [(0, "at least one"), (10**9, "2,000 units at most")])
def test_a_count_out_of_range_is_refused(camp, count, message):
    with pytest.raises(MusterError, match=message):
        add_units(*camp, count)
