import pytest

from models.content.library import Library
from models.core.money import Coins
from models.exchange.pcgen.item_modifiers import _PROPERTIES
from models.exchange.pcgen.item_names import find_item
from models.gear.naming import design_name
from tests.builders import attack_with, totals
from tests.models.exchange.pcgen.pcgen_files import imported, owned, placed

LIBRARY = Library()


@pytest.mark.parametrize(
    ("name", "expected", "count"),
    [
        ("Sword (Short)", "short sword", 1),
        ("Shield (Heavy/Metal)", "heavy steel shield", 1),
        ("Waraxe (Dwarven/Martial)", "dwarven waraxe", 1),
        ("Bolts (Crossbow/10)", "crossbow bolt", 10),
        ("Arrows (20)", "arrow", 20),
        ("Oil (1 Pt. Flask)", "lamp oil", 1),
        ("Oil (Magic Weapon)", "oil of magic weapon", 1),
        ("Ring (Protection +3)", "ring of protection +3", 1),
        ("Shield +1 (Heavy/Metal)", "+1 heavy steel shield", 1),
        ("Musical Instrument (Lute/Masterwork)", "masterwork musical instrument", 1),
        ("Bag of Holding (Type 2)", "bag of holding type ii", 1),
        ("Coin (Silver)", "silver piece", 1),
    ],
)
def test_pcgens_names_are_understood(name, expected, count):
    design, bundle = find_item(name, LIBRARY)
    assert (design_name(design, LIBRARY).lower(), bundle) == (expected, count)


def test_every_property_key_means_a_property():
    assert [name for name in _PROPERTIES.values() if name not in LIBRARY.properties] == []


@pytest.mark.parametrize(
    ("base", "mods", "fields"),
    [
        ("Rapier", "MWORKW.STEEL", {"masterwork": True, "material": ""}),
        ("Longsword", "MWORKW.PLUS2W.C_IRON.STEEL", {"enhancement": 2, "material": "cold-iron"}),
        ("Chain Shirt", "MITHRAL_ARMR_LT.SPIKE_A", {"material": "mithral", "spikes": "armor-spikes"}),
        ("Shield (Light/Wood)", "SPIKE_S", {"item": "spiked-light-wooden-shield"}),
        ("Longbow (Composite)", "BOWSTR|+3.WOOD", {"strength": 3}),
        ("Thieves' Tools", "MWORKT", {"item": "masterwork-thieves-tools"}),
        ("Quarterstaff", "PLUS2W$ALTEQMOD=PLUS1W", {"enhancement": 2, "other_enhancement": 1}),
        ("Dagger", "STEEL$SIZE=S", {"size": "small"}),
        (
            "Scroll",
            "A_1USEMI|SPELLNAME[Fireball] SPELLLEVEL[3] CASTERLEVEL[7]",
            {"spell": "fireball", "caster_level": 7},
        ),
    ],
)
def test_modifiers_make_the_design(base, mods, fields):
    result = imported(owned("It", base, mods))
    assert {field: getattr(result.sheet.items[0].design, field) for field in fields} == fields
    assert not result.said("unknown")


@pytest.mark.parametrize(
    ("base", "mods", "expected"),
    [
        ("Longsword", "PLUS1W.FLM_BR_M.KEEN.GHOST_M", [("flaming-burst", ""), ("keen", ""), ("ghost-touch", "")]),
        ("Arrow", "PLUS1W.BANE_A|Humanoids (human).HOLY_A", [("bane", "human"), ("holy", "")]),
        ("Leather", "PLUS1A.GHOST_A.SLNT_MV_IM", [("ghost-touch-armor", ""), ("improved-silent-moves", "")]),
        ("Leather", "PLUS1A.RES_FR_GRT.SPELL_RES_15", [("greater-fire-resistance", ""), ("spell-resistance-15", "")]),
    ],
)
def test_properties_are_read_in_each_form(base, mods, expected):
    design = imported(owned("It", base, mods)).sheet.items[0].design
    assert [(pick.id, pick.choice) for pick in design.properties] == expected


