"""What wounds cost a unit of five, and how its pool of hit points shows on one figure."""

from msgspec import Struct
from msgspec.structs import replace

from models.core.dice import Dice
from models.creature.attacks import Attack
from models.creature.routine import full_attack
from models.creature.sheet import Sheet
from models.encounter.unit import MEMBERS
from models.stats.breakdown import Breakdown

WORST_PENALTY = 4
WOUNDS = "Wounds"
UNIT = "unit-of-five"  # the effect that makes a creature a unit
BANDS = tuple(f"unit-wounds-{step}" for step in range(1, WORST_PENALTY + 1))  # the conditions, from -1 down


def is_unit(sheet: Sheet) -> bool:
    return sheet.has("has:unit")


def counts_for(sheet: Sheet) -> int:
    """How many creatures it is, for XP and spoils: of a unit, those who came to this battle."""
    return MEMBERS - sum(effect.absent for effect in sheet.effects) if is_unit(sheet) else 1


def wound_penalty(hit_points: int, hit_dice: int) -> int | None:
    """On AC, attack and damage: 0 above four hit points a Hit Die, down to -4. None for a unit that is destroyed."""
    if hit_points <= 0:
        return None
    return min(0, (hit_points - 1) // max(1, hit_dice) - WORST_PENALTY)


def band_of(hit_points: int, hit_dice: int) -> str:
    """The condition that gives a unit its penalty, if it has one."""
    penalty = wound_penalty(hit_points, hit_dice)
    return BANDS[-penalty - 1] if penalty else ""


def shown_hit_points(pool: int) -> int:
    """A fifth of the pool, to the nearest point, and at least 1 while any is left."""
    return max(1, (pool + MEMBERS // 2) // MEMBERS) if pool > 0 else 0


def after_hero_blow(pool: int, damage: int, member_hit_points: int) -> int:
    """A hero's blow takes no more than one member from the pool."""
    return max(0, pool - min(damage, member_hit_points))


def after_unit_damage(pool: int, damage: int) -> int:
    """Another unit's damage counts five times, as an area effect's does."""
    return max(0, pool - MEMBERS * damage)


def left_after_kills(member_hit_points: int) -> list[int]:
    """The hit points that an unhurt unit shows as its members are put out one by one."""
    return [shown_hit_points(standing * member_hit_points) for standing in reversed(range(MEMBERS))]


def hero_blow_text(hit_points: int, worth: int = 1) -> tuple[str, str]:
    """How many boxes a hero's blow ticks. Kills differ by a box, so that it always takes five to destroy the unit."""
    left = [-(-shown // worth) for shown in (hit_points, *left_after_kills(hit_points))]
    ticked = [left[kill] - left[kill + 1] for kill in range(MEMBERS)]
    kills = f"{ticked[0]} each" if len(set(ticked)) == 1 else ", ".join(map(str, ticked)) + " in turn"
    return f"1 box per {MEMBERS * worth} damage.", f"Kills ({hit_points}+ damage) tick {kills}."


class Band(Struct, frozen=True):
    """A run of hit points, and the unit's numbers while it is within it."""

    sheet: Sheet  # of one member, unhurt
    most: int
    least: int
    penalty: int

    @property
    def hit_points(self) -> int:
        return self.most - self.least + 1

    @property
    def range_text(self) -> str:
        return f"{self.most}–{self.least}" if self.most > self.least else str(self.most)

    def stat(self, key: str) -> Breakdown:
        found = self.sheet.stat(key)
        return found.plus(WOUNDS, self.penalty) if key.partition(".")[0] == "ac" else found

    def attack(self, unhurt: Attack) -> Attack:
        return replace(
            unhurt,
            to_hit=unhurt.to_hit.plus(WOUNDS, self.penalty),
            bonuses=tuple(bonus + self.penalty for bonus in unhurt.bonuses),
            damage_bonus=unhurt.damage_bonus.plus(WOUNDS, self.penalty if unhurt.dice else 0),
        )


def bands(sheet: Sheet) -> list[Band]:
    """From unhurt to nearly destroyed. The penalty follows hit points, so a weak unit lacks the first bands."""
    found, most = [], max(1, sheet.stat("hp").total)
    while (penalty := wound_penalty(most, sheet.level)) is not None:
        least = (WORST_PENALTY + penalty) * max(1, sheet.level) + 1
        found.append(Band(sheet, most, least, penalty))
        most = least - 1
    return found


def usual_attacks(sheet: Sheet) -> list[Attack]:
    """What a unit fights with: its first full attack in melee, then its first at range."""
    found: list[Attack] = []
    for kind in ("melee", "ranged"):
        leading = [attack for attack in sheet.attacks if attack.kind == kind and attack.wielding.leads]
        # A bow or a javelin is meant for it; a dagger that could be thrown is a last resort.
        leading.sort(key=lambda attack: attack.wielding.thrown and attack.wielding.weapon.delivery == "melee")
        found += full_attack(sheet.attacks, leading[0]) if leading else ()
    return found


def least_damage_text(attack: Attack) -> str:
    """Its damage without extra dice, and a plain 1 where the penalty leaves no roll above that."""
    damage = attack.damage
    if damage is None:
        return "—"
    most = damage.count * damage.sides + damage.bonus
    return str(Dice(0, 0, max(1, most)) if most <= 1 or damage.sides <= 1 else damage)
