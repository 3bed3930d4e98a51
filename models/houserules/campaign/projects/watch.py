"""One watch of work."""

from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from models.actions.clock import pass_time
from models.actions.fight.play import Deed, Play
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import HOUR
from models.core.dice import Dice
from models.core.errors import MusterError
from models.encounter.checks import Check
from models.encounter.records import Encounter
from models.houserules.campaign.crew import is_able
from models.houserules.campaign.projects.project import Consequence, Project, Role
from models.houserules.fields import rolled, skill_check


class Terms(Struct, frozen=True):
    """The rule's settings."""

    hours: int
    dice: int
    sides: int
    step: int  # over the DC, for each die more

    def progress(self, margin: int) -> Dice:
        return Dice(self.dice + max(0, margin) // self.step, self.sides)


def crew(table: Table, project: Project) -> list[Role]:
    return [role for role in project.roles if is_able(table, role.creature)]


def check_of(table: Table, role: Role, modifier: int = 0) -> Check:
    check = skill_check(table, role.creature, role.skill, role.dc)
    return replace(check, bonus=check.bonus.plus("Surroundings", modifier)) if modifier else check


def ready(table: Table, project_id: str) -> Project:
    """The project, if a watch can be worked on it."""
    project = Project.get(table.campaign, project_id)
    if Fight.running(table.campaign):
        raise MusterError("a fight is running; end it on the Encounter page")
    if project.done:
        raise MusterError(f"work on {project.name} has ended")
    if not crew(table, project):
        raise MusterError(f"nobody is at work on {project.name}; give someone a role")
    return project


class Watch(Deed, frozen=True, kw_only=True):
    kind = "project-watch"
    project: str
    terms: Terms

    def play(self, play: Play) -> str:
        project = ready(play.table, self.project)
        brought, met = _consequence(play, project), play.percent(project.chance)
        news = ([f"{brought.text}."] if brought else []) + ["There is an encounter!"] * met
        label = f"{project.name}, watch {project.watches + 1}"
        play.say(" ".join((f"{label}.", *news)))
        goals = {goal.id: goal for goal in project.goals}
        for role in crew(play.table, project):
            gain, goal = self._work(play, role, brought, goals[role.goal].name), goals[role.goal]
            goals[goal.id] = replace(goal, progress=goal.progress + gain)
        for before, goal in zip(project.goals, goals.values(), strict=True):
            if before.progress < goal.needed <= goal.progress:
                play.do(Change("", log=play.table.log(f"{project.name} reaches a goal: {goal.name}.", topic="event")))
        if met and (encounter := play.table.campaign.find(Encounter, project.encounter)):
            play.say(f"The encounter is {encounter.name}.", hidden=True)
        project = replace(
            project, goals=tuple(goals.values()), watches=project.watches + 1, latest=" ".join(news[::-1])
        )
        play.put(project.record(play.table.campaign))
        play.do(pass_time(play.table, self.terms.hours * HOUR))
        return label

    def _work(self, play: Play, role: Role, brought: Consequence | None, goal: str) -> int:
        outcome = play.roll(check_of(play.table, role, brought.modifier if brought else 0), final=True)
        gain = (
            play.roll_dice(self.terms.progress(outcome.margin), "progress", role.creature) if outcome.success else None
        )
        play.say(f"{play.name(role.creature)}, {rolled(outcome)}: {gain or 'nothing'} toward {goal}.", outcome.detail)
        return gain.total if gain else 0


def _consequence(play: Play, project: Project) -> Consequence | None:
    if not (tops := list(accumulate(each.weight for each in project.consequences))):
        return None
    roll = play.roll_dice(Dice(1, tops[-1])).total
    return next(each for each, top in zip(project.consequences, tops, strict=True) if roll <= top)
