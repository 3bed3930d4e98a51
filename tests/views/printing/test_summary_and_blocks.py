import pytest
from msgspec.structs import replace

from models.actions.creatures import add_monster
from models.creature.creature import Creature
from tests.builders import do, empty_table, sheet_of
from tests.views.printing.reading import LONG_NAME, page_faults, words
from views.printing.paper import A4, LETTER
from views.printing.party_summary import summary_pages
from views.printing.stat_blocks import block_pages
from views.printing.subject import Subject


def party(size, name="Hero"):
    gear = 'gear = [{ item = "longsword", use = "main hand" }, "longbow"]'
    sheet = sheet_of(f"skills = {{ Listen = 4, Climb = 2 }}\n{gear}", race="dwarf", levels="ranger 3")
    return [Subject(sheet.but(replace(sheet.creature, name=f"{name} {n}")), "", 0, ()) for n in range(size)]


def monsters(*names):
    table = empty_table()
    for name in names:
        table = do(table, add_monster, table.library.creatures.find(name))
    return [Subject.at(table, table.sheet(creature.id)) for creature in table.campaign.all(Creature)]


@pytest.mark.parametrize("size", [1, 4, 6, 10])
def test_a_party_goes_on_one_page(size):
    pages = summary_pages(party(size), LETTER)
    assert len(pages) == 1
    assert "Listen" + " +4" * size in words(pages)
    assert page_faults(pages, LETTER) == []


def test_the_summary_has_each_characters_defenses_and_senses():
    text = words(summary_pages(party(1), A4))
    for expected in ("21 10 10 10 +4 +3 +1 +0 +3 20 ft", "Darkvision 60 ft.", "+2 saves against poison"):
        assert expected in text


@pytest.mark.parametrize("lay_out", [summary_pages, block_pages])
def test_a_crowd_with_long_names_flows_on(lay_out):
    pages = lay_out(party(30, LONG_NAME), A4)
    assert len(pages) > 1
    assert page_faults(pages, A4) == []


def test_a_stat_block_has_the_printed_numbers():
    text = words(block_pages(monsters("troll"), A4))
    for expected in (
        "Troll CR 5",
        "hp 63 AC 16 Touch 11 Flat 14 Fort +11 Ref +4 Will +3 Init +2",
        "Claw ×2 +9 (1d6+6) and Bite +4 (1d6+3)",
        "grapple +14; reach 10 ft",
        "Listen +5, Spot +6",
    ):
        assert expected in text


def test_stat_blocks_of_many_creatures_keep_within_their_columns():
    names = [monster.name for monster in empty_table().library.creatures][::20]
    pages = block_pages(monsters(*names), LETTER)
    assert page_faults(pages, LETTER) == []
    assert all(name in words(pages) for name in names)


def test_a_stat_block_names_a_monsters_type_once_and_then_its_class():
    text = words(block_pages(monsters("orc"), A4))
    assert (text.count("Medium humanoid"), "1 HD · Warrior 1" in text) == (1, True)
