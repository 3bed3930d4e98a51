"""The fight that most tests of units start from."""

import pytest

from models.encounter.records import PARTY
from tests.models.actions.fight.skirmish.battlefield import Field


@pytest.fixture
def field():
    """An ogre who stands alone and a unit of dwarves, against orcs of 8 hp."""
    field = Field()
    field.hero, field.dwarves = field.monster("ogre", PARTY), field.unit("dwarf", PARTY)
    field.orcs = field.unit("orc", hit_points=8)
    return field.start()
