import pytest

from models.houserules.fields import creature_field, item_field
from tests.fight_builders import Arena
from tests.resource_builders import edit, end


def offered(arena):
    fields = creature_field("who", "Who"), item_field("item", "Item", lambda holding: True, "")
    return [option.text for field in fields for option in field.options(arena.table, {})]


@pytest.mark.parametrize("standing", ["retired", "dead"])
def test_one_who_is_out_of_play_is_offered_only_while_in_a_fight(standing):
    arena = Arena()
    arena.character(name="Bren")
    ilsa = arena.character('gear = ["dagger"]', name="Ilsa")
    edit(arena.start(), ilsa, standing=standing)
    assert offered(arena) == ["Bren", "Ilsa", "Dagger (Ilsa)"]
    end(arena, offered=False)
    assert offered(arena) == ["Bren"]
