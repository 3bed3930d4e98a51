"""The dead of the campaign, and the hour in which each can be harvested."""

from msgspec.structs import replace

from models.actions.events import TimeReached
from models.actions.health import is_slain
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import HOUR
from models.creature.creature import Creature, Effect
from models.encounter.vitality import DEAD, time_of_death
from models.houserules.state import State


class Body(State, frozen=True, kw_only=True):
    """Its owner is dead. One that has died since the clock last moved has no record yet."""

    kind = "materia/body"
    died: int
    harvested: bool = False


def bodies(table: Table) -> list[Body]:
    campaign = table.campaign
    marked = {effect.creature for effect in campaign.where(Effect, "entry", DEAD)}
    hurt = (table.sheet(each.id) for each in campaign.all(Creature) if each.damage or each.id in marked)
    dead = {sheet.creature.id: time_of_death(sheet) for sheet in hurt if is_slain(table, sheet)}
    fresh = (Body(id=f"{Body.kind}:{owner}", owner=owner, died=died or campaign.now) for owner, died in dead.items())
    return [Body.find(campaign, body.id) or body for body in fresh]


def note_deaths(table: Table, moved: TimeReached) -> Change:
    """Those found dead when the clock moves died where it stood. Those who live again are no longer bodies."""
    campaign, dead = table.campaign, {body.id: body for body in bodies(table)}
    known = {body.id: body for body in Body.all(campaign)}
    new = (
        replace(body, died=time_of_death(table.sheet(body.owner)) or moved.since).record(campaign)
        for body in dead.values()
        if body.id not in known
    )
    return Change("", tuple(new), tuple(body.record(campaign) for body in known.values() if body.id not in dead))


def why_spoiled(table: Table, body: Body) -> str:
    if body.harvested:
        return "has been harvested"
    return "has been dead for over an hour" if table.campaign.now - body.died > HOUR else ""


def fresh_bodies(table: Table) -> list[str]:
    return [body.owner for body in bodies(table) if not why_spoiled(table, body)]
