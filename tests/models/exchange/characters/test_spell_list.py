import pytest

from models.core.errors import MusterError
from models.creature.repertoire import Prepared, Repertoire, Slot, Version
from models.exchange.characters.spell_list import read_spells
from models.exchange.lookup import Lookup
from tests.builders import empty_table


@pytest.fixture
def lookup():
    return Lookup(empty_table())


def test_a_prepared_spell_is_in_the_spellbook_too(lookup):
    found = read_spells({"Wizard": {"known": ["Shield"], "prepared": ["light", "extended mage armor"]}}, lookup)
    prepared = (Prepared(Version("light"), Slot(0)), Prepared(Version("mage-armor", ("extend-spell",)), Slot(2)))
    assert found == {"wizard": Repertoire(("shield", "mage-armor"), prepared)}


@pytest.mark.parametrize(
    ("written", "version", "level", "copies"),
    [
        ("silent image", Version("silent-image"), 1, 1),
        ("silent silent image", Version("silent-image", ("silent-spell",)), 2, 1),
        ("Still Enlarged enlarge person (2)", Version("enlarge-person", ("enlarge-spell", "still-spell")), 3, 2),
        ("magic missile x3", Version("magic-missile"), 1, 3),
        ("summon monster IX", Version("summon-monster-ix"), 9, 1),
        (
            {"name": "heightened empowered web", "level": 6},
            Version("web", ("empower-spell", "heighten-spell"), 2),
            6,
            1,
        ),
    ],
)
def test_metamagic_and_copies_are_read_from_the_name(lookup, written, version, level, copies):
    assert read_spells({"wizard": [written]}, lookup)["wizard"].prepared == (Prepared(version, Slot(level)),) * copies


def test_a_custom_spell_is_kept_as_a_name_with_its_level(lookup):
    found = read_spells({"bard": [{"name": "Earworm", "level": 2, "custom": True}]}, lookup)
    assert (found["bard"].known, lookup.library.spells["earworm"].levels) == (("earworm",), {"bard": 2})


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"wizard": ["firebal"]}, 'wizard: prepared: unknown spell "firebal"; did you mean "Fireball"'),
        ({"fighter": ["sleep"]}, "not a class with spells"),
        ({"bard": {"prepared": ["sleep"]}}, "prepares nothing"),
        ({"cleric": {"known": ["bless"]}}, "knows its whole list"),
        ({"wizard": ["heightened sleep"]}, "needs its slot"),
        ({"wizard": [7]}, "expected text"),
        (["sleep"], "expected a table"),
    ],
)
def test_a_mistake_is_named(lookup, value, message):
    with pytest.raises(MusterError, match=message):
        read_spells(value, lookup)
