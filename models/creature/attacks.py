"""One way of attacking, worked out: a weapon in a grip, with its bonuses, damage and critical."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from models.core import limits
from models.core.dice import Dice
from models.core.words import counted
from models.creature.arms import Arm
from models.creature.attack_lines import damage_lines, to_hit_lines
from models.creature.blow import Blow
from models.creature.creature import AttackKind, Grip
from models.creature.extra_dice import PLUS_DICE, Extra, extra_dice
from models.creature.modifiers import Subject
from models.creature.printed import with_leftover
from models.creature.progression import iterative_attacks
from models.creature.wielding import Wielding
from models.stats.breakdown import Breakdown, Line, resolve
from models.stats.condition import Clause
from models.stats.modifier import BonusType

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

_MOST_ATTACKS = 20
_VARYING = ("extra_attacks", "threat", "damage_multiplier")


class Attack(Struct, frozen=True):
    wielding: Wielding
    to_hit: Breakdown
    bonuses: tuple[int, ...]  # of the full attack, from high to low
    dice: Dice | None  # None if it deals no damage
    damage_bonus: Breakdown
    extra: tuple[Extra, ...]  # not multiplied by a critical
    critical_extra: tuple[Extra, ...]  # only on a critical
    threat_width: Breakdown
    multiplier: int
    range: int
    notes: tuple[str, ...]
    openings: tuple[tuple[Clause, ...], ...]  # the situations that would change it
    times: int = 1  # that its damage is rolled on any hit, as a lance's is twice in a mounted charge
    rolls: int = 1  # for each attack, of which the best counts

    @property
    def name(self) -> str:
        return self.wielding.arm.name

    @property
    def kind(self) -> AttackKind:
        return self.wielding.kind

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.wielding.arm.id}"

    @property
    def touch(self) -> bool:
        return "touch" in self.wielding.weapon.traits

    @property
    def threat(self) -> int:
        return min(max(21 - self.threat_width.total, 2), 20)

    @property
    def damage(self) -> Dice | None:
        return self.dice.plus(self.damage_bonus.total).times(self.times) if self.dice else None

    @property
    def critical_damage(self) -> Dice | None:
        """SRD, "Multiplying": a double and a triple make a quadruple."""
        return self.dice.plus(self.damage_bonus.total).times(self.times + self.multiplier - 1) if self.dice else None

    def without(self, labels: tuple[str, ...]) -> Attack:
        """Without the extra dice that have these labels."""
        return replace(self, extra=tuple(extra for extra in self.extra if extra.label not in labels))

    @property
    def bonuses_text(self) -> str:
        return "/".join(f"{bonus:+}" for bonus in self.bonuses)

    @property
    def damage_text(self) -> str:
        return " + ".join(map(str, (*filter(None, [self.damage]), *self.extra))) or "—"

    @property
    def critical_text(self) -> str:
        return (f"{self.threat}–20/" if self.threat < 20 else "") + f"×{self.multiplier}" if self.dice else "—"


def attack(sheet: Sheet, wielding: Wielding) -> Attack:
    arm, weapon, subject = wielding.arm, wielding.weapon, wielding.subject
    key = f"{wielding.kind}.{arm.id}"
    to_hit_targets = ("attack", f"attack.{wielding.kind}", "enhancement")
    damage_targets = ("damage", f"damage.{wielding.kind}", "enhancement")

    def adjusted(base: int, target: str) -> Breakdown:
        return resolve([Line(arm.name, BonusType.BASE, base), *sheet.lines(target, subject=subject)])

    striker = sheet.member if arm.natural and arm.natural.by_one else sheet
    blow = Blow(
        to_hit=(*to_hit_lines(striker, wielding), *sheet.lines(*to_hit_targets, subject=subject)),
        damage=(*damage_lines(striker, wielding), *sheet.lines(*damage_targets, subject=subject)),
        steps=tuple(sheet.lines("damage_steps", subject=subject)),
        reload=_reload(sheet, arm) if wielding.kind == "ranged" else "",
    )
    for change in sheet.rulebook.rules.blows:
        blow = change(sheet, wielding, blow)
    to_hit = with_leftover(sheet, f"attack.{key}", resolve(blow.to_hit), wielding.accompanies)
    # SRD, "Enlarge Person": what is thrown returns to its own size.
    shrinks_back = wielding.thrown and "splash" not in weapon.traits
    steps = arm.size_steps - (sheet.size.steps - sheet.body.size.steps if shrinks_back else 0)
    larger = resolve(blow.steps)
    dice = sheet.rulebook.outfitter.rules.damage_dice(weapon, steps + larger.total) if weapon.damage else None
    damage = resolve(blow.damage, tuple(map(_step_text, larger.parts))) if dice else resolve([])
    multiplier = max(1, adjusted(weapon.multiplier, "multiplier").total)
    times = min(max(1, adjusted(1, "damage_multiplier").total), _MOST_ATTACKS)
    extra, critical_extra, dice_openings = extra_dice(sheet, subject, arm.natural, multiplier)
    if dice and dice.count and blow.critical_dice:
        critical_extra += (Extra(Dice(blow.critical_dice, dice.sides), ""),)
    judged = sheet.modifiers.judged({*to_hit_targets, *damage_targets, *_VARYING}, subject)
    openings = [verdict.awaits for _, verdict in judged if verdict.awaits and not verdict.reason]
    sequence = [0] if blow.reload else _sequence(sheet, wielding, subject)[: most_attacks(sheet, subject)]
    return Attack(
        wielding=wielding,
        to_hit=to_hit,
        bonuses=tuple(to_hit.total + step for step in sequence),
        dice=dice,
        damage_bonus=with_leftover(sheet, f"damage.{key}", damage, wielding.accompanies),
        extra=extra,
        critical_extra=critical_extra,
        threat_width=adjusted(21 - weapon.threat, "threat"),
        multiplier=multiplier,
        range=adjusted(weapon.range, "range").total if wielding.kind == "ranged" else 0,
        notes=(
            *_notes(sheet, wielding, blow.reload),
            *blow.notes,
            *([f"damage ×{times} included"] if times > 1 else []),
        ),
        openings=tuple(sorted({*openings, *dice_openings}, key=lambda clauses: list(map(str, clauses)))),
        times=times,
        rolls=blow.rolls,
    )


def _step_text(line: Line) -> str:
    return (
        f"{line.source} makes the dice {counted(abs(line.value), 'step')} {'larger' if line.value > 0 else 'smaller'}."
    )


def _reload(sheet: Sheet, arm: Arm) -> str:
    """The action that reloading takes, if it keeps the weapon to one shot."""
    steps = 2 * ("reload-full" in arm.weapon.traits) + ("reload-move" in arm.weapon.traits)
    return ("", "a move action", "a full-round action")[max(0, min(2, steps) - sheet.has(f"has:quick-reload:{arm.id}"))]


def most_attacks(sheet: Sheet, subject: Subject) -> int | None:
    """The limit that the moment sets, as a charge allows one attack; None if there is none."""
    unlimited = Line("No limit", BonusType.BASE, limits.NUMBER)
    most = resolve([unlimited, *sheet.lines("attacks", subject=subject)]).total
    return max(1, most) if most < limits.NUMBER else None


def _sequence(sheet: Sheet, wielding: Wielding, subject: Subject) -> list[int]:
    """Each attack's difference from the best one."""

    def count(target: str, subject: Subject = subject) -> int:
        return min(max(0, resolve(sheet.lines(target, subject=subject)).total), _MOST_ATTACKS)

    # What gives extra attacks to any weapon gives them to the first; a weapon of speed has its own in either hand.
    spoken_for = 0 if wielding.leads else count("extra_attacks", Subject(tags=subject.tags))
    extra = [0] * (count("extra_attacks") - spoken_for)
    if natural := wielding.arm.natural:
        # SRD, "The Druid's Animal Companion": with too few natural attacks for Multiattack, one more at -5.
        second = wielding.leads and wielding.kind == "melee" and sheet.has("has:second-natural-attack")
        return extra + [0] * min(max(1, natural.count), _MOST_ATTACKS) + [-5] * second
    if wielding.grip is not Grip.OFF_HAND:
        return extra + [-5 * step for step in range(iterative_attacks(sheet))]
    holding = wielding.arm.holding
    hands = min(holding.item.count, _MOST_ATTACKS) if holding and sheet.has("has:many-armed") else 1
    return extra + [-5 * step for step in range(1 + count("off_hand_attacks")) for _ in range(hands)]


def _notes(sheet: Sheet, wielding: Wielding, reload: str) -> Iterator[str]:
    arm, traits = wielding.arm, wielding.weapon.traits
    if arm.natural and sheet.has("has:swarm"):
        yield "hits all in its space with no roll"
    if "touch" in traits:
        yield "touch attack"
    if "reach" in traits and wielding.kind == "melee":
        yield "reach"
    if "nonlethal" in traits and not ("unarmed" in traits and sheet.has("has:lethal-unarmed")):
        yield "nonlethal"
    if reload:
        yield f"reloading is {reload}"
    if arm.natural and arm.natural.plus and not PLUS_DICE.match(arm.natural.plus):
        yield arm.natural.plus[1:-1] if arm.natural.plus.startswith("(") else f"plus {arm.natural.plus}"
    if arm.effort is None:
        yield f"too {'large' if arm.misfit > 0 else 'small'} to wield"
