import re
import textwrap
from contextlib import suppress
from random import Random

import pytest

from models.campaign.records import Homebrew
from models.core.errors import MusterError
from models.creature.creature import Effect
from models.exchange.importing.imported import Wishes
from models.exchange.stat_blocks.reading import read, recognizes
from models.exchange.stat_blocks.writing import stat_block_text
from tests.builders import character_file, empty_table, totals, with_monster
from tests.models.exchange.stat_blocks import samples
from tests.models.exchange.stat_blocks.samples import TABLE, attacks, feature, imported, said, sheet_from

FORMS = {"table": TABLE, "paragraph": samples.PARAGRAPH, "later": samples.LATER}
each_form = pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)


def wrapped(width):
    return lambda text: "\n".join(textwrap.fill(line.replace("\t", " "), width) for line in text.split("\n"))


def in_cells(before, between, after):
    def retyped(text):
        rows = text.split("\n")
        return "\n".join(before + row.replace("\t", between) + after if "\t" in row else row for row in rows)

    return retyped


RETYPED = {
    "capitals": str.upper,
    "small letters": str.lower,
    "CRLF and a byte order mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "double spaces": lambda text: text.replace(" ", "  "),
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "minus signs": lambda text: re.sub(r"[-–](?=\d)", "−", text),
    "misread UTF-8": lambda text: text.encode().decode("cp1252"),
    "ligatures": lambda text: text.replace("fl", "\ufb02 ").replace("fi", "\ufb01"),
    "soft hyphens": lambda text: text.replace("ti", "t\xadi"),
    "spaces for tabs": lambda text: text.replace("\t", "    "),
    "a cell on each line": lambda text: text.replace("\t", "\n"),
    "no colons": lambda text: text.replace(":\t", "\t"),
    "a Markdown table": in_cells("| ", " | ", " |"),
    "an HTML table": in_cells("<tr><td>", "</td><td>", "</td></tr>"),
    "bold labels and breaks": lambda text: re.sub(r"(?m)^([\w /]+:)", r"**\1**", text).replace("\n", "<br>\n"),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "a misspelt label": lambda text: text.replace("Special Qualities", "Special Qualitiy"),
    "a page header": lambda text: re.sub(r"\n(?=Sp)", "\nCHAPTER 2: MONSTERS\n41\n", text, count=1),
}


def written(text):
    return [stat_block_text(sheet, markdown=False).lower() for sheet in imported(text)[1]]


@each_form
def test_each_form_gives_its_figures_from_its_parts(text):
    sheet = sheet_from(text)
    assert totals(sheet, "hp", "ac", "ac.touch", "ac.flat_footed", "initiative", "grapple") == (45, 18, 10, 17, 5, 14)
    assert totals(sheet, "save.fort", "save.ref", "save.will", "speed.swim", "reach") == (5, 6, 8, 40, 10)
    assert totals(sheet, "dr.cold_iron", "resist.fire", "spell_resistance", "skill.hide") == (5, 10, 15, 2)
    assert sorted(attacks(sheet)) == [
        ("Bite", "+4", "1d8+2"),
        ("Claw", "+9/+9", "1d6+4"),
        ("Javelin", "+6/+1", "1d8+4"),
    ]
    assert (sheet.creature.alignment, sheet.body.challenge, sheet.body.printed) == ("neutral evil", "5", {})


@pytest.mark.parametrize("way", RETYPED)
@pytest.mark.parametrize("text", [*FORMS.values(), samples.COLUMNS], ids=[*FORMS, "columns"])
def test_a_block_reads_the_same_however_it_is_typed(text, way):
    assert written(RETYPED[way](text)) == written(text)


@each_form
def test_a_block_reads_the_same_wherever_it_is_wrapped(text):
    assert [width for width in range(46, 80, 3) if written(wrapped(width)(text)) != written(text)] == []


def test_effects_work_on_an_imported_creature():
    sheet = sheet_from(TABLE)
    spells = [Effect(id=name, creature=sheet.creature.id, entry=name) for name in ("bulls-strength", "bears-endurance")]
    strong = sheet.but(effects=spells)
    assert totals(strong, "hp", "grapple", "special.poison_dc") == (57, 16, 18)
    assert ("Claw", "+11/+11", "1d6+6") in attacks(strong)


def test_poison_and_rend_become_special_attacks():
    sheet = sheet_from(TABLE)
    (poison,), (rend,) = feature(sheet, "Poison").special_attacks, feature(sheet, "Rend").special_attacks
    assert (poison.weapons, sheet.stat(poison.dc).total) == (("bite",), 16)
    assert (poison.failed.ability_damage, poison.later.ability_damage) == ({"dex": "1d4"}, {"con": "1d6"})
    assert (rend.trigger, rend.weapons, rend.always.damage[0].dice) == ("two hits", ("claw",), "2d6")


