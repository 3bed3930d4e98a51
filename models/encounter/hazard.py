"""A figure that has no creature, such as a fire. The rule that owns it gives its numbers and takes its damage."""

from msgspec import Struct

from models.encounter.records import Figure
from models.stats.breakdown import Breakdown


class Profile(Struct, frozen=True):
    """It is blank until a rule's adjustment fills it in."""

    figure: Figure
    hit_points: tuple[int, int] | None = None  # those left, and the most
    armor_class: int | None = None
    text: str = ""
    plan: str = ""  # what it does with its turn
    numbers: tuple[tuple[str, Breakdown], ...] = ()  # each under its heading


class Assault(Struct, frozen=True):
    """Damage that the GM has typed on its row, for a rule's hook to take."""

    figure: str
    amount: int
    type: str = ""
    taken: bool = False
