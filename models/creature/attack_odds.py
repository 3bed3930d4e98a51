"""What an attack can expect against an armor class, exactly; and rolling it."""

from fractions import Fraction
from functools import lru_cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from models.core.dice import Dice, Roll
from models.creature.attack_table import attack_of, meets_needs, most_amount
from models.creature.attacks import Attack
from models.creature.creature import AttackRow
from models.creature.sheet import Sheet
from models.creature.situation import Assumed, Situation
from models.stats.odds import average, average_damage, critical_chance, hit_chance

D20 = Dice(1, 20)


class Odds(Struct, frozen=True):
    chances: tuple[Fraction, ...]  # to hit, for each attack
    damage: Fraction  # expected from the full attack


def odds(attack: Attack, armor_class: int) -> Odds:
    extra = sum(average(extra.dice) for extra in attack.extra)
    hit, critical = Fraction(extra), Fraction(extra)
    if attack.damage and attack.critical_damage:
        hit += average_damage(attack.damage)
        critical += average_damage(attack.critical_damage)
        critical += sum(average(extra.dice) for extra in attack.critical_extra)
    chances, hits, criticals = _chances(attack.bonuses, armor_class, attack.threat, attack.rolls)
    return Odds(chances, hits * hit + criticals * (critical - hit))


@lru_cache(maxsize=1024)
def _chances(
    bonuses: tuple[int, ...], armor_class: int, threat: int, rolls: int
) -> tuple[tuple[Fraction, ...], Fraction, Fraction]:
    """That each attack hits; and how many hits and critical hits to expect of them all."""
    chances = tuple(1 - (1 - hit_chance(bonus, armor_class)) ** rolls for bonus in bonuses)
    criticals = (critical_chance(bonus, armor_class, threat, rolls) for bonus in bonuses)
    return chances, sum(chances, Fraction()), sum(criticals, Fraction())


class BestTrade(Struct, frozen=True):
    name: str
    amount: int
    damage: Fraction


def best_trade(sheet: Sheet, row: AttackRow, armor_class: int) -> BestTrade | None:
    """How much attack bonus to trade for damage, as Power Attack does. None if the creature cannot with this row."""
    for status in (each for each in sheet.library.effects if each.amount and each.category == "situation"):
        if not any("damage" in modifier.target for modifier in status.modifiers) or not meets_needs(sheet, status):
            continue
        others = tuple(assumed for assumed in row.situation.assumed if assumed.entry != status.id)
        plain = replace(row, situation=Situation(row.situation.tags, others))
        none = attack_of(sheet, plain)
        one = attack_of(sheet, replace(row, situation=plain.situation + Situation(assumed=(Assumed(status.id, 1),))))
        if not none or not one or one.damage_bonus.total <= none.damage_bonus.total:
            continue
        # Each further point trades at the rate of the first, which saves a sheet for every amount.
        cost, gain = one.to_hit.total - none.to_hit.total, one.damage_bonus.total - none.damage_bonus.total
        expected = [
            odds(_shifted(none, cost * amount, gain * amount), armor_class).damage
            for amount in range(min(most_amount(sheet.under(plain.situation), status), 100) + 1)
        ]
        return BestTrade(status.name, expected.index(max(expected)), max(expected))
    return None


def _shifted(attack: Attack, to_hit: int, damage: int) -> Attack:
    bonuses = tuple(bonus + to_hit for bonus in attack.bonuses)
    return replace(attack, bonuses=bonuses, damage_bonus=attack.damage_bonus.plus("Traded", damage))


class RolledAttack(Struct, frozen=True):
    roll: Roll
    hit: bool
    confirmation: Roll | None
    critical: bool
    damage: Roll | None
    extra: tuple[tuple[Roll, str], ...]

    @property
    def total(self) -> int:
        return (max(1, self.damage.total) if self.damage else 0) + sum(roll.total for roll, _ in self.extra)

    def __str__(self) -> str:
        text = f"{self.roll.total} ({self.roll.faces[0]}{self.roll.dice.bonus:+})"
        if not self.hit:
            return f"{text} misses"
        if self.confirmation:
            text += f" threatens, {self.confirmation.total} {'confirms' if self.critical else 'does not confirm'}:"
        rolls = [
            *([str(self.damage)] if self.damage else []),
            *(f"{roll} {label}".strip() for roll, label in self.extra),
        ]
        return f"{text} hits" + (f" for {' + '.join(rolls)}" if rolls else "")


def roll_attack(attack: Attack, armor_class: int, chance: Random) -> list[RolledAttack]:
    return [_roll_one(attack, bonus, armor_class, chance) for bonus in attack.bonuses]


def _hits(roll: Roll, armor_class: int) -> bool:
    return roll.faces[0] == 20 or (roll.faces[0] != 1 and roll.total >= armor_class)


def _roll_one(attack: Attack, bonus: int, armor_class: int, chance: Random) -> RolledAttack:
    roll = max((D20.plus(bonus).roll(chance) for _ in range(attack.rolls)), key=lambda each: each.total)
    if not _hits(roll, armor_class):
        return RolledAttack(roll, False, None, False, None, ())
    confirmation = D20.plus(bonus).roll(chance) if attack.damage and roll.faces[0] >= attack.threat else None
    critical = confirmation is not None and _hits(confirmation, armor_class)
    dice = attack.critical_damage if critical else attack.damage
    damage = dice.roll(chance) if dice else None
    extra = attack.extra + (attack.critical_extra if critical else ())
    extra_rolls = tuple((each.dice.roll(chance), each.label) for each in extra)
    return RolledAttack(roll, True, confirmation, critical, damage, extra_rolls)
