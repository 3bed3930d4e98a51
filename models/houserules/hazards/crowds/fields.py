"""The fields of the forms about crowds."""

from collections.abc import Iterator

from models.campaign.desk import Number, OneOf, Option, Text, Tick, Values
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.encounter.records import Figure
from models.houserules.fields import one_of, open_fights
from models.houserules.hazards.crowds.crowd import ATTITUDES, MOODS, Crowd, crowd_around, crowds_in, get_crowd, name_of
from models.stats.size import Size


def _all_crowds(table: Table, _: Values) -> Iterator[Option]:
    fights = open_fights(table)
    for fight in fights:
        where = f" ({fight.encounter.name})" * (len(fights) > 1)
        yield from (Option(crowd.id, name_of(table, crowd) + where) for crowd in crowds_in(table, fight))


def at_hand(table: Table, actor: str = "") -> list[Crowd]:
    """Those of the running fight but the actor itself. First is the one that it is in, or else the one that acts."""
    fight, around = Fight.running(table.campaign), crowd_around(table, actor)
    first = around.id if around else fight.encounter.turn if fight else ""
    others = (crowd for crowd in crowds_in(table, fight) if not actor or crowd.owner != actor)
    return sorted(others, key=lambda crowd: crowd.id != first)


def _at_hand(table: Table, values: Values) -> Iterator[Option]:
    return (Option(crowd.id, name_of(table, crowd)) for crowd in at_hand(table, values.get("actor") or ""))


def _state(table: Table, crowd_id: str, names: tuple[str, ...]) -> Values:
    crowd = get_crowd(table, crowd_id)
    found = {name: getattr(crowd, name) for name in names}
    return {name: value.value if isinstance(value, Size) else value for name, value in found.items()}


def crowd_field(*filled: str, anywhere: bool = False) -> OneOf:
    """Choosing a crowd puts its state in the `filled` fields."""
    options = _all_crowds if anywhere else _at_hand
    return OneOf("crowd", "Crowd", options, "there is no crowd", lambda table, chosen: _state(table, chosen, filled))


def _kinds(table: Table, _: Values) -> Iterator[Option]:
    yield Option("", "Any: just a size and a speed")
    kinds = {kind.id: kind.name for kind in (*table.library.races, *table.library.creatures)}
    yield from (Option(*kind) for kind in kinds.items())


def _build(table: Table, members: str) -> Values:
    race = table.library.race(members)
    return {"size": race.size.value, "speed": race.speed} if members else {}


def _creatures(table: Table, values: Values) -> Iterator[Option]:
    if figure := table.campaign.find(Figure, values.get("crowd")):
        present = Fight.of(table.campaign, figure.encounter).creatures
        yield from (Option(each, table.creature(each).name) for each in present if each != figure.creature)


def _headings(table: Table, values: Values) -> Iterator[Option]:
    """The way that it went last comes first."""
    creature = values.get("actor") or ""
    crowd = crowd_around(table, creature)
    last = crowd.inside[creature].heading if crowd else "with"
    ways = {"with": "With the flow", "across": "Across the flow (-2)", "against": "Against the flow (-4)"}
    return (Option(way, ways[way]) for way in sorted(ways, key=lambda way: way != last))


MEMBERS = OneOf("members", "Members", _kinds, fills=_build)
SIZE = one_of("size", "Their size", {size: size.title() for size in (Size.MEDIUM, *Size)})
SPEED = Number("speed", "Their speed", 30, most=1000, unit="ft")
ATTITUDE = one_of("attitude", "Attitude", {each: each for each in ("indifferent", *ATTITUDES)})
MOOD = one_of("mood", "It is", MOODS)
TOWARD = Text("toward", "Toward", "the north gate")
HEAVY = Tick("heavy", "Heavy: more than one creature a square")
CORNERED = Tick("cornered", "It cannot flee")
SKITTISH = Tick("skittish", "It panics once someone is hurt", True)
CREATURE = OneOf("creature", "Who", _creatures, "there is nobody else in the encounter")
HEADING = OneOf("heading", "Moving", _headings)
