from decimal import Decimal

import pytest

from models.core.errors import MusterError
from models.exchange.tables.phrases import read_bonuses
from tests.builders import empty_table, sheet_of
from tests.tables import imported


def test_spells_are_read_with_their_levels_and_plain_fields():
    table, _ = imported(
        "Name;Level;School;Casting Time;Saving Throw;SR;Material cost (gp);Description\n"
        "Ember Dart;Sor/Wiz 2, Drd 3;Evocation [Fire];1 standard action;Reflex half;Yes;2,5;A dart of fire."
    )
    spell = table.library.spells["ember-dart"]
    assert spell.levels == {"sorcerer": 2, "wizard": 2, "druid": 3}
    assert (spell.school, spell.descriptors, spell.material_cost) == ("evocation", ("fire",), Decimal("2.5"))
    assert (spell.save, spell.resistance, spell.summary) == ("Reflex half", "Yes", "A dart of fire.")


def test_feats_can_require_one_another_and_their_bonuses_count():
    table, remarks = imported(
        "Feat\tType\tPrerequisites\tBonus\n"
        "True Grit\tFighter\tGrit, Con 13, BAB +4, Ride 2 ranks, born at sea\t+3 hit points; glows\n"
        "Grit\tGeneral\tNone\t+2 on Fortitude saves"
    )
    feat = table.library.feats["true-grit"]
    needs = feat.requires
    assert (needs.feats[0].id, needs.abilities, needs.bab, needs.ranks) == ("grit", {"con": 13}, 4, {"ride": 2})
    assert (needs.other, feat.lists, feat.summary) == (("born at sea",), ("fighter",), "glows")
    assert '"glows" is no simple bonus' in remarks
    assert sheet_of('feats = ["Grit"]', table=table).stat("save.fort").total == 4


def test_items_take_the_fields_of_their_parts():
    table, _ = imported(
        'Name,Price,Weight,Slot,CL,Damage,Crit,Casts,ACP\nFang,"1,200 gp",1/2,,5,1D6,19–20/×3,Bull\'s Strength,\n'
        "Girdle,5 sp,1,Belt,,,,,−2"
    )
    fang, girdle = table.library.items["fang"], table.library.items["girdle"]
    assert (fang.price, fang.weight, fang.magic.caster_level, fang.casts) == (1200, 0.5, 5, ("bulls-strength",))
    assert (fang.weapon.damage, fang.weapon.threat, fang.weapon.multiplier) == ("1d6", 19, 3)
    assert (girdle.slot, girdle.price, girdle.armor.check_penalty) == ("waist", 0.5, -2)


def test_a_row_changes_only_what_it_fills_of_an_entry_with_its_name():
    table, remarks = imported("Item,Damage\nLongsword,1d10")
    assert (table.library.items["longsword"].weapon.damage, table.library.items["longsword"].weapon.threat) == (
        "1d10",
        19,
    )
    assert "changes the SRD's item" in remarks


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("+2 enhancement bonus to Strength", [("ability.str", "enhancement", 2)]),
        ("Dex −2, +1 natural armor", [("ability.dex", "untyped", -2), ("ac", "natural", 1)]),
        ("+1 dodge bonus to Armor Class and +10 ft speed", [("ac", "dodge", 1), ("speed", "untyped", 10)]),
        ("+5 competence on Hide, Spot and Listen checks", [("skill.hide, skill.spot, skill.listen", "competence", 5)]),
        ("+2 resistance on all saves vs. poison", [("save.*", "resistance", 2, "vs:poison")]),
        ("+1d6 damage", []),
    ],
)
def test_simple_bonuses_are_read(text, read):
    assert [tuple(found.values()) for found in read_bonuses(text, empty_table().library)[0]] == read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Spell,Level\nZap,3", 'line 2, column "Level": level 3 needs a class'),
        ("Item,Slot\nHat,haed", 'line 2, column "Slot": .*did you mean "head"'),
        ("Item,Damage\nHat,lots", 'line 2, column "Damage"'),
        ("Feat,Benefit\nGrit,a\ngrit,b", "line 3.*is on line 2 too"),
    ],
)
def test_a_faulty_entry_is_refused_with_its_cell(text, message):
    with pytest.raises(MusterError, match=message):
        imported(text)


def test_the_name_of_the_file_tells_the_kind_when_the_headers_do_not():
    table, _ = imported("Name,Type,Description\nGrit,General,Tough.", name="Our feats.csv")
    assert table.library.feats["grit"].summary == "Tough."
