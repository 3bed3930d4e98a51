"""An encounter and its figures, as they are stored."""

from typing import Literal

from models.content.items import Design
from models.core.change import Record
from models.core.money import Coins
from models.creature.creature import AttackRow, Leaf
from models.encounter.unit import USUAL_REACHING
from models.gear.item import Item

Place = tuple[int, int]  # in the order of turns: an initiative count, and a rank among those tied; the highest is first
PARTY, FOES = "party", "foes"


class Side(Leaf, frozen=True):
    id: str
    name: str
    color: str = ""  # "#rrggbb"
    friendly: bool = False  # to the player characters: it gives no XP, and the players see its hit points


class Treasure(Leaf, frozen=True):
    design: Design
    count: int = 1
    taken: bool = False
    charges_used: int = 0
    unidentified: bool = False


class Encounter(Record, frozen=True, kw_only=True):
    """At most one is running."""

    name: str
    stage: Literal["prepared", "running", "over"] = "prepared"
    sides: tuple[Side, ...] = (Side(PARTY, "Party", "#2f6fb5", friendly=True), Side(FOES, "Foes", "#b5402f"))
    notes: str = ""
    began: int = 0  # on the campaign's clock
    round: int = 0  # 0 is the surprise round
    turn: str = ""  # the figure whose turn it is; none at the top of a round
    count: Place | None = None  # the place that the round has reached; None at its top
    interrupted: tuple[str, ...] = ()  # figures whose turns go on after a readied action, the latest last
    coins: Coins = Coins()
    coins_taken: bool = False
    treasure: tuple[Treasure, ...] = ()
    looted: tuple[Item, ...] = ()  # as its extras had them, so that it can be run again
    purses: dict[str, Coins] = {}  # likewise, by extra
    outcome: str = ""  # how it ended
    strengths: tuple[dict[str, int], ...] = ()  # of a battle: each side's hit points at the start and after each round

    def side(self, side_id: str) -> Side:
        return next((side for side in self.sides if side.id == side_id), Side(side_id, side_id))


class Figure(Record, frozen=True, kw_only=True):
    """One entry in the order of turns. Its wounds and effects are its creature's, and so outlast the fight."""

    encounter: str
    creature: str | None = None  # none for an entry that a house rule owns, such as a fire
    name: str = ""  # of such an entry
    side: str = FOES
    initiative: int | None = None  # None until it is rolled or typed
    rank: int = 0  # among those tied, the highest first
    unit: str = ""  # the unit of an army that it is, or was split from; it may be gone from the campaign
    lost: int = 0  # by that unit in earlier battles, when the figure took its wounds
    odd: int = 0  # of a unit's pool: what it has over five times the hit points shown, or lacks of that
    odd_nonlethal: int = 0  # likewise, of its nonlethal damage
    reaching: int = USUAL_REACHING  # the members of a unit who can reach one who stands alone
    squad: str = ""  # shared by the five that a unit was split into
    fought: int | None = None  # the round in which it last made its attacks, so that its side's turn passes it by
    summoner: str = ""  # the creature that summoned it, which may be gone from the campaign
    surprised: bool = False
    hidden: bool = False  # from the players
    gone: bool = False  # has left the fight, and takes no more turns
    defeated: bool = False  # as the fight was ended; it gives no XP again
    waiting: Literal["", "delay", "ready"] = ""
    trigger: str = ""  # what its readied action waits for
    last_round: int | None = None  # in which its turn last began
    used: tuple[str, ...] = ()  # since then, of what can be done once a round
    target: str = ""  # the figure that it last attacked
    row: AttackRow | None = None  # what it last attacked with
    cut_short: tuple[int, int] | None = None  # the round of a full attack that is unfinished, and the attacks made
    landed: tuple[tuple[str, AttackRow], ...] = ()  # the hits among those: on which creature, and with what

    @property
    def place(self) -> Place:
        return self.initiative or 0, self.rank
