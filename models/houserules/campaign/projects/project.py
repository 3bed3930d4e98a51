"""A project, and the GM's changes to it."""

from msgspec import Struct
from msgspec.structs import replace

from models.campaign.table import Table
from models.core.change import Change
from models.core.errors import MusterError
from models.houserules.campaign.crew import named
from models.houserules.state import State

MOST_PROGRESS = 500  # of one goal, whose expected watches are worked out point by point


class Goal(Struct, frozen=True):
    id: str
    name: str
    needed: int
    progress: int = 0


class Role(Struct, frozen=True):
    creature: str
    skill: str
    dc: int
    goal: str


class Consequence(Struct, frozen=True):
    """A line of the table that is rolled on as each watch begins."""

    id: str
    text: str
    weight: int = 1
    modifier: int = 0  # on that watch's checks


_TO_START = (  # each with its weight and its modifier
    ("Nothing hinders the work", 4, 0),
    ("Foul weather sets in", 2, -2),
    ("A tool breaks, and another must be made to serve", 1, -4),
    ("Someone has been watching, and leaves tracks", 1, 0),
    ("Good materials turn up close by", 2, 2),
)


class Project(State, frozen=True, kw_only=True):
    kind = "projects/project"
    name: str
    goals: tuple[Goal, ...] = ()
    roles: tuple[Role, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    chance: int = 0  # in 100, of an encounter in each watch
    encounter: str = ""  # the prepared one that it is
    watches: int = 0
    latest: str = ""  # what the last watch brought
    done: bool = False


def _saved(table: Table, project: Project, what: str) -> Change:
    return Change(f"{project.name}: {what}", (project.record(table.campaign),))


def begin(table: Table, name: str, goal: str, needed: int, chance: int, encounter: str = "") -> Change:
    name = named(name, "a project")
    first = Goal(table.new_id(), " ".join(goal.split()) or name, needed)
    lines = tuple(Consequence(table.new_id(), *line) for line in _TO_START)
    project = Project(
        id=table.new_id(), name=name, goals=(first,), consequences=lines, chance=chance, encounter=encounter
    )
    return replace(_saved(table, project, "begin"), log=table.log(f"A project begins: {name}."))


def edit(table: Table, project: str, name: str, chance: int, encounter: str = "") -> Change:
    found = Project.get(table.campaign, project)
    return _saved(table, replace(found, name=named(name, "a project"), chance=chance, encounter=encounter), "change")


def finish(table: Table, project: str, remove: bool = False) -> Change:
    """The party decides when it is enough. One that was finished is taken up again."""
    found = Project.get(table.campaign, project)
    if remove:
        return Change(f"Remove {found.name}", deleted=(found.record(table.campaign),))
    if found.done:
        return _saved(table, replace(found, done=False), "take up again")
    totals = "".join(f"; {goal.name} {goal.progress} of {goal.needed}" for goal in found.goals)
    log = table.log(f"Work ends on {found.name}{totals}.", topic="event")
    return replace(_saved(table, replace(found, done=True), "enough"), log=log)


def put_goal(table: Table, project: str, name: str, needed: int, progress: int = 0, goal: str = "") -> Change:
    """With `goal`, that one is changed."""
    found = Project.get(table.campaign, project)
    new = Goal(goal or table.new_id(), named(name, "a goal"), needed, progress)
    if any(each.id != new.id and each.name.casefold() == new.name.casefold() for each in found.goals):
        raise MusterError(f'{found.name} has a goal called "{new.name}" already')
    goals = {each.id: each for each in (*found.goals, new)}
    return _saved(table, replace(found, goals=tuple(goals.values())), new.name)


def remove_goal(table: Table, project: str, goal: str) -> Change:
    """The roles that work toward it go too."""
    found = Project.get(table.campaign, project)
    goals, roles = tuple(g for g in found.goals if g.id != goal), tuple(r for r in found.roles if r.goal != goal)
    return _saved(table, replace(found, goals=goals, roles=roles), "remove a goal")


def with_role(project: Project, role: Role) -> Project:
    return replace(project, roles=tuple({each.creature: each for each in (*project.roles, role)}.values()))


def put_role(table: Table, project: str, creature: str, skill: str, dc: int, goal: str) -> Change:
    found = with_role(Project.get(table.campaign, project), Role(creature, skill, dc, goal))
    return _saved(table, found, f"{table.creature(creature).name}'s role")


def remove_role(table: Table, project: str, creature: str) -> Change:
    found, name = Project.get(table.campaign, project), table.creature(creature).name
    if (roles := tuple(role for role in found.roles if role.creature != creature)) == found.roles:
        raise MusterError(f"{name} has no role in {found.name}")
    return _saved(table, replace(found, roles=roles), f"{name} leaves")


def put_consequence(table: Table, project: str, text: str, weight: int, modifier: int, consequence: str = "") -> Change:
    """With `consequence`, that one is changed."""
    found = Project.get(table.campaign, project)
    if not (text := " ".join(text.split()).rstrip(".")):
        raise MusterError("say what happens")
    lines = (*found.consequences, Consequence(consequence or table.new_id(), text, weight, modifier))
    return _saved(table, replace(found, consequences=tuple({each.id: each for each in lines}.values())), "consequences")


def remove_consequence(table: Table, project: str, consequence: str) -> Change:
    found = Project.get(table.campaign, project)
    lines = tuple(each for each in found.consequences if each.id != consequence)
    return _saved(table, replace(found, consequences=lines), "remove a consequence")
