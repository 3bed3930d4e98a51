"""One way of attacking, worked out: a weapon in a grip, with its bonuses, damage and critical."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from models.content.items import Effort, Weapon
from models.core.dice import Dice, parse_dice
from models.creature.abilities import ability_line
from models.creature.arms import Arm
from models.creature.creature import AttackKind, Grip
from models.creature.modifiers import Subject
from models.creature.printed import with_leftover
from models.creature.proficiency import knows_weapon, unfamiliar_armor
from models.creature.progression import base_attack_line, iterative_attacks
from models.stats.breakdown import Breakdown, Line, resolve
from models.stats.condition import Clause
from models.stats.modifier import BonusType
from models.stats.size import resized

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

_PLUS_DICE = re.compile(r"(\d{1,2}d\d{1,3})\s*(acid|cold|electricity|fire|sonic|)$")
_MOST_ATTACKS = 20


class Wielding(Struct, frozen=True):
    arm: Arm
    kind: AttackKind
    grip: Grip
    light_off_hand: bool = False
    secondary: bool = False  # a natural weapon that is not the primary one
    sole: bool = False  # the only natural weapon of its routine
    leads: bool = True  # first in its full attack, and so the one that extra attacks are made with
    beside: bool = False  # a natural weapon that follows a weapon in hand

    @property
    def paired(self) -> bool:
        return self.grip in (Grip.MAIN_HAND, Grip.OFF_HAND)

    @property
    def accompanies(self) -> bool:
        """Whether it is made along with a weapon in the main hand."""
        return self.beside or self.grip is Grip.OFF_HAND

    @property
    def other_end(self) -> bool:
        return self.grip is Grip.OFF_HAND and self.arm.weapon.other_end is not None

    @property
    def weapon(self) -> Weapon:
        return (self.other_end and self.arm.weapon.other_end) or self.arm.weapon

    @property
    def effort(self) -> Effort:
        """SRD, "Double Weapons": its ends count as a one-handed weapon and a light one."""
        if self.paired and self.arm.weapon.other_end:
            return "light" if self.other_end else "one-handed"
        return self.arm.effort or self.arm.weapon.effort

    @property
    def thrown(self) -> bool:
        return self.kind == "ranged" and self.weapon.delivery != "projectile"

    @property
    def subject(self) -> Subject:
        arm, weapon = self.arm, self.weapon
        unarmed = "unarmed" in weapon.traits
        words = (
            arm.id,
            arm.weapon.family,
            self.effort,
            *weapon.types,
            *arm.weapon.traits,
            "secondary" * self.secondary,
        )
        tags = {f"weapon:{word}" for word in (*words, "natural" if arm.natural else "" if unarmed else "manufactured")}
        tags |= {f"attack:{self.kind}", "attack:thrown" * self.thrown, "grip:two-weapon" * self.paired}
        tags |= {"grip:two-handed" if self.grip is Grip.TWO_HANDS else "grip:one-handed"}
        tags |= {"grip:off-hand" * (self.grip is Grip.OFF_HAND)}
        return Subject(f"{arm.key} (other end)" if self.other_end else arm.key, frozenset(tags))


class Extra(Struct, frozen=True):
    dice: Dice
    label: str

    def __str__(self) -> str:
        return f"{self.dice} {self.label}".strip()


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
        return self.dice.plus(self.damage_bonus.total) if self.dice else None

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

    to_hit = resolve([*_to_hit(sheet, wielding), *sheet.lines(*to_hit_targets, subject=subject)])
    to_hit = with_leftover(sheet, f"attack.{key}", to_hit, wielding.accompanies)
    # SRD, "Enlarge Person": what is thrown returns to its own size.
    steps = arm.size_steps - (sheet.size.steps - sheet.body.size.steps if wielding.thrown and arm.size_steps else 0)
    dice = resized(parse_dice(weapon.damage), steps + adjusted(0, "damage_steps").total) if weapon.damage else None
    damage = resolve([*_damage(sheet, wielding), *sheet.lines(*damage_targets, subject=subject)] if dice else [])
    multiplier = max(1, adjusted(weapon.multiplier, "multiplier").total)
    extra, critical_extra, dice_openings = _extra_dice(sheet, wielding, multiplier)
    judged = sheet.modifiers.judged({*to_hit_targets, *damage_targets, "extra_attacks", "threat"}, subject)
    openings = [verdict.awaits for _, _, verdict in judged if verdict.awaits and not verdict.reason]
    return Attack(
        wielding=wielding,
        to_hit=to_hit,
        bonuses=tuple(to_hit.total + step for step in _sequence(sheet, wielding)),
        dice=dice,
        damage_bonus=with_leftover(sheet, f"damage.{key}", damage, wielding.accompanies),
        extra=extra,
        critical_extra=critical_extra,
        threat_width=adjusted(21 - weapon.threat, "threat"),
        multiplier=multiplier,
        range=adjusted(weapon.range, "range").total if wielding.kind == "ranged" else 0,
        notes=tuple(_notes(sheet, wielding)),
        openings=tuple(sorted({*openings, *dice_openings}, key=lambda clauses: list(map(str, clauses)))),
    )


def _penalty(source: str, value: int) -> Line:
    return Line(source, BonusType.UNTYPED, value)


def _enhancement(wielding: Wielding) -> Iterator[Line]:
    """A shield's enhancement is for armor class, not for bashing."""
    if (holding := wielding.arm.holding) and not holding.gear.armor:
        design = holding.gear.design
        yield Line(
            holding.name, BonusType.ENHANCEMENT, design.other_enhancement if wielding.other_end else design.enhancement
        )


