"""What the rules themselves add to an attack roll and its damage, before any modifier from content."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from models.creature.abilities import ability_line
from models.creature.creature import Grip
from models.creature.proficiency import knows_weapon, unfamiliar_armor, wields_as_trained
from models.creature.progression import base_attack_line
from models.creature.sources import UNARMED
from models.creature.wielding import Wielding
from models.stats.breakdown import Line
from models.stats.modifier import BonusType

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

MASTERWORK = Line("Masterwork", BonusType.ENHANCEMENT, 1)
OVERDRAWN = Line("Bow too strong to draw", BonusType.UNTYPED, -2)


def _penalty(source: str, value: int) -> Line:
    return Line(source, BonusType.UNTYPED, value)


def _enhancement(sheet: Sheet, wielding: Wielding) -> Iterator[Line]:
    if (holding := wielding.arm.holding) and (gear := wielding.gear):
        yield Line(holding.name, BonusType.ENHANCEMENT, gear.enhancement, reason=sheet.suppression.of_item(holding))
    if shot := wielding.ammunition:  # SRD, "Ranged Weapons and Ammunition": only the higher of the two bonuses counts
        yield Line(shot.name, BonusType.ENHANCEMENT, shot.gear.enhancement, reason=sheet.suppression.of_item(shot))


def to_hit_lines(sheet: Sheet, wielding: Wielding) -> Iterator[Line]:
    arm, weapon = wielding.arm, wielding.arm.weapon
    yield base_attack_line(sheet)
    yield from _aim(sheet, wielding)
    if not sheet.has("has:engine"):  # which its crew aims
        yield Line(f"{sheet.whole_size.title()} size", BonusType.SIZE, sheet.whole_size.modifier)
    yield from unfamiliar_armor(sheet)
    if wielding.paired:
        yield _penalty("Two weapons", -10 if wielding.grip is Grip.OFF_HAND else -6)
        yield _penalty("Light off-hand weapon", 2 * wielding.light_off_hand)
    if wielding.secondary:
        yield _penalty("Secondary natural weapon", -5)
    if not arm.holding:
        return
    gear, enhancement = arm.holding.gear, list(_enhancement(sheet, wielding))
    yield from enhancement
    made = (wielding.gear, wielding.ammunition.gear if wielding.ammunition else None)
    if any(part and part.masterwork for part in made) and not any(
        line.value and not line.reason for line in enhancement
    ):
        yield MASTERWORK
    if wielding.kind == "melee" and weapon.delivery != "melee":
        yield _penalty("Not made for melee", -4)
    elif not _is_trained(sheet, wielding):
        yield _penalty("Not proficient", -4)
    yield _penalty(f"Made for a {gear.size.title()} wielder", -2 * abs(arm.misfit))
    if weapon.strength == "rated" and sheet.modifier("str") < gear.design.strength:
        yield OVERDRAWN


def _is_trained(sheet: Sheet, wielding: Wielding) -> bool:
    """SRD, "Throw Splash Weapon": splash weapons require no weapon proficiency."""
    arm, weapon = wielding.arm, wielding.arm.weapon
    if ("touch" in weapon.traits and weapon.proficiency == "simple") or wields_as_trained(weapon, sheet.tags):
        return True
    # SRD, "Waraxe, Dwarven": a larger creature uses it in one hand as a Medium one does in two.
    return knows_weapon(sheet, arm.id, weapon, wielding.grip is Grip.TWO_HANDS or arm.misfit < 0, sheet.tags)


def srd_finesse(sheet: Sheet, wielding: Wielding) -> bool:
    return wielding.effort == "light" or "finesse" in wielding.weapon.traits


def _aim(sheet: Sheet, wielding: Wielding) -> list[Line]:
    """Str or Dex. Finesse is used only where it is better, after a shield's check penalty."""
    dex, strength = ability_line(sheet, "dex"), ability_line(sheet, "str")
    if wielding.kind == "ranged" or sheet.score("str") is None:
        return [dex]
    if sheet.has("has:finesse") and not wielding.arm.misfit and sheet.rulebook.rules.finesse(sheet, wielding):
        shields = sheet.inventory.shields[:1]
        finesse = [
            dex,
            *(_penalty(f"{h.name}, with finesse", h.gear.armor.check_penalty) for h in shields if h.gear.armor),
        ]
        if sum(line.value for line in finesse) > strength.value:
            return finesse
    return [strength]


def damage_lines(sheet: Sheet, wielding: Wielding) -> Iterator[Line]:
    yield from _enhancement(sheet, wielding)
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
        return 2 if wielding.arm.id == UNARMED and sheet.stat("unarmed_level").total else 1
    return 3 if wielding.grip is Grip.TWO_HANDS and wielding.kind == "melee" and wielding.effort != "light" else 2
