from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from models.actions.creatures import edit_creature, remove_creature
from models.actions.fight.play import answer
from models.actions.fight.setup.staging import add_encounter
from models.core.change import Change
from models.core.clock import HOUR
from models.core.errors import MusterError
from models.core.prompt import Prompt
from models.encounter.records import Encounter
from models.houserules.campaign.projects.odds import role_odds, watches_to
from models.houserules.campaign.projects.project import Consequence, Project
from models.houserules.campaign.projects.watch import Terms
from models.houserules.campaign.skill_challenges.challenge import Challenge, winning_chance
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule
from tests.builders import do, with_character

TERMS = Terms(4, 1, 6, 5)


def action(table, label):
    return next(each for desk in table.ruleset.desks for each in desk.actions if each.label == label)


def run(table, label, **values):
    return do(table, action(table, label).perform, values)


def listed(table):
    return [[line.cells for line in listing.lines(table)] for desk in table.ruleset.desks for listing in desk.listings]


def pair(rule):
    table, first = with_character(rules=[rule])
    table, second = with_character(table=table, name="Cora")
    return table, first, second


def challenge(to_win=6):
    table, *party = pair("skill-challenges")
    table = run(table, "Begin a skill challenge", name="Council", to_win=to_win, to_lose=3, dc=11)
    return table, {"challenge": state(table).id}, party


def state(table, kind=Challenge):
    return kind.all(table.campaign)[0]


def roll(table, which, who, die):
    return run(table, "Roll in a skill challenge", **which, creature=who, skill="listen", dc=11, die=die)


@pytest.mark.parametrize(("to_win", "chance"), [(6, Fraction(37, 256)), (4, Fraction(22, 64))])
def test_the_chance_of_winning_at_even_odds_is_binomial(to_win, chance):
    table, which, party = challenge(to_win)
    for who in party:
        table = run(table, "Choose a skill for a challenge", **which, creature=who, skill="listen", dc=11)
    assert winning_chance(table, state(table)) == chance


def test_one_with_no_skill_sits_out_in_the_odds_until_left_out():
    table, which, (first, second) = challenge(3)
    table = run(table, "Choose a skill for a challenge", **which, creature=first, skill="listen", dc=11)
    assert winning_chance(table, state(table)) == Fraction(1, 8)
    table = run(table, "Leave someone out of a challenge", **which, creature=second)
    assert winning_chance(table, state(table)) == Fraction(1, 2)


def test_four_successes_before_three_failures_win():
    table, which, party = challenge(4)
    for who, die in zip(party * 3, (11, 10, 20, 1, 15, 12), strict=True):
        table = roll(table, which, who, die)
    assert listed(table) == [[("Council", "4 of 4  ●●●●", "2 of 3  ✕✕○", "3", "Won")], []]


def test_sitting_out_a_round_is_a_failure_and_nobody_rolls_twice():
    table, which, (first, _) = challenge()
    table = roll(table, which, first, 15)
    with pytest.raises(MusterError, match="from the list"):
        roll(table, which, first, 15)
    table = run(table, "End a challenge's round", **which)
    assert (state(table).successes, state(table).failures, state(table).round) == (1, 1, 2)
    assert state(run(table, "End a challenge's round", **which)).result == "lost"


def test_the_fallen_and_the_removed_cost_no_failures():
    table, which, (first, second) = challenge()
    table = do(do(table, edit_creature, first, "test", damage=50), remove_creature, second)
    assert state(run(table, "End a challenge's round", **which)).failures == 0
    assert winning_chance(table, state(table)) == 0


def project(needed=10, consequences=(), **fields):
    table, *party = pair("projects")
    table = run(table, "Begin a project", name="Ship", goal="Hull", needed=needed, chance=0, encounter="")
    found = replace(state(table, Project), consequences=consequences, **fields)
    table = table.after(Change("", (found.record(table.campaign),)))
    for who in party:
        role = {"creature": who, "skill": "listen", "dc": 11, "goal": found.goals[0].id}
        table = run(table, "Give a role in a project", project=found.id, **role)
    return table, found.id


def watch(table, project_id, dice):
    return action(table, "Work a watch on a project").perform(table, {"project": project_id, "dice": dice})


