import pytest
from msgspec.structs import replace

from models.actions.creatures import edit_creature
from models.actions.effects import add_effect
from models.actions.spells import fill_class
from models.content.entry import Pool
from models.creature.attack_table import attack_table
from models.creature.creature import Spent, State
from models.creature.situation import read_situation
from models.stats.modifier import BonusType, Modifier
from tests.builders import do, with_character, with_monster
from tests.views.printing.reading import LONG_NAME, page_faults, page_texts, placed, words
from views.printing.paper import A4, LETTER
from views.printing.sheet.character_sheet import character_sheets, sheet_pages
from views.printing.subject import Subject
from views.printing.typesetting.marks import Box
from views.printing.typesetting.parts import TICK

BARBARIAN = """
abilities = { str = 16, dex = 14, con = 14 }
feats = ["Power Attack", "Dodge"]
skills = { Climb = 4, Spot = 1.5 }
effects = [{ name = "barkskin", caster_level = 6 }]
coins = { gp = 1200 }
gear = [
  { item = "+1 chain shirt", use = "worn" },
  { item = "greataxe", use = "both hands" },
  "backpack",
  { item = "torch", count = 5, in = "backpack" },
]
"""


def barbarian(rules=(), **fields):
    table, creature_id = with_character(BARBARIAN, race="dwarf", levels="barbarian 4", rules=rules)
    return do(table, edit_creature, creature_id, "edit", **fields), creature_id


def subject(table, creature_id):
    return Subject.at(table, table.sheet(creature_id))


def printed(table, creature_id):
    return [words([page]) for page in sheet_pages(subject(table, creature_id), A4)]


def tick_boxes(table, creature_id):
    pages = sheet_pages(subject(table, creature_id), A4)
    return sum(isinstance(mark, Box) and mark.width == TICK for page in pages for mark, *_ in placed(page))


def test_page_one_has_the_fight():
    first = printed(*barbarian())[0]
    for expected in (
        "20 AC 12 Touch 20 Flat-footed",
        "Armor +1 chain shirt +5 – +5",
        "Ability Dex +2 +2 +2",
        "+7 Fortitude +4 Barbarian 4, +3 Con",
        "Greataxe +7 +4 Base attack, +3 Str 1d12+4",
        "+2 saves against poison",
        "Rage 2 a day",
        "Barkskin CL 6, 1 h left",
    ):
        assert expected in first


def test_page_two_has_skills_feats_features_and_gear():
    second = printed(*barbarian())[1]
    for expected in ("Climb +6 4 Str +3", "Spot +1 1½", "Power Attack", "Stonecunning", "› Torch ×5", "gp 1,200"):
        assert expected in second
    assert "Backpack holds 5 of 60 lb" in second
    assert "Light to 76 lb" in second


def test_a_proposed_row_is_printed_once_it_is_pinned():
    table, creature_id = barbarian()
    row = next(r.row for r in attack_table(table.sheet(creature_id)) if "Power Attack" in r.circumstances)
    assert "1d12+12" not in printed(table, creature_id)[0]
    table = do(table, edit_creature, creature_id, "pin", rows=(replace(row, pinned=True, name="All in"),))
    assert "All in Greataxe, power attack 4 +3" in printed(table, creature_id)[0]
    assert "1d12+12" in printed(table, creature_id)[0]


def test_dice_that_count_only_at_times_are_on_page_one():
    gear = 'gear = [{ item = "+1 dragon bane rapier", use = "main hand" }]'
    first = printed(*with_character(gear, levels="rogue 5"))[0]
    assert "+3d6 melee damage when sneak attack or flanking" in first
    assert "+2d6 damage against dragon" in first


def test_what_every_skill_gets_is_said_once():
    second = printed(*with_character('effects = ["shaken"]'))[1]
    assert second.count("-2 Shaken") == 1
    assert "In every skill -2 Shaken" in second


def test_states_stand_side_by_side():
    table, creature_id = barbarian()
    phrases = {"Raging": ["barbarian rage"], "Hasted": ["haste"]}
    states = tuple(State(name, read_situation(found, table.library)) for name, found in phrases.items())
    first = printed(do(table, edit_creature, creature_id, "states", states=states), creature_id)[0]
    assert "AC / touch / flat 20 / 12 / 20 18 / 10 / 18 21 / 13 / 21" in first
    assert "Saves Fort +7, Ref +3, Will +1 Fort +9, Ref +3, Will +3 Fort +7, Ref +4, Will +1" in first
    assert "Greataxe +9 (1d12+7, ×3)" in first


def test_a_use_has_a_box_and_a_large_pool_has_none():
    assert tick_boxes(*barbarian(pools=(Pool("Luck", 7),))) == 2 + 7
    table, creature_id = barbarian(pools=(Pool("Points", 1_000_000),), spent={"pool.points": Spent(1)})
    assert tick_boxes(table, creature_id) == 2
    assert "999999 when printed" in printed(table, creature_id)[0]


