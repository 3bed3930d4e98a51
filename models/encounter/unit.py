"""Units of five alike, and the armies that they belong to."""

from models.core.change import Record

MEMBERS = 5
USUAL_TROOPS = 200  # past this, Muster warns and goes on
MOST_FIGURES = 2000


class Army(Record, frozen=True, kw_only=True):
    name: str


class Unit(Record, frozen=True, kw_only=True):
    army: str
    creature: str  # what each of its members is
    number: int
