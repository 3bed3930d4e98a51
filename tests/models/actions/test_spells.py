import pytest

from models.actions.casting import cast
from models.actions.clock import rest
from models.actions.spells import fill_class, forget, learn, name_spell, prepare, set_left, unprepare
from models.core.errors import MusterError
from models.creature.repertoire import Prepared, Slot, Version
from tests.builders import do
from tests.spell_builders import casting, level_of, listed, with_caster

SUN = 'choices = { domains = ["sun", "good"] }'


def test_a_wizard_prepares_only_from_the_book_and_it_has_every_cantrip():
    table, who = with_caster("wizard 1")
    with pytest.raises(MusterError, match="Sleep is not in the spellbook"):
        prepare(table, who, "wizard", Version("sleep"))
    table = do(do(table, learn, who, "wizard", "sleep"), prepare, who, "wizard", Version("sleep"))
    table = do(table, prepare, who, "wizard", Version("light"))
    assert (listed(table, who, "Sleep").slot, listed(table, who, "Light").slot) == (Slot(1), Slot(0))


def test_a_spell_takes_a_higher_slot_when_its_own_are_full_and_is_refused_when_all_are():
    table, who = with_caster("druid 1", '["light x3", "entangle"]')
    table = do(table, prepare, who, "druid", Version("flare"))
    assert (listed(table, who, "Flare").slot, listed(table, who, "Flare").dc.total) == (Slot(1), 13)
    with pytest.raises(MusterError, match="no empty 0-level slot"):
        prepare(table, who, "druid", Version("flare"))


def test_a_domain_spell_moves_over_to_make_room():
    table, who = with_caster("cleric 1", '["protection from evil", "bless"]', SUN)
    table = do(table, prepare, who, "cleric", Version("command"))
    assert listed(table, who, "Protection from Evil").slot == Slot(1, "domain")
    assert level_of(table, who, 1).empty == ()


def test_a_spell_of_a_domain_alone_fits_no_ordinary_slot():
    table, who = with_caster("cleric 3", body=SUN)
    with pytest.raises(MusterError, match="not on the cleric list"):
        prepare(table, who, "cleric", Version("heat-metal"), Slot(2))


def test_a_spent_slot_stays_spent_when_its_spell_is_changed_until_a_rest():
    table, who = with_caster("druid 1", '["entangle", "jump"]')
    table = do(table, cast, casting(table, who, "entangle"))
    table = do(table, unprepare, who, "druid", Prepared(Version("entangle"), Slot(1), used=True))
    assert level_of(table, who, 1).left == 1
    table = do(table, prepare, who, "druid", Version("longstrider"))
    assert (listed(table, who, "Longstrider").used, level_of(table, who, 1).left) == (1, 1)
    table = do(table, rest)
    assert [(s.name, s.used) for s in level_of(table, who, 1).spells] == [("Jump", 0), ("Longstrider", 0)]


def test_a_slot_comes_back_by_hand_or_by_a_rest():
    table, who = with_caster("sorcerer 1", '["sleep"]')
    for _ in range(2):
        table = do(table, cast, casting(table, who, "sleep"))
    assert level_of(do(table, set_left, who, "sorcerer", Slot(1), None, 3), who, 1).used == 1
    assert level_of(do(table, rest), who, 1).used == 0


def test_forgetting_a_spell_empties_its_slots():
    table, who = with_caster("wizard 1", '["sleep x2"]')
    assert do(table, forget, who, "wizard", "sleep").creature(who).spells == {}


def test_a_name_alone_can_be_learned_and_cast():
    table, who = with_caster("sorcerer 4")
    table = do(do(table, name_spell, "sorcerer", "Orb of Bees", 2), learn, who, "sorcerer", "orb-of-bees")
    table = do(table, cast, casting(table, who, "orb-of-bees"))
    assert (level_of(table, who, 2).used, listed(table, who, "Orb of Bees").dc.total) == (1, 15)


def test_changing_spells_computes_no_number_again():
    table, who = with_caster("wizard 5")
    before = table.sheet(who)
    after = do(table, fill_class, who, "wizard").sheet(who)
    assert after.creature.spells["wizard"].prepared
    assert after.has_numbers_of(before)
    assert [after.but().stat(key) for key in before.keys] == [before.stat(key) for key in before.keys]
