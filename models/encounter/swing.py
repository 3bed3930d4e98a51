"""One attack roll against one target: the right AC, the situations that hold, and the exact odds."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import prod

from msgspec import Struct

from models.core.dice import Dice
from models.creature.attacks import Attack
from models.creature.sheet import Sheet
from models.creature.situation import ALIGNMENT_WORDS, Assumed, Situation
from models.encounter.checks import NO_THREAT, Check
from models.encounter.harm import ENERGIES, PHYSICAL, WEAPON, Guard, Harm, guard, mean_loss, mean_past_hardness, tagged
from models.encounter.openings import (
    CONCEALMENT,
    as_met_by,
    fortification,
    is_denied_dex,
    is_incorporeal,
    miss_chances,
    natures,
)
from models.stats.odds import distribution

PRECISION = ("sneak attack", "precise strike")  # the labels of dice that need a vital spot


class DamageDice(Struct, frozen=True):
    dice: Dice
    type: str = WEAPON
    label: str = ""
    least: int = 0  # a hit deals at least 1, whatever its penalty


class Swing(Struct, frozen=True, kw_only=True):
    attacker: Sheet  # both in the situations of this attack
    defender: Sheet
    attack: Attack
    check: Check
    misses: tuple[tuple[str, int], ...] = ()  # each miss chance, in percent, with its cause; they are rolled apart
    threat: int  # NO_THREAT if it cannot be a critical hit
    fortification: int = 0  # the percent chance that a critical hit or a sneak attack is an ordinary one
    harm: Harm  # as yet with no portions
    opportunity: bool = False
    confirms: bool = False  # a threat is a critical hit with no second roll
    missiles: int = 1  # that one roll sends; only the first can be a critical hit or find a vital spot
    images: int = 0  # figments of the defender, each as likely to be attacked as it is
    member: int = 0  # if it is a hero's at a unit, the hit points of one of the five
    notes: tuple[str, ...] = ()  # for beside its odds

    def dice(self, critical: bool, vital: bool = True) -> list[DamageDice]:
        """What a hit rolls. A burst weapon's dice are rolled on a critical even if the target has no vitals."""
        attack = self.attack
        own = attack.critical_damage if critical and vital else attack.damage
        extras = attack.extra + (attack.critical_extra if critical else ())
        natural, types = attack.wielding.arm.natural, attack.wielding.weapon.types
        own_type = WEAPON if not types or set(types) & set(PHYSICAL) else types[0]
        types_of = {energy: energy for energy in ENERGIES} | dict.fromkeys(PRECISION, own_type)
        return [
            *([DamageDice(own, own_type, least=1)] if own and not (natural and natural.harmless) else []),
            *(
                DamageDice(extra.dice, types_of.get(extra.label, WEAPON), extra.label)
                for extra in extras
                if vital or (extra.label and extra.label not in PRECISION)
            ),
        ]

    @property
    def gets_through(self) -> Fraction:
        return prod((Fraction(100 - percent, 100) for _, percent in self.misses), start=Fraction(1, 1 + self.images))

    @property
    def hit_chance(self) -> Fraction:
        return self._any_roll(1) * self.gets_through

    @property
    def critical_chance(self) -> Fraction:
        return self._any_roll(self.threat) * (1 if self.confirms else self.check.chance()) * self.gets_through

    def _any_roll(self, at_least: int) -> Fraction:
        return 1 - (1 - self.check.chance(at_least)) ** self.attack.rolls

    def hits(self) -> Iterator[tuple[Fraction, bool, bool]]:
        """Each kind of hit that can happen: its chance, whether it is critical, and whether it finds a vital spot."""
        critical, vital = self.critical_chance, Fraction(100 - self.fortification, 100)
        for is_critical, chance in ((False, self.hit_chance - critical), (True, critical)):
            for is_vital, share in ((True, vital), (False, 1 - vital)):
                if chance * share:
                    yield chance * share, is_critical, is_vital

    def damage_ways(self, critical: bool, vital: bool) -> Iterator[tuple[Guard, Counter[int]]]:
        """For each type of damage in a hit, the defense that it meets, and the ways to roll each total."""
        if self.harm.nonlethal and self.defender.has("has:immune:nonlethal damage"):
            return
        by_type: dict[str, list[tuple[Dice, int]]] = {}
        for rolled in self.dice(critical, vital):
            by_type.setdefault(rolled.type, []).append((rolled.dice, rolled.least))
        for damage_type, rolls in by_type.items():
            yield guard(self.defender, self.harm, damage_type), distribution(tuple(rolls))

    @property
    def expected_damage(self) -> Fraction:
        others = self.hit_chance * (self.missiles - 1) * self._mean(False, False) if self.missiles > 1 else Fraction()
        return sum((chance * self._mean(critical, vital) for chance, critical, vital in self.hits()), others)

    def _mean(self, critical: bool, vital: bool) -> Fraction:
        by_type = list(self.damage_ways(critical, vital))
        if len(by_type) > 1 and any(defense.hardness for defense, _ in by_type):
            return mean_past_hardness(by_type)
        return mean_loss(by_type, self.member)


