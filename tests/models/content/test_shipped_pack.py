from collections import Counter

import pytest

from models.content.check import faults
from models.content.kinds import KINDS
from models.content.library import Library
from models.content.pack import shipped_entries

LIBRARY = Library()
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.plural)


@each_kind
def test_every_shipped_entry_is_sound(kind):
    entries = shipped_entries(kind)
    assert entries
    assert [f"{entry.id}: {fault}" for entry in entries for fault in faults(entry, LIBRARY)] == []


@each_kind
def test_no_two_entries_share_an_id(kind):
    assert [name for name, count in Counter(entry.id for entry in shipped_entries(kind)).items() if count > 1] == []


@each_kind
def test_every_entry_is_found_by_its_name_and_its_aliases(kind):
    shelf = LIBRARY.shelf(kind.type)
    assert [name for entry in shelf for name in (entry.name, *entry.aliases) if shelf.match(name) is not entry] == []


def test_kinds_that_are_looked_up_together_share_no_id():
    assert not LIBRARY.races.by_id.keys() & LIBRARY.creatures.by_id.keys()
    assert not LIBRARY.effects.by_id.keys() & LIBRARY.spells.by_id.keys()
