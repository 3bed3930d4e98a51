"""Places that gather Materia as the clock runs."""

from collections.abc import Iterator

from msgspec.structs import replace

from models.campaign.desk import Heading, Line, Listing, Number, OneOf, Option, RuleAction, Text, Values
from models.campaign.table import Table
from models.core.change import Change
from models.core.clock import DAY, HOUR, MONTH, WEEK, YEAR
from models.core.errors import MusterError
from models.core.money import GP
from models.houserules.crafting.materia.stocks import Essence, gp, move
from models.houserules.fields import creature_field, one_of
from models.houserules.state import State

_PERIODS = {"day": DAY, "week": WEEK, "month": MONTH, "year": YEAR, "hour": HOUR}


class Place(State, frozen=True, kw_only=True):
    kind = "materia/place"
    name: str
    essence: str
    rate: int  # gold pieces in each period
    period: str = "day"
    most: int = 0  # 0 is no limit
    since: int = 0
    had: int = 0  # gold pieces, at that time

    def holds(self, now: int) -> int:
        gathered = self.had + self.rate * (now - self.since) // _PERIODS[self.period]
        return min(gathered, self.most or gathered)


def put_place(
    table: Table, name: str, essence: str, rate: int, period: str = "day", most: int = 0, place: str = ""
) -> Change:
    """Add one, or change the one given. What it has gathered stays."""
    if not name:
        raise MusterError("a place needs a name")
    now, before = table.campaign.now, Place.get(table.campaign, place) if place else None
    made = Place(id=place or table.new_id(), name=name, essence=essence or name, rate=rate, period=period, most=most)
    if before and (before.rate, before.period, before.most) == (rate, period, most):
        made = replace(made, since=before.since, had=before.had)
    else:
        made = replace(made, since=now, had=before.holds(now) if before else 0)
    log = table.log(f"{name} gathers {rate:,} gp of {Essence.named(made.essence)} Materia each {period}.")
    return Change(f"{'Change' if before else 'Add'} {name}", (made.record(table.campaign),), log=log)


def collect(table: Table, place: str, collector: str) -> Change:
    found, now = Place.get(table.campaign, place), table.campaign.now
    if not (gold := found.holds(now)):
        raise MusterError(f"{found.name} has gathered nothing yet")
    # A place that is not full keeps its count of time, and so the part of a gold piece that it is gathering.
    emptied = replace(found, since=now, had=0) if gold == found.most else replace(found, had=found.had - gold)
    gained = move(table, collector, Essence.named(found.essence), gold * GP, f"collected at {found.name}")
    return gained.then(Change("", (emptied.record(table.campaign),)))


def remove_place(table: Table, place: str) -> Change:
    found = Place.get(table.campaign, place)
    log = table.log(f"{found.name} gathers no more Materia.")
    return Change(f"Remove {found.name}", deleted=(found.record(table.campaign),), log=log)


def _options(table: Table, _: Values) -> Iterator[Option]:
    return (Option(place.id, place.name) for place in Place.all(table.campaign))


def _fields(place: Place) -> Values:
    return {
        "name": place.name,
        "essence": place.essence,
        "rate": place.rate,
        "period": place.period,
        "most": place.most,
    }


def _outlook(table: Table, place: str, collector: str) -> str:
    found = Place.get(table.campaign, place)
    return f"It holds {gp(found.holds(table.campaign.now) * GP)} of {Essence.named(found.essence)} Materia."


def _lines(table: Table) -> Iterator[Line]:
    for place in Place.all(table.campaign):
        holds = f"{place.holds(table.campaign.now):,}{f' of {place.most:,}' if place.most else ''} gp"
        cells = (place.name, place.essence, f"{place.rate:,} gp each {place.period}", holds)
        yield Line(place.id, cells, {"place": place.id})


_PLACE = OneOf("place", "Place", _options, "there are no places yet")
_TERMS = (
    Text("name", "Name", "Such as: the Ember Pool"),
    Text("essence", "Type", "Such as: fire"),
    Number("rate", "Gathers", 10, unit="gp"),
    one_of("period", "In each", {name: name for name in _PERIODS}),
    Number("most", "Holds at most", unit="gp", zero="No limit"),
)
_ABOUT = "The words of its type are the tags by which Muster suggests what its Materia suits."
LISTING = Listing(
    "Places",
    (Heading("Place"), Heading("Type", 16), Heading("Gathers", 20, ">"), Heading("Holds", 18, ">")),
    _lines,
    "Add a place, and it gathers Materia of its type as the clock runs.",
    (
        RuleAction(
            "Collect Materia at a place",
            "All that has gathered there.",
            (_PLACE, creature_field("collector", "Collector")),
            collect,
            _outlook,
            "Collect",
        ),
        RuleAction("Add a place that gathers Materia", _ABOUT, _TERMS, put_place, button="Add"),
        RuleAction(
            "Change a place that gathers Materia",
            _ABOUT,
            (replace(_PLACE, fills=lambda table, place: _fields(Place.get(table.campaign, place))), *_TERMS),
            put_place,
            button="Change",
        ),
        RuleAction(
            "Remove a place that gathers Materia", "What it holds is lost.", (_PLACE,), remove_place, button="Remove"
        ),
    ),
    "Harvest",
)
