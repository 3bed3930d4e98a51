import pytest
from msgspec.structs import replace

from models.actions.building import grant_ranks, set_ranks
from models.actions.companions import add_companion
from models.actions.fight.checking import why_not
from models.actions.filling import fill_in
from models.actions.homebrew import save_entry
from models.advancement.build import build_of
from models.advancement.problems import problems
from models.content.entry import Prerequisites
from models.core.errors import MusterError
from models.creature.creature import Creature
from models.creature.labels import stat_label
from models.creature.prerequisites import unmet
from models.exchange.characters.reading import read_character
from models.houserules.registry import RULES
from models.houserules.switches import switch_rule
from tests.builders import do, sheet_of, totals, with_character, with_monster
from tests.models.houserules.arming import table_with

RULE = RULES["short-skill-list"]


def short(name="first", **settings):
    return table_with(RULE.id, list=name, **settings)


def skills(sheet):
    return {key.removeprefix("skill."): sheet.stat(key).total for key in sheet.keys if key.startswith("skill.")}


def test_a_merged_skill_has_the_highest_ranks_and_the_bonuses_of_the_best_part():
    body = 'skills = { Hide = 2, "Move Silently" = 4, Spot = 3 }'
    sheet = sheet_of(body, table=short(), race="halfling", levels="rogue 1")
    assert totals(sheet, "skill.stealth", "skill.perception") == (9, 5)
    assert [(line.value, line.reason) for line in sheet.stat("skill.stealth").suppressed] == [
        (2, "only the bonuses of Hide count")
    ]


def test_each_list_offers_its_own_skills():
    first, second = ({s.id for s in short(name).library.skills if not s.family} for name in ("first", "second"))
    both = {"acrobatics", "bluff", "diplomacy", "heal", "intimidate", "knowledge", "perception", "stealth"}
    assert first & second == both
    assert first - both == {
        *("appraise", "climb", "craft", "disable-device", "disguise", "escape-artist", "handle-animal", "linguistics"),
        *("perform", "profession", "ride", "sense-motive", "sleight-of-hand", "spellcraft", "survival", "swim"),
        "use-magic-device",
    }
    assert second - both == {
        *("athletics", "thievery", "endurance", "streetwise", "insight", "arcana", "religion", "dungeoneering"),
        "nature",
    }


def test_a_part_gives_synergy_to_other_skills_and_none_to_its_own():
    body = "skills = { Tumble = 5 }"
    assert skills(sheet_of(body, table=short(), levels="rogue 2"))["acrobatics"] == 5
    second = sheet_of(body, table=short("second"), levels="rogue 2")
    assert totals(second, "skill.acrobatics", "skill.athletics") == (5, 2)


def test_size_and_speed_count_as_bonuses_of_their_parts():
    assert skills(sheet_of(table=short(), levels="barbarian 1"))["acrobatics"] == 4
    assert skills(sheet_of(table=short(), race="dwarf"))["acrobatics"] == 0
    assert skills(sheet_of(table=short(), race="gnome"))["stealth"] == 4


def test_athletics_takes_the_check_penalty_once_and_again_to_swim():
    sheet = sheet_of('gear = [{ item = "chain shirt", use = "worn" }]', table=short("second"))
    found = sheet.stat("skill.athletics")
    assert (found.total, [(line.value, line.when) for line in found.conditional]) == (-2, [(-2, "to swim")])


def test_skill_focus_and_items_reach_a_merged_skill_by_either_name():
    body = 'feats = ["Skill Focus (Stealth)", "Skill Focus (Search)"]\n'
    body += 'gear = [{ item = "boots of elvenkind", use = "worn" }]'
    assert totals(sheet_of(body, table=short()), "skill.stealth", "skill.perception") == (8, 3)


def test_the_conditional_bonuses_of_every_part_are_shown():
    sheet = sheet_of('feats = ["Alertness"]', table=short(), race="dwarf")
    assert [line.value for line in sheet.stat("skill.perception").conditional] == [2]


def test_an_old_name_rolls_the_merged_skill_and_a_trained_use_needs_ranks():
    sheet = sheet_of("abilities = { int = 14 }\nskills = { Listen = 2 }", table=short())
    assert (stat_label(sheet, "skill.search"), *totals(sheet, "skill.search", "skill.concentration")) == (
        "Perception",
        2,
        2,
    )
    assert [why_not(sheet, f"skill.{name}") for name in ("jump", "tumble", "concentration")] == ["", "untrained", ""]
    assert not why_not(sheet_of("skills = { Jump = 1 }", table=short()), "skill.tumble")


def test_formulas_read_the_merged_ranks():
    sheet = sheet_of("skills = { Jump = 5 }", table=short(), levels="fighter 2", when=["fighting defensively"])
    assert totals(sheet, "ac") == (13,)


def test_other_skills_stand_in_for_those_that_are_dropped():
    body = 'skills = { Endurance = 3, Arcana = 4, "Craft (alchemy)" = 4 }'
    sheet = sheet_of(body, table=short("second"), levels="wizard 1")
    assert totals(sheet, "skill.concentration", "skill.spellcraft", "skill.craft_alchemy") == (3, 4, 0)
    assert unmet(sheet, Prerequisites(ranks={"spellcraft": 5, "perform": 5, "hide": 1})) == [
        "Arcana 5 ranks",
        "Stealth 1 rank",
    ]


