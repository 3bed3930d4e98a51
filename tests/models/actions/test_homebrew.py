import pytest
from msgspec.structs import replace

from models.actions import homebrew
from models.campaign.records import Homebrew
from models.content.characters import Feat, Option
from models.content.creatures import Race
from models.content.entry import Pick, Prerequisites
from models.content.magic import Spell
from models.content.spell_levels import level_for
from models.core.change import Change
from models.core.errors import MusterError
from models.stats.modifier import BonusType, Modifier
from tests.builders import do, empty_table, with_character


def initiative(bonus):
    return (Modifier("initiative", BonusType.UNTYPED, bonus),)


def quick_character():
    return with_character('feats = ["Improved Initiative"]')


def test_a_name_alone_is_an_entry_at_once():
    change = homebrew.name_alone(empty_table(), Spell, "  Wall of   Smoke ")
    assert change.put[0].entry() == Spell(name="Wall of Smoke", id="wall-of-smoke")


def test_a_new_entry_never_takes_the_id_of_another_of_any_kind():
    assert homebrew.name_alone(empty_table(), Feat, "Haste").put[0].entry().id == "haste-2"


def test_a_blank_name_is_refused():
    with pytest.raises(MusterError, match="needs a name"):
        homebrew.name_alone(empty_table(), Feat, "  ")


def test_an_edit_keeps_the_id_and_reaches_the_sheet():
    table, bren = with_character('feats = [{ name = "Quick", custom = true }]')
    edited = replace(table.library.feats["quick"], name="Very Quick", modifiers=initiative(3))
    table = do(table, homebrew.save_entry, edited)
    assert [(part.source, part.value) for part in table.sheet(bren).stat("initiative").parts][-1] == ("Very Quick", 3)
    assert [record.id for record in table.campaign.all(Homebrew)] == ["feat:quick"]


def test_a_fault_is_refused_with_its_field():
    with pytest.raises(MusterError, match=r'"Quick": modifiers\[0\].value: unknown variable "levle"'):
        homebrew.add_entry(empty_table(), Feat(name="Quick", modifiers=initiative("levle")))


def test_what_the_schema_could_not_read_back_is_refused():
    with pytest.raises(MusterError, match="speed"):
        homebrew.add_entry(empty_table(), Race(name="Snail", speed=-5))


def test_an_entry_may_name_itself():
    feat = Feat(name="Again", requires=Prerequisites(feats=(Pick(id="again|dodge"),)))
    assert do(empty_table(), homebrew.add_entry, feat).library.feats["again"] == feat


def test_fields_that_this_version_does_not_know_outlast_an_edit_and_retiring():
    record = Homebrew(id="feat:quick", kind="feat", fields={"name": "Quick", "book": {"page": 12}})
    table = empty_table().after(Change("", (record,)))
    table = do(table, homebrew.save_entry, Feat(name="Quick", summary="Fast."))
    table = do(table, homebrew.retire_entry, table.library.feats["quick"])
    assert table.campaign.get(Homebrew, "feat:quick").fields["book"] == {"page": 12}


def test_a_copy_leaves_the_original_alone():
    table = empty_table()
    original = table.library.feats["power-attack"]
    table = do(table, homebrew.add_entry, homebrew.copy_of(original, "Wild Swing"))
    assert table.library.feats["wild-swing"].requires == original.requires
    assert table.library.feats["power-attack"] is original


def test_a_copy_of_a_class_casts_from_the_originals_list():
    table = empty_table()
    library = do(table, homebrew.add_entry, homebrew.copy_of(table.library.classes["druid"], "Shaman")).library
    assert level_for(library.spells["entangle"], library.classes["shaman"]) == 1


def test_a_shipped_entry_is_overridden_and_restored():
    table, bren = quick_character()
    feat = table.library.feats["improved-initiative"]
    table = do(table, homebrew.save_entry, replace(feat, modifiers=initiative(6)))
    assert table.sheet(bren).stat("initiative").total == 6
    table = do(table, homebrew.restore_original, feat)
    assert table.sheet(bren).stat("initiative").total == 4
    assert table.campaign.all(Homebrew) == []


def test_the_campaigns_own_entry_has_no_original():
    table = do(empty_table(), homebrew.name_alone, Feat, "Quick")
    with pytest.raises(MusterError, match="no original"):
        homebrew.restore_original(table, table.library.feats["quick"])


def test_a_retired_entry_is_not_offered_but_still_works_and_comes_back():
    table, bren = quick_character()
    feat = table.library.feats["improved-initiative"]
    table = do(table, homebrew.retire_entry, feat)
    assert table.library.feats.match(feat.name) is None
    assert table.sheet(bren).stat("initiative").total == 4
    table = do(table, homebrew.retire_entry, feat, False)
    assert table.library.feats.match(feat.name) == feat
    assert table.campaign.all(Homebrew) == []


def test_saving_what_is_already_there_is_no_step():
    table = do(empty_table(), homebrew.name_alone, Feat, "Quick")
    assert not homebrew.save_entry(table, table.library.feats["quick"])
    assert not homebrew.save_entry(table, table.library.feats["dodge"])


def test_a_namesake_is_of_the_same_kind_and_group():
    table = do(empty_table(), homebrew.add_entry, Option(name="Ember", group="totems"))
    assert homebrew.namesake(table, Feat(name="DODGE", id="new")).id == "dodge"
    assert homebrew.namesake(table, table.library.feats["dodge"]) is None
    assert homebrew.namesake(table, Option(name="Ember", id="new", group="oaths")) is None
