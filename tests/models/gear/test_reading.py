import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from models.content.entry import Pick
from models.content.items import Design
from models.core.errors import MusterError
from models.gear.legality import objections
from models.gear.naming import design_name
from models.gear.reading import read_item
from models.stats.size import Size
from tests.rules_builders import outfitter

LIBRARY = outfitter().library
ARMS = [kind.id for kind in LIBRARY.items if kind.weapon or kind.armor or kind.ammunition or kind.built_on]
PICKS = [Pick(id=found.id, choice=choice) for found in LIBRARY.properties for choice in found.options or [""]]


def read(name):
    design, count = read_item(name, LIBRARY)
    return design_name(design, LIBRARY), count


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("longsword +1 flaming", "+1 flaming longsword"),
        ("a m/w Long Sword", "Masterwork longsword"),
        ("studded leather armour", "Studded leather"),
        ("heavy steel shield with spikes", "Spiked heavy steel shield"),
        ("+1 light mithral shield", "+1 mithral light steel shield"),
        ("+1 dragonbane longsword", "+1 dragon bane longsword"),
        ("+1 longsword, bane vs. elves", "+1 elf bane longsword"),
        ("+1 humanoid (orc) bane longsword", "+1 orc bane longsword"),
        ("+1 full plate, fortification (moderate)", "+1 full plate of moderate fortification"),
        ("+1 breastplate of spell resistance (13)", "+1 breastplate of spell resistance (13)"),
        ("+1 composite longbow (+3)", "+1 composite longbow (+3 Str)"),
        ("mighty composite longbow (Str 16)", "Composite longbow (+3 Str)"),
        ("+1 shadow improved slick hide", "+1 shadow improved slick hide armor"),
        ("+1 hide, shadow (improved)", "+1 improved shadow hide armor"),
        ("longsword (+3)", "+3 longsword"),
        ("gloves of dex +2", "Gloves of Dexterity +2"),
        ("ring of wizardry 2", "Ring of wizardry II"),
        ("Ilsa's handy haversack", "Handy haversack"),
        ("50 ft of silk rope", "Silk rope"),
        ("oil", "Lamp oil"),
        ("oil of magic weapon", "Oil of magic weapon"),
        ("cure light wounds (potion)", "Potion of cure light wounds"),
        ("divine scroll of divine favor", "Scroll of divine favor"),
        ("wand of fireball, 10th level", "Wand of fireball (caster level 10)"),
        ("wand of light (50 charges)", "Wand of light"),
    ],
)
def test_a_name_reads_as_players_write_it(typed, name):
    assert read(typed) == (name, 1)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("arrows (20)", ("Arrow", 20)),
        ("50 +1 arrows", ("+1 arrow", 50)),
        ("torch x5", ("Torch", 5)),
        ("oil (3)", ("Lamp oil", 3)),
        ("rations (7 days)", ("Trail rations", 7)),
        ("3 potions of fly", ("Potion of fly", 3)),
    ],
)
def test_a_name_can_say_how_many(typed, expected):
    assert read(typed) == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("cloak of resistance", r"\+1, \+2, \+3, \+4 or \+5"),
        ("gloves of Dexterity +3", r"\+2, \+4 or \+6"),
        ("+1 flamming longsword", '"flaming"'),
        ("+1 longswrod", '"Longsword"'),
        ("wand of firebal", '"Fireball"'),
        ("wand of light (12 charges)", "`charges`"),
        ("potion of barkskin +9", "no caster level"),
    ],
)
def test_a_name_that_is_not_understood_says_what_was_meant(typed, message):
    with pytest.raises(MusterError, match=message):
        read(typed)


def test_a_property_of_both_weapons_and_armor_is_the_one_that_fits():
    designs = [read_item(f"+1 ghost touch {name}", LIBRARY)[0] for name in ("dagger", "elven chain")]
    assert [design.properties[0].id for design in designs] == ["ghost-touch", "ghost-touch-armor"]


def test_every_item_and_every_scroll_reads_back():
    designs = [Design(item=kind.id) for kind in LIBRARY.items if not kind.stores_spell]
    designs += [
        Design(item="scroll", spell=spell.id, caster_level=level) for spell in LIBRARY.spells for level in (0, 20)
    ]
    assert [design for design in designs if read_item(design_name(design, LIBRARY), LIBRARY) != (design, 1)] == []


@st.composite
def legal_designs(draw):
    """Each addition is kept if the rules allow it. Properties are in the order that a name gives them."""
    design = Design(item=draw(st.sampled_from(ARMS)))
    additions = [
        {"size": draw(st.sampled_from([None, Size.TINY, Size.SMALL, Size.LARGE]))},
        {"material": draw(st.sampled_from(["", *LIBRARY.materials.by_id]))},
        {"enhancement": draw(st.integers(0, 5))},
        {"other_enhancement": draw(st.integers(0, 2))},
        {"strength": draw(st.integers(0, 4))},
        {"barding": draw(st.booleans())},
    ]
    for fields in additions:
        design = design if objections(replace(design, **fields), outfitter()) else replace(design, **fields)
    for pick in draw(st.lists(st.sampled_from(PICKS), max_size=8)):
        picks = sorted((*design.properties, pick), key=lambda pick: LIBRARY.properties[pick.id].suffix)
        more = replace(design, properties=tuple(picks))
        design = design if objections(more, outfitter()) else more
    if draw(st.booleans()) and not outfitter().gear(design).masterwork and not outfitter().gear(design).is_finished:
        design = replace(design, masterwork=True)
    return design


@settings(max_examples=300)
@given(legal_designs())
def test_a_designs_name_reads_back_as_that_design(design):
    assert read_item(design_name(design, LIBRARY), LIBRARY) == (design, 1)


@given(st.lists(st.sampled_from(["+1", "(", ")", "of", "wand", "bane", "3", "x", "/", "str", "cl", "dagger", "é"])))
def test_any_words_are_read_or_refused_plainly(parts):
    try:
        design, count = read_item(" ".join(parts), LIBRARY)
    except MusterError as error:
        assert str(error)
    else:
        assert design.item in LIBRARY.items
        assert count >= 1
