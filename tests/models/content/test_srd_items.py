from decimal import Decimal

import pytest

from models.content.library import Library
from models.stats.formula import evaluate

LIBRARY = Library()
ITEMS, PROPERTIES = LIBRARY.items, LIBRARY.properties
MAGIC = [kind for kind in ITEMS if kind.magic and not kind.stores_spell]


def gives(entry):
    return [(modifier.target, modifier.type, modifier.value) for modifier in entry.modifiers]


@pytest.mark.parametrize(
    ("printed", "price", "weight"),
    [
        ("Sword, short", "10", "2"),
        ("Axe, orc double", "60", "15"),
        ("Crossbow, repeating heavy", "400", "12"),
        ("Dart", "0.5", "0.5"),
        ("Net", "20", "6"),
        ("Shuriken", "0.2", "0.1"),
        ("Arrows", "0.05", "0.15"),
        ("Bullets, sling", "0.01", "0.5"),
        ("Hide", "15", "25"),
        ("Shield, tower", "30", "45"),
        ("Spiked shield, heavy", "30", "20"),
        ("Rope, hempen (50 ft.)", "1", "10"),
        ("Flask (empty)", "0.03", "1.5"),
        ("Thieves’ tools, masterwork", "100", "2"),
        ("Saddle, exotic, military", "60", "40"),
        ("One pound of saffron", "15", "1"),
        ("Belt, monk’s", "13000", "1"),
        ("Bag of holding type III", "7400", "35"),
        ("Ioun stone, dusty rose prism", "5000", "0"),
        ("Metamagic, Quicken, greater", "170000", "5"),
        ("Figurine of wondrous power, onyx dog", "15500", "0"),
        ("Pearl of power, 3rd-level spell", "9000", "0"),
        ("Staff of power", "211000", "5"),
        ("Holy avenger", "120630", "4"),
    ],
)
def test_a_name_from_the_tables_finds_its_price_and_weight(printed, price, weight):
    kind = ITEMS.find(printed)
    assert (kind.price, kind.weight) == (Decimal(price), Decimal(weight))


@pytest.mark.parametrize(
    ("name", "price"),
    [
        ("Assassin's dagger", 18302),
        ("Druid's vestment", 10000),
        ("Helm of underwater action", 57000),
        ("Necklace of fireballs type V", 5850),
        ("Periapt of health", 7500),
    ],
)
def test_a_description_outranks_the_treasure_table(name, price):
    assert ITEMS.find(name).price == price


def test_a_kit_costs_and_weighs_what_its_contents_do():
    kit = ITEMS.find("adventurer's kit")
    contents = [(ITEMS[item_id], count) for item_id, count in kit.contents.items()]
    assert kit.price == sum(kind.price * count for kind, count in contents) == Decimal("15.1")
    assert kit.weight == sum(kind.weight * count for kind, count in contents) == Decimal("33.5")
    assert contents[0][0].container.capacity >= kit.weight


def test_the_ends_of_a_double_weapon_can_differ():
    hammer = ITEMS["gnome-hooked-hammer"].weapon
    ends = [(end.damage, end.multiplier, end.types) for end in (hammer, hammer.other_end)]
    assert ends == [("1d8", 3, ("bludgeoning",)), ("1d6", 4, ("piercing",))]


@pytest.mark.parametrize(
    ("name", "strength"),
    [("longbow", "penalty"), ("composite shortbow", "rated"), ("light crossbow", "none"), ("sling", "full")],
)
def test_each_projectile_weapon_uses_strength_in_its_own_way(name, strength):
    assert ITEMS.find(name).weapon.strength == strength


def test_the_reach_weapons_are_those_of_the_srd():
    found = {kind.id for kind in ITEMS if kind.weapon and "reach" in kind.weapon.traits}
    assert found == {"glaive", "guisarme", "lance", "longspear", "ranseur", "spiked-chain", "whip"}


def test_every_ranged_weapon_has_a_range_increment():
    ranged = [kind for kind in ITEMS if kind.weapon and kind.weapon.delivery != "melee"]
    assert [kind.id for kind in ranged if not kind.weapon.range] == []


def test_only_light_and_heavy_shields_can_bash():
    assert {kind.armor.kind for kind in ITEMS if kind.armor and kind.weapon} == {"light shield", "heavy shield"}


def test_everything_has_a_summary():
    assert [entry.id for entry in (*ITEMS, *PROPERTIES, *LIBRARY.materials) if not entry.summary] == []


def test_a_magic_item_with_a_price_can_be_made_and_no_other_can():
    assert [kind.id for kind in MAGIC if bool(kind.price) != bool(kind.magic.feat)] == []


def test_every_magic_item_has_an_aura():
    assert {kind.magic.aura.split()[0].strip(",") for kind in MAGIC} == {"faint", "moderate", "strong", "overwhelming"}


