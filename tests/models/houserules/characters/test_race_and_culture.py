import pytest

from models.actions.building import set_choice
from models.actions.creatures import edit_creature
from models.actions.effects import add_effect
from models.actions.homebrew import save_entry
from models.advancement.fill import filled
from models.advancement.problems import problems
from models.content.characters import Option
from models.content.check import check_entry
from models.core.errors import MusterError
from models.creature.labels import features
from models.creature.spell_like import innate_spell, innate_spells
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from models.stats.modifier import BonusType, Modifier
from tests.builders import do, empty_table, sheet_of, totals, with_character, with_monster

ON = ["race-and-culture"]
HUMAN = '"human abilities" = ["str", "Constitution"], "culture ability" = "str"'


def raised(race, choices="", body="", **options):
    return sheet_of(f"choices = {{ {choices} }}\n{body}", race=race, rules=ON, **options)


def numbers(sheet):
    return {key: sheet.stat(key).total for key in sheet.keys}


def lost(sheet, key):
    return [(line.source, line.reason) for line in sheet.stat(key).suppressed]


def test_the_rules_own_options_pass_the_checks_that_homebrew_does():
    library = empty_table(*ON).library
    for option in RULES["race-and-culture"].content({}):
        check_entry(option, library)
        assert library.options[option.id] == option


@pytest.mark.parametrize("race", ["dwarf", "elf", "gnome", "halfling", "orc", "half-orc", "goblin"])
def test_with_nothing_chosen_a_character_has_their_own_peoples_numbers(race):
    assert numbers(raised(race)) == numbers(sheet_of(race=race))


def test_a_cultural_trait_is_named_for_its_culture():
    assert "Keen senses (elf culture)" in [part.source for part in raised("elf").stat("skill.spot").parts]


def test_an_elf_raised_by_dwarves_has_their_culture_and_an_elfs_body():
    sheet = raised("elf", 'culture = "dwarves"', levels="wizard 1")
    assert totals(sheet, "ability.dex", "ability.con", "speed", "skill.spot") == (12, 8, 30, 0)
    assert sheet.body.languages == ("Common", "Dwarven")
    assert sheet.has("has:martial:dwarven-waraxe")
    assert sheet.has("has:immune:sleep")
    assert not sheet.has("has:proficient:longsword")
    assert not sheet.has("has:steady")
    assert [line.source for line in sheet.stat("ac").conditional] == ["Giant training (dwarf culture)"]
    assert lost(sheet, "skill.spot") == [("Keen senses", "raised in dwarf culture")]
    culture = next(source.gives for source in features(sheet) if source.name == "Dwarf culture")
    assert culture.summary.endswith("Without elven weapons and keen senses.")


@pytest.mark.parametrize(
    ("race", "ability", "score"),
    [
        ("dwarf", "con", 13),
        ("elf", "dex", 13),
        ("gnome", "con", 13),
        ("halfling", "dex", 13),
        ("orc", "str", 15),
        ("half-orc", "str", 13),
    ],
)
def test_raised_by_humans_adds_one_to_the_ability_that_the_race_raises(race, ability, score):
    sheet = raised(race, 'culture = "human"')
    assert sheet.score(ability) == score
    assert sheet.body.languages == ("Common",)
    assert totals(sheet, "skill.listen", "feats", "skill_points") == (sheet.modifier("wis"), 0, 0)
    assert not innate_spells(sheet)


def test_a_human_has_three_points_of_abilities_in_place_of_the_feat_and_skill_points():
    sheet = raised("human", HUMAN)
    assert totals(sheet, "ability.str", "ability.con", "feats", "skill_points") == (12, 11, 0, 0)
    assert [part.source for part in sheet.stat("ability.str").parts] == ["Base", "Human", "Human culture"]
    assert lost(sheet, "feats") == [("Extra feat", "replaced by bonuses to abilities")]
    assert {"1 feat left to choose", "8 skill points left to spend"} <= set(problems(sheet))


def test_a_humans_third_point_must_go_to_one_of_the_two():
    sheet = raised("human", '"human abilities" = ["str", "con"], "culture ability" = "dex"')
    assert sheet.score("dex") == 10
    assert "+1 from culture: Dexterity is not one of the human abilities" in problems(sheet)


def test_a_humans_two_abilities_must_differ():
    sheet = raised("human", 'abilities = ["str", "str"]')
    assert sheet.score("str") == 11
    assert "+1 to an ability: Strength is already chosen" in problems(sheet)


def test_a_human_raised_by_elves_keeps_two_points_and_not_the_third():
    sheet = raised("human", f'culture = "elven", {HUMAN}')
    assert totals(sheet, "ability.str", "ability.con", "skill.spot", "feats") == (11, 11, 2, 0)


def test_a_half_elf_takes_either_parents_culture():
    assert totals(raised("half-elf"), "skill.spot", "skill.diplomacy") == (2, 2)
    sheet = raised("half-elf", 'culture = "human", "culture ability" = "cha"')
    assert totals(sheet, "skill.spot", "skill.diplomacy", "ability.cha") == (0, 2, 11)


@pytest.mark.parametrize(
    ("race", "subculture", "key", "gain"),
    [
        ("dwarf", "toughness", "hp", 3),
        ("dwarf", "armor mastery", "ac", 1),
        ("elf", "speed", "speed", 5),
        ("halfling", "stealthy", "skill.hide", 2),
    ],
)
def test_a_subculture_gives_its_trait(race, subculture, key, gain):
    armor = "breastplate" if key == "ac" else "leather armor"
    options = {"body": f'gear = [{{ item = "{armor}", use = "worn" }}]', "levels": "fighter 3"}
    chosen, plain = raised(race, f'subculture = "{subculture}"', **options), raised(race, **options)
    assert chosen.stat(key).total - plain.stat(key).total == gain


