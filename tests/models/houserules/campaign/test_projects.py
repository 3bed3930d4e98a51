from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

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
from models.houserules.registry import RULES
from models.houserules.switches import set_rule, switch_rule
from tests.builders import do
from tests.desk_builders import action_of, use
from tests.models.houserules.campaign.crews import listed, pair

TERMS = Terms(4, 1, 6, 5)


def project_of(table):
    return Project.all(table.campaign)[0]


def project(needed=10, consequences=(), **fields):
    table, *party = pair("projects")
    table = use(table, "Begin a project", name="Ship", goal="Hull", needed=needed, chance=0, encounter="")
    found = replace(project_of(table), consequences=consequences, **fields)
    table = table.after(Change("", (found.record(table.campaign),)))
    for who in party:
        role = {"creature": who, "skill": "listen", "dc": 11, "goal": found.goals[0].id}
        table = use(table, "Give a role in a project", project=found.id, **role)
    return table, found.id


def watch(table, project_id, dice):
    return action_of(table, "Work a watch on a project").perform(table, {"project": project_id, "dice": dice})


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
    log = watch(use(table, "Change a project", project=project_id, **values), project_id, "1 1").log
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

    found = project_of(table)
    assert watches_to(table, TERMS, found, found.goals[0]) == mean(needed)
    assert role_odds(table, TERMS, found, found.roles[0]) == (Fraction(7, 16), Fraction(35, 16))


def test_a_goal_that_nobody_works_toward_is_never_reached_and_goes_with_its_roles():
    table, project_id = project()
    table = use(table, "Add a goal to a project", project=project_id, name="Rigging", needed=5)
    table = use(table, "Remove a project's goal", project=project_id, goal=project_of(table).goals[0].id)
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
    table, role = do(table, switch_rule, short, True), project_of(table).roles[0]
    values = {"creature": role.creature, "skill": "perception", "dc": 11, "goal": role.goal}
    table = use(table, "Give a role in a project", project=project_id, **values)
    for each in (table, do(table, switch_rule, short, False)):
        assert project_of(each.after(watch(each, project_id, "20 20"))).goals[0].progress >= 4
