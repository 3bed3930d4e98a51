import pytest

from models.campaign.armies import roster
from models.campaign.chronicle import Player
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.encounter.unit import Army
from tests.builders import with_character
from tests.tables import imported

ROSTER = (
    "Side,Creature,Troops,Hero,Colour\nHorde,Orcs,12,,red\n,Ogre,2,yes,\nTown,Bren,,,#00F\nTown,dwarf,5,,\nTotal,,19"
)


def armies(table):
    return {
        (army.name, army.color): [(each.name, each.unit.alone) for each in roster(table, army.id)]
        for army in table.campaign.all(Army)
    }


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_roster_raises_armies_of_units_and_heroes(separator):
    table, remarks = imported(ROSTER.replace(",", separator), with_character()[0])
    found = armies(table)
    assert [alone for _, alone in found["Horde", "#b5402f"]] == [False, False, False, True, True]
    assert [alone for _, alone in found["Town", "#0000ff"]] == [True, False]
    assert found["Town", "#0000ff"][0][0] == "Bren"
    assert "with 12 troops, is 3 units of five" in remarks


def test_a_named_troop_is_a_creature_of_its_own_and_a_hero_can_be_named_beside_it():
    table, _ = imported("Army,Name,Creature,Units,Leader\nHorde,Red Fangs,goblin,2,Bren", with_character()[0])
    assert list(armies(table).values()) == [[("Red Fangs 1", False), ("Red Fangs 2", False), ("Bren", True)]]


def test_an_unknown_creature_is_refused_with_the_nearest():
    with pytest.raises(MusterError, match='line 2, column "Creature": unknown creature "gobiln"; did you mean'):
        imported("Army,Creature,Count\nHorde,gobiln,5")


def test_a_list_of_characters_adds_each():
    table, _ = imported("Name,Player,Race,Class,Level,Dex,Gold\nIla,Sam,Elf,Wizard,3,14,12.5\nBo,,dwarf,fighter 2,,,")
    ila, bo = table.campaign.all(Creature)
    assert (table.campaign.get(Player, ila.player).name, ila.levels, str(ila.coins), bo.levels) == (
        "Sam",
        ("wizard",) * 3,
        "12 gp 5 sp",
        ("fighter",) * 2,
    )
    assert table.sheet(ila.id).stat("ability.dex").total == 16


def test_a_race_and_a_class_make_a_troop():
    table, remarks = imported("Army,Unit,Type,Count\nTown,Watch,Human warrior 2,10")
    (watch,) = table.campaign.all(Creature)
    assert (watch.name, watch.race, watch.levels, watch.role) == ("Watch", "human", ("warrior",) * 2, "troop")
    assert "no gear yet" in remarks


def test_an_army_is_one_however_its_name_is_typed():
    table, _ = imported("Army,Creature,Units\nRed Host,orc,1\nred-host.,orc,1")
    assert [len(units) for units in armies(table).values()] == [2]


def test_a_player_of_several_characters_is_one_player():
    table, _ = imported("Name,Player,Race,Class\nIla,Sam,elf,wizard 1\nBo,SAM,dwarf,fighter 2")
    table, _ = imported("Name,Player,Race,Class\nCy,sam,elf,rogue 1", table)
    (sam,) = table.campaign.all(Player)
    assert [each.player for each in table.campaign.all(Creature)] == [sam.id] * 3
