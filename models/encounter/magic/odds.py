"""The damage of an onslaught as the defenses meet it, and the exact odds for one target."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod

from msgspec import Struct

from models.content.entry import DamageRoll
from models.core.dice import Dice
from models.creature.situation import ALIGNMENT_WORDS
from models.encounter.checks import Check
from models.encounter.harm import PHYSICAL, WEAPON, Harm, Portion, added, guard, mean_loss
from models.encounter.magic.exposure import Exposure
from models.encounter.magic.onslaught import Onslaught, boosted, dice_of
from models.stats.odds import distribution

NONLETHAL = "nonlethal"
_MOST_WORK = 100_000  # dice × dice × sides; past it a roll's sums are too many to count between two keystrokes


class Prospects(Struct, frozen=True):
    hit: Fraction  # each volley's chance, miss chances included
    resisted: Fraction  # by spell resistance
    fails: Fraction | None  # its save, or both of them; None if it has none
    damage: Fraction | None  # expected from all volleys; None for a roll too great to work out


def portions(onslaught: Onslaught, roll: DamageRoll, amount: int) -> Iterator[Portion]:
    """A type such as "fire and divine" is half of each. SRD, "Damage Reduction": magic's own damage passes it."""
    kinds = roll.type.split(" and ")
    for place, kind in enumerate(kinds):
        physical = "" if onslaught.is_magic else WEAPON
        yield Portion(
            (amount + place) // len(kinds), physical if kind in PHYSICAL else "" if kind == NONLETHAL else kind
        )


def bare_harm(exposure: Exposure, critical: bool = False) -> Harm:
    """As yet with no portions."""
    onslaught, case = exposure.onslaught, exposure.case
    types = {roll.type for result in (case.always, case.failed, case.saved) for roll in result.damage}
    aligned = (word for word in onslaught.attack.descriptors if word in ALIGNMENT_WORDS)
    return Harm(
        target=exposure.target,
        portions=(),
        source=onslaught.user,
        origin="spell" if onslaught.spell else "special" if onslaught.user else "hazard",
        counts_as=frozenset(
            (*onslaught.counts_as, *types.intersection(PHYSICAL), *["magic"] * onslaught.is_magic, *aligned)
        ),
        nonlethal=NONLETHAL in types,
        area=onslaught.attack.area and not onslaught.is_aimed,
        critical=critical,
    )


def prospects(exposure: Exposure) -> Prospects:
    none = Fraction()
    if exposure.barred:
        return Prospects(none, none, None, none)
    attack, through = exposure.attack, prod((Fraction(100 - n, 100) for _, n in exposure.misses), start=Fraction(1))
    through /= 1 + exposure.images
    hit = _chance(attack, 1) * through
    critical = attack.chance(exposure.threat) * attack.chance() * through if attack else none
    overcomes, believes = _chance(exposure.resistance, 1), 1 - _chance(exposure.first_save, 0)
    saves = _chance(exposure.save, 0)
    vital, sneaks = Fraction(100 - exposure.fortification, 100), int(exposure.sneak_attack is not None)
    means = [
        (volleys * chance * share * spot, _mean(exposure, is_critical and is_vital, saved, sneaking and is_vital))
        for sneaking, volleys in ((True, sneaks), (False, exposure.volleys - sneaks))
        for is_critical, chance in ((False, hit - critical), (True, critical))
        for saved, share in ((True, saves), (False, 1 - saves))
        for is_vital, spot in ((True, vital), (False, 1 - vital))
        if volleys * chance * share * spot
    ]
    damage = overcomes * believes * sum((chance * (mean or 0) for chance, mean in means), none)
    return Prospects(
        hit,
        1 - overcomes,
        believes * (1 - saves) if exposure.save else None,
        None if any(mean is None for _, mean in means) else damage,
    )


def _chance(check: Check | None, without: int) -> Fraction:
    return check.chance() if check else Fraction(without)


def _mean(exposure: Exposure, critical: bool, saved: bool, sneaking: bool) -> Fraction | None:
    onslaught, harm = exposure.onslaught, bare_harm(exposure)
    if harm.nonlethal and exposure.sheet.has("has:immune:nonlethal damage"):
        return Fraction()
    by_type: dict[str, Counter[int]] = {}
    for share in exposure.shares(saved):
        for roll in share.result.damage:
            dice: Dice = dice_of(roll).times(1 + critical)
            if dice.count**2 * dice.sides > _MOST_WORK or dice.count * dice.sides > _MOST_WORK // 100:
                return None
            ways: dict[tuple[int, str], Counter[int]] = {}
            for total, number in distribution(((dice, 0),)).items():
                amount = share.of(boosted(dice, total, onslaught.metamagic))
                for place, portion in enumerate(portions(onslaught, roll, amount)):
                    ways.setdefault((place, portion.type), Counter())[portion.amount] += number
            for (_, kind), amounts in ways.items():
                by_type[kind] = added(by_type.get(kind, Counter({0: 1})), amounts)
    if sneaking and exposure.sneak_attack and by_type:
        kind = next(iter(by_type))
        by_type[kind] = added(by_type[kind], distribution(((exposure.sneak_attack, 0),)))
    damage = ((guard(exposure.sheet, harm, kind), amounts) for kind, amounts in by_type.items())
    return mean_loss(damage, 0 if harm.area else exposure.member)
