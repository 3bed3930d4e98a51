import subprocess
import sys

import pytest

from models.advancement.problems import problems
from models.core.errors import MusterError
from models.creature.labels import feats
from models.exchange.characters.reading import read_character
from models.exchange.sheet_json import sheet_json
from models.exchange.text import decode
from tests.builders import attack_with, character_file, do, empty_table, sheet_of, totals

ILSA = """name = "Žofie"
race = "halfling"
abilities = { str = 12, dex = 16 }
levels = ["fighter 4", "ranger 2"]
feats = ["Weapon Finesse", "Weapon Focus (rapier)"]
skills = { "Hide" = 4, "Knowledge (nature)" = 2.5 }
effects = ["bull's strength"]
gear = [{ item = "masterwork rapier", use = "main hand" }, "backpack", { item = "torch", count = 5, in = "backpack" }]
"""


def shown(text):
    change = read_character(table := empty_table(), text)
    creature = next(record for record in change.put if hasattr(record, "levels"))
    return sheet_json(table.after(change).sheet(creature.id))


@pytest.mark.parametrize(
    "data",
    [
        ILSA.encode("utf-8-sig"),
        ILSA.encode("utf-16"),
        ILSA.encode("utf-16-le"),
        ILSA.encode("cp1252"),
        ILSA.replace("\n", "\r\n").encode(),
        ILSA.replace("\n", "\r").encode(),
        ILSA.replace("Ž", "Z\u030c").encode(),
        ILSA.replace('"halfling"', "“halfling”").replace("race =", "race\u00a0=").encode(),
        ILSA.replace("'", "’").encode(),
        ILSA.replace("race", "Race").replace("str =", "Strength =").replace("halfling", " HALFLING ").encode(),
        ILSA.replace('["fighter 4", "ranger 2"]', '"Fighter4 / Ranger 2"').encode(),
        ILSA.replace("masterwork rapier", "Rapier, mwk").replace("Focus (rapier)", "focus: Rapier").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved_or_typed(data):
    assert shown(decode(data)) == shown(ILSA)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('gear = [\n"torch",\n"longswrod"]', 'line 6: gear: unknown item "longswrod"; did you mean "Longsword"'),
        ('feats = ["Power Atack"]', 'line 4: feats: unknown feat "Power Atack"; did you mean "Power Attack"'),
        ('feats = ["Weapon Focus (rapeir)"]', 'did you mean "rapier"'),
        ('effects = ["hast"]', 'did you mean "Haste"'),
        ('skills = { "Knowledge (natrue)" = 1 }', r'did you mean "Knowledge \(nature\)"'),
        ("skills = { Hide = 2.3 }", "whole or half ranks"),
        ("skills = { Hide = 2, hide = 1 }", "Hide is given twice"),
        ("abilites = { str = 12 }", 'line 4: unknown key "abilites"; did you mean "abilities"'),
        ('abilities = { str = "high" }', "abilities: str: expected a whole number"),
        ("abilities = { str = true }", "expected a whole number"),
        ("abilities = [12, 14]", "expected a table"),
        ("coins = { gp = -1 }", "coins: gp: expected a whole number"),
        ('alignment = "lawfull good"', 'did you mean "lawful good"'),
        ('choices = { "favored enemy" = "undaed" }', 'did you mean "Undead"'),
        ('gear = [{ item = "torch", use = "head" }]', 'unknown use "head"'),
        ('gear = [{ item = "torch", count = 0 }]', "count: expected a whole number from 1"),
        ('gear = [{ item = "torch", in = "backpack" }]', 'unknown item in this gear "backpack"'),
        ('gear = ["dagger", { item = "torch", in = "dagger" }]', "not a container"),
        ('gear = [{ item = "sack", in = "backpack" }, { item = "backpack", in = "sack" }]', "inside itself"),
        ('effects = [{ name = "keen edge", on = "longsword" }]', "unknown item in this gear"),
        ('modifiers = [{ target = "ac", type = "lucky", value = 1 }]', "type: invalid enum value 'lucky'"),
        ("gear = [", "is not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_cause(body, message):
    with pytest.raises(MusterError, match=message):
        read_character(empty_table(), character_file(body))


@pytest.mark.parametrize(
    ("levels", "message"), [("fighter 41", "40 levels at most"), ("fighter 0", "at least one"), ("figter 2", "Fighter")]
)
def test_levels_are_checked(levels, message):
    with pytest.raises(MusterError, match=message):
        read_character(empty_table(), character_file(levels=levels))


def test_only_name_race_and_levels_are_needed_and_nothing_is_added_unasked():
    sheet = sheet_of()
    assert (totals(sheet, "ability.str", "hp", "ac"), sheet.items) == ((10, 10, 10), ())
    with pytest.raises(MusterError, match="has no race"):
        read_character(empty_table(), 'name = "Bren"\nlevels = ["fighter 1"]')


def test_containers_can_be_sixteen_deep_and_no_more():
    def nested(depth):
        sacks = (f'{{ item = "sack", name = "sack {n}", in = "sack {n - 1}" }}' for n in range(1, depth + 1))
        return character_file(f'gear = [{{ item = "sack", name = "sack 0" }}, {", ".join(sacks)}]')

    do(empty_table(), read_character, nested(16))
    with pytest.raises(MusterError, match="16 deep"):
        read_character(empty_table(), nested(17))


def test_a_custom_name_of_any_kind_is_kept_as_a_name_alone():
    text = """
name = "Bren"
race = { name = "Дракон", custom = true }
levels = ["fighter 1", { name = "Duskblade 2", custom = true }]
feats = [{ name = "Knowledge Devotion", custom = true }]
skills = { Iaijutsu = { ranks = 2, custom = true } }
effects = [{ name = "Wraithstrike", custom = true }]
gear = [{ item = "Healing belt", custom = true, use = "worn" }]
"""
    found = shown(text)
    assert (found["description"], found["feats"]) == ("Дракон fighter 1 / Duskblade 2", ["Knowledge Devotion"])
    assert found["stats"]["skill.iaijutsu"]["total"] == 2


def test_any_specialty_of_craft_is_accepted_and_gets_its_familys_bonuses():
    sheet = sheet_of('abilities = { int = 14 }\nskills = { "Craft (glassblowing)" = 3 }')
    assert totals(sheet, "skill.craft_glassblowing") == (5,)


def test_a_feat_for_a_composite_bow_is_a_feat_for_the_bow():
    sheet = sheet_of('feats = ["Weapon Focus (composite longbow)"]\ngear = ["longbow", "composite longbow"]')
    assert [attack.bonuses for attack in sheet.attacks[:2]] == [(2,), (2,)]
    assert [source.name for source in feats(sheet)] == ["Weapon Focus (longbow)"]


def test_a_spell_goes_on_the_weapon_that_on_names():
    sheet = sheet_of(
        'effects = [{ name = "keen edge", on = "scimitar" }]\n'
        'gear = [{ item = "longsword", use = "main hand" }, "+1 scimitar"]'
    )
    assert (attack_with(sheet, "longsword").threat, attack_with(sheet, "scimitar").threat) == (19, 15)


def test_the_same_spell_twice_counts_once_at_the_better_caster_level():
    sheet = sheet_of('effects = ["shield of faith", { name = "shield of faith", caster_level = 12 }]')
    assert (sheet.stat("ac").total, len(sheet.stat("ac").suppressed)) == (14, 1)


def test_an_illegal_item_that_a_character_owns_only_warns():
    sheet = sheet_of('gear = ["flaming longsword"]')
    assert any("+1 enhancement" in problem for problem in problems(sheet))


def test_a_monster_can_have_extra_hit_dice_and_a_size():
    sheet = sheet_of('extra_hit_dice = 2\nsize = "Huge"', race="ogre")
    assert (sheet.level, sheet.size, sheet.score("str")) == (7, "huge", 28)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('size = "lage"', 'size: .*did you mean "large"'),
        ("extra_hit_dice = -1", "extra_hit_dice: expected a whole number"),
        ('feats = ["Ability Focus (gaze, bite)"]', 'line 4: feats: "gaze, bite" cannot be a choice for Ability Focus'),
        ('feats = ["Spell Focus (illusion|evocation)"]', "no comma or bar"),
        ('skills = { Hide = "2.25" }', "whole or half ranks"),
        ('skills = { Hide = "" }', "whole or half ranks"),
    ],
)
def test_a_size_a_feat_choice_or_ranks_that_cannot_be_used_are_refused(body, cause):
    with pytest.raises(MusterError, match=cause):
        sheet_of(body)


@pytest.mark.parametrize(("typed", "halves"), [('"4"', 8), ("4.0", 8), ('"2.5"', 5), ('"2,5"', 5), ('"2½"', 5)])
def test_ranks_can_be_written_as_text(typed, halves):
    assert sheet_of(f"skills = {{ Hide = {typed} }}").creature.half_ranks == {"hide": halves}


def test_a_file_pasted_with_its_code_fence_is_read_with_its_line_numbers():
    assert read_character(empty_table(), f"```toml\n{ILSA}```\n").label == "Import Žofie"
    with pytest.raises(MusterError, match="line 2: name: must be filled in"):
        read_character(empty_table(), f"```\n{character_file(name='')}```")


def test_a_file_with_no_spells_and_no_kit_loads_neither_of_their_readers():
    script = (
        "import sys; from models.campaign.campaign import Campaign; from models.houserules.switches import table_for;"
        "from models.exchange.characters.reading import read_character;"
        f"read_character(table_for(Campaign()), {ILSA!a}); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "models.exchange.characters.gear_list" in loaded
    assert not loaded & {"models.exchange.characters.spell_list", "models.actions.items"}
