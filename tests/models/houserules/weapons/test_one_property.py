from itertools import pairwise

import pytest
from msgspec.structs import replace

from models.content.entry import Pick
from models.content.items import Part
from models.core.errors import MusterError
from models.gear.legality import objections
from tests.builders import empty_table
from tests.models.houserules.arming import faults, gear_of, table_with

RULE = "one-property"


def step(before, after, table=None):
    table = table or table_with(RULE)
    return table.ruleset.gear.upgrade_objection(gear_of(table, before), gear_of(table, after))


def test_the_published_path_is_legal():
    path = ["+1 longsword", "+2 longsword", "+2 holy longsword", "+3 holy longsword"]
    assert [faults(table_with(RULE), name) for name in path] == [""] * 4
    assert [step(before, after) for before, after in pairwise(path)] == [None] * 3


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("+1 holy longsword", "+2 or more"),
        ("+2 flaming holy longsword", "one special property"),
        ("+1 flaming frost arrow", "one special property"),
    ],
)
def test_illegal_weapons_are_refused(name, reason):
    assert reason in faults(table_with(RULE), name)
    assert not faults(empty_table(), name)


def test_each_end_of_a_double_weapon_has_its_own_property():
    table = table_with(RULE)
    design, outfitter = gear_of(table, "+1/+1 flaming quarterstaff").design, table.rulebook.outfitter
    frost, shock = Pick(id="frost"), Pick(id="shock")
    assert not objections(replace(design, other=Part(properties=(frost,))), outfitter)
    assert "one special property" in objections(replace(design, other=Part(properties=(frost, shock))), outfitter)[0]


@pytest.mark.parametrize("name", ["+1 shadow slick leather armor", "flame tongue", "+5 flaming longsword"])
def test_armor_and_specific_weapons_are_left_alone(name):
    assert not faults(table_with(RULE), name)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("+2 flaming longsword", "+2 flaming burst longsword"),
        ("+1 frost longsword", "+3 icy burst longsword"),
        ("+4 shock longsword", "+4 shocking burst longsword"),
        ("+1 longsword", "+3 holy longsword"),
        ("masterwork longsword", "+1 flaming longsword"),
    ],
)
def test_legal_steps(before, after):
    assert step(before, after) is None


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ("+3 longsword", "+3 holy longsword", "only at an enhancement of +2"),
        ("+2 flaming longsword", "+2 icy burst longsword", "never swapped"),
        ("+2 flaming burst longsword", "+3 flaming longsword", "never swapped"),
        ("+1 flaming longsword", "+2 longsword", "never swapped"),
    ],
)
def test_illegal_steps(before, after, reason):
    assert reason in step(before, after)
    assert step(before, after, empty_table()) is None


@pytest.mark.parametrize(
    ("weapon", "allowed"),
    [
        ("greatsword", True),
        ("scimitar", True),
        ("handaxe", True),
        ("longbow", True),
        ("light crossbow", False),
        ("club", False),
    ],
)
def test_the_gm_limits_a_property_to_groups(weapon, allowed):
    table = table_with(RULE, groups="Flaming: swords, axes and bows; frost: bludgeoning")
    assert ("goes only on swords, axes and bows" in faults(table, f"+1 flaming {weapon}")) is not allowed
    assert not faults(table, f"+1 shock {weapon}")


def test_limits_that_cannot_be_read_are_refused():
    with pytest.raises(MusterError, match="a colon"):
        table_with(RULE, groups="flaming swords")
    with pytest.raises(MusterError, match='did you mean "vorpal"'):
        table_with(RULE, groups="vorpel: swords")
