"""What the listings of projects show, and what their forms foresee."""

from collections.abc import Iterator
from fractions import Fraction

from models.campaign.desk import Line
from models.campaign.table import Table
from models.core.clock import HOUR, moment_text
from models.core.words import listed, percent
from models.encounter.records import Encounter
from models.houserules.campaign.projects.odds import role_odds, watches_to
from models.houserules.campaign.projects.project import Goal, Project, Role, with_role
from models.houserules.campaign.projects.watch import Terms, check_of, crew, ready

_BAR = 10  # cells


def newest_first(table: Table, ended: bool = False) -> list[Project]:
    found = sorted(Project.all(table.campaign), key=lambda project: (not project.done, project.id), reverse=True)
    return [project for project in found if ended or not project.done]


def _running(table: Table) -> Iterator[tuple[Project, str]]:
    """Each with the words that tell its lines from another's."""
    running = newest_first(table)
    return ((project, f" ({project.name})" * (len(running) > 1)) for project in running)


def project_lines(table: Table) -> Iterator[Line]:
    for each in newest_first(table, ended=True):
        encounter = table.campaign.find(Encounter, each.encounter)
        risk = f"{each.chance}%" + (f": {encounter.name}" if encounter else "")
        cells = (each.name, str(each.watches), "Ended" if each.done else each.latest, risk)
        yield Line(each.id, cells, {"project": each.id}, dim=each.done)


def _watches(table: Table, terms: Terms, project: Project, goal: Goal) -> str:
    watches = watches_to(table, terms, project, goal)
    return "never, as things are" if watches is None else f"{float(watches):,.1f} watches" if watches else "reached"


def goal_lines(terms: Terms, table: Table) -> Iterator[Line]:
    for project, whose in _running(table):
        for goal in project.goals:
            filled = min(_BAR, _BAR * goal.progress // goal.needed)
            bar = f"{'■' * filled}{'□' * (_BAR - filled)}  {goal.progress} of {goal.needed}"
            cells = (goal.name + whose, bar, _watches(table, terms, project, goal))
            yield Line(goal.id, cells, {"project": project.id, "goal": goal.id})


def role_lines(terms: Terms, table: Table) -> Iterator[Line]:
    for project, whose in _running(table):
        goals = {goal.id: goal.name for goal in project.goals}
        for role in crew(table, project):
            check, (chance, mean) = check_of(table, role), role_odds(table, terms, project, role)
            who, skill = table.creature(role.creature).name, f"{check.label} {check.bonus.total:+}"
            cells = (who, skill, str(role.dc), goals[role.goal] + whose, percent(chance), f"{float(mean):.1f}")
            values = {"project": project.id, "creature": role.creature, "skill": role.skill, "dc": role.dc}
            yield Line(f"{project.id}:{role.creature}", cells, values | {"goal": role.goal})


def consequence_lines(table: Table) -> Iterator[Line]:
    for project, whose in _running(table):
        whole = sum(each.weight for each in project.consequences)
        for each in project.consequences:
            modifier = f"{each.modifier:+}" if each.modifier else ""
            cells = (each.text + whose, str(each.weight), percent(Fraction(each.weight, whole)), modifier)
            yield Line(f"{project.id}:{each.id}", cells, {"project": project.id, "consequence": each.id})


def role_outlook(terms: Terms, table: Table, project: str, creature: str, skill: str, dc: int, goal: str) -> str:
    role = Role(creature, skill, dc, goal)
    found = with_role(Project.get(table.campaign, project), role)
    (chance, mean), aim = role_odds(table, terms, found, role), next(each for each in found.goals if each.id == goal)
    gives = f"It succeeds {percent(chance)} of the time, for {float(mean):.1f} a watch on average."
    return f"{gives}\n{aim.name}: {_watches(table, terms, found, aim)}."


def watch_outlook(terms: Terms, table: Table, project: str, dice: str) -> str:
    found, campaign = ready(table, project), table.campaign
    names = listed(table.creature(role.creature).name for role in crew(table, found))
    until = moment_text(campaign.now + terms.hours * HOUR, campaign.calendar)
    return f"Rolling, in this order: {names}.\nUntil {until}, with a {found.chance}% chance of an encounter."
