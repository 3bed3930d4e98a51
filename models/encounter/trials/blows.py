"""An attack roll and all that follows from it, reduced to one draw."""

from collections import defaultdict
from itertools import accumulate, product

from msgspec import Struct
from msgspec.structs import replace

from models.encounter.bands import WOUNDS
from models.encounter.swing import Swing

Chances = dict[int, float]  # of each amount of damage


class Blow(Struct, frozen=True):
    """A draw from 0 to 1 deals `amounts[bisect(edges, draw)]`."""

    edges: tuple[float, ...]
    amounts: tuple[int, ...]


def blow_of(swing: Swing, attacker_penalty: int = 0, defender_penalty: int = 0) -> Blow:
    chances = damage_chances(_wounded(swing, attacker_penalty, defender_penalty))
    amounts = sorted(chances)
    return Blow(tuple(accumulate(chances[amount] for amount in amounts[:-1])), tuple(amounts))


def damage_chances(swing: Swing) -> Chances:
    """What gets past the target's AC, miss chances and defenses. A miss is 0."""
    found: Chances = defaultdict(float, {0: float(1 - swing.hit_chance)})
    for chance, critical, vital in swing.hits():
        for amount, share in _on_a_hit(swing, critical, vital).items():
            found[amount] += float(chance) * share
    return found


def _wounded(swing: Swing, attacker_penalty: int, defender_penalty: int) -> Swing:
    check, attack = swing.check, swing.attack
    armor_class = check.dc and check.dc.plus(WOUNDS, defender_penalty)
    return replace(
        swing,
        check=replace(check, bonus=check.bonus.plus(WOUNDS, attacker_penalty), dc=armor_class),
        attack=replace(attack, damage_bonus=attack.damage_bonus.plus(WOUNDS, attacker_penalty if attack.dice else 0)),
    )


def _on_a_hit(swing: Swing, critical: bool, vital: bool) -> Chances:
    whole: Chances = {0: 1.0}
    for defense, ways in swing.damage_ways(critical, vital):
        all_ways = ways.total()
        passing = [(defense.passes(total), number / all_ways) for total, number in ways.items()]
        before, whole = whole, defaultdict(float)
        for (so_far, chance), (amount, share) in product(before.items(), passing):
            whole[so_far + amount] += chance * share
    return whole