def swings_of(attacker: Sheet, defender: Sheet, attack: Attack, opportunity: bool = False) -> Iterator[Swing]:
    """One for each of the attack's bonuses. The attacker's sheet is the one that the attack was worked out on."""
    melee = attack.kind == "melee"
    against: tuple[str, ...] = ("vs:melee attacks",) if melee else ("vs:ranged attacks", "vs:ranged weapons")
    against += ("vs:attacks of opportunity",) * opportunity
    defender = defender.under(Situation((*natures(attacker), *against)))
    if is_denied_dex(defender, attacker, melee):
        defender = defender.under(Situation(assumed=(Assumed("flat-footed"),)))
    counts, tags = counts_as(attacker, attack), weapon_tags(attacker, attack)
    misses = tuple(miss_chances(attacker, defender, counts, melee))
    concealed = any(cause == CONCEALMENT for cause, _ in misses)
    gentle = {"nonlethal", "unarmed"}.intersection(attack.wielding.weapon.traits)
    pulled = attacker.has("when:striking to subdue") and not gentle  # SRD, "Sneak Attack": not even at the -4
    if (concealed or pulled) and any(extra.label in PRECISION for extra in attack.extra):
        attack = attack.without(PRECISION)
    no_vitals = defender.has("has:immune:critical hits")
    bursts = any(extra.label for extra in attack.critical_extra)
    touch = attack.touch or is_incorporeal(attacker) or attacker.has("for:touching")
    subdues = "nonlethal" in attack.notes or attacker.has("when:striking to subdue") or "nonlethal" in tags
    volley = (
        s for s in attacker.sources_in_force if "volley" in s.gives.tags and "bow" in attack.wielding.weapon.traits
    )
    missiles = max((max(2, attacker.modifiers.amount(source)) for source in volley), default=1)
    ids = attacker.creature.id, defender.creature.id
    to_hit, certain = as_met_by(defender, attacker, attack.to_hit, melee), attacker.has("has:swarm")
    for bonus in attack.bonuses:
        yield Swing(
            attacker=attacker,
            defender=defender,
            attack=attack,
            check=Check(
                kind="attack",
                creature=ids[0],
                label=attack.name,
                bonus=to_hit.plus("Later attack", bonus - attack.to_hit.total),
                dc=defender.stat("ac.touch" if touch else "ac"),
                opponent=ids[1],
                certain=certain,
            ),
            misses=tuple(miss for miss in misses if not (certain and miss[0] == CONCEALMENT)),
            threat=attack.threat if attack.damage and (bursts or not no_vitals) and not certain else NO_THREAT,
            fortification=100 if no_vitals else fortification(defender),
            harm=Harm(
                target=ids[1],
                portions=(),
                source=ids[0],
                origin="attack",
                counts_as=counts,
                nonlethal=subdues,
                against=against,
            ),
            opportunity=opportunity,
            missiles=missiles,
        )


def weapon_tags(attacker: Sheet, attack: Attack) -> set[str]:
    """Those of the weapon, its ammunition, their materials and properties, and the spells on them."""
    subject = attack.wielding.subject
    borne = (source for source in attacker.sources if source.on and subject.bears(source) and not source.suppressed)
    return {tag.replace("{choice}", source.choice) for source in borne for tag in source.gives.tags}


def counts_as(attacker: Sheet, attack: Attack) -> frozenset[str]:
    """What a blow is, for damage reduction and regeneration. SRD, "Damage Reduction" and the alignment subtypes."""
    wielding = attack.wielding
    found = {*wielding.weapon.types, *(word for word in attacker.body.subtypes if word in ALIGNMENT_WORDS)}
    found.update(tagged(weapon_tags(attacker, attack), "counts-as:"))
    shot = wielding.ammunition
    made = ((wielding.arm.holding, wielding.gear), (shot, shot.gear if shot else None))
    own = [gear.enhancement for holding, gear in made if holding and gear and not attacker.suppression.of_item(holding)]
    spells = (line.value for line in attacker.lines("enhancement", subject=wielding.subject) if not line.reason)
    plus = max([0, *own, *spells])
    found.update(["magic"] * (plus > 0), ["epic"] * (plus > 5))
    if not wielding.arm.holding or "unarmed" in wielding.weapon.traits:
        found.update(tagged(attacker.tags, "has:strikes-as:"))
        inborn = (
            m.target for s in attacker.sources if s.origin == "race" and not s.suppressed for m in s.gives.modifiers
        )
        needs = {word for target in inborn if target.startswith("dr.") for word in target[3:].split("_")}
        found.update(needs & {"magic", "epic"}, ["magic"] * ("epic" in needs))
    found.update(["magic", "ghost touch"] * is_incorporeal(attacker))
    return frozenset(word.replace("-", " ") for word in found)
