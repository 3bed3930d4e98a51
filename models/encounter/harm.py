"""Damage, and what is left of it after immunity, resistance, reduction and regeneration."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.creature.sheet import Sheet
from models.creature.situation import Situation
from models.creature.wards import energy_wards
from models.encounter.objects import HARDNESS, divisor, hardness
from models.encounter.unit import MEMBERS
from models.stats.breakdown import Breakdown

WEAPON = "weapon"  # the type of damage that reduction stops
COHESION = "cohesion"  # what a throng loses with a member, which is never halved
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
PHYSICAL = ("bludgeoning", "piercing", "slashing")


class Portion(Struct, frozen=True):
    amount: int
    type: str = ""  # `WEAPON`, "fire", "force"; nothing stops damage that has none


class Harm(Struct, frozen=True, kw_only=True):
    """Damage on its way to a creature."""

    target: str
    portions: tuple[Portion, ...]
    source: str = ""  # the creature that deals it
    origin: Literal["attack", "spell", "special", "hazard", "typed"] = "typed"
    counts_as: frozenset[str] = frozenset()  # "magic", "cold iron", "good", "slashing"
    nonlethal: bool = False
    area: bool = False
    at_one: bool = False  # of a unit, it strikes one member
    critical: bool = False
    against: tuple[str, ...] = ()  # the tags that hold for its target: "vs:ranged weapons"

    @property
    def amount(self) -> int:
        return sum(portion.amount for portion in self.portions)


class Stop(Struct, frozen=True):
    """What one defense took off. It is negative for a vulnerability."""

    key: str  # "dr.adamantine", "resist.fire", "immune:fire"
    name: str
    amount: int


class Toll(Struct, frozen=True):
    """What a harm comes to, once the target's defenses have had their share."""

    harm: Harm
    lethal: int
    nonlethal: int = 0
    stops: tuple[Stop, ...] = ()
    words: str = ""  # for the log, if a rule has scaled it

    @property
    def amount(self) -> int:
        return self.lethal + self.nonlethal

    def __str__(self) -> str:
        """Such as "7 damage (12, less 5 for damage reduction)"."""
        kinds = [f"{n} {kind}damage" for n, kind in ((self.lethal, ""), (self.nonlethal, "nonlethal ")) if n]
        stops = "".join(f", {'less' if s.amount > 0 else 'plus'} {abs(s.amount)} for {s.name}" for s in self.stops)
        return self.words or (" and ".join(kinds) or "no damage") + (f" ({self.harm.amount}{stops})" if stops else "")


class Guard(Struct, frozen=True):
    """A creature's defenses against one type of damage, in one harm."""

    type: str
    immunity: str = ""  # the tag that stops it all
    halved: bool = False
    vulnerable: bool = False
    key: str = ""  # of the reduction or resistance
    soaks: int = 0
    absorbs: int = 0  # what a ward against this energy has left, which is spent before anything else
    regenerates: bool = False
    divisor: int = 1  # for an object
    hardness: int = 0

    def stops(self, amount: int) -> list[Stop]:
        """SRD, "Vulnerability to Energy": half again of what is dealt, which resistance then lessens."""
        if self.immunity:
            return [Stop(self.immunity, f"immunity to {self.immunity.partition(':')[2]}", amount)] if amount else []
        absorbed = Stop(f"ward:{self.type}", f"protection from {self.type}", min(amount, self.absorbs))
        amount -= absorbed.amount
        more = amount // 2 if self.vulnerable else 0
        less = amount + more - (amount + more) // 2 if self.halved else 0
        shrugged = amount + more - less - (amount + more - less) // self.divisor
        soaked = min(amount + more - less - shrugged, self.soaks)
        hard = Stop(HARDNESS, "hardness", min(amount + more - less - shrugged - soaked, self.hardness))
        name = "damage reduction" if self.type == WEAPON else f"{self.type} resistance"
        found = (absorbed, Stop("vulnerable", "vulnerability", -more), Stop("half", "half damage", less))
        later = (Stop("object", "being an object", shrugged), Stop(self.key, name, soaked), hard)
        return [stop for stop in (*found, *later) if stop.amount]

    def passes(self, amount: int) -> int:
        return amount - sum(stop.amount for stop in self.stops(amount))

    def mean(self, ways: Counter[int]) -> Fraction:
        """Of what passes, given the ways to roll each amount."""
        return Fraction(sum(self.passes(amount) * number for amount, number in ways.items()), ways.total())


def guard(sheet: Sheet, harm: Harm, damage_type: str) -> Guard:
    spread = not harm.area and damage_type != COHESION and sheet.has("has:half-damage:aimed")
    if not damage_type:  # what the GM types is taken as it is
        if harm.origin == "typed":
            return Guard(damage_type)
        regenerates = _regenerates(sheet, harm, harm.counts_as)
        return Guard(damage_type, halved=spread, regenerates=regenerates, hardness=hardness(sheet, harm.counts_as))
    missile = damage_type == WEAPON and "vs:ranged weapons" in harm.against and "siege engine" not in harm.counts_as
    words = harm.counts_as if damage_type == WEAPON else harm.counts_as.difference(PHYSICAL) | {damage_type}
    edges = words.intersection(PHYSICAL)
    immunities = ["weapon damage" if damage_type == WEAPON else damage_type]
    if harm.origin in ("attack", "special") and "magic" not in words:
        immunities.append("nonmagical attacks")
    if edges and all(sheet.has(f"has:immune:{edge}") for edge in edges):
        immunities += sorted(edges)
    if harm.origin != "attack" and "magic" in words and is_stirred_by(sheet, damage_type):
        return Guard(damage_type, immunity=f"immune:{damage_type}")
    key, soaks = _reduction(sheet, harm, words) if damage_type == WEAPON else _resistance(sheet, damage_type)
    return Guard(
        damage_type,
        immunity=next((f"immune:{name}" for name in immunities if sheet.has(f"has:immune:{name}")), ""),
        halved=spread or all(sheet.has(f"has:half-damage:{kind}") for kind in edges or [damage_type]),
        vulnerable=sheet.has(f"has:vulnerable:{damage_type}") or (harm.area and sheet.has("has:vulnerable:area")),
        key=key,
        soaks=soaks,
        absorbs=max((left for _, left in energy_wards(sheet, damage_type)), default=0) * (damage_type in ENERGIES),
        regenerates=_regenerates(sheet, harm, words),
        divisor=divisor(sheet, damage_type, missile),
        hardness=hardness(sheet, words),
    )


