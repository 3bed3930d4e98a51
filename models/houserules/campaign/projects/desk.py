"""The controls of projects."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict, replace

from models.actions.fight.play import perform
from models.campaign.desk import Desk, Heading, Listing, Number, OneOf, Option, RuleAction, Text, Tick, Values
from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.encounter.records import Encounter
from models.houserules.campaign.crew import PAGE, skill_options
from models.houserules.campaign.projects import lines
from models.houserules.campaign.projects import project as edits
from models.houserules.campaign.projects.project import MOST_PROGRESS, Project
from models.houserules.campaign.projects.watch import Terms, Watch
from models.houserules.fields import creature_field


def _projects(table: Table, _: Values, ended: bool = False) -> Iterator[Option]:
    return (Option(each.id, each.name) for each in lines.newest_first(table, ended))


def _goals(table: Table, values: Values) -> Iterator[Option]:
    project = Project.find(table.campaign, values["project"])
    return (Option(goal.id, goal.name) for goal in (project.goals if project else ()))


def _consequences(table: Table, values: Values) -> Iterator[Option]:
    project = Project.find(table.campaign, values["project"])
    return (Option(each.id, each.text) for each in (project.consequences if project else ()))


def _encounters(table: Table, values: Values) -> Iterator[Option]:
    project = Project.find(table.campaign, values.get("project", ""))
    yield Option("", "The GM's choice")
    for each in table.campaign.all(Encounter):
        if each.stage == "prepared" or (project and each.id == project.encounter):
            yield Option(each.id, each.name)


def _of_project(table: Table, project_id: str) -> Values:
    project = Project.get(table.campaign, project_id)
    return {"name": project.name, "chance": project.chance, "encounter": project.encounter}


def _of_line(table: Table, line_id: str) -> Values:
    """The fields of the goal or the consequence with this id."""
    found = (asdict(line) for each in Project.all(table.campaign) for line in (*each.goals, *each.consequences))
    fields = next(line for line in found if line["id"] == line_id)
    return {name: value for name, value in fields.items() if name != "id"}


def work(terms: Terms, table: Table, project: str, dice: str = "") -> Change:
    words = dice.replace(",", " ").split()
    if not all(word.isdecimal() and len(word) < 4 for word in words):
        raise MusterError(f'"{dice}" is not a list of d20s; write it like "14 7 19"')
    return perform(table, Watch(project=project, terms=terms), map(int, words))


_PROJECT = OneOf("project", "Project", _projects, "no project is under way; begin one")
_GOAL = OneOf("goal", "Goal", _goals, "the project has no goal; add one")
_NEEDED = Number("needed", "Progress needed", 30, 1, MOST_PROGRESS)


def _project_listing(terms: Terms, chance: int) -> Listing:
    name, any_one = Text("name", "Name", "Mend the ship"), replace(_PROJECT, options=partial(_projects, ended=True))
    risk = (
        Number("chance", "Chance of an encounter a watch", chance, most=100, unit="%"),
        OneOf("encounter", "The encounter", _encounters),
    )
    dice = Text("dice", "The players' d20s", "14 7 19; Muster rolls any that are left out")
    watch = RuleAction(
        "Work a watch on a project",
        "",
        (_PROJECT, dice),
        partial(work, terms),
        partial(lines.watch_outlook, terms),
        "Work a watch",
    )
    ending = (any_one, Tick("remove", "Remove it from the campaign"))
    return Listing(
        "Projects",
        (Heading("Project", 20), Heading("Watches", 7, "^"), Heading("The last watch"), Heading("Encounter", 22)),
        lines.project_lines,
        "Begin a project. Then add its goals, give out roles, and work watch by watch.",
        (
            watch,
            RuleAction(
                "Begin a project",
                "",
                (name, Text("goal", "First goal", "Hull"), _NEEDED, *risk),
                edits.begin,
                button="Begin",
            ),
            RuleAction(
                "Change a project", "", (replace(any_one, fills=_of_project), name, *risk), edits.edit, button="Change"
            ),
            RuleAction(
                "End or resume a project",
                "One that has ended is taken up again.",
                ending,
                edits.finish,
                button="End or resume",
            ),
        ),
    )


def _goal_listing(terms: Terms) -> Listing:
    name, progress = Text("name", "Name", "Rigging"), Number("progress", "Progress so far")
    changing = (_PROJECT, replace(_GOAL, fills=_of_line), name, _NEEDED, progress)
    return Listing(
        "Goals",
        (Heading("Goal"), Heading("Progress", 30), Heading("Still takes, on average", 22, ">")),
        partial(lines.goal_lines, terms),
        "A project under way has its goals here.",
        (
            RuleAction("Change a project's goal", "", changing, edits.put_goal, button="Change"),
            RuleAction("Add a goal to a project", "", (_PROJECT, name, _NEEDED), edits.put_goal, button="Add"),
            RuleAction(
                "Remove a project's goal",
                "Its roles go with it.",
                (_PROJECT, _GOAL),
                edits.remove_goal,
                button="Remove",
            ),
        ),
    )


def _role_listing(terms: Terms) -> Listing:
    who = creature_field("creature", "Who")
    role = (_PROJECT, who, OneOf("skill", "Skill", skill_options), Number("dc", "DC", 15, most=100), _GOAL)
    return Listing(
        "Roles",
        (
            Heading("Who", 16),
            Heading("Skill"),
            Heading("DC", 4, "^"),
            Heading("Goal"),
            Heading("Chance", 7, ">"),
            Heading("A watch", 8, ">"),
        ),
        partial(lines.role_lines, terms),
        "Give each character a role: a skill, a DC, and the goal that they work toward.",
        (
            RuleAction(
                "Give a role in a project",
                "It replaces any that they have in it.",
                role,
                edits.put_role,
                partial(lines.role_outlook, terms),
                "Give a role",
            ),
            RuleAction("Take someone off a project", "", (_PROJECT, who), edits.remove_role, button="Take off"),
        ),
    )


def _consequence_listing() -> Listing:
    which = OneOf("consequence", "Consequence", _consequences, "the project's table is empty")
    fields = (
        Text("text", "What happens", "The tide floods the slip"),
        Number("weight", "Weight against the others", 1, 1, 100),
        Number("modifier", "On that watch's checks", 0, -20, 20),
    )
    return Listing(
        "Consequences",
        (
            Heading("Each watch brings one of these"),
            Heading("Weight", 6, ">"),
            Heading("Chance", 7, ">"),
            Heading("On checks", 9, ">"),
        ),
        lines.consequence_lines,
        "A project under way has a table here of what its surroundings may bring.",
        (
            RuleAction(
                "Change a project's consequence",
                "",
                (_PROJECT, replace(which, fills=_of_line), *fields),
                edits.put_consequence,
                button="Change",
            ),
            RuleAction("Add a consequence to a project", "", (_PROJECT, *fields), edits.put_consequence, button="Add"),
            RuleAction(
                "Remove a project's consequence", "", (_PROJECT, which), edits.remove_consequence, button="Remove"
            ),
        ),
        "Surroundings",
    )


def desk(terms: Terms, chance: int) -> Desk:
    listings = (_project_listing(terms, chance), _goal_listing(terms), _role_listing(terms), _consequence_listing())
    return Desk("Projects", PAGE, listings)
