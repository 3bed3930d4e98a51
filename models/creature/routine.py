"""Which attacks a creature makes: the full attack with what is in hand, then every other weapon alone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.content.items import Use
from models.creature.arms import Arm
from models.creature.attacks import Attack, attack, most_attacks
from models.creature.creature import AttackKind, AttackRow, Grip
from models.creature.sources import UNARMED
from models.creature.wielding import Wielding
from models.gear.inventory import Holding

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

_LAUNCHERS = frozenset({"bow", "crossbow", "sling"})


def standard_attacks(sheet: Sheet) -> tuple[Attack, ...]:
    """An attack whose wielding `leads` begins a full attack, and those after it that do not are part of it."""
    found = sheet.arms
    held = list(_in_hand(sheet, found))
    natural = _natural_arms(found)
    if held and held[0].kind == "melee" and not _is_single(sheet, held[0]):
        held += [_beside(arm) for arm in natural if arm.natural and arm.natural.with_weapon]
    routines = list(_natural_routines(sheet, [arm for arm in natural if not _only_accompanies(arm, natural, held)]))
    natural_first = sheet.creature.stock and sheet.has("has:natural-weapons-first")
    wieldings = [*(routines + held if natural_first else held + routines), *_alone(sheet, found, held)]
    if _strikes_unarmed(sheet):
        wieldings.append(Wielding(found[UNARMED], "melee", Grip.ONE_HAND))
    attacks = tuple(attack(sheet, wielding) for wielding in wieldings)
    for retell in sheet.rulebook.rules.routines:
        attacks = retell(sheet, attacks)
    return attacks


def full_attack(attacks: tuple[Attack, ...], first: Attack) -> tuple[Attack, ...]:
    """The attack given, and those that follow it in the same full attack."""
    after = attacks[attacks.index(first) + 1 :]
    return first, *after[: next((n for n, later in enumerate(after) if later.wielding.leads), len(after))]


def wield(sheet: Sheet, row: AttackRow) -> Wielding | None:
    """A weapon in a grip, as an attack row names it. None if the creature no longer has it, or its ammunition."""
    if row.ammunition:
        plain, shot = wield(sheet, replace(row, ammunition="")), sheet.inventory.by_id.get(row.ammunition)
        return replace(plain, ammunition=shot) if plain and shot and shoots(plain, shot) else None
    found, kind, grip = sheet.arms, row.kind, row.grip
    arm = found.get(row.arm)
    if arm is None or kind not in arm.kinds:
        return None
    if row.beside:
        return _beside(arm)
    if arm.natural:
        return next((w for w in (*_natural_routines(sheet, _natural_arms(found)), *rakes(sheet)) if w.arm is arm), None)
    if grip not in (Grip.MAIN_HAND, Grip.OFF_HAND):
        return Wielding(arm, kind, grip)
    off = arm if grip is Grip.OFF_HAND or arm.weapon.other_end else _held(sheet, found, Use.OFF_HAND)
    light = off is not None and (off.is_light_in_off_hand or off.weapon.other_end is not None)
    return Wielding(arm, kind, grip, light, leads=grip is Grip.MAIN_HAND)


def rakes(sheet: Sheet) -> list[Wielding]:
    """SRD, "Rake": extra attacks that a fight adds to a grapple or a pounce, and that are in no routine."""
    arms = sheet.arms.values() if sheet.has("has:rake") else ()
    return [
        Wielding(arm, "melee", Grip.ONE_HAND, secondary=arm.natural.secondary, leads=False)
        for arm in arms
        if arm.natural and arm.natural.rake
    ]


def _natural_arms(found: dict[str, Arm]) -> list[Arm]:
    return [arm for arm in found.values() if arm.natural and not arm.natural.rake]


def _beside(arm: Arm) -> Wielding:
    return Wielding(arm, "melee", Grip.ONE_HAND, secondary=True, leads=False, beside=True)


def shoots(wielding: Wielding, holding: Holding) -> bool:
    """Whether this is ammunition for the weapon. A projectile weapon of no known kind takes any."""
    gear, weapon = holding.gear, wielding.weapon
    if not (gear.ordinary.ammunition and not gear.weapon and holding.carried and weapon.delivery == "projectile"):
        return False
    kinds = _LAUNCHERS.intersection(weapon.traits)
    named = {tag.removeprefix("shot-from:") for tag in gear.ordinary.tags if tag.startswith("shot-from:")}
    return not wielding.arm.natural and (not kinds or not named or bool(named & kinds))


def _only_accompanies(arm: Arm, natural: list[Arm], held: list[Wielding]) -> bool:
    """A routine with no primary weapon, such as a centaur's hooves, is listed only if nothing else shows them."""
    own = arm.natural
    if not (own and own.with_weapon):
        return False
    weapons = [other.natural for other in natural if other.natural]
    if any(weapon.routine == own.routine and not weapon.secondary for weapon in weapons):
        return False
    return any(w.arm is arm for w in held) or any(other.id == arm.id and other is not arm for other in natural)