def added(first: Counter[int], second: Counter[int]) -> Counter[int]:
    """The ways in which two rolls come to each sum."""
    both: Counter[int] = Counter()
    for one, ways in first.items():
        for other, more in second.items():
            both[one + other] += ways * more
    return both


def passing(damage: Iterable[tuple[Guard, Counter[int]]]) -> Counter[int]:
    """The ways in which each amount of a blow gets through, given the ways to roll each of its types."""
    totals = Counter({0: 1})
    for defense, ways in damage:
        through: Counter[int] = Counter()
        for amount, number in ways.items():
            through[defense.passes(amount)] += number
        totals = added(totals, through)
    return totals


def mean_loss(damage: Iterable[tuple[Guard, Counter[int]]], member: int = 0) -> Fraction:
    """From a blow, given the ways to roll each type. Of a unit it takes one `member` at most, and a fifth shows."""
    if not member:
        return sum((defense.mean(ways) for defense, ways in damage), Fraction())
    totals = passing(damage)
    return Fraction(sum(min(member, amount) * number for amount, number in totals.items()), MEMBERS * totals.total())


def is_stirred_by(sheet: Sheet, energy: str) -> bool:
    """Whether magic of this energy mends or slows it, in place of any damage."""
    return sheet.has(f"has:mended-by:{energy}") or bool(tagged(sheet.tags, f"has:slowed-by:{energy}:"))


def through_defenses(sheet: Sheet, harm: Harm) -> Toll:
    """Each type's damage is added up first, so that a defense counts once against one blow."""
    by_type: Counter[str] = Counter()
    for portion in harm.portions:
        by_type[portion.type] += portion.amount
    lethal, nonlethal, stops = 0, 0, list[Stop]()
    for damage_type, amount in by_type.items():
        defense = guard(sheet, harm, damage_type)
        if defense.hardness:  # it comes off the whole blow once
            defense = replace(defense, hardness=defense.hardness - sum(s.amount for s in stops if s.key == HARDNESS))
        stops += defense.stops(amount)
        if harm.nonlethal or defense.regenerates:
            nonlethal += defense.passes(amount)
        else:
            lethal += defense.passes(amount)
    if nonlethal and sheet.has("has:immune:nonlethal damage"):
        return Toll(harm, lethal, 0, (*stops, Stop("immune:nonlethal damage", "immunity to nonlethal", nonlethal)))
    return Toll(harm, lethal, nonlethal, tuple(stops))


def mean_past_hardness(by_type: list[tuple[Guard, Counter[int]]]) -> Fraction:
    """Of a blow with several types of damage, given the ways in which each can fall. Hardness comes off their sum."""
    hard = max(defense.hardness for defense, _ in by_type)
    sums = passing((replace(defense, hardness=0), ways) for defense, ways in by_type)
    return Fraction(sum(max(0, total - hard) * times for total, times in sums.items()), sums.total())


def overcomes(words: frozenset[str], needed: str) -> bool:
    """`needed` is as in a key or a tag: "cold_iron_and_good", "good-or-silver"."""
    phrase = needed.replace("_", " ").replace("-", " ")
    return any(words.issuperset(way.split(" and ")) for way in phrase.split(" or "))


def reduction_against(sheet: Sheet, harm: Harm, key: str) -> Breakdown:
    return (sheet.under(Situation(harm.against)) if sheet.stat(key).conditional else sheet).stat(key)


def _reduction(sheet: Sheet, harm: Harm, words: frozenset[str]) -> tuple[str, int]:
    """SRD, "Damage Reduction": of those that the blow does not overcome, only the best counts."""
    standing = (key for key in sheet.defenses if key.startswith("dr.") and not overcomes(words, key[3:]))
    amounts = ((key, max(0, reduction_against(sheet, harm, key).total)) for key in standing)
    return max(amounts, key=lambda pair: pair[1], default=("", 0))


def _resistance(sheet: Sheet, damage_type: str) -> tuple[str, int]:
    key = f"resist.{damage_type.replace(' ', '_')}"
    return key, max(0, sheet.stat(key).total) if key in sheet.defenses else 0


def _regenerates(sheet: Sheet, harm: Harm, words: frozenset[str]) -> bool:
    words = words | {"spell"} if harm.origin == "spell" else words
    lethal = any(overcomes(words, needed) for needed in tagged(sheet.tags, "has:lethal:"))
    return not lethal and sheet.stat("regeneration").total > 0


def tagged(tags: Iterable[str], prefix: str) -> list[str]:
    """What follows the prefix, in each tag that has it."""
    return sorted(tag.removeprefix(prefix) for tag in tags if tag.startswith(prefix))