@pytest.mark.parametrize("filled", [False, True])
@pytest.mark.parametrize(("caster", "slots"), [("wizard", 4 + 3 + 2), ("sorcerer", 6 + 6)])
def test_every_spell_slot_has_a_box(caster, slots, filled):
    table, creature_id = with_character("abilities = { int = 15, cha = 15 }", levels=f"{caster} 3")
    table = do(table, fill_class, creature_id, caster) if filled else table
    assert tick_boxes(table, creature_id) == slots
    assert "a day · DC 13" in " ".join(printed(table, creature_id))


def test_a_spells_range_and_duration_are_worked_out():
    table, creature_id = with_character("abilities = { wis = 16 }", levels="cleric 7")
    text = " ".join(printed(do(table, fill_class, creature_id, "cleric"), creature_id))
    assert "Dispel Magic 170 ft. · Instantaneous" in text
    assert "Prayer 40 ft. · 7 rounds" in text


def test_house_rules_in_force_are_named_on_every_page():
    table, creature_id = barbarian(rules=["flat-armor"])
    assert all(f"House rules: {table.ruleset.in_force[0]}" in page for page in printed(table, creature_id))


@pytest.mark.parametrize("name", ["Ильза Тёрнгейдж", "<b>R&D</b> x<y", '<img src="/no/such.png"/>'])
def test_a_name_is_printed_as_it_was_typed(name):
    printout = character_sheets([subject(*barbarian(name=name, notes=name))], A4)
    assert page_texts(printout.data)[0].startswith(name)
    assert not printout.warnings


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("name", ["Bren", LONG_NAME, "Sir Bren the Long " * 600])
def test_nothing_strays_or_collides_whatever_the_names(paper, name):
    table, creature_id = barbarian(name=name, notes=f"{name}\n\n\t{name}", alignment=name, pools=(Pool(name, 45),))
    sheet = table.sheet(creature_id)
    rows = (replace(attack_table(sheet)[0].row, name=name),)
    modifiers = tuple(Modifier("ac, save.*, skill.hide, ability.str", t, 10**6, source=name) for t in [BonusType.LUCK])
    states = (State(name, read_situation(["haste"], table.library)),) * 4
    creature = replace(sheet.creature, rows=rows, modifiers=modifiers, states=states)
    sheet = sheet.but(creature, [replace(item, name=name) for item in sheet.items])
    pages = sheet_pages(Subject(sheet, name, 0, ()), paper)
    assert page_faults(pages, paper) == []
    assert words(pages).replace(" ", "").count(name.replace(" ", "")[:500]) >= 1


def test_a_thousand_items_flow_on_and_none_is_lost():
    table, creature_id = barbarian()
    sheet = table.sheet(creature_id)
    torch = sheet.items[-1]
    hoard = [replace(torch, id=f"z{n:04}", name=f"Relic{n}x", count=1) for n in range(1000)]
    pages = sheet_pages(Subject.at(table, sheet.but(items=[*sheet.items, *hoard])), LETTER)
    text = words(pages)
    assert [n for n in range(1000) if text.count(f"Relic{n}x") != 1] == []
    assert page_faults(pages, LETTER) == []
    assert "GEAR continued" in text


@pytest.mark.parametrize("name", ["ghoul", "shrieker", "tarrasque", "adult red dragon", "toad"])
def test_a_monster_has_a_sheet_too(name):
    pages = sheet_pages(subject(*with_monster(name)), LETTER)
    assert words(pages).lower().startswith(name)
    assert page_faults(pages, LETTER) == []


def test_each_character_begins_a_page_and_numbers_its_own():
    texts = page_texts(character_sheets([subject(*barbarian(name=name)) for name in ("Ann", "Bo")], A4).data)
    assert [text.split()[0] for text in texts] == ["Ann", "SKILLS", "Bo", "SKILLS"]
    assert texts[3].endswith("Bo 2 / 2")


def test_an_effect_that_counts_fights_prints_how_many_are_left():
    table, who = with_character(rules=["encounter-durations"])
    table = do(table, add_effect, who, "bless")
    assert "2 fights left" in words(sheet_pages(Subject.at(table, table.sheet(who)), LETTER))


def test_temporary_hit_points_are_noted_with_the_current_ones():
    table, creature_id = barbarian()
    table = do(table, add_effect, creature_id, "temporary-hit-points", 7)
    assert "+ 7 temporary" in printed(table, creature_id)[0]


def test_the_gms_passages_in_the_notes_are_not_printed():
    printout = character_sheets([subject(*barbarian(notes="Owes the baron. %%He is the heir.%%"))], A4)
    text = " ".join(page_texts(printout.data))
    assert "Owes the baron." in text
    assert "heir" not in text.split("Owes the baron.")[1]
