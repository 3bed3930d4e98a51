"""What many trials of one battle come to."""

from collections import Counter
from collections.abc import Callable
from math import ceil, sqrt
from random import Random

from msgspec import Struct

from models.encounter.trials.forces import Assumptions, Forces, Kind
from models.encounter.trials.trial import Trial

_Z = 1.96  # standard errors that hold the true chance 19 times in 20


class Spread(Struct, frozen=True):
    """A number that differs from trial to trial. At least four trials in five are from `low` to `high`."""

    mean: float
    low: int
    high: int

    @classmethod
    def of(cls, values: list[int]) -> "Spread":
        ordered, tail = sorted(values), len(values) // 10
        return cls(sum(ordered) / len(ordered), ordered[tail], ordered[-1 - tail])


class Verdict(Struct, frozen=True):
    runs: int
    wins: dict[int | None, int]  # by side; None is for the undecided
    rounds: Spread
    losses: tuple[tuple[Kind, Spread], ...]  # in troops, or in engines
    strength: dict[int, tuple[float, ...]]  # each side's mean troops standing, at the start and after each round

    def chance(self, side: int | None) -> float:
        return self.wins.get(side, 0) / self.runs

    def margin(self, side: int | None) -> float:
        """The farther end of Wilson's interval, which is not 0 even for a side that always won."""
        chance, weight = self.chance(side), _Z**2 / self.runs
        half = sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)
        return half + abs((chance + weight / 2) / (1 + weight) - chance)


def verdict_on(
    forces: Forces, assumptions: Assumptions, runs: int, seed: int = 0, go_on: Callable[[int], bool] = lambda _: True
) -> Verdict | None:
    """`go_on` is told before each round how many trials are done. There is no verdict if it says to stop."""
    dice, kinds = Random(seed), forces.kinds
    numbers = [kind.number for kind in kinds]
    wins: Counter[int | None] = Counter()
    fallen: Counter[tuple[int, int]] = Counter()  # by side and round, in all the trials
    lengths, ends = [], []
    for done in range(runs):
        trial, standing = Trial(forces, assumptions, dice), numbers
        while not trial.is_over:
            if not go_on(done):
                return None
            trial.play_round()
            before, standing = standing, trial.standing()
            for kind, earlier, later in zip(kinds, before, standing, strict=True):
                fallen[kind.entrant.side, trial.round] += 0 if kind.engine else earlier - later
        wins[trial.winner] += 1
        lengths.append(trial.round)
        ends.append(standing)
    losses = tuple((kind, Spread.of([numbers[n] - end[n] for end in ends])) for n, kind in enumerate(kinds))
    last = sorted(lengths)[ceil(0.98 * runs) - 1]  # a rare long battle would flatten the rest
    strength = {}
    for side in forces.sides:
        left = [float(sum(kind.troops for kind in kinds if kind.entrant.side == side))]
        for number in range(1, last + 1):
            left.append(left[-1] - fallen[side, number] / runs)
        strength[side] = tuple(left)
    return Verdict(runs, dict(wins), Spread.of(lengths), losses, strength)