def _to_hit(sheet: Sheet, wielding: Wielding) -> Iterator[Line]:
    arm, weapon = wielding.arm, wielding.arm.weapon
    yield base_attack_line(sheet)
    yield from _aim(sheet, wielding)
    yield Line(f"{sheet.size.title()} size", BonusType.SIZE, sheet.size.modifier)
    yield from unfamiliar_armor(sheet)
    if wielding.paired:
        yield _penalty("Two weapons", -10 if wielding.grip is Grip.OFF_HAND else -6)
        yield _penalty("Light off-hand weapon", 2 * wielding.light_off_hand)
    if wielding.secondary:
        yield _penalty("Secondary natural weapon", -5)
    if not arm.holding:
        return
    gear, enhancement = arm.holding.gear, list(_enhancement(wielding))
    yield from enhancement
    if gear.masterwork and not any(line.value for line in enhancement) and not gear.armor:
        yield Line("Masterwork", BonusType.ENHANCEMENT, 1)
    if wielding.kind == "melee" and weapon.delivery != "melee":
        yield _penalty("Not made for melee", -4)
    elif not (
        _needs_no_training(weapon) or knows_weapon(sheet, arm.id, weapon, wielding.grip is Grip.TWO_HANDS, sheet.tags)
    ):
        yield _penalty("Not proficient", -4)
    yield _penalty(f"Made for a {gear.size.title()} wielder", -2 * abs(arm.misfit))
    if weapon.strength == "rated" and sheet.modifier("str") < gear.design.strength:
        yield _penalty("Bow too strong to draw", -2)


def _needs_no_training(weapon: Weapon) -> bool:
    """SRD, "Throw Splash Weapon": splash weapons require no weapon proficiency."""
    return "touch" in weapon.traits and weapon.proficiency == "simple"


def _aim(sheet: Sheet, wielding: Wielding) -> list[Line]:
    """Str or Dex. Finesse is used only where it is better, after a shield's check penalty."""
    dex, strength = ability_line(sheet, "dex"), ability_line(sheet, "str")
    if wielding.kind == "ranged" or sheet.score("str") is None:
        return [dex]
    if sheet.has("has:finesse") and (
        wielding.effort == "light" or ("finesse" in wielding.weapon.traits and not wielding.arm.misfit)
    ):
        shields = sheet.inventory.shields[:1]
        finesse = [
            dex,
            *(_penalty(f"{h.name}, with finesse", h.gear.armor.check_penalty) for h in shields if h.gear.armor),
        ]
        if sum(line.value for line in finesse) > strength.value:
            return finesse
    return [strength]