def _strikes_unarmed(sheet: Sheet) -> bool:
    if sheet.stat("unarmed_level").total:
        return True
    armed = any(not weapon.by_one for weapon in sheet.body.attacks)
    return not (armed or sheet.score("str") is None or sheet.has("has:no-unarmed-strike"))


def _held(sheet: Sheet, found: dict[str, Arm], *uses: Use) -> Arm | None:
    holdings = (holding for use in uses for holding in sheet.inventory.held(use))
    return next((found[h.item.id] for h in holdings if h.item.id in found and not h.gear.armor), None)


def _in_hand(sheet: Sheet, found: dict[str, Arm]) -> Iterator[Wielding]:
    main, off = _held(sheet, found, Use.BOTH_HANDS, Use.MAIN_HAND), _held(sheet, found, Use.OFF_HAND)
    if not (arm := main or off):
        return
    alone = Wielding(arm, arm.kinds[0], _grip_alone(sheet, arm))
    if not off and arm.weapon.other_end and alone.grip is Grip.TWO_HANDS and sheet.has("has:two-weapon-fighting"):
        off = arm
    if main and off and (sheet.rulebook.rules.pairs or sheet.has("has:many-armed")) and not _is_single(sheet, alone):
        light = off is main or off.is_light_in_off_hand
        yield Wielding(main, main.kinds[0], Grip.MAIN_HAND, light)
        yield Wielding(off, off.kinds[0], Grip.OFF_HAND, light, leads=False)
    else:
        yield alone


def _grip_alone(sheet: Sheet, arm: Arm) -> Grip:
    if arm.holding and arm.holding.item.use is Use.BOTH_HANDS:
        return Grip.TWO_HANDS
    if "one-handed-mounted" in arm.weapon.traits and sheet.has("when:mounted"):
        return Grip.ONE_HAND
    return arm.usual_grip(arm.kinds[0])


def _is_single(sheet: Sheet, wielding: Wielding) -> bool:
    """One attack is made with one weapon, and takes no penalty for fighting with two."""
    return most_attacks(sheet, wielding.subject) == 1


def _natural_routines(sheet: Sheet, natural: list[Arm]) -> Iterator[Wielding]:
    routines: dict[tuple[int, AttackKind], list[Wielding]] = {}
    for arm in natural:
        if own := arm.natural:
            wielding = Wielding(arm, arm.kinds[0], Grip.ONE_HAND, secondary=own.secondary, sole=own.count == 1)
            routines.setdefault((own.routine, arm.kinds[0]), []).append(wielding)
    # One that is used by itself, but is also one of several, is not the creature's only natural weapon.
    among_others = {wielding.arm.id for routine in routines.values() if len(routine) > 1 for wielding in routine}
    for _, routine in sorted(routines.items()):
        routine.sort(key=lambda wielding: wielding.secondary)
        for place, wielding in enumerate(routine):
            leads = place == 0 or _is_single(sheet, wielding)
            yield replace(wielding, sole=wielding.sole and wielding.arm.id not in among_others, leads=leads)


def _alone(sheet: Sheet, found: dict[str, Arm], held: list[Wielding]) -> Iterator[Wielding]:
    """Each weapon as if drawn alone, those in hand first. Like weapons share a row."""
    shown = {(wielding.arm.name, wielding.kind) for wielding in held if not wielding.paired}
    for arm in sorted(found.values(), key=lambda arm: not (arm.holding and arm.holding.in_hand)):
        holding = arm.holding
        if (
            not holding
            or arm.effort is None
            or (holding.gear.armor and not (holding.in_use and (holding.gear.other or sheet.has("has:shield-bash"))))
        ):
            continue
        stabs = holding.in_hand and not sheet.creature.stock  # with a javelin, which is not made for it
        for kind in arm.kinds:
            if (arm.name, kind) not in shown and (kind == "ranged" or arm.weapon.delivery == "melee" or stabs):
                shown.add((arm.name, kind))
                yield Wielding(arm, kind, arm.usual_grip(kind))