def test_ride_and_languages_are_feats_in_the_second_list():
    walker = sheet_of('feats = ["Mounted Combat"]\nskills = { Ride = 4 }', table=short("second"))
    rider = sheet_of('feats = ["Mounted Combat", "Ride", "Language (Elven)"]', table=short("second"))
    assert walker.lapsed_feats == {"Mounted Combat": ["the Ride feat"]}
    assert (rider.lapsed_feats, totals(rider, "skill.ride"), totals(walker, "skill.ride")) == ({}, (4,), (0,))


def test_points_are_counted_for_the_merged_list():
    sheet = sheet_of("skills = { Jump = 4, Tumble = 2, Balance = 2 }", table=short())
    plan = build_of(sheet).skills
    assert (plan.left, plan.is_class_skill("acrobatics"), plan.is_class_skill("stealth")) == (8, True, False)


def test_what_is_bought_under_the_rule_is_kept_apart_from_the_old_ranks():
    table, who = with_character("skills = { Hide = 2, Concentration = 2, Climb = 1 }")
    before = skills(table.sheet(who))
    table = do(table, switch_rule, RULE, True)
    for skill_id, halves in (("stealth", 0), ("spellcraft", 2), ("climb", 8)):
        table = do(table, set_ranks, who, skill_id, halves)
    off = do(table, switch_rule, RULE, False)
    assert skills(off.sheet(who)) == before
    again = do(off, switch_rule, RULE, True).sheet(who)
    assert totals(again, "skill.stealth", "skill.spellcraft", "skill.climb") == (0, 1, 4)
    with pytest.raises(MusterError, match="Hide is not on"):
        set_ranks(table, who, "hide", 2)


def test_a_file_may_name_a_merged_skill():
    table, who = with_character("skills = { Stealth = 3, Hide = 1 }", table=short(), levels="rogue 1")
    assert skills(table.sheet(who))["stealth"] == 3
    assert do(table, switch_rule, RULE, False).sheet(who).half_ranks == {"hide": 2}


def test_ranks_granted_in_a_part_count_for_the_merged_skill():
    table, who = with_character()
    table = do(do(table, grant_ranks, who, "spot", 2, "A lookout"), switch_rule, RULE, True)
    assert skills(table.sheet(who))["perception"] == 2
    assert skills(do(table, grant_ranks, who, "perception", 0, "").sheet(who))["perception"] == 0


@pytest.mark.parametrize("name", ["first", "second"])
@pytest.mark.parametrize("levels", ['rogue 7", "shadowdancer 1', 'wizard 7", "loremaster 1', "ranger 3"])
def test_filling_in_spends_every_point_on_the_list_and_meets_a_prestige_class(name, levels):
    table = do(short(name), read_character, f'name = "Bren"\nrace = "human"\nlevels = ["{levels}"]')
    who = table.campaign.all(Creature)[0].id
    sheet = do(table, fill_in, who).sheet(who)
    assert problems(sheet) == []
    assert sheet.half_ranks.keys() <= {skill.id for skill in sheet.library.skills}


@pytest.mark.parametrize("monster", ["goblin", "tiger", "stone giant", "nixie"])
def test_a_stock_monster_keeps_the_best_of_its_printed_totals(monster):
    table, who = with_monster(monster)
    before, sheet = skills(table.sheet(who)), do(table, switch_rule, RULE, True).sheet(who)
    assert skills(sheet)["stealth"] >= max(before["hide"], before["move_silently"])
    assert [text for text in problems(sheet) if "skill" in text] == []


def test_what_is_printed_for_a_part_counts_once():
    table = short()
    monster = replace(table.library.creatures.find("ogre"), id="envoy", name="Envoy")
    table = do(table, save_entry, replace(monster, printed={"skill.diplomacy": 9, "skill.hide": 6}))
    table, who = with_monster("Envoy", table=table)
    assert totals(table.sheet(who), "skill.diplomacy", "skill.stealth", "skill.hide") == (9, 6, 6)


def test_a_familiar_has_its_masters_merged_ranks():
    table, who = with_character("skills = { Concentration = 4 }", table=short(), levels="wizard 1")
    table = do(table, add_companion, who, "familiar", table.library.creatures.find("cat"))
    cat = table.sheet(table.campaign.all(Creature)[-1].id)
    assert skills(cat)["spellcraft"] == 4 + cat.modifier("int")


@pytest.mark.parametrize("name", ["first", "second"])
def test_the_open_skills_fold_into_extras_that_help_a_related_check(name):
    body = 'skills = { "Craft (pottery)" = 2, "Extra (juggling)" = 1 }'
    sheet = sheet_of(body, table=short(name, extra=True))
    assert (stat_label(sheet, "skill.craft_pottery"), *totals(sheet, "skill.craft_pottery")) == ("Extra (pottery)", 2)
    assert [(line.value, line.when) for line in sheet.stat("skill.bluff").conditional] == [
        (2, "when related to juggling or pottery")
    ]
    assert [skill.name for skill in sheet.library.skills if skill.specialties] == ["Extra"]
    assert build_of(sheet).skills.left == 9