def test_armor_mastery_is_no_help_against_a_touch():
    sheet = raised("dwarf", 'subculture = "armor mastery"', 'gear = [{ item = "breastplate", use = "worn" }]')
    assert totals(sheet, "ac", "ac.touch") == (16, 10)


def test_a_subculture_can_be_a_name_alone():
    sheet = raised("dwarf", 'subculture = { name = "Deep", custom = true }')
    assert "Deep (dwarf subculture)" in [source.name for source in features(sheet)]
    assert not [text for text in problems(sheet) if "Subculture" in text]


def test_a_halfling_is_fearless_or_stealthy():
    fearless, stealthy = (raised("halfling", f'subrace = "{name}"') for name in ("fearless", "stealthy"))
    assert [line.source for line in fearless.stat("save.will").conditional] == ["Fearless (halfling subculture)"]
    assert not stealthy.stat("save.will").conditional


def test_a_gnome_speaks_with_burrowers_or_makes_illusions():
    speaker, illusionist = (raised("gnome", f'subculture = "{name}"') for name in ("burrowers", "minor illusion"))
    assert [(each.spell.id, each.left_text) for each in innate_spells(speaker)] == [("speak-with-animals", "at will")]
    assert innate_spell(illusionist, "ghost-sound").left_text == "1 of 1 left"
    assert "speak-with-animals" not in [each.spell.id for each in innate_spells(illusionist)]


def test_an_elfs_cantrip_is_a_spell_like_ability():
    assert "Cantrip (elf subculture): 1 left to choose" in problems(raised("elf", 'subculture = "cantrip"'))
    sheet = raised("elf", 'subculture = "cantrip", cantrip = "ray of frost"')
    assert innate_spell(sheet, "ray-of-frost").left_text == "3 of 3 left"


def test_an_orcs_rage_can_be_started_once_a_day():
    table, orc = with_character('choices = { subculture = "rage" }', race="orc", rules=ON)
    sheet = do(table, add_effect, orc, "barbarian-rage").sheet(orc)
    assert sheet.score("str") == 18
    assert [(pool.name, pool.left) for pool in sheet.pools] == [("Rage", 0)]


def test_choices_are_problems_until_they_are_filled_in():
    sheet = raised("dwarf")
    assert {"Culture: 1 left to choose", "Subculture: 1 left to choose"} <= set(problems(sheet))
    assert filled(sheet).creature.choices["culture"] == ("dwarf-culture",)


@pytest.mark.parametrize("race", ["human", "dwarf", "elf", "gnome", "halfling", "orc", "half-elf", "half-orc"])
def test_filling_in_leaves_no_problem(race):
    assert problems(filled(raised(race, levels="wizard 4"))) == []


def test_filling_in_raises_the_ability_that_the_class_needs():
    assert filled(raised("human", levels="wizard 1")).score("int") == 17


def test_another_culture_drops_the_subculture_and_its_cantrip():
    table, elf = with_character('choices = { subculture = "cantrip", cantrip = "light" }', race="elf", rules=ON)
    table = do(table, set_choice, elf, "culture", 0, "dwarf-culture")
    assert table.creature(elf).choices == {"culture": ("dwarf-culture",)}


def test_the_gm_adds_a_culture_and_its_subculture():
    swim = Modifier("skill.swim", BonusType.RACIAL, 2)
    table = do(
        empty_table(*ON), save_entry, Option(name="Sea folk", group="culture", modifiers=(swim,), languages=("Aquan",))
    )
    table = do(table, save_entry, Option(name="Diver", group="sea folk subculture", modifiers=(swim,)))
    sheet = sheet_of('choices = { culture = "sea folk", subculture = "diver" }', race="elf", table=table)
    assert totals(sheet, "skill.swim", "skill.spot") == (4, 0)
    assert sheet.body.languages == ("Aquan",)


def test_a_stock_monster_stays_as_printed():
    table, orc = with_monster("orc", table=empty_table(*ON))
    table = do(table, edit_creature, orc, "culture", choices={"culture": ("elf-culture",)})
    plain, other = with_monster("orc")
    assert numbers(table.sheet(orc)) == numbers(plain.sheet(other))
    assert problems(table.sheet(orc)) == []


def test_with_the_rule_off_the_choices_are_kept_and_do_nothing():
    body = 'choices = { culture = "elf", subculture = "cantrip", cantrip = "light" }'
    table, dwarf = with_character(body, race="dwarf", levels="ranger 1", rules=ON)
    before, plain = table.creature(dwarf).choices, sheet_of(race="dwarf", levels="ranger 1")
    table = do(table, switch_rule, RULES["race-and-culture"], False)
    for sheet in (table.sheet(dwarf), sheet_of(body, race="dwarf", levels="ranger 1")):
        assert (numbers(sheet), problems(sheet), sheet.creature.choices) == (numbers(plain), problems(plain), before)
    table = do(table, set_choice, dwarf, "favored enemy", 0, "undead")
    assert table.creature(dwarf).choices == before | {"favored enemy": ("undead",)}


def test_a_misspelled_culture_is_refused_with_the_nearest():
    with pytest.raises(MusterError, match='did you mean "Dwarf culture"'):
        raised("elf", 'culture = "dwarf cultre"')