def test_a_total_that_its_parts_do_not_give_stands_and_is_reported_with_its_line():
    text = TABLE.replace("Fort +5", "Fort +6")
    (remark,) = said(text, "differs")
    assert sheet_from(text).stat("save.fort").total == 6
    assert (remark.line, "6 for Fortitude, and its parts give 5" in remark.text) == (13, True)


def test_an_unusual_base_attack_counts_once_in_grapple_and_attacks():
    sheet = sheet_from(TABLE.replace("+6/+14", "+7/+15"))
    assert totals(sheet, "bab", "grapple") == (7, 15)
    assert ("Claw", "+9/+9", "1d6+4") in attacks(sheet)


def test_each_column_is_a_creature():
    young, old = imported(samples.COLUMNS)[1]
    assert (young.creature.name, young.body.challenge, young.score("int")) == ("Mud Crawler, Young", "1/4", None)
    assert (totals(young, "hp", "grapple"), totals(old, "hp", "speed.climb")) == ((2, -5), (16, 20))
    assert (young.has("has:improved-grab:bite"), old.has("has:improved-grab:bite")) == (False, True)


def test_columns_that_cannot_be_told_apart_are_refused():
    with pytest.raises(MusterError, match=r"line \d+: .*column"):
        imported(samples.COLUMNS.replace("\t", " "))


def test_blocks_of_several_forms_can_follow_one_another():
    text = "For Friday:\n\n" + "\n".join((TABLE, samples.CHARACTER, samples.PARAGRAPH, samples.COLUMNS))
    _, sheets, found = imported(text)
    assert (found.what, [sheet.stat("hp").total for sheet in sheets]) == ("5 stat blocks", [45, 31, 45, 2, 16])
    assert "For Friday" in found.remarks[0].text


def test_a_character_has_its_classes_race_and_gear():
    sheet = sheet_from(samples.CHARACTER)
    assert (sheet.class_levels, sheet.body.hit_dice) == ({"fighter": 3, "rogue": 1}, 0)
    assert (totals(sheet, "ac", "speed"), list(sheet.body.printed)) == ((19, 20), ["hp"])
    assert attacks(sheet)[0] == ("Masterwork dwarven waraxe", "+8", "1d10+3")
    assert {(line.value, line.when) for line in sheet.stat("save.fort").conditional} >= {(4, "against fear")}
    assert "Badge of the night watch" in [holding.name for holding in sheet.inventory]


def test_a_pathfinder_block_is_converted_and_marked():
    _, (sheet,), found = imported(samples.PATHFINDER)
    assert (found.what, sheet.body.name) == ("a Pathfinder stat block", "Ash Hound (Pathfinder)")
    assert totals(sheet, "hp", "skill.spot", "skill.move_silently", "special.breath_weapon_dc") == (30, 7, 8, 14)
    assert (sheet.has("has:immune:fire"), sheet.has("has:vulnerable:cold")) == (True, True)
    assert feature(sheet, "Breath").pools[0].refill == "2d4 rounds"
    assert [each.spell for each in feature(sheet, "Spell-like").spell_like] == ["darkness", "burning-hands"]
    unknown = " ".join(remark.text for remark in found.remarks if remark.kind == "unknown")
    assert ("Deft Paws" in unknown, "Fly +3" in unknown) == (True, True)


def test_a_third_edition_block_is_converted_and_marked():
    sheet = sheet_from(samples.THIRD_EDITION)
    assert (sheet.body.name, sheet.body.type) == ("Crag Ape (3.0)", "magical-beast")
    assert totals(sheet, "hp", "ac.touch", "dr.magic", "skill.survival") == (22, 12, 10, 4)
    assert attacks(sheet) == [("Claw", "+5/+5", "1d4+3"), ("Bite", "+0", "1d6+1")]


@pytest.mark.parametrize("text", [TABLE, samples.PATHFINDER, samples.CHARACTER], ids=["table", "feat", "item"])
def test_the_same_block_again_adds_a_creature_and_no_entry(text):
    once, (first,), _ = imported(text)
    twice, (second,), _ = imported(text, once)
    assert twice.campaign.all(Homebrew) == once.campaign.all(Homebrew)
    assert (second.creature.race, second.creature.name) == (first.creature.race, f"{first.creature.name} 2")


