from fractions import Fraction

import pytest

from models.content.characters import Feat
from models.content.creatures import Monster
from models.content.filters import Filters, challenge
from models.content.library import Library
from models.content.rules_text.sections import sections_of
from models.content.search import Index, entries_of

LIBRARY = Library()
INDEX = Index(entries_of(LIBRARY))


def names(query):
    return [entry.name for entry in INDEX.search(query)]


def admitted(shelf, **filters):
    return {entry.name for entry in shelf if Filters(**filters).admits(entry, LIBRARY)}


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("FIREBALL", "Fireball"),
        ("bull’s str", "Bull's Strength"),
        ("bulls strength", "Bull's Strength"),
        ("wounds light cure", "Cure Light Wounds"),
        ("half-elf", "Half-elf"),
        ("long sword", "Longsword"),
        ("hill dwarf", "Dwarf"),
        ("magic misile", "Magic Missile"),
    ],
)
def test_a_name_is_found_however_it_is_typed(query, first):
    assert names(query)[0] == first


def test_names_come_before_letters_within_names_and_those_before_summaries():
    best_first = [
        *(Feat(name=name) for name in ("Axe", "Axe kick", "Flying axe", "Pickaxe")),
        Feat(name="Hew", summary="Axes"),
    ]
    assert Index(reversed(best_first)).search("axe") == best_first


@pytest.mark.parametrize("query", ["", "  ", "'", '"*(', "\\"])
def test_a_query_with_no_words_finds_everything(query):
    assert len(names(query)) == len(entries_of(LIBRARY))


def test_nonsense_finds_nothing():
    assert names("qqzzxxjj " * 500) == []


def test_sections_are_searched_with_the_entries():
    rules = sections_of("<h1>Cleave</h1>Once a round.<h1>Oddments</h1>A <i>xylophone</i> is loud.", "a.html", "a")
    both = INDEX + Index(rules)
    assert both.search("cleave")[:2] == [LIBRARY.feats["cleave"], rules[0]]
    assert both.search("loud xylo") == [rules[1]]


def test_creatures_are_narrowed_by_type_and_a_range_of_challenge():
    assert admitted(LIBRARY.creatures, creature_type="giant", least_challenge=3, most_challenge=3) >= {"Ogre"}
    assert "Troll" not in admitted(LIBRARY.creatures, creature_type="giant", most_challenge=3)
    weak = admitted(LIBRARY.creatures, most_challenge=Fraction(1, 8))
    assert "Rat" in weak
    assert "Wolf" not in weak


@pytest.mark.parametrize("rating", ["", "varies", "1/0", "1e999999"])
def test_a_challenge_that_is_no_number_is_in_no_range(rating):
    assert challenge(Monster(name="Odd", challenge=rating)) is None


def test_a_spells_level_is_that_on_the_chosen_list():
    assert "Hold Person" in admitted(LIBRARY.spells, spell_list="cleric", spell_level=2)
    assert "Hold Person" not in admitted(LIBRARY.spells, spell_list="wizard", spell_level=2)
    assert admitted(LIBRARY.spells, spell_list="domain:war", spell_level=4) == {"Divine Power"}
    assert "Fireball" not in admitted(LIBRARY.spells, spell_level=3, school="illusion")


def test_items_are_narrowed_by_category_and_price_and_the_priceless_are_not_cheap():
    assert admitted(LIBRARY.items, category="weapon", least_price=15, most_price=15) >= {"Longsword", "Scimitar"}
    assert not admitted(LIBRARY.items, category="artifact", most_price=10)
