"""Who is in a battle, as its cards, its roster and its counters all have them."""

import re
from collections import Counter

from msgspec import Struct

from models.campaign.armies import roster
from models.campaign.fight import Fight
from models.campaign.table import Table
from models.creature.sheet import Sheet
from models.encounter.bands import UNIT, is_unit, shown_hit_points
from models.encounter.records import Encounter, Figure, Place
from models.encounter.unit import MEMBERS, Army, Unit

_EMBLEMS = "●▲■◆★✚▼✖◐◇△□"  # which tell the sides apart where the printer has no color
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")
_NUMBERED = re.compile(r"(.+) (\d{1,6})")


class Card(Struct, frozen=True):
    sheet: Sheet  # of one member
    side: str = ""  # left blank for a pencil if there is none
    number: int | None = None
    color: str = ""
    emblem: str = ""
    alone: bool = False
    pool: int | None = None  # the hit points that it has left, if its wounds are shown
    place: Place | None = None  # in the order of turns
    called: str = ""  # if not by its creature's name

    @property
    def name(self) -> str:
        return self.called or self.sheet.creature.name

    @property
    def hit_points(self) -> int | None:
        return self.pool if self.alone or self.pool is None else shown_hit_points(self.pool)


def army_cards(table: Table) -> dict[str, Card]:
    """By unit, army by army. Their places are those of the running battle, or else of the latest prepared one."""
    campaign, found = table.campaign, {}
    battles = [*campaign.where(Encounter, "stage", "prepared"), *campaign.where(Encounter, "stage", "running")]
    orders = ({f.unit: f.place for f in Fight(campaign, each).order if f.unit} for each in reversed(battles))
    places = next(filter(None, orders), {})
    for army, emblem in _emblems([army.id for army in campaign.all(Army)]).items():
        side = campaign.get(Army, army)
        for each in roster(table, army):
            unit = each.unit
            found[unit.id] = Card(
                as_shown(table, each.sheet),
                side.name,
                unit.number,
                _color(side.color),
                emblem,
                unit.alone,
                each.pool,
                places.get(unit.id),
            )
    return found


def encounter_cards(table: Table, encounter_id: str) -> dict[str, Card]:
    """By figure, side by side. An army has the emblem that it has between battles."""
    fight, found = Fight.of(table.campaign, encounter_id), {}
    present = [
        (figure, table.sheet(figure.creature)) for figure in fight.figures if figure.creature and not figure.gone
    ]
    sides = list(dict.fromkeys(figure.side for figure, _ in present))
    emblems = _emblems([*(army.id for army in table.campaign.all(Army)), *sides])
    sharing = Counter(figure.unit for figure, _ in present)
    for figure, sheet in sorted(present, key=lambda pair: sides.index(pair[0].side)):
        side, five = fight.encounter.side(figure.side), is_unit(sheet)
        name, number = _name_and_number(table, figure, sheet, sharing[figure.unit] > 1)
        found[figure.id] = Card(
            as_shown(table, _at_rest(sheet)),
            side.name,
            number,
            _color(side.color),
            emblems[figure.side],
            alone=not five,
            pool=max(0, MEMBERS * sheet.hit_points_left + figure.odd if five else sheet.hit_points_left),
            place=None if figure.initiative is None else figure.place,
            called=name,
        )
    return found


def as_shown(table: Table, sheet: Sheet) -> Sheet:
    """A player character's card goes to its player, and so tells only what the players know."""
    return table.ruleset.as_known(sheet) if sheet.creature.role == "pc" else sheet


def _emblems(sides: list[str]) -> dict[str, str]:
    return {side: _EMBLEMS[place % len(_EMBLEMS)] for place, side in enumerate(dict.fromkeys(sides))}


def _color(written: str) -> str:
    return written if _COLOR.fullmatch(written) else ""


def _name_and_number(table: Table, figure: Figure, sheet: Sheet, split: bool) -> tuple[str, int | None]:
    if unit := table.campaign.find(Unit, figure.unit):
        return (sheet.creature if split else table.creature(unit.creature)).name, unit.number
    numbered = _NUMBERED.fullmatch(sheet.creature.name)
    return (numbered[1], int(numbered[2])) if numbered else (sheet.creature.name, None)


def _at_rest(sheet: Sheet) -> Sheet:
    """Without its band or its being flat-footed, for which a card has numbers of its own."""
    return sheet.but(effects=(e for e in sheet.effects if not e.derived and e.entry not in (UNIT, "flat-footed")))
