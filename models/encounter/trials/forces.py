"""What a trial is fought with, and on what assumptions."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec import Struct

from models.encounter.swing import Swing
from models.encounter.trials.blows import Blow, blow_of
from models.encounter.unit import MEMBERS, USUAL_REACHING

LONGEST_BATTLE = 100  # rounds, after which it is undecided


class Assumptions(Struct, frozen=True, kw_only=True):
    missile_rounds: int = 1  # before contact
    engaging: int = 3  # figures that can attack one figure in melee in a round
    concentrated: bool = False  # on the weakest foe, and not spread along the line
    reaching: int = USUAL_REACHING  # members of a unit who can attack a figure that stands alone
    by_side: bool = False  # one initiative roll for each army, and not for each kind in it


class Entrant(Struct, frozen=True):
    """An army that takes part."""

    army: str
    side: int  # those of one side fight together
    breaks_at: int = 100  # the percentage of its troops whose loss makes it flee


class Kind(Struct, frozen=True, kw_only=True):
    """An army's figures of one creature."""

    entrant: Entrant
    creature: str
    name: str
    alone: bool
    in_person: bool = False  # a character, who always rolls their own initiative
    engine: bool = False  # which is no troop, and is abandoned when its army's troops are gone
    hit_points: int  # of one member, unhurt
    hit_dice: int
    banded: bool  # whether its wounds bring a penalty
    initiative: int
    mending: int = 0  # by one member in a round
    fights: bool = True  # in melee
    shoots: bool = False
    shoots_every: int = 1  # so many rounds, for an engine
    pools: tuple[int, ...]  # of each figure, as the battle begins

    @property
    def members(self) -> int:
        return 1 if self.alone else MEMBERS

    def standing(self, pool: int) -> int:
        """A pool is so many whole members and one wounded."""
        return min(self.members, -(-pool // self.hit_points))

    @property
    def number(self) -> int:
        """Of troops or of engines, as the battle begins."""
        return sum(map(self.standing, self.pools))

    @property
    def troops(self) -> int:
        return 0 if self.engine else self.number


SwingsOf = Callable[[Kind, Kind, bool, bool], Sequence[Swing]]  # attacker, defender, at range, flat-footed


class Forces:
    """The kinds, and what each can do to each. That is worked out once, when a trial first needs it."""

    def __init__(self, kinds: Sequence[Kind], swings_of: SwingsOf) -> None:
        self.kinds = tuple(kinds)
        self.sides = sorted({kind.entrant.side for kind in kinds})
        self._swings_of = cache(swings_of)
        self.blows = cache(self._blows)

    def _blows(
        self, attacker: int, defender: int, ranged: bool, flat_footed: bool, penalty: int, their_penalty: int
    ) -> tuple[Blow, ...]:
        """One member's full attack. The kinds go by their places."""
        swings = self._swings_of(self.kinds[attacker], self.kinds[defender], ranged, flat_footed)
        return tuple(blow_of(swing, penalty, their_penalty) for swing in swings)
