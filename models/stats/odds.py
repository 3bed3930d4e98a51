"""Exact chances and expected damage."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from models.core.dice import Dice


def hitting_faces(bonus: int, armor_class: int) -> int:
    """How many faces of a d20 hit. A natural 1 always misses, and a natural 20 always hits."""
    return min(max(21 - (armor_class - bonus), 1), 19)


def hit_chance(bonus: int, armor_class: int) -> Fraction:
    return Fraction(hitting_faces(bonus, armor_class), 20)


def critical_chance(bonus: int, armor_class: int, threat: int, rolls: int = 1) -> Fraction:
    """A threat must itself hit, and so must the roll that confirms it."""
    faces = hitting_faces(bonus, armor_class)
    return (1 - Fraction(20 - min(faces, 21 - threat), 20) ** rolls) * Fraction(faces, 20)


def average(dice: Dice) -> Fraction:
    return Fraction(dice.count * (dice.sides + 1), 2) + dice.bonus


@lru_cache(maxsize=1024)
def average_damage(dice: Dice) -> Fraction:
    """The mean of a damage roll, which deals at least 1 however great its penalty."""
    shortfall = 1 - dice.count - dice.bonus  # by how much the worst roll falls under 1
    if shortfall <= 0:
        return average(dice)
    if dice.count * dice.sides + dice.bonus <= 1:
        return Fraction(1)
    ways = Counter({0: 1})  # for each sum above the worst roll that still falls short
    for _ in range(dice.count):
        rolled: Counter[int] = Counter()
        for total, number in ways.items():
            for face in range(min(dice.sides, shortfall - total)):
                rolled[total + face] += number
        ways = rolled
    made_up = sum((shortfall - total) * number for total, number in ways.items())
    return average(dice) + Fraction(made_up, dice.sides**dice.count)


@lru_cache(maxsize=256)
def distribution(rolls: tuple[tuple[Dice, int], ...]) -> Counter[int]:
    """In how many ways the rolls come to each sum. Each roll comes with the least that it counts as."""
    whole = Counter({0: 1})
    for dice, least in rolls:
        ways = [1]  # for each sum above the worst roll
        for _ in range(dice.count):
            running = [0] * dice.sides + list(accumulate(ways + [0] * (dice.sides - 1)))
            ways = [later - earlier for later, earlier in zip(running[dice.sides :], running, strict=False)]
        before, whole = whole, Counter()
        for place, number in enumerate(ways):
            for total, so_far in before.items():
                whole[total + max(least, dice.count + dice.bonus + place)] += number * so_far
    return whole
