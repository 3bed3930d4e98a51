"""Ways to come by ability scores."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from models.core.dice import Dice
from models.stats.abilities import ABILITIES, Ability

LEAST_BOUGHT, MOST_BOUGHT = 8, 18
ELITE_ARRAY = (15, 14, 13, 12, 10, 8)  # SRD, "Improving Monsters"
NONELITE_ARRAY = (13, 12, 11, 10, 9, 8)


def point_cost(score: int) -> int:
    """A point for each step from 8, two from 14 and three from 16."""
    return sum(max(0, score - start) for start in (LEAST_BOUGHT, 14, 16))


def points_spent(scores: Mapping[Ability, int]) -> int:
    return sum(point_cost(scores.get(ability, 10)) for ability in ABILITIES)


def roll_scores(chance: Random) -> list[int]:
    """Six times the best three of 4d6, highest first."""
    return sorted((sum(sorted(Dice(4, 6).roll(chance).faces)[1:]) for _ in ABILITIES), reverse=True)


def arranged(scores: Iterable[int], order: Sequence[Ability]) -> dict[Ability, int]:
    """The highest score in the first ability, and so on down."""
    return dict(zip(order, sorted(scores, reverse=True), strict=True))
