"""A crowd's state, and finding the crowds of an encounter. A mob is one of them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.actions.fight.parts import adjusted
from models.campaign.campaign import Campaign
from models.campaign.fight import Fight
from models.campaign.records import RuleState
from models.campaign.table import Table
from models.core.dice import Dice
from models.core.errors import MusterError
from models.encounter.records import Encounter, Figure
from models.encounter.vitality import is_out
from models.houserules.state import State
from models.stats.size import Size, resized

MOB = "mob"  # the tag of a creature that is a crowd
WALK, RUN = 30, 4

Mood = Literal["standing", "calm", "walking", "running", "panicked"]
Way = Literal["with", "across", "against"]  # the flow
Carried = Literal["ask", "resists", "yields"]
MOODS: dict[Mood, str] = {
    "standing": "standing about",
    "calm": "moving calmly",
    "walking": "walking from danger",
    "running": "running",
    "panicked": "panicked",
}
ATTITUDES = ("hostile", "unfriendly", "indifferent", "friendly", "helpful")


class Terms(Struct, frozen=True):
    """The settings in force. Each of the two rules adjusts its own."""

    crowds: bool = False
    mobs: bool = False
    damage: Dice = Dice(1, 6)  # of Medium members
    attitude_step: int = 5


class Presence(Struct, frozen=True):
    """How one creature fares in a crowd."""

    heading: Way = "with"
    carried: Carried = "ask"


class Crowd(State, frozen=True):
    """Its id is its figure's, and a mob's owner is its creature.

    What a fight changes is kept in a second, passing record, so that the encounter can be reset to the first.
    """

    kind = "crowds/crowd"
    members: str = ""  # a race or a monster, if they are of one
    size: Size = Size.MEDIUM
    speed: int = 30
    heavy: bool = False
    attitude: str = "indifferent"
    mood: Mood = "standing"
    cornered: bool = False
    skittish: bool = True  # it panics once someone is hurt
    toward: str = ""
    flows: bool = False  # it moved on its last turn
    moved_in: int | None = None  # the round in which it last took its turn
    inside: dict[str, Presence] = {}  # by creature

    @classmethod
    def records(cls, campaign: Campaign, figure: Figure) -> list[RuleState]:
        """The one in force is last."""
        kept = campaign.where(RuleState, "encounter", figure.encounter)
        own = (each for each in kept if each.rule == cls.kind and each.data.get("figure") == figure.id)
        return sorted(own, key=lambda each: each.passing)

    @classmethod
    def at(cls, campaign: Campaign, figure: Figure) -> "Crowd | None":
        records = cls.records(campaign, figure)
        return replace(cls._read(records[-1]), id=figure.id, owner=figure.creature or "") if records else None

    def record(self, campaign: Campaign) -> RuleState:
        figure = campaign.get(Figure, self.id)
        passing = campaign.get(Encounter, figure.encounter).stage != "prepared"
        before = (each.id for each in self.records(campaign, figure) if each.passing == passing)
        plain = State.record(replace(self, id=next(before, self.id + "-fought" * passing), owner=""), campaign)
        return replace(plain, encounter=figure.encounter, passing=passing, data=plain.data | {"figure": figure.id})

    @property
    def stampedes(self) -> bool:
        return self.mood in ("running", "panicked")

    @property
    def feet(self) -> int:
        """How far it moves on its turn."""
        paces = {"standing": 0, "calm": self.speed, "walking": WALK}
        return 0 if self.cornered else paces.get(self.mood, RUN * self.speed)


def terms(table: Table) -> Terms:
    return adjusted(table, Terms())


def crowd_damage(table: Table, crowd: Crowd) -> Dice:
    return resized(terms(table).damage, crowd.size.steps)


def crowd_of(table: Table, figure: Figure) -> Crowd | None:
    """None for any other figure, and for one whose rule is off."""
    if not figure.creature:
        return Crowd.at(table.campaign, figure) if terms(table).crowds else None
    if not table.creature(figure.creature).templates or not (sheet := table.sheet(figure.creature)).has(f"has:{MOB}"):
        return None
    if not terms(table).mobs or is_out(sheet):
        return None
    fresh = Crowd(id=figure.id, owner=figure.creature, mood="calm", skittish=False)
    kept = Crowd.at(table.campaign, figure) or fresh
    return replace(kept, members=sheet.creature.race, size=sheet.size, speed=sheet.stat("speed").total, heavy=True)


def crowds_in(table: Table, fight: Fight | None) -> Iterator[Crowd]:
    figures = (figure for figure in (fight.figures if fight else ()) if not figure.gone)
    return filter(None, (crowd_of(table, figure) for figure in figures))


def get_crowd(table: Table, crowd_id: str) -> Crowd:
    figure = table.campaign.find(Figure, crowd_id)
    if figure and (crowd := crowd_of(table, figure)):
        return crowd
    raise MusterError("that crowd is no longer in the encounter")


def fight_of(table: Table, crowd: Crowd) -> Fight:
    return Fight.of(table.campaign, table.campaign.get(Figure, crowd.id).encounter)


def name_of(table: Table, crowd: Crowd) -> str:
    return fight_of(table, crowd).name(table.campaign.get(Figure, crowd.id))


def those_inside(table: Table, crowd: Crowd) -> list[str]:
    """Without any who have left the fight."""
    return [each for each in fight_of(table, crowd).creatures if each in crowd.inside] if crowd.inside else []


def recorded_crowds(table: Table) -> Iterator[Crowd]:
    """Those of the running fight that have a record, which is all that anyone can be in. It is quick with none."""
    for figure_id in dict.fromkeys(each.data["figure"] for each in _running_records(table)):
        figure = table.campaign.find(Figure, figure_id)
        if figure and not figure.gone and (crowd := crowd_of(table, figure)):
            yield crowd


def has_had_crowds(table: Table) -> bool:
    return bool(_running_records(table))


def _running_records(table: Table) -> list[RuleState]:
    fight, kept = Fight.running(table.campaign), table.campaign.where(RuleState, "rule", Crowd.kind)
    return [each for each in kept if fight and each.encounter == fight.encounter.id]


def crowd_around(table: Table, creature: str) -> Crowd | None:
    """In the fight that is running."""
    return next((crowd for crowd in recorded_crowds(table) if creature in crowd.inside), None)
