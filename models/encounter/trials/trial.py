"""One battle, played to its end on plain numbers."""

from bisect import bisect
from collections import Counter
from heapq import heappop, heapreplace
from random import Random

from models.encounter.bands import after_hero_blow, after_unit_damage, shown_hit_points, wound_penalty
from models.encounter.trials.forces import LONGEST_BATTLE, Assumptions, Entrant, Forces, Kind


class _Figure:
    def __init__(self, place: int, kind: Kind, pool: int) -> None:
        self.place, self.kind = place, kind
        self.present = self.flat_footed = True
        self.pressed = [0, 0]  # the figures that have attacked it this round, in melee and at range
        self.target: _Figure | None = None  # the last that it attacked
        self.attacker: _Figure | None = None  # the last that attacked it
        self.loaded_in = 0  # the round in which it can shoot again
        self.hold(pool)

    def hold(self, pool: int) -> None:
        self.pool = pool
        self.penalty = (wound_penalty(shown_hit_points(pool), self.kind.hit_dice) or 0) if self.kind.banded else 0


class Trial:
    def __init__(self, forces: Forces, assumptions: Assumptions, dice: Random) -> None:
        self._forces, self._assumed, self._dice = forces, assumptions, dice
        self._figures = [_Figure(place, kind, pool) for place, kind in enumerate(forces.kinds) for pool in kind.pools]
        self._line = dice.sample(self._figures, len(self._figures))  # who stands where
        self._present = Counter(figure.kind.entrant.side for figure in self._figures)
        self._troops: Counter[Entrant] = Counter()
        for kind in forces.kinds:
            self._troops[kind.entrant] += kind.troops
        self._fallen: Counter[Entrant] = Counter()
        self._foes: dict[tuple[int, bool], list[tuple[float, int, _Figure]]] = {}
        self.round = 0

    @property
    def is_decided(self) -> bool:
        return len(self._present) < 2

    @property
    def is_over(self) -> bool:
        return self.is_decided or self.round >= LONGEST_BATTLE

    @property
    def winner(self) -> int | None:
        return next(iter(self._present)) if self.is_decided else None

    def standing(self) -> list[int]:
        """Those of each kind who have not fallen, whether or not they have fled."""
        found = [0] * len(self._forces.kinds)
        for figure in self._figures:
            found[figure.place] += figure.kind.standing(figure.pool)
        return found

    def play_round(self) -> None:
        if not self.round:
            self._roll_initiative()
        self.round += 1
        self._foes.clear()
        for figure in self._figures:
            figure.pressed = [0, 0]
        closing = self.round <= self._assumed.missile_rounds
        for figure in self._figures:
            if figure.present and not self.is_decided:
                self._take_turn(figure, closing)

    def _roll_initiative(self) -> None:
        """SRD, "Initiative Checks": a tie goes to the higher modifier."""
        kinds, counts = self._forces.kinds, {}
        leaders = [self._leader(kind) for kind in kinds]
        for leader in dict.fromkeys(leaders):
            counts[leader] = self._dice.randint(1, 20) + leader.initiative, leader.initiative, self._dice.random()
        places = [counts[leader] for leader in leaders]
        self._figures.sort(key=lambda figure: places[figure.place], reverse=True)

    def _leader(self, kind: Kind) -> Kind:
        """Whose roll it acts on. An army's is that of its most numerous kind."""
        if kind.in_person or not self._assumed.by_side:
            return kind
        troops = (each for each in self._forces.kinds if each.entrant == kind.entrant and not each.in_person)
        return max(troops, key=lambda each: len(each.pools))

    def _take_turn(self, figure: _Figure, closing: bool) -> None:
        kind, figure.flat_footed = figure.kind, False
        if kind.mending:
            whole = kind.members * kind.hit_points
            self._set_pool(figure, max(figure.pool, min(whole, figure.pool + kind.members * kind.mending)))
        ranged = closing or not kind.fights
        if ranged and not (kind.shoots and figure.loaded_in <= self.round):
            return
        if target := self._target(figure, ranged):
            figure.target, target.attacker, figure.loaded_in = target, figure, self.round + kind.shoots_every
            target.pressed[ranged] += 1
            self._attack(figure, target, ranged)

    def _target(self, figure: _Figure, ranged: bool) -> _Figure | None:
        """When attacks are spread it keeps to its last. Or it takes the least pressed, its own attacker first."""
        spread, last, attacker = not self._assumed.concentrated, figure.target, figure.attacker
        if spread and last and self._is_open(last, ranged):
            return last
        foes = self._foes_of(figure.kind.entrant.side, ranged)
        while foes:
            rank, place, foe = foes[0]
            if not self._is_open(foe, ranged):
                heappop(foes)
            elif spread and rank < foe.pressed[ranged]:
                heapreplace(foes, (foe.pressed[ranged], place, foe))
            else:
                return (
                    attacker if spread and attacker and attacker.present and attacker.pressed[ranged] <= rank else foe
                )
        return None

    def _is_open(self, foe: _Figure, ranged: bool) -> bool:
        return foe.present and (ranged or foe.pressed[ranged] < self._assumed.engaging)

    def _foes_of(self, side: int, ranged: bool) -> list[tuple[float, int, _Figure]]:
        """A heap, of the least pressed or of the weakest, that lasts the round."""
        if (side, ranged) not in self._foes:
            self._foes[side, ranged] = sorted(
                (foe.pool / foe.kind.members if self._assumed.concentrated else 0, place, foe)
                for place, foe in enumerate(self._line)
                if foe.present and foe.kind.entrant.side != side
            )
        return self._foes[side, ranged]

    def _attack(self, figure: _Figure, target: _Figure, ranged: bool) -> None:
        """The target's band is read anew for each blow. Attacks that are left when it falls are lost."""
        ours, theirs = figure.kind, target.kind
        for _ in range(min(self._assumed.reaching, ours.standing(figure.pool)) if theirs.alone else 1):
            pairing = figure.place, target.place, ranged, target.flat_footed, figure.penalty
            blows = self._forces.blows(*pairing, target.penalty)
            for number in range(len(blows)):
                blow = blows[number]
                if not (damage := blow.amounts[bisect(blow.edges, self._dice.random())]):
                    continue
                if theirs.alone:
                    self._set_pool(target, max(0, target.pool - damage))
                elif ours.alone:
                    self._set_pool(target, after_hero_blow(target.pool, damage, theirs.hit_points))
                else:
                    self._set_pool(target, after_unit_damage(target.pool, damage))
                if not target.present:
                    return
                blows = self._forces.blows(*pairing, target.penalty)

    def _set_pool(self, figure: _Figure, pool: int) -> None:
        kind, entrant = figure.kind, figure.kind.entrant
        self._fallen[entrant] += 0 if kind.engine else kind.standing(figure.pool) - kind.standing(pool)
        figure.hold(pool)
        if not kind.engine and 100 * self._fallen[entrant] >= entrant.breaks_at * self._troops[entrant]:
            for fleeing in (each for each in self._figures if each.present and each.kind.entrant == entrant):
                self._remove(fleeing)
        elif not pool:
            self._remove(figure)

    def _remove(self, figure: _Figure) -> None:
        figure.present, side = False, figure.kind.entrant.side
        self._present[side] -= 1
        if not self._present[side]:
            del self._present[side]
