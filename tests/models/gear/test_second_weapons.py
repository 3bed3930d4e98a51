"""The other end of a double weapon, a shield's bash, and spikes."""

import pytest

from models.content.items import Design
from models.core.money import GP
from models.core.weight import POUND
from models.creature.attack_table import attack_of, attack_table
from models.creature.creature import AttackRow, Grip
from models.gear.legality import objections
from models.gear.price import cost
from models.gear.reading import read_item, with_spikes
from tests.builders import attack_with, empty_table, sheet_of

TABLE = empty_table()


def design_of(name):
    return read_item(name, TABLE.library)[0]


def gear_of(name):
    return TABLE.rulebook.outfitter.gear(design_of(name))


def wielder(*gear):
    items = ", ".join(f'{{ item = "{name}", use = "{use}" }}' for name, use in gear)
    return sheet_of(f"gear = [{items}]")


@pytest.mark.parametrize(
    ("name", "gold"),
    [
        ("+1 flaming two-bladed sword (other end: +1 frost)", 100 + 600 + 8000 + 8000),
        ("+1 two-bladed sword (other end: ordinary)", 100 + 300 + 2000),
        ("Two-bladed sword (other end: masterwork)", 100 + 300),
        ("Cold iron two-bladed sword (other end: ordinary)", 150),
        ("Cold iron two-bladed sword (other end: alchemical silver)", 150 + 90),
        ("+1 two-bladed sword (other end: +1 cold iron)", 150 + 600 + 4000 + 2000),
        ("+1 heavy steel shield (bash: +1 flaming)", 20 + 150 + 1000 + 300 + 8000),
        ("Spiked light steel shield (bash: +1)", 19 + 300 + 2000),
        ("Heavy steel shield (bash: +2)", 20 + 300 + 8000),
        ("Spiked full plate", 1550),
        ("Spiked chain shirt", 150),
        ("+1 spiked full plate of light fortification (spikes: +1 dragon bane)", 1700 + 4000 + 300 + 8000),
        ("Spiked breastplate (spikes: adamantine)", 250 + 3000),
    ],
)
def test_each_part_is_priced_apart_and_its_name_reads_back(name, gold):
    gear = gear_of(name)
    assert (gear.name, cost(gear, TABLE.library).price.total) == (name, gold * GP)
    assert objections(design_of(name), TABLE.rulebook.outfitter) == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("+1 flaming/+2 frost quarterstaff", "+1 flaming quarterstaff (other end: +2 frost)"),
        ("+1/+1 heavy steel shield", "+1 heavy steel shield (bash: +1)"),
        ("full plate with armor spikes", "Spiked full plate"),
        ("full plate (spikes: +1)", "Spiked full plate (spikes: +1)"),
        ("heavy steel shield (spikes: +1)", "Spiked heavy steel shield (bash: +1)"),
    ],
)
def test_other_ways_of_saying_it_are_understood(typed, name):
    assert gear_of(typed).name == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("+1 quarterstaff (other end: flaming)", "other end: an item with a special property must have at least"),
        ("+1 quarterstaff (other end: +6)", "other end: an enhancement bonus can be +5 at most"),
        ("quarterstaff (other end: adamantine)", "other end: it cannot be made of adamantine"),
        ("heavy steel shield (bash: +1 keen)", "bash: keen works only"),
        ("buckler (bash: +1)", "no spikes or bash"),
        ("longsword (other end: +1)", "only a double weapon"),
    ],
)
def test_each_part_obeys_the_rules_for_a_weapon(name, reason):
    (found,) = objections(design_of(name), TABLE.rulebook.outfitter)
    assert reason in found


def test_the_dearer_end_sets_the_caster_level():
    assert cost(gear_of("+1 quarterstaff (other end: +1 flaming)"), TABLE.library).craft.caster_level == 10


def test_spikes_add_their_weight_and_come_off_with_their_magic():
    assert gear_of("spiked full plate").weight == 60 * POUND
    assert with_spikes(design_of("full plate (spikes: +1)"), False, TABLE.library) == Design(item="full-plate")
    assert with_spikes(design_of("buckler"), True, TABLE.library) is None


def test_each_end_attacks_with_its_own_magic_and_material():
    sheet = wielder(("+1 flaming two-bladed sword (other end: +2 frost alchemical silver)", "both hands"))
    key = sheet.items[0].id
    first, other = (attack_of(sheet, AttackRow(key, grip=grip)) for grip in (Grip.MAIN_HAND, Grip.OFF_HAND))
    assert (first.damage_text, other.damage_text) == ("1d8+1 + 1d6 fire", "1d8+1 + 1d6 cold")  # silver is -1
    assert other.to_hit.total - first.to_hit.total == -4 + 1


def test_an_ordinary_end_gets_no_bonus_from_a_masterwork_one():
    sheet = wielder(("masterwork quarterstaff (other end: ordinary)", "both hands"))
    ends = [attack_of(sheet, AttackRow(sheet.items[0].id, grip=grip)) for grip in (Grip.MAIN_HAND, Grip.OFF_HAND)]
    assert [end.to_hit.total for end in ends] == [1 + 1 - 4, 1 - 8]


def test_a_shield_bashes_with_its_weapon_magic_and_guards_with_its_own():
    sheet = wielder(("+3 heavy steel shield (bash: +1 flaming)", "off hand"), ("longsword", "main hand"))
    bash = attack_with(sheet, "bash")
    assert (bash.bonuses, bash.damage_text, sheet.stat("ac").total) == ((2,), "1d4+1 + 1d6 fire", 15)
    assert attack_with(sheet, "longsword").damage_text == "1d8"


def test_worn_spikes_attack_with_their_own_make_and_not_the_armors():
    sheet = wielder(("+2 spiked full plate (spikes: +1)", "worn"))
    spikes = attack_with(sheet, "spikes")
    assert (spikes.bonuses, spikes.damage_text, spikes.key) == ((2,), "1d6+1", "melee.armor-spikes")
    assert sheet.stat("ac").total == 20


@pytest.mark.parametrize("name", ["spiked full plate (spikes: masterwork)", "heavy steel shield (bash: masterwork)"])
def test_armor_cannot_be_made_masterwork_as_a_weapon(name):
    assert "cannot be made masterwork" in objections(design_of(name), TABLE.rulebook.outfitter)[0]


def test_ammunition_gives_its_properties_and_the_higher_enhancement():
    sheet = wielder(("+2 longbow", "both hands"), ("+1 frost arrow", "carried"), ("+3 arrow", "carried"))
    rows = {row.circumstances: (row.attack.bonuses, row.attack.damage_text) for row in attack_table(sheet)}
    assert rows["With +1 frost arrow"] == ((3,), "1d8+2 + 1d6 cold")
    assert rows["With +3 arrow"] == ((4,), "1d8+3")
    assert attack_with(sheet, "longbow", "ranged").damage_text == "1d8+2"


def test_a_bow_shoots_no_bolts():
    sheet = wielder(("longbow", "both hands"), ("+1 crossbow bolt", "carried"))
    bow, bolt = sheet.items
    assert attack_of(sheet, AttackRow(bow.id, "ranged", Grip.TWO_HANDS, ammunition=bolt.id)) is None
