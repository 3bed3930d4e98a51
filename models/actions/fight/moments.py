"""The values that pass through `Play.review`, besides an `Outcome`, a `Harm` and a `Toll`."""

from msgspec import Struct

from models.content.entry import Result
from models.creature.creature import AttackRow
from models.encounter.checks import Outcome
from models.encounter.harm import Harm, Toll
from models.encounter.records import Figure
from models.encounter.swing import Swing


class Moment(Struct, frozen=True):
    """Hooks are told of it, and some may change it."""


class RoundBegins(Moment, frozen=True):
    number: int


class TurnBegins(Moment, frozen=True):
    """Once a round for each figure but the dead, even one that cannot act."""

    figure: Figure


class TurnEnds(Moment, frozen=True):
    figure: Figure


class Swinging(Moment, frozen=True):
    """An attack is about to be rolled. A hook may change it, or call it off."""

    swing: Swing
    called_off: bool = False


class Hit(Moment, frozen=True):
    """The attack roll has hit, and no damage is rolled yet. A hook may turn it aside, or undo its critical."""

    swing: Swing
    outcome: Outcome
    critical: bool = False
    negated: str = ""  # by what


class Blow(Moment, frozen=True):
    """A hit's damage is rolled, and not yet dealt. A hook may change it, or negate the hit."""

    hit: Hit
    harm: Harm
    negated: str = ""  # by what


class Struck(Moment, frozen=True):
    """One attack is over. It has no `toll` if it did not land."""

    swing: Swing
    outcome: Outcome
    toll: Toll | None = None
    critical: bool = False  # confirmed, even against one who has no vitals


class Attacked(Moment, frozen=True):
    """All of one creature's attacks on one target are over."""

    attacker: str
    target: str
    struck: tuple[Struck, ...]
    earlier: tuple[AttackRow, ...] = ()  # what has hit this target in earlier steps of the same full attack
    resumed: bool = False  # the step before this one, of the same full attack, was at this target too


class Assailed(Moment, frozen=True):
    """A creature has attacked another in any way: by a weapon, a spell, a breath or a trip."""

    attacker: str
    target: str
    aimed: bool = False  # with an attack roll


class Contested(Moment, frozen=True):
    """Both sides of an opposed check have rolled. A hook may change either outcome."""

    first: Outcome
    second: Outcome
    lead: int  # the first wins a tie if this is positive, and the second if it is negative


class Wounded(Moment, frozen=True):
    """Damage has been dealt."""

    toll: Toll
    before: int  # the hit points that the target had
    conditions: frozenset[str] = frozenset()  # those that its wounds had brought it by then


class Healing(Moment, frozen=True):
    """Hit points are about to be healed. A hook may change how many."""

    creature: str
    lethal: int
    nonlethal: int
    at_one: bool = False  # of a unit, one member is healed


class MemberAfflicted(Moment, frozen=True):
    """All but the damage of a spell or a special attack has befallen one member of a unit."""

    creature: str
    result: Result
    cause: str


class Healed(Moment, frozen=True):
    creature: str
    amount: int
    before: int
    magical: bool = True


class StateChanged(Moment, frozen=True):
    """A creature's wounds have brought it conditions, or no longer call for them."""

    creature: str
    gained: frozenset[str]
    lost: frozenset[str]


class Raising(Moment, frozen=True):
    """The dead is about to return to life. A hook may change the terms."""

    creature: str
    hit_points: int
    costs_level: bool
    spell_level: int
    condition: str = ""  # that it comes back in


class Slaying(Moment, frozen=True):
    """A creature has made or failed its save against something that kills or petrifies. A hook may take it over."""

    target: str
    cause: str
    saved: bool
    source: str = ""
    level: int = 0  # the caster level, or the attacker's Hit Dice
    damage: Harm | None = None  # what it deals on a successful save, if anything
    condition: str = "dead"
    dc: int = 0
    handled: bool = False


class GrappleWon(Moment, frozen=True):
    """A creature has won a grapple check of its own making against one that it holds, as constriction needs."""

    winner: str
    loser: str
