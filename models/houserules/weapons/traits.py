"""A weapon as a size, a category and traits, and which of those are allowed together."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from models.content.items import Effort, Weapon
from models.core.dice import Dice, parse_dice
from models.core.names import slug
from models.core.words import counted
from models.stats.size import Size, resized

Category = Literal["simple", "martial", "exotic"]

SIZES: dict[Effort, str] = {"light": "Light", "one-handed": "Medium", "two-handed": "Heavy"}
CATEGORIES: dict[Category, str] = {"simple": "Simple", "martial": "Martial", "exotic": "Custom"}
STEPS = tuple(map(parse_dice, ("1d3", "1d4", "1d6", "1d8", "1d12", "2d8", "2d12")))
MARK = "trait-weapon"  # among a weapon's traits, where its ranks are kept too: "ranged-2"
_FIRST_STEP: dict[Effort, int] = {"light": 1, "one-handed": 2, "two-handed": 3}
_FREE_BENEFITS: dict[Category, int] = {"simple": 0, "martial": 2, "exotic": 4}
_MOST_INCREASE: dict[Category, int] = {"simple": 0, "martial": 1, "exotic": 2}
_RANGES = (0, 10, 30)
_PLAIN_RELOADS = ("reload-move", "reload-full")


class Trait(Struct, frozen=True):
    name: str
    kind: Literal["benefit", "drawback", "free"]
    most: int
    effect: str
    note: str = ""  # on the attack, for what only a fight shows

    @property
    def id(self) -> str:
        return slug(self.name)

    def at(self, rank: int) -> str:
        return f"{self.name} {rank}" if self.most > 1 else self.name


INCREASED = Trait("Increased Damage", "benefit", 2, "One step up for each rank")
RANGED = Trait("Ranged", "benefit", 2, "10 ft and 5 increments; at rank 2, 30 ft and 10")
HYBRID = Trait("Hybrid", "benefit", 1, "Both melee and thrown")
TRIPPING = Trait("Tripping", "benefit", 1, "Advantage on trips", "advantage on trips")
DISARMING = Trait(
    "Disarming",
    "benefit",
    1,
    "A critical may disarm in place of its extra damage: catch the weapon, or it flies 20 ft at random",
    "a critical may disarm instead",
)
BASKET_HILT = Trait(
    "Basket Hilt", "benefit", 1, "Attempts to disarm the wielder have disadvantage", "foes disarm it with disadvantage"
)
PAIRED = Trait("Paired", "benefit", 1, "No penalty for two Paired weapons, with Two-Weapon Fighting")
CRITICAL = Trait("Improved Critical", "benefit", 1, "One more die on a critical")
FINESSE = Trait("Finesse", "free", 1, "Works with Weapon Finesse; one rank less of Increased Damage is allowed")
AMMO = Trait("Limited Ammo", "drawback", 1, "Spends bought ammunition, and is useless without", "spends ammunition")
RELOAD = Trait("Slow Reload", "drawback", 3, "Reloading takes a move action, a standard action, or two")
REDUCED = Trait("Reduced Damage", "drawback", len(STEPS) - 1, "One step down for each rank, never below 1d3")
TRAITS = (INCREASED, RANGED, HYBRID, TRIPPING, DISARMING, BASKET_HILT, PAIRED, CRITICAL, FINESSE, AMMO, RELOAD, REDUCED)
_RANKS = {slug(trait.at(rank)): (trait, rank) for trait in TRAITS for rank in range(1, trait.most + 1)}


class Build(Struct, frozen=True):
    size: Effort
    category: Category
    ranks: dict[Trait, int] = {}

    def rank(self, trait: Trait) -> int:
        return self.ranks.get(trait, 0)

    def with_rank(self, trait: Trait, rank: int) -> "Build":
        ranks = self.ranks | {trait: rank}
        return replace(self, ranks={other: ranks[other] for other in TRAITS if ranks.get(other)})

    @property
    def dice(self) -> Dice:
        return STEPS[max(0, self._top_step - self.rank(REDUCED))]

    @property
    def _top_step(self) -> int:
        return _FIRST_STEP[self.size] + self.rank(INCREASED)

    @property
    def range(self) -> int:
        return _RANGES[self.rank(RANGED)]

    @property
    def increments(self) -> int:
        return 5 * self.rank(RANGED)

    @property
    def free(self) -> int:
        return _FREE_BENEFITS[self.category]

    @property
    def budget(self) -> int:
        return self.free + sum(map(self.pays, self.ranks))

    @property
    def spent(self) -> int:
        return sum(rank for trait, rank in self.ranks.items() if trait.kind == "benefit")

    def pays(self, trait: Trait) -> int:
        """The benefits that a drawback buys. One that cannot bite pays for nothing."""
        if trait is REDUCED:
            return min(self.rank(trait), self._top_step)
        return self.rank(trait) if trait.kind == "drawback" and self.rank(RANGED) else 0

    def may_take_finesse(self, wielder: Size) -> bool:
        """Each size of weapon asks a better category, and a Small wielder one better again."""
        needed = list(SIZES).index(self.size) + (wielder.steps < 0)
        return list(CATEGORIES).index(self.category) >= needed

    def finesse_unasked(self, wielder: Size) -> bool:
        return self.size == "light" and wielder.steps >= 0

    def has_finesse(self, wielder: Size) -> bool:
        """In these hands, whomever it was designed for."""
        wanted = self.finesse_unasked(wielder) or (bool(self.rank(FINESSE)) and self.may_take_finesse(wielder))
        return wanted and self.rank(INCREASED) <= max(0, _MOST_INCREASE[self.category] - 1)

    def objections(self, wielder: Size = Size.MEDIUM) -> list[str]:
        found = list(self.misfits(wielder))
        if self.spent > self.budget:
            found.append(f"its benefits come to {counted(self.spent, 'rank')}, and its budget is {self.budget}")
        return found

    def misfits(self, wielder: Size = Size.MEDIUM) -> Iterator[str]:
        """Every rule that it breaks, but for the budget."""
        category, most = CATEGORIES[self.category], _MOST_INCREASE[self.category]
        barred = [t for t in self.ranks if t.kind == "benefit" and t not in (RANGED, HYBRID)]
        if self.category == "simple" and barred:
            yield "a Simple weapon takes only Ranged and Hybrid as benefits"
        elif self.rank(INCREASED) > most:
            yield f"a {category} weapon takes {counted(most, 'rank')} of Increased Damage at most"
        elif self.rank(INCREASED) > max(0, most - 1) and (self.rank(FINESSE) or self.finesse_unasked(wielder)):
            whose = "Finesse" if self.rank(FINESSE) else "Finesse, which every Light weapon has,"
            yield f"{whose} leaves a {category} weapon {'one rank of' if most > 1 else 'no'} Increased Damage"
        if self.rank(HYBRID) and not self.rank(RANGED):
            yield "Hybrid needs Ranged"
        if self.rank(FINESSE) and not self.may_take_finesse(wielder):
            yield f"a {SIZES[self.size]} {category} weapon cannot take Finesse for a {wielder.title()} wielder"

    def __str__(self) -> str:
        traits = (trait.at(self.rank(trait)) for trait in TRAITS if self.rank(trait))
        return ", ".join((f"{SIZES[self.size]} {CATEGORIES[self.category]}", *traits))

    def weapon(self, like: Weapon | None = None) -> Weapon:
        """Its statistics, which serve without the rule too. What its traits leave open is as in `like`."""
        shoots = self.rank(RANGED) > 1 or self.rank(AMMO) or self.rank(RELOAD)
        like = like or Weapon(delivery="projectile" if shoots else "thrown")
        reload = _PLAIN_RELOADS[min(self.rank(RELOAD), 2) - 1 :][:1] if self.pays(RELOAD) else ()
        others = (name for name in like.traits if name not in (MARK, *_RANKS, *_PLAIN_RELOADS))
        away: Literal["thrown", "projectile"] = "projectile" if like.delivery == "projectile" else "thrown"
        return replace(
            like,
            proficiency=self.category,
            effort=self.size,
            delivery=away if self.rank(RANGED) and not self.rank(HYBRID) else "melee",
            damage=str(self.dice),
            threat=20,
            multiplier=2,
            range=self.range,
            types=(),
            traits=(MARK, *(slug(t.at(self.rank(t))) for t in TRAITS if self.rank(t)), *reload, *others),
            other_end=None,
        )


def build_of(weapon: Weapon | None) -> Build | None:
    """The build that a weapon carries, if it is a trait weapon."""
    if not weapon or MARK not in weapon.traits:
        return None
    return Build(weapon.effort, weapon.proficiency, dict(_RANKS[name] for name in weapon.traits if name in _RANKS))


def stepped(dice: Dice, steps: int) -> Dice:
    """Along the rule's steps, never below the first, and past the last as the SRD's sizes go."""
    if dice not in STEPS:
        return resized(dice, steps)
    wanted = STEPS.index(dice) + steps
    place = min(max(wanted, 0), len(STEPS) - 1)
    return resized(STEPS[place], max(0, wanted - place))