def test_a_changed_block_leaves_the_earlier_entry_alone():
    table, (first,), _ = imported(TABLE)
    table, (second,), _ = imported(TABLE.replace("(45 hp)", "(60 hp)"), table)
    assert (table.sheet(first.creature.id).stat("hp").total, second.stat("hp").total) == (45, 60)
    assert second.body.name == "Fen Stalker (imported)"


def srd_block(name):
    table, creature = with_monster(name)
    return stat_block_text(table.sheet(creature), markdown=False)


def test_an_unchanged_srd_creature_uses_the_srds_entry():
    table, (sheet,), _ = imported(srd_block("troll"))
    assert (sheet.creature.race, list(table.campaign.all(Homebrew))) == ("troll", [])


@pytest.mark.parametrize(
    "edit", [("63 hp", "70 hp"), ("egeneration 5", "egeneration 8"), ("scent", "scent, stench"), ("(1d6+3", "(1d8+3")]
)
def test_a_changed_srd_creature_is_a_new_entry_that_borrows_its_specials(edit):
    table, (sheet,), _ = imported(srd_block("troll").replace(*edit))
    assert (sheet.body.name, sheet.has("has:lethal:acid")) == ("Troll (imported)", True)
    assert table.library.creatures.find("troll") == empty_table().library.creatures["troll"]


def test_a_blocks_own_spell_like_abilities_come_before_the_srds():
    sheet = sheet_from(srd_block("imp").replace("detect magic", "darkness"))
    assert "darkness" in [each.spell for each in feature(sheet, "Spell-like").spell_like]


def test_a_blocks_own_figures_for_a_special_come_before_the_srds():
    sheet = sheet_from(srd_block("wyvern").replace("DC 17", "DC 21"))
    assert sheet.stat("special.poison_dc").total == 21


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (re.sub(r"Abilities.*\n", "", TABLE), "Fen Stalker: no Str"),
        (TABLE.replace("6d8+18", "900d8"), "line 3: .*200 Hit Dice"),
        (TABLE.replace("Fen Stalker\n", ""), "has no name"),
    ],
    ids=["no scores", "too many dice", "no name"],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(MusterError, match=cause):
        imported(text)


@pytest.mark.parametrize("text", [character_file(f'notes = """{TABLE}"""'), "Name,Count,AC\nLarge giant,2,16\n"])
def test_other_formats_are_not_taken_for_stat_blocks(text):
    assert not recognizes(text, "file")


def test_cut_and_scrambled_blocks_give_creatures_or_an_error():
    random, table, results = Random(8), empty_table(), 0
    texts = [*FORMS.values(), samples.COLUMNS, samples.PATHFINDER, samples.THIRD_EDITION, samples.CHARACTER]
    for _ in range(200):
        parts = re.findall(r"\w+|\W", random.choice(texts))
        for _ in range(random.randint(1, 8)):
            at = random.randrange(len(parts) + 1)
            parts[at : at + random.choice((0, 1, 1, 9))] = random.choices([*parts, "0", "9999"], k=random.randint(0, 2))
        with suppress(MusterError):
            found = read(table, "".join(parts), "text", Wishes())
            results += all(stat_block_text(table.after(found.change).sheet(each), True) for each in found.creatures)
    assert results > 100


def test_a_list_of_immunities_may_have_commas():
    sheet = sheet_from(TABLE.replace("darkvision", "immunity to acid, cold, and petrification, scent, darkvision"))
    assert {tag for tag in sheet.body.tags if "immune" in tag} == {"immune:acid", "immune:cold", "immune:petrification"}
    assert feature(sheet, "Scent").category == "sense"


def test_regeneration_takes_its_weaknesses_from_its_paragraph_or_says_that_it_has_none():
    text = TABLE.replace("darkvision", "regeneration 3, darkvision")
    assert "lethal damage is not plain" in said(text, "unknown")[0].text
    assert sheet_from(text + "Regeneration (Ex): Cold deals normal damage to it.").has("has:lethal:cold")


def test_money_and_details_of_possessions_are_kept():
    sheet = sheet_from(samples.CHARACTER.replace("badge of the night watch", "longbow with 20 arrows, 1,200 gp"))
    assert "Carries 1,200 gp." in sheet.creature.notes
    assert "Arrow ×20" in [holding.label for holding in sheet.inventory]


def test_a_name_ends_where_its_sex_and_class_begin():
    sheet = sheet_from(samples.PARAGRAPH.replace("Fen Stalker:", "Old Mag, female stalker Ftr2:"))
    assert (sheet.creature.name, sheet.class_levels, sheet.body.hit_dice) == ("Old Mag", {"fighter": 2}, 4)
