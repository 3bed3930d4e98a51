import pytest

from models.advancement.fill import filled
from models.advancement.problems import problems
from models.content.magic import Summonable
from models.encounter.openings import natures
from models.encounter.summons import objection
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule
from tests.builders import attack_with, do, empty_table, sheet_of, with_character, with_monster

ON = ["three-alignments"]
HOLY = 'gear = [{ item = "+1 holy longsword", use = "main hand" }]'


def aligned(levels, alignment, body="", **options):
    return sheet_of(f'alignment = "{alignment}"\n{body}', levels=levels, rules=ON, **options)


def monster(name, table=None):
    table, creature_id = with_monster(name, table=table or empty_table(*ON))
    return table.sheet(creature_id)


def class_problems(sheet):
    return [text for text in problems(sheet) if "alignment" in text]


@pytest.mark.parametrize(
    ("levels", "own", "read"),
    [
        ("fighter 1", "chaotic evil", "unaligned"),
        ("cleric 1", "chaotic evil", "evil"),
        ("cleric 1", "lawful neutral", "unaligned"),
        ("paladin 1", "lawful good", "good"),
        ("druid 1", "good", "good"),
        ("ranger 3", "chaotic good", "unaligned"),
        ("ranger 4", "chaotic good", "good"),
    ],
)
def test_only_divine_power_gives_a_character_an_alignment(levels, own, read):
    assert aligned(levels, own).shape.alignment == read


def test_a_deity_comes_before_a_clerics_own_alignment():
    sheet = aligned("cleric 1", "lawful neutral", 'choices = { deity = "evil" }')
    assert sheet.has("is:evil")
    assert not sheet.has("is:lawful")
    assert sheet.creature.alignment == "lawful neutral"


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("orc", "unaligned"), ("adult red dragon", "unaligned"), ("unicorn", "unaligned"), ("balor", "evil"),
        ("ghoul", "evil"), ("solar", "good"), ("lammasu", "good"), ("abyssal greater basilisk", "evil"),
    ],
)  # fmt: skip
def test_celestials_are_good_and_fiends_and_undead_evil(name, read):
    assert monster(name).shape.alignment == read


@pytest.mark.parametrize(("template", "read"), [("half-celestial", "good"), ("half-fiend", "evil"), ("ghost", "evil")])
def test_a_template_can_make_a_celestial_a_fiend_or_undead(template, read):
    assert aligned("fighter 5", "neutral", f'templates = ["{template}"]').shape.alignment == read


def test_in_a_fight_an_orc_is_neutral_and_a_demon_only_evil():
    assert "vs:nonevil" in natures(monster("orc"))
    assert "vs:evil" in natures(monster("balor"))
    assert not [tag for tag in natures(monster("balor")) if "chaotic" in tag]


@pytest.mark.parametrize(
    ("foes", "evil"), [(["vs orc"], False), (["vs undead"], True), (["vs evil"], True), (["vs orc", "vs evil"], True)]
)
def test_a_smite_and_a_holy_sword_work_only_on_the_evil(foes, evil):
    attack = attack_with(aligned("paladin 5", "lawful good", HOLY, when=["smite evil", *foes]), "longsword")
    assert attack.damage_bonus.total == 1 + 5 * evil
    assert [str(each) for each in attack.extra] == ["2d6 holy"] * evil


def test_a_holy_sword_does_not_weaken_an_unaligned_villain():
    assert aligned("fighter 1", "neutral evil", HOLY).stat("save.will").total == 0
    assert aligned("cleric 1", "neutral evil", HOLY).stat("save.will").total == 1


def test_an_evil_cleric_may_summon_a_djinni_and_not_an_archon():
    cleric = aligned("cleric 13", "lawful evil")
    assert objection(cleric, Summonable(creature="djinni")) == ""
    assert objection(cleric, Summonable(creature="hound-archon")).startswith("good")


def test_protection_from_law_guards_against_nobody():
    armor_class = aligned("fighter 1", "neutral", 'effects = ["protection from law"]', when=["vs lawful"]).stat("ac")
    assert (armor_class.total, armor_class.conditional) == (10, ())
    assert [line.reason for line in armor_class.suppressed] == ["nobody is lawful or chaotic"]


@pytest.mark.parametrize("levels", ["monk 1", "barbarian 1", "bard 1", "druid 1", "paladin 1"])
def test_no_class_asks_for_law_chaos_or_neutrality(levels):
    assert class_problems(aligned(levels, "chaotic good")) == class_problems(aligned(levels, "lawful good")) == []
    assert problems(filled(sheet_of(levels=levels, rules=ON))) == []


def test_a_paladin_needs_a_good_deity():
    assert class_problems(aligned("paladin 1", "lawful neutral")) == ["Paladin needs a good alignment"]


def test_an_assassin_need_not_be_evil():
    assert class_problems(aligned("rogue 5, assassin 1", "neutral")) == []


def test_reduction_that_needed_chaos_needs_what_the_setting_names():
    assert monster("marut").stat("dr.magic").total == 15
    assert "dr.chaotic" not in monster("marut").defenses
    table = do(empty_table(*ON), set_rule, RULES["three-alignments"], "reduction", "adamantine")
    assert monster("marut", table).stat("dr.adamantine").total == 15


def test_the_things_of_law_and_chaos_are_not_offered():
    library = empty_table(*ON).library
    offered = {entry.id for entry in (*library.spells, *library.domains, *library.properties, *library.options)}
    assert not offered & {"dictum", "law", "anarchic", "chaotic-outsider"}
    assert offered >= {"holy-word", "good", "holy", "evil-outsider"}


def test_with_the_rule_off_the_nine_are_back_and_the_deity_is_kept():
    table, cleric = with_character('alignment = "LN"\nchoices = { deity = "good" }', levels="cleric 1", rules=ON)
    sheet = do(table, switch_rule, RULES["three-alignments"], False).sheet(cleric)
    assert (sheet.shape.alignment, sheet.creature.choices) == ("lawful neutral", {"deity": ("good-deity",)})
    assert not [text for text in problems(sheet) if "Deity" in text]
