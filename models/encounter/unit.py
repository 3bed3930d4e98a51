"""Units of five alike, and the armies that they belong to."""

from models.core.change import Record

MEMBERS = 5
USUAL_REACHING = 3  # of them, who can reach one who stands alone
USUAL_TROOPS = 200  # past this, Muster warns and goes on
MOST_FIGURES = 2000


class Army(Record, frozen=True, kw_only=True):
    name: str
    color: str = ""  # "#rrggbb"
    friendly: bool = False  # to the player characters


class Unit(Record, frozen=True, kw_only=True):
    """A place in an army. It lasts from battle to battle."""

    army: str
    creature: str  # what each of its members is
    number: int
    alone: bool = False  # a hero, a great monster, an engine or a wall: one figure, not five
    lost: int = 0  # from its pool of hit points; a character who stands alone keeps their wounds on their own record

    @property
    def members(self) -> int:
        return 1 if self.alone else MEMBERS
