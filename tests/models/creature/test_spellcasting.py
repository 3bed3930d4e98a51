import re

import pytest

from models.actions.building import insert_levels
from models.actions.casting import cast
from models.actions.filling import fill_in
from models.actions.forms import switch_template
from models.advancement.problems import problems
from models.campaign.routine import Cast
from models.creature.challenge import challenge
from models.creature.repertoire import Slot, Version
from models.creature.spell_access import access_to
from models.creature.spell_list import spell_lists
from tests.builders import do, empty_table, sheet_of, totals, with_monster


def test_every_innate_caster_has_its_printed_slots_and_dcs_and_no_spell_problems():
    start, wrong, seen = empty_table(), [], 0
    for monster in start.library.creatures:
        for feature in (f for f in monster.features if any(tag.startswith("casts-as:") for tag in f.tags)):
            table, who = with_monster(monster.name, table=start)
            (found,), seen = spell_lists(table.sheet(who)), seen + 1
            level, slots, dc = re.search(r"(\d+)\w\w-level \w+: ([\d/]+) a day, DC (\d+)", feature.summary).groups()
            highest = access_to(table.sheet(who), found.class_id).highest_level  # a block lists no level above it
            computed = (
                found.caster_level.total,
                "/".join(str(each.slots) for each in found.levels if each.level <= highest),
                found.levels[0].dc.total,
                [text for text in problems(table.sheet(who)) if "spell" in text],
            )
            if computed != (int(level), slots, int(dc), []):
                wrong.append((monster.name, computed, slots, dc))
    assert (wrong, seen) == ([], 111)


def test_levels_in_the_class_add_to_innate_casting_and_are_associated():
    table, who = with_monster("rakshasa")
    sheet = do(table, insert_levels, who, "sorcerer", count=2).sheet(who)
    parts = [(part.source, part.value) for part in sheet.stat("caster_level.sorcerer").parts]
    assert parts == [("Innate sorcerer 7", 7), ("Sorcerer", 2)]
    assert (sheet.stat("slots.sorcerer.4").total, challenge(sheet).rating) == (4, 12)


def test_a_prestige_class_advances_innate_casting():
    assert sheet_of(race="rakshasa", levels="eldritch knight 3").stat("caster_level.sorcerer").total == 9


def test_an_innate_caster_learns_and_casts():
    table, who = with_monster("rakshasa")
    table = do(table, fill_in, who, ["spells"])
    known = table.creature(who).spells["sorcerer"].known
    table = do(table, cast, Cast(who, Version("magic-missile"), "sorcerer"))
    assert (len(known), table.creature(who).spells["sorcerer"].spent) == (7 + 5 + 3 + 2, (Slot(1),))


def test_an_innate_cleric_prepares_domain_spells_and_has_no_granted_powers():
    table, who = with_monster("ghaele")
    sheet = do(table, fill_in, who, ["spells"]).sheet(who)
    first = [e.version.spell for e in sheet.creature.spells["cleric"].prepared if e.slot == Slot(1, "domain")]
    assert first in (["obscuring-mist"], ["calm-animals"])
    assert not any("urn" in pool.name for pool in sheet.pools)


@pytest.mark.parametrize(
    ("monster", "spell", "level"),
    [
        ("adult gold dragon", "cure-light-wounds", 1),
        ("adult red dragon", "produce-flame", 2),
        ("adult red dragon", "hold-person", 3),
        ("adult white dragon", "cure-light-wounds", None),
    ],
)
def test_some_innate_sorcerers_draw_on_the_cleric_list_and_domains(monster, spell, level):
    table, who = with_monster(monster)
    assert access_to(table.sheet(who), "sorcerer").level_of(table.library.spells[spell]) == level


def test_a_skeleton_loses_innate_casting():
    table, who = with_monster("rakshasa")
    assert do(table, switch_template, who, "skeleton", True).sheet(who).casters == ()


@pytest.mark.parametrize(
    ("caster", "ability", "spell"),
    [
        ("cleric", "wis", "owl's wisdom"),
        ("wizard", "int", "mass fox's cunning"),
        ("sorcerer", "cha", "eagle's splendor"),
    ],
)
def test_a_spell_that_raises_a_casting_score_raises_dcs_and_gives_no_bonus_spells(caster, ability, spell):
    plain, raised = (
        sheet_of(f"abilities = {{ {ability} = 12 }}\neffects = [{effect}]", levels=f"{caster} 6")
        for effect in ("", f'"{spell}"')
    )
    slots = raised.stat(f"slots.{caster}.2")
    assert (slots.total, raised.stat(f"spell_dc.{caster}.2").total) == (plain.stat(f"slots.{caster}.2").total, 15)
    assert [(line.value, line.reason) for line in slots.suppressed] == [(1, "gives no bonus spells")]


def test_an_item_that_such_a_spell_overlaps_still_gives_bonus_spells():
    gear = 'gear = [{ item = "periapt of wisdom +2", use = "worn" }]'
    sheet = sheet_of(f'abilities = {{ wis = 12 }}\neffects = ["owl\'s wisdom"]\n{gear}', levels="cleric 5")
    assert totals(sheet, "ability.wis", "slots.cleric.2", "slots.cleric.3") == (16, 3, 1)
