import pytest

from models.core.weight import POUND
from models.gear.reading import read_item
from models.houserules.registry import RULES
from models.houserules.switches import set_rule
from models.stats.size import Size
from tests.builders import do, empty_table, sheet_of, totals


def carrying(pounds, **options):
    return sheet_of(
        f"abilities = {{ str = 14 }}\ncoins = {{ cp = {round(pounds * 50)} }}", rules=["strength-load"], **options
    )


@pytest.mark.parametrize(
    ("strength", "size", "quadruped", "limits"),
    [
        (14, Size.MEDIUM, False, [70, 140, 280]),
        (14, Size.SMALL, False, [52.5, 105, 210]),
        (16, Size.LARGE, True, [1920, 3840, 7680]),
        (14, Size.TINY, False, [35, 70, 140]),
        (14, Size.DIMINUTIVE, False, [17.5, 35, 70]),
        (10, Size.HUGE, False, [3200, 6400, 12800]),
    ],
)
def test_limits_are_multiples_of_strength_by_size_and_stance(strength, size, quadruped, limits):
    bands = empty_table("strength-load").ruleset.creature.load(strength, size, quadruped)
    assert [band.most / POUND for band in bands[:-1]] == limits


@pytest.mark.parametrize(
    ("pounds", "state", "speed"),
    [
        (70, "unencumbered", 30),
        (70.02, "encumbered", 10),
        (140, "encumbered", 10),
        (280, "overloaded", 5),
        (281, "stunned", 0),
    ],
)
def test_each_state_reaches_up_to_its_limit_and_caps_speed(pounds, state, speed):
    sheet = carrying(pounds)
    assert (sheet.load.burden.name, *totals(sheet, "speed", "check_penalty")) == (state, speed, 0)


def test_the_encumbered_have_disadvantage_on_ability_checks_and_initiative_but_not_skills():
    sheet = carrying(100)
    keys = ("check.str", "initiative", "skill.climb")
    assert [any("take the worse" in note for note in sheet.stat(key).notes) for key in keys] == [True, True, False]


def test_the_overloaded_cannot_act_and_the_stunned_are_easier_to_hit():
    assert "no actions or reactions" in carrying(200).load.burden.costs(steady=False)
    assert totals(carrying(300), "ac") == (8,)


def test_encumbered_counts_as_a_medium_load_for_a_monk():
    light, loaded = (carrying(pounds, levels="monk 5") for pounds in (70, 71))
    assert totals(light, "ac", "speed") == (11, 40)
    assert totals(loaded, "ac", "speed") == (10, 10)


@pytest.mark.parametrize(
    ("name", "lightened", "usual"),
    [
        ("full plate", 25, 50),
        ("light mace", 1, 4),
        ("longsword", 2, 4),
        ("greataxe", 4, 12),
        ("small greataxe", 2, 6),
        ("heavy steel shield", 15, 15),
        ("arrow", 0.15, 0.15),
        ("crowbar", 5, 5),
    ],
)
def test_a_setting_lightens_armor_and_weapons_but_not_shields_or_ammunition(name, lightened, usual):
    table = empty_table("strength-load")
    tables = (table, do(table, set_rule, RULES["strength-load"], "light-gear", False))
    design = read_item(name, table.library)[0]
    assert [t.rulebook.outfitter.gear(design).weight / POUND for t in tables] == [lightened, usual]


def test_graded_armor_is_halved_from_the_weight_of_its_grade():
    sheet = sheet_of('gear = ["padded armor"]', rules=["strength-load", "graded-armor"])
    assert sheet.load.weight == 12.5 * POUND
