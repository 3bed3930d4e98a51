import pytest

from models.actions.building import insert_levels, set_ranks
from models.actions.filling import fill_in
from models.advancement.build import build_of
from models.advancement.problems import problems
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule
from tests.builders import do, empty_table, sheet_of, totals, with_character, with_monster

RULE = RULES["trained-skills"]
ON = (RULE.id,)


def about_skills(sheet):
    return [text for text in problems(sheet) if "skill" in text or "rank" in text]


def test_any_ranks_become_the_most_that_class_status_allows():
    sheet = sheet_of("skills = { Climb = 1, Hide = 0.5 }", rules=ON, levels="fighter 4")
    assert totals(sheet, "skill.climb", "skill.hide", "skill.swim") == (7, 3, 0)


def test_a_domain_makes_a_class_skill_and_trained_ranks_give_synergy():
    body = 'skills = { Bluff = 1 }\nchoices = { domains = ["trickery", "luck"] }'
    assert totals(sheet_of(body, rules=ON, levels="cleric 2"), "skill.bluff", "skill.diplomacy") == (5, 2)


@pytest.mark.parametrize(
    ("score", "said"), [(14, ["2 skills left to train"]), (10, []), (3, ["1 skill too many trained"])]
)
def test_it_trains_its_first_classs_points_and_int(score, said):
    table, who = with_character(f"abilities = {{ int = {score} }}\nskills = {{ Climb = 1, Swim = 1 }}", rules=ON)
    assert about_skills(do(table, insert_levels, who, "rogue").sheet(who)) == said


def test_a_setting_lets_a_human_train_one_more():
    table = do(empty_table(*ON), set_rule, RULE, "racial", True)
    assert [build_of(sheet_of(table=table, race=race)).skills.left for race in ("human", "elf")] == [3, 2]


def test_a_level_raises_every_trained_skill_and_the_old_ranks_return():
    table, who = with_character("skills = { Climb = 1, Jump = 2 }", rules=ON)
    table = do(do(table, set_ranks, who, "jump", 0), set_ranks, who, "swim", 8)
    table = do(table, insert_levels, who, "fighter")
    assert table.sheet(who).half_ranks == {"climb": 10, "swim": 10}
    assert do(table, switch_rule, RULE, False).sheet(who).half_ranks == {"climb": 2, "jump": 4}


@pytest.mark.parametrize("rules", [ON, (*ON, "short-skill-list")])
@pytest.mark.parametrize(("before", "qualifies"), [(7, True), (6, False)])
def test_a_prestige_class_asks_for_the_ranks_of_the_level_before_it(rules, before, qualifies):
    table, who = with_character(rules=rules, levels=f"rogue {before}")
    table = do(do(table, insert_levels, who, "shadowdancer", None, 2), fill_in, who)
    assert (about_skills(table.sheet(who)) == []) == qualifies


def test_a_stock_monster_keeps_its_printed_ranks_until_it_grows():
    table, who = with_monster("ogre")
    before, table = table.sheet(who).half_ranks, do(table, switch_rule, RULE, True)
    assert (table.sheet(who).half_ranks, about_skills(table.sheet(who))) == (before, [])
    assert do(table, insert_levels, who, "barbarian").sheet(who).ranks("climb") == 8


def test_the_parts_of_a_merged_skill_are_trained_as_one():
    sheet = sheet_of("skills = { Jump = 1, Tumble = 1 }", rules=(*ON, "short-skill-list"))
    assert (totals(sheet, "skill.acrobatics"), about_skills(sheet)) == ((4,), ["1 skill left to train"])
