"""Exactly what a watch may bring, over every consequence, every d20 and every die of progress."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from operator import attrgetter

from models.campaign.table import Table
from models.core.dice import Dice
from models.encounter.checks import FACES
from models.houserules.campaign.projects.project import Goal, Project, Role
from models.houserules.campaign.projects.watch import Terms, check_of, crew
from models.stats.odds import average


def _surroundings(project: Project) -> dict[int, Fraction]:
    """The chance of each modifier."""
    weights = Counter[int]()
    for each in project.consequences:
        weights[each.modifier] += each.weight
    return {modifier: Fraction(weight, weights.total()) for modifier, weight in weights.items()} or {0: Fraction(1)}


def _rolls(table: Table, terms: Terms, role: Role, modifier: int) -> dict[Dice, Fraction]:
    """The chance of rolling each handful of dice; a failure rolls none."""
    check, found = check_of(table, role, modifier), dict[Dice, Fraction]()
    for face in FACES:
        dice = terms.progress(check.total(face) - role.dc) if check.succeeds(face) else Dice(0, terms.sides)
        found[dice] = found.get(dice, 0) + check.weight(face)
    return found


def role_odds(table: Table, terms: Terms, project: Project, role: Role) -> tuple[Fraction, Fraction]:
    """Its chance of success, and its mean progress a watch."""
    chance = mean = Fraction()
    for modifier, share in _surroundings(project).items():
        for dice, weight in _rolls(table, terms, role, modifier).items():
            chance, mean = chance + share * weight * bool(dice.count), mean + share * weight * average(dice)
    return chance, mean


def watches_to(table: Table, terms: Terms, project: Project, goal: Goal) -> Fraction | None:
    """The mean number that it still takes; None if nobody can bring it nearer."""
    if (left := goal.needed - goal.progress) <= 0:
        return Fraction()
    counts = dict[int, Fraction]()  # the chance of each number of dice, from the whole crew
    for modifier, share in _surroundings(project).items():
        found = {0: share}
        for role in (role for role in crew(table, project) if role.goal == goal.id):
            before, found = found, {}
            for dice, weight in _rolls(table, terms, role, modifier).items():
                for count, chance in before.items():
                    more = min(left, count + dice.count)  # so many dice are sure to be enough
                    found[more] = found.get(more, 0) + chance * weight
        counts |= {count: counts.get(count, 0) + chance for count, chance in found.items()}
    return _mean_watches(tuple(sorted(counts.items())), terms.sides, left)


def _ways(counts: dict[int, Fraction], sides: int, left: int) -> tuple[list[int], int]:
    """In how many ways a watch gives each total short of `left`, and how many ways there are in all."""
    most = max(counts)
    whole = lcm(*map(attrgetter("denominator"), counts.values())) * sides**most
    ways, rolled = [0] * min(left, most * sides + 1), [1]
    for count in range(most + 1):
        share = int(counts.get(count, 0) * whole / sides**count)
        for total, number in enumerate(rolled[:left]):
            ways[total] += share * number
        rolled = [sum(rolled[max(0, total - sides) : total]) for total in range(min(left, len(rolled) + sides))]
    common = gcd(whole, *ways)
    return [each // common for each in ways], whole // common


@lru_cache(maxsize=64)
def _mean_watches(counts: tuple[tuple[int, Fraction], ...], sides: int, left: int) -> Fraction | None:
    """E(n) = 1 + the sum of P(k) E(n - k). It is kept in whole numbers, as E(n) × moving ** n, for speed."""
    ways, whole = _ways(dict(counts), sides, left)
    if not (moving := whole - ways[0]):
        return None
    scaled = [0]
    for short in range(1, left + 1):
        total = 0
        for gain in range(min(short, len(ways)) - 1, 0, -1):
            total = total * moving + ways[gain] * scaled[short - gain]
        scaled.append(whole * moving ** (short - 1) + total)
    return Fraction(scaled[left], moving**left)