def test_a_wand_keeps_its_charges_and_its_owners_name_for_it():
    spell = "SPL_CHRG|SPELLNAME[Cure Light Wounds]CASTER[Cleric]SPELLLEVEL[1]CASTERLEVEL[1]CHARGES[17]"
    (wand,) = imported(owned("Mender", "Wand", spell)).sheet.inventory
    assert (wand.name, wand.gear.name, wand.charges) == ("Mender", "Wand of cure light wounds", 17)


def test_an_item_with_custom_bonuses_gives_them():
    result = imported(
        owned("Lucky Band", "Ring", "BNS_AC_DEFL|+2.BNS_ENHC_AB|CON=+4.BNS_SAV_LUC|+1.BNS_SKL_CMP|Move Silently=+5"),
        owned("Oxblade", "Longsword", "PLUS1W.BNS_ENHC_AB|STR=+2"),
        placed("Fingers", "Lucky Band"),
        placed("Primary Hand", "Oxblade", "0.1.2"),
    )
    assert totals(result.sheet, "ac", "ability.con", "save.will", "skill.move_silently") == (14, 18, 3, 7)
    assert attack_with(result.sheet, "oxblade").bonuses == (5,)


def test_an_unknown_item_keeps_its_figures_and_an_unknown_modifier_is_noted():
    result = imported(
        "EQUIPNAME:Bone Quiver|COST:7.5|WT:1.5|QUANTITY:1.0",
        owned("Odd Dagger", "Dagger", "PLUS1W.SOUL_EAT"),
        placed("Equipped", "Bone Quiver"),
    )
    kind = result.table.library.items.find("Bone Quiver")
    assert (kind.price, kind.weight) == (7.5, 1.5)
    assert "Bone Quiver" in result.said("unknown")
    assert "SOUL_EAT" in result.creature.notes


def test_items_are_where_the_current_set_puts_them():
    result = imported(
        *(owned(name, quantity=2) for name in ("Pouch (Belt)", "Sword (Short)", "Arrows (20)")),
        *(owned(name) for name in ("Shortbow", "Chalk (1 piece)", "Leather", "Horse (Light)", "Tent")),
        "EQUIPSET:Town|ID:0.1",
        placed("Carried", "Leather", "0.1.1"),
        "EQUIPSET:War|ID:0.02",
        placed("Equipped", "Pouch (Belt)", "0.02.11"),
        placed("Pouch (Belt)", "Chalk (1 piece)", "0.02.11.1"),
        placed("Not Carried", "Pouch (Belt)", "0.02.1"),
        placed("Body", "Leather", "0.02.02"),
        placed("Two Weapons", "Sword (Short)", "0.02.3", 2),
        placed("Carried", "Shortbow", "0.02.4"),
        placed("Shortbow", "Arrows (20)", "0.02.4.1"),
        placed("Equipped", "Horse (Light)", "0.02.5"),
        placed("Horse (Light)", "Tent", "0.02.5.1"),
        "CALCEQUIPSET:0.2",
    )
    assert result.gear == [
        ("Belt pouch", "stored"),
        ("Leather armor", "worn"),
        ("Short sword", "main hand"),
        ("Short sword", "off hand"),
        ("Shortbow", "carried"),
        ("Arrow ×20", "carried"),
        ("Light horse", "stored"),
        ("Tent", "stored"),
        ("Belt pouch", "carried"),
        ("Chalk", "carried"),
        ("Arrow ×20", "stored"),
    ]
    assert '"Town": Leather (Carried)' in result.creature.notes


def test_money_and_loose_coins_go_to_the_purse():
    result = imported("MONEY:12.57", owned("Coin (Silver)", quantity=3), placed("Carried", "Coin (Silver)", quantity=3))
    assert (result.creature.coins, result.gear) == (Coins(gp=12, sp=8, cp=7), [])


def test_money_that_would_be_a_burden_is_stored():
    result = imported("MONEY:9000")
    assert (result.gear, result.sheet.load.burden.name) == ([("Gold piece ×9,000", "stored")], "light")


def test_a_weight_unlike_pcgens_is_reported():
    assert "4 lb here, and 0 in PCGen" in imported("EQUIPNAME:Waterskin|WT:0.0|QUANTITY:1.0").said("differs")