def test_every_ring_takes_a_finger():
    assert {kind.slot for kind in ITEMS if kind.category == "ring"} == {"ring"}


def test_every_staff_has_fifty_charges_and_spells_to_cast():
    staffs = [kind for kind in ITEMS if kind.category == "staff"]
    assert len(staffs) == 21
    assert all(staff.charges == 50 and staff.casts for staff in staffs)


@pytest.mark.parametrize(
    ("name", "target", "bonus_type", "rate", "bonuses"),
    [
        ("ring of protection", "ac", "deflection", 2000, range(1, 6)),
        ("amulet of natural armor", "ac", "natural enhancement", 2000, range(1, 6)),
        ("bracers of armor", "ac", "armor", 1000, range(1, 9)),
        ("cloak of resistance", "save.*", "resistance", 1000, range(1, 6)),
        ("amulet of mighty fists", "enhancement", "enhancement", 6000, range(1, 6)),
        ("belt of giant strength", "ability.str", "enhancement", 1000, (4, 6)),
        ("gloves of dexterity", "ability.dex", "enhancement", 1000, (2, 4, 6)),
        ("amulet of health", "ability.con", "enhancement", 1000, (2, 4, 6)),
        ("headband of intellect", "ability.int", "enhancement", 1000, (2, 4, 6)),
        ("periapt of wisdom", "ability.wis", "enhancement", 1000, (2, 4, 6)),
        ("cloak of charisma", "ability.cha", "enhancement", 1000, (2, 4, 6)),
    ],
)
def test_a_graded_item_gives_its_bonus_and_costs_its_square(name, target, bonus_type, rate, bonuses):
    for bonus in bonuses:
        kind = ITEMS.find(f"{name} +{bonus}")
        assert (gives(kind), kind.price) == ([(target, bonus_type, bonus)], rate * bonus**2)
        assert kind.slot


def test_a_printed_cost_to_make_is_kept():
    magic = ITEMS.find("tome of clear thought +2").magic
    assert (magic.gold, magic.xp, magic.spells) == (2500, 10200, ("miracle|wish",))


@pytest.mark.parametrize(
    ("ring", "caster", "level", "extra"),
    [
        ("I", "wizard", 1, 1),
        ("I", "wizard", 7, 4),
        ("II", "wizard", 2, 0),
        ("II", "sorcerer", 4, 3),
        ("I", "bard", 3, 1),
    ],
)
def test_a_ring_of_wizardry_adds_the_slots_of_the_class_table(ring, caster, level, extra):
    (modifier,) = (found for found in ITEMS.find(f"ring of wizardry {ring}").modifiers if caster in found.target)
    assert evaluate(modifier.value, lambda name: level * (name == f"levels.{caster}")) == extra


def test_every_property_fits_something_and_has_one_kind_of_price():
    assert [found.id for found in PROPERTIES if not found.fits or bool(found.bonus) == bool(found.price)] == []


@pytest.mark.parametrize(
    ("name", "bonus", "price", "caster_level"),
    [
        ("flaming", 1, 0, 10),
        ("vorpal", 5, 0, 18),
        ("ghost touch", 1, 0, 9),
        ("ghost touch (armor)", 3, 0, 15),
        ("fortification, moderate", 3, 0, 13),
        ("spell resistance (17)", 4, 0, 15),
        ("shadow, improved", 0, 15000, 10),
        ("fire resistance, greater", 0, 66000, 11),
    ],
)
def test_a_property_has_its_printed_price_and_caster_level(name, bonus, price, caster_level):
    found = PROPERTIES.find(name)
    assert (found.bonus, found.price, found.magic.caster_level) == (bonus, price, caster_level)


def test_a_burst_adds_its_larger_die_only_on_a_critical_hit():
    assert [(extra.dice, extra.critical) for extra in PROPERTIES["icy-burst"].dice] == [("1d6", False), ("1d10", True)]


@pytest.mark.parametrize(
    ("item", "material", "possible"),
    [
        ("arrow", "adamantine", True),
        ("quarterstaff", "adamantine", False),
        ("longsword", "mithral", True),
        ("scythe", "mithral", False),
        ("spear", "darkwood", True),
        ("battleaxe", "darkwood", False),
    ],
)
def test_materials_replace_what_the_srd_says_they_do(item, material, possible):
    assert (ITEMS[item].made_of in LIBRARY.materials[material].replaces) is possible


def test_bashing_improves_the_shield_and_no_other_weapon():
    assert {modifier.when for modifier in PROPERTIES["bashing"].modifiers} == {"weapon:shield"}
    assert all("shield" in kind.weapon.traits for kind in ITEMS if kind.armor and kind.weapon)
