import pytest

from models.creature.repertoire import Slot
from models.creature.spell_list import spell_lists
from tests.spell_builders import level_of, listed, with_caster

EVOKER = 'choices = { specialty = "evocation", "prohibited schools" = ["enchantment", "necromancy"] }'


def test_a_cleric_has_a_domain_slot_at_every_level_but_0():
    table, who = with_caster("cleric 3", body='choices = { domains = ["sun", "good"] }')
    assert [level_of(table, who, level).slots_text for level in range(3)] == ["4", "3+1", "2+1"]
    assert level_of(table, who, 2).empty == (Slot(2), Slot(2), Slot(2, "domain"))


def test_a_specialist_has_one_more_slot_at_every_level_and_no_prohibited_cantrips():
    table, who = with_caster("wizard 1", body=EVOKER)
    cantrips = level_of(table, who, 0)
    assert (cantrips.slots_text, cantrips.extra, level_of(table, who, 1).slots) == ("3+1", "evocation", 3)
    assert {spell.spell.school for spell in cantrips.book}.isdisjoint({"enchantment", "necromancy"})
    assert len(cantrips.book) == 16


def test_a_spell_that_only_a_domain_gives_is_in_the_domain_slot_at_the_domains_level():
    table, who = with_caster("cleric 3", '["heat metal"]', 'choices = { domains = ["sun", "good"] }')
    spell = listed(table, who, "Heat Metal")
    assert (spell.slot, spell.dc.total, spell.problem) == (Slot(2, "domain"), 15, "")


def test_one_spell_too_many_moves_a_spell_of_the_specialty_to_its_slot():
    table, who = with_caster("wizard 1", '["magic missile", "shield", "grease"]', EVOKER)
    assert listed(table, who, "Magic Missile").slot == Slot(1, "specialty")


def test_spell_focus_and_race_add_to_the_dc_of_their_own_school_alone():
    feats = 'feats = ["spell focus (illusion)", "greater spell focus (illusion)"]'
    table, who = with_caster("wizard 3", '["color spray", "grease"]', feats, race="gnome")
    spray, grease = listed(table, who, "Color Spray").dc, listed(table, who, "Grease").dc
    assert (spray.total, grease.total, level_of(table, who, 1).dc.total) == (17, 14, 14)
    assert sum(part.value for part in spray.parts) == 17
    assert not grease.conditional


def test_domains_add_to_caster_level_by_descriptor_and_by_school():
    spells = '["cure light wounds", "detect evil", "bless"]'
    table, who = with_caster("cleric 4", spells, 'choices = { domains = ["healing", "knowledge"] }')
    levels = [listed(table, who, name).caster_level.total for name in ("Cure Light Wounds", "Detect Evil", "Bless")]
    assert levels == [5, 5, 4]


def test_spell_penetration_stays_conditional():
    table, who = with_caster("wizard 4", '["sleep"]', 'feats = ["spell penetration"]')
    level = listed(table, who, "Sleep").caster_level
    assert (level.total, [line.value for line in level.conditional]) == (4, [2])


def test_only_heighten_raises_the_dc():
    spells = '["extended grease", { name = "heightened grease", level = 3 }]'
    table, who = with_caster("wizard 5", spells, 'feats = ["extend spell", "heighten spell"]')
    extended, heightened = listed(table, who, "Extended Grease"), listed(table, who, "Heightened Grease (3rd)")
    assert (extended.slot.level, extended.dc.total, heightened.slot.level, heightened.dc.total) == (2, 14, 3, 16)


def test_a_spell_with_no_save_has_no_dc():
    table, who = with_caster("wizard 1", '["magic missile", "shield"]')
    assert [spell.dc.absent for spell in level_of(table, who, 1).spells] == [True, True]


def test_a_class_that_has_no_spells_yet_is_not_listed():
    table, who = with_caster("paladin 3")
    assert spell_lists(table.sheet(who)) == []


@pytest.mark.parametrize(
    ("levels", "body", "first_words"),
    [
        ("cleric 1", 'alignment = "NG"', {"Cure"}),
        ("cleric 1", 'alignment = "LE"', {"Inflict"}),
        ("cleric 1", 'alignment = "N"', {"Cure", "Inflict"}),
        ("cleric 1", 'alignment = "N"\nchoices = { "spontaneous spells" = "inflict" }', {"Inflict"}),
        ("druid 1", "", {"Summon"}),
        ("paladin 9", "", set()),
    ],
)
def test_what_a_prepared_spell_can_be_traded_for(levels, body, first_words):
    table, who = with_caster(levels, body=body)
    assert {spell.name.split()[0] for spell in spell_lists(table.sheet(who))[0].traded_for} == first_words