@pytest.mark.parametrize(("die", "gain"), [(10, "nothing"), (11, "(1d6"), (15, "(1d6"), (16, "(2d6")])
def test_progress_is_a_die_and_another_for_each_five_over(die, gain):
    table, project_id = project()
    assert gain in watch(table, project_id, f"{die} 1").log[1].text


def test_a_watch_takes_the_settings_hours_and_its_consequence_counts_on_the_checks():
    table, project_id = project(consequences=(Consequence("c", "Rain", 1, -2),))
    change = watch(table, project_id, "12 1")
    assert [line.text for line in change.log[:2]] == [
        "Ship, watch 1. Rain.",
        "Bren, Listen 10 (12-2) against DC 11: nothing toward Hull.",
    ]
    assert table.after(change).campaign.now - table.campaign.now == 4 * HOUR
    table = do(table, set_rule, RULES["projects"], "hours", 6)
    assert table.after(watch(table, project_id, "")).campaign.now - table.campaign.now == 6 * HOUR


def test_players_who_roll_their_own_dice_are_asked_for_each():
    table, project_id = project()
    table = table.after(Change("", (replace(table.campaign.info, own_dice=True),)))
    table = table.after(watch(table, project_id, ""))
    for given in ("16", "11", "2"):
        table = do(table, answer, table.campaign.all(Prompt)[0].id, given)
    assert listed(table)[1] == [("Hull", "■■■■■■■■■■  11 of 10", "reached")]


def test_an_encounter_is_named_only_to_the_gm():
    table, project_id = project()
    table = do(table, add_encounter, "Sahuagin")
    values = {"name": "Ship", "chance": 100, "encounter": table.campaign.all(Encounter)[0].id}
    log = watch(run(table, "Change a project", project=project_id, **values), project_id, "1 1").log
    assert [(line.text, line.hidden) for line in (log[0], log[-1])] == [
        ("Ship, watch 1. There is an encounter!", False),
        ("The encounter is Sahuagin.", True),
    ]


@pytest.mark.parametrize("needed", [1, 2, 9, 30])
def test_the_mean_number_of_watches_agrees_with_counting_every_roll(needed):
    table, _ = project(needed, (Consequence("a", "Calm", 3), Consequence("b", "Rain", 1, -5)))
    gains = {}
    for share, none, one, two in ((Fraction(3, 4), 10, 5, 5), (Fraction(1, 4), 15, 5, 0)):
        for first, second in product(enumerate((none, one, two)), repeat=2):
            count = first[0] + second[0]
            for faces in product(range(1, 7), repeat=count):
                gains[sum(faces)] = gains.get(sum(faces), 0) + share * first[1] * second[1] / 400 / 6**count

    @cache
    def mean(left):
        return (1 + sum(p * mean(left - gain) for gain, p in gains.items() if gain)) / (1 - gains[0]) if left > 0 else 0

    found = state(table, Project)
    assert watches_to(table, TERMS, found, found.goals[0]) == mean(needed)
    assert role_odds(table, TERMS, found, found.roles[0]) == (Fraction(7, 16), Fraction(35, 16))


def test_a_goal_that_nobody_works_toward_is_never_reached_and_goes_with_its_roles():
    table, project_id = project()
    table = run(table, "Add a goal to a project", project=project_id, name="Rigging", needed=5)
    table = run(table, "Remove a project's goal", project=project_id, goal=state(table, Project).goals[0].id)
    assert listed(table)[1:3] == [[("Rigging", "□□□□□□□□□□  0 of 5", "never, as things are")], []]
    with pytest.raises(MusterError, match="give someone a role"):
        watch(table, project_id, "")


def test_a_project_outlasts_its_rule_and_the_skill_list_of_its_roles():
    table, project_id = project()
    before, short = listed(table), RULES["short-skill-list"]
    table = do(table, switch_rule, RULES["projects"], False)
    assert listed(table) == []
    table = do(table, switch_rule, RULES["projects"], True)
    assert listed(table) == before
    table, role = do(table, switch_rule, short, True), state(table, Project).roles[0]
    values = {"creature": role.creature, "skill": "perception", "dc": 11, "goal": role.goal}
    table = run(table, "Give a role in a project", project=project_id, **values)
    for each in (table, do(table, switch_rule, short, False)):
        assert state(each.after(watch(each, project_id, "20 20")), Project).goals[0].progress >= 4
