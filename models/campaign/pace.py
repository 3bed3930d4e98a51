"""How long searching and traveling take."""

import re
from fractions import Fraction
from math import ceil

from msgspec import Struct

from models.campaign.roster import party
from models.campaign.table import Table
from models.core import limits
from models.core.clock import DAY, HOUR, YEAR, parse_span
from models.core.errors import MusterError
from models.core.words import counted, decimal_text

SQUARE = 5  # feet
SEARCHING_SPEED = 5  # feet a round, which is 50 a minute
MARCH = 8 * HOUR  # SRD, "Overland Movement": a day of travel
GAITS = {"walk": Fraction(1), "sneak": Fraction(1, 2), "hustle": Fraction(2)}
WAYS = ("highway", "road or trail", "trackless")
# SRD, "Terrain and Overland Movement": quarters of the usual distance, on each of the ways.
TERRAINS = {
    "plains": (4, 4, 3), "forest": (4, 4, 2), "hills": (4, 3, 2), "mountains": (3, 3, 2), "moor": (4, 4, 3),
    "swamp": (4, 3, 2), "jungle": (4, 3, 1), "sandy desert": (4, 2, 2), "frozen tundra": (4, 3, 3),
}  # fmt: skip

_NUMBER, _FT = r"([0-9]{1,9}(?:\.[0-9]{1,3})?)\s*", r"(?:ft\.?|feet|foot|')"
_FEET, _MILES = re.compile(rf"{_NUMBER}{_FT}?"), re.compile(rf"{_NUMBER}(?:mi\.?|miles?)")
_AREA = re.compile(rf"{_NUMBER}{_FT}?\s*(?:x|×|\*|by)\s*{_NUMBER}{_FT}?")
_SQUARES = re.compile(rf"{_NUMBER}(?:sq\.?|squares?)")


class Stretch(Struct, frozen=True):
    """What is covered, and the time that it takes with any nights in camp."""

    what: str
    rounds: int
    nights: int = 0
    on_foot: int = 0  # overland, the rounds of its longest day


def slowest(table: Table) -> tuple[int, str]:
    """The party's speed, and whose it is. One who is down or cannot move is carried."""
    sheets = (table.sheet(creature.id) for creature in party(table.campaign))
    speeds = ((sheet.stat("speed").total, sheet.creature.name) for sheet in sheets if sheet.hit_points_left >= 0)
    return min((pair for pair in speeds if pair[0] > 0), default=(30, ""))


def search_stretch(text: str, searchers: int = 1, take_twenty: bool = False) -> Stretch:
    """An area takes a round a square, shared among the searchers. A length is searched on the move."""
    typed = _plain(text)
    if area := _AREA.fullmatch(typed):
        length, width = Fraction(area[1]), Fraction(area[2])
        what, squares = f"{_text(length)} × {_text(width)} ft", ceil(length / SQUARE) * ceil(width / SQUARE)
    elif count := _SQUARES.fullmatch(typed):
        squares = ceil(Fraction(count[1]))
        what = counted(squares, "square")
    elif way := _FEET.fullmatch(typed):
        feet = Fraction(way[1])
        what, squares, searchers = f"{_text(feet)} ft of the way", ceil(feet / SEARCHING_SPEED), 1
    else:
        raise MusterError(f'"{text}" is not a place to search; write it like "50 x 50", "12 squares" or "120 ft"')
    if searchers < 1:
        raise MusterError("a search needs a searcher")
    return _checked(Stretch(what, ceil(Fraction(squares, searchers)) * (20 if take_twenty else 1)))


def travel_stretch(
    text: str, speed: int, gait: str = "walk", terrain: str = "plains", way: str = WAYS[0], hampered: bool = False
) -> Stretch:
    """Feet, and times under an hour, are local movement. Miles and longer times are overland, where terrain counts."""
    if not 0 < speed <= limits.NUMBER:
        raise MusterError("nobody travels at a speed of 0")
    typed, feet_a_round = _plain(text), speed * GAITS[gait] / (2 if hampered else 1)
    miles_a_round = feet_a_round / 10 / HOUR * TERRAINS[terrain][WAYS.index(way)] / 4
    if feet := _FEET.fullmatch(typed):
        return _checked(Stretch(f"{_text(Fraction(feet[1]))} ft", ceil(Fraction(feet[1]) / feet_a_round)))
    if miles := _MILES.fullmatch(typed):
        moving = ceil(Fraction(miles[1]) / miles_a_round)
        nights = max(0, moving - 1) // MARCH
        return _checked(
            Stretch(_miles(Fraction(miles[1])), moving + nights * (DAY - MARCH), nights, min(moving, MARCH))
        )
    try:
        rounds = parse_span(typed)
    except MusterError as error:
        raise MusterError(
            f'"{text}" is no distance or time; write it like "200 ft", "12 miles" or "3 hours"'
        ) from error
    if rounds < HOUR:
        return _checked(Stretch(f"{_text(rounds * feet_a_round)} ft", rounds))
    nights, last = divmod(rounds, DAY)
    longest = max(last, MARCH if nights else 0)
    return _checked(Stretch(_miles((nights * MARCH + last) * miles_a_round), rounds, nights, longest))


def hardships(stretch: Stretch, gait: str) -> list[str]:
    """What the SRD asks of those who march too long or hustle, for the GM to apply."""
    hours, found = ceil(Fraction(stretch.on_foot, HOUR)), []
    if gait == "hustle" and hours > 1:
        found.append(f"A day with {hours} h of hustling deals {2 ** (hours - 1) - 1:,} nonlethal damage and fatigues.")
    if (extra := hours - MARCH // HOUR) > 0:
        dcs = ", ".join(str(10 + 2 * hour) for hour in range(extra))
        found.append(f"Forced march: Con checks at DC {dcs}; each failure deals 1d6 nonlethal damage and fatigues.")
    return found


def _plain(text: str) -> str:
    return re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text.strip().lower())


def _text(number: Fraction) -> str:
    return decimal_text(float(number))


def _miles(miles: Fraction) -> str:
    return f"{_text(miles)} {'mile' if miles == 1 else 'miles'}"


def _checked(stretch: Stretch) -> Stretch:
    if not stretch.rounds:
        raise MusterError("that takes no time")
    if stretch.rounds > YEAR:
        raise MusterError("a search or a journey can take a year at most")
    return stretch
