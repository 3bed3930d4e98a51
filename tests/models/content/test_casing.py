"""A name that a user typed keeps its case within a line, and no other does."""

from msgspec.structs import replace

from models.actions.building import insert_levels
from models.actions.creatures import edit_creature
from models.actions.homebrew import add_entry, save_entry
from models.content.casing import lowered
from models.content.entry import Pick
from models.content.items import Design, ItemKind, Material, Part, Property, Weapon
from models.content.library import Library
from models.creature.labels import description
from models.creature.sources import feat_name
from models.creature.warnings import warnings
from models.gear.legality import objections
from models.gear.naming import design_name
from models.gear.reading import read_item
from tests.builders import do, empty_table, with_character


def test_the_homebrew_parts_of_an_items_name_stay_as_typed_and_read_back():
    table = empty_table()
    for entry in (ItemKind(name="Žofie", weapon=Weapon()), Material(name="Kell iron"), Property(name="Orm-touched")):
        table = do(table, add_entry, entry)
    picks = Pick(id="flaming"), Pick(id="orm-touched")
    design = Design(item="zofie", enhancement=1, material="kell-iron", properties=picks)
    assert design_name(design, table.library) == "+1 flaming Orm-touched Kell iron Žofie"
    assert read_item(design_name(design, table.library), table.library) == (design, 1)
    staff = Design(item="quarterstaff", other=Part(material="kell-iron"))
    assert design_name(staff, table.library) == "Quarterstaff (other end: Kell iron)"


def test_an_edited_entry_is_written_small_until_it_is_renamed():
    table = empty_table()
    sword, design = table.library.items["longsword"], Design(item="longsword", enhancement=1)
    assert design_name(design, do(table, save_entry, replace(sword, summary="Ours.")).library) == "+1 longsword"
    assert design_name(design, do(table, save_entry, replace(sword, name="Kell blade")).library) == "+1 Kell blade"


def test_a_house_rules_entry_is_written_small():
    library = Library(of_rules=(Material(name="Star iron"),)).extended([Material(name="Kell iron")])
    assert (lowered("Star iron", library), lowered("Kell iron", library)) == ("star iron", "Kell iron")


def test_a_template_that_changes_hit_dice_leaves_the_class_written_small():
    table, wizard = with_character(levels="wizard 11")
    table = do(table, edit_creature, wizard, "templates", templates=("lich",))
    assert description(table.sheet(wizard)) == "Lich human wizard 11"


def test_a_feats_choice_and_a_designs_refusal_keep_a_typed_name():
    table = do(empty_table(), add_entry, ItemKind(name="Žofie", weapon=Weapon()))
    table, bren = with_character(table=do(table, add_entry, Property(name="Orm-touched", fits=("armor",))))
    assert feat_name(table.library.feats["weapon-focus"], "zofie", table.library) == "Weapon Focus (Žofie)"
    design = Design(item="zofie", enhancement=1, material="dragonhide", properties=(Pick(id="orm-touched"),))
    assert objections(design, table.sheet(bren).rulebook.outfitter) == [
        "Žofie cannot be made of dragonhide",
        "Orm-touched goes only on armor",
    ]


def test_armor_that_is_not_known_keeps_a_typed_name():
    table = empty_table()
    table = do(table, add_entry, replace(table.library.items["chainmail"], name="Kell mail", id="", aliases=()))
    table, wizard = with_character('gear = [{ item = "Kell mail", use = "worn" }]', table=table, levels="wizard 1")
    assert "Not proficient with Kell mail" in warnings(table.sheet(wizard))


def test_a_level_in_a_homebrew_class_is_undone_by_its_typed_name():
    table = empty_table()
    table = do(table, add_entry, replace(table.library.classes["fighter"], name="Kell warden", id="", aliases=()))
    table, bren = with_character(table=table)
    assert "Kell warden" in insert_levels(table, bren, "kell-warden").label