def _damage(sheet: Sheet, wielding: Wielding) -> Iterator[Line]:
    yield from _enhancement(wielding)
    strength, use = ability_line(sheet, "str"), wielding.weapon.strength
    halves = _strength_halves(sheet, wielding)
    if use == "none" or not halves or sheet.score("str") is None:
        return
    if strength.value <= 0:  # a penalty is never multiplied
        yield strength
    elif use == "full":
        factor = {1: " × ½", 2: "", 3: " × 1½"}.get(halves, f" × {halves / 2:g}")
        yield replace(strength, source=f"Str{factor}", value=strength.value * halves // 2)
    else:
        rating = wielding.arm.holding.gear.design.strength if use == "rated" and wielding.arm.holding else 0
        reason = f"the bow is rated for {rating:+}" if use == "rated" else "only a composite bow adds a Str bonus"
        yield replace(strength, value=min(strength.value, rating))
        yield replace(strength, value=max(0, strength.value - rating)).lost(reason)


def _strength_halves(sheet: Sheet, wielding: Wielding) -> int:
    if natural := wielding.arm.natural:
        if natural.strength is not None and not (wielding.secondary and not natural.secondary):
            return natural.strength
        return 1 if wielding.secondary else 3 if wielding.sole and wielding.kind == "melee" else 2
    if wielding.grip is Grip.OFF_HAND:  # SRD, "Monk": a monk striking unarmed has no off hand
        return 2 if not wielding.arm.holding and sheet.stat("unarmed_level").total else 1
    return 3 if wielding.grip is Grip.TWO_HANDS and wielding.kind == "melee" and wielding.effort != "light" else 2


def _reload(sheet: Sheet, arm: Arm) -> str:
    """The action that reloading takes, if it keeps the weapon to one shot."""
    steps = 2 * ("reload-full" in arm.weapon.traits) + ("reload-move" in arm.weapon.traits)
    return ("", "a move action", "a full-round action")[max(0, min(2, steps) - sheet.has(f"has:quick-reload:{arm.id}"))]


def _sequence(sheet: Sheet, wielding: Wielding) -> list[int]:
    """Each attack's difference from the best one."""

    def count(target: str) -> int:
        return min(max(0, resolve(sheet.lines(target, subject=wielding.subject)).total), _MOST_ATTACKS)

    if wielding.kind == "ranged" and _reload(sheet, wielding.arm):
        return [0]
    extra = [0] * count("extra_attacks") if wielding.leads else []
    if natural := wielding.arm.natural:
        return extra + [0] * min(max(1, natural.count), _MOST_ATTACKS)
    if wielding.grip is not Grip.OFF_HAND:
        return extra + [-5 * step for step in range(iterative_attacks(sheet))]
    holding = wielding.arm.holding
    hands = min(holding.item.count, _MOST_ATTACKS) if holding and sheet.has("has:many-armed") else 1
    return extra + [-5 * step for step in range(1 + count("off_hand_attacks")) for _ in range(hands)]


def _extra_dice(
    sheet: Sheet, wielding: Wielding, multiplier: int
) -> tuple[tuple[Extra, ...], tuple[Extra, ...], list[tuple[Clause, ...]]]:
    subject, natural = wielding.subject, wielding.arm.natural
    counts: dict[tuple[bool, str, int], dict[str, Dice]] = {}  # the dice of each source, which counts once
    openings = []
    if natural and (plus := _PLUS_DICE.match(natural.plus)):
        dice = parse_dice(plus[1])
        counts[False, plus[2], dice.sides] = {natural.name: dice}
    for source in sheet.sources:
        for given in source.gives.dice if source.on in ("", subject.item) else ():
            verdict = sheet.modifiers.judge(source, given.when, subject, drawn=bool(source.on))
            if verdict:
                times = sheet.modifiers.value(given.times, source) * (multiplier - 1 if given.critical else 1)
                dice = parse_dice(given.dice).times(min(max(0, times), 100))
                label = given.label.replace("{choice}", source.choice)
                owner = f"{source.name} {id(source) if source.origin == 'class' else source.choice}"
                counts.setdefault((given.critical, label, dice.sides), {})[owner] = dice
            elif verdict is not None and not verdict.reason:
                openings.append(verdict.awaits)
    found: dict[bool, list[Extra]] = {False: [], True: []}
    for (critical, label, sides), by_source in counts.items():
        total = Dice(sum(d.count for d in by_source.values()), sides, sum(d.bonus for d in by_source.values()))
        if total.count or total.bonus:
            found[critical].append(Extra(total, label))
    return tuple(found[False]), tuple(found[True]), openings


def _notes(sheet: Sheet, wielding: Wielding) -> Iterator[str]:
    arm, traits = wielding.arm, wielding.weapon.traits
    if arm.natural and sheet.has("has:swarm"):
        yield "hits all in its space with no roll"
    if "touch" in traits:
        yield "touch attack"
    if "reach" in traits and wielding.kind == "melee":
        yield "reach"
    if "nonlethal" in traits and not ("unarmed" in traits and sheet.has("has:lethal-unarmed")):
        yield "nonlethal"
    if wielding.kind == "ranged" and (action := _reload(sheet, arm)):
        yield f"reloading is {action}"
    if arm.natural and arm.natural.plus and not _PLUS_DICE.match(arm.natural.plus):
        yield arm.natural.plus[1:-1] if arm.natural.plus.startswith("(") else f"plus {arm.natural.plus}"
    if arm.effort is None:
        yield f"too {'large' if arm.misfit > 0 else 'small'} to wield"
