"""What a creature can attack with: its weapons, its natural weapons and its unarmed strike."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from models.content.entry import NaturalWeapon
from models.content.items import Effort, Weapon
from models.core.dice import Dice, parse_dice
from models.core.names import slug
from models.creature.creature import AttackKind, Grip
from models.creature.sources import UNARMED
from models.gear.inventory import Holding
from models.stats.size import Size, resized

if TYPE_CHECKING:
    from models.creature.sheet import Sheet

_EFFORTS: tuple[Effort, ...] = ("light", "one-handed", "two-handed")
_FIST = Weapon(effort="light", types=("bludgeoning",), traits=("unarmed", "nonlethal", "monk"))
# SRD, "Table: The Monk": a Medium creature's unarmed damage from each level on.
_UNARMED_DICE = ((20, "2d10"), (16, "2d8"), (12, "2d6"), (8, "1d10"), (4, "1d8"), (1, "1d6"), (0, "1d3"))

# SRD, "Natural Weapons": the common kinds, and the damage that each deals.
_NATURAL_TYPES = {
    "bite": ("bludgeoning", "piercing", "slashing"),
    **dict.fromkeys(("claw", "talon"), ("piercing", "slashing")),
    **dict.fromkeys(("gore", "sting"), ("piercing",)),
    **dict.fromkeys(("slap", "slam", "tentacle"), ("bludgeoning",)),
}


class Arm(Struct, frozen=True):
    key: str  # what an attack row stores
    id: str  # what feats choose: "longsword", "claw"
    name: str
    weapon: Weapon
    size_steps: int  # from the size that its dice are given for
    holding: Holding | None = None
    natural: NaturalWeapon | None = None
    misfit: int = 0  # size categories by which it is too large for its wielder

    @property
    def dice(self) -> Dice | None:
        return parse_dice(self.weapon.damage) if self.weapon.damage else None

    @property
    def effort(self) -> Effort | None:
        """How many hands it takes this wielder; None if it is too large or too small to wield."""
        if self.weapon.delivery == "projectile" and self.weapon.effort == "two-handed":
            return "two-handed"  # SRD, "Longbow": two hands, regardless of its size
        place = _EFFORTS.index(self.weapon.effort) + self.misfit
        return _EFFORTS[place] if 0 <= place < len(_EFFORTS) else None

    @property
    def kinds(self) -> tuple[AttackKind, ...]:
        if self.weapon.delivery == "melee":
            return ("melee", "ranged") if self.weapon.range else ("melee",)
        return ("ranged", "melee") if "improvised-melee" in self.weapon.traits else ("ranged",)

    def usual_grip(self, kind: AttackKind) -> Grip:
        thrown = kind == "ranged" and self.weapon.delivery == "melee"
        return Grip.TWO_HANDS if self.effort == "two-handed" and not thrown else Grip.ONE_HAND

    def grips(self, kind: AttackKind) -> tuple[Grip, ...]:
        """The ways in which it can be held."""
        if self.natural:
            return (Grip.ONE_HAND,)
        if self.usual_grip(kind) is Grip.TWO_HANDS and "one-handed-mounted" in self.weapon.traits:
            return Grip.TWO_HANDS, Grip.ONE_HAND
        if self.usual_grip(kind) is Grip.TWO_HANDS:
            return (Grip.TWO_HANDS, Grip.MAIN_HAND, Grip.OFF_HAND) if self.weapon.other_end else (Grip.TWO_HANDS,)
        both = (Grip.TWO_HANDS,) if kind == "melee" and self.effort == "one-handed" and not self.is_shield else ()
        return Grip.ONE_HAND, *both, Grip.MAIN_HAND, Grip.OFF_HAND

    @property
    def has_one_handed_use(self) -> bool:
        """A crossbow can be shot with one hand, and a lance held in one by a rider."""
        return bool({"crossbow", "one-handed-mounted"}.intersection(self.weapon.traits))

    @property
    def is_light_in_off_hand(self) -> bool:
        return self.effort == "light" or "light-in-pairs" in self.weapon.traits

    @property
    def is_shield(self) -> bool:
        return self.holding is not None and self.holding.gear.is_shield


def arms(sheet: Sheet) -> dict[str, Arm]:
    """By key. Ammunition is assumed, and stored weapons are out of reach."""
    level = sheet.stat("unarmed_level").total
    fist = replace(_FIST, damage=next((dice for least, dice in _UNARMED_DICE if level >= least), "1d3"))
    found = [
        _of_item(sheet, holding, fist if holding.gear.ordinary.id == UNARMED else weapon)
        for holding in sheet.inventory
        if (weapon := holding.gear.weapon) and holding.carried and not holding.item.broken
    ]
    for source in sheet.sources_in_force:
        if source.gives.attacks and sheet.modifiers.judge(source):
            given_for = sheet.body.size if source.gives is sheet.body else Size.MEDIUM
            found += [_of_nature(natural, sheet.size.steps - given_for.steps) for natural in source.gives.attacks]
    found.append(Arm(UNARMED, UNARMED, "Unarmed strike", fist, sheet.size.steps))
    by_key: dict[str, Arm] = {}
    for arm in found:  # SRD, "Half-Dragon": of two claws or bites, the better damage stands
        rival = by_key.get(arm.key)
        by_key[arm.key] = rival if rival and _heft(rival) >= _heft(arm) else arm
    return by_key


def _heft(arm: Arm) -> int:
    dice = resized(arm.dice, arm.size_steps) if arm.dice else Dice(0, 0)
    return dice.count * (dice.sides + 1)


def _of_item(sheet: Sheet, holding: Holding, weapon: Weapon) -> Arm:
    gear = holding.gear
    name = f"{holding.name} bash" if gear.is_shield else holding.name
    if gear.design.spikes and gear.other:
        name, gear = f"Spikes of {holding.name}", gear.other
    if "splash" in weapon.traits:  # a flask is the same in any hand
        return Arm(holding.item.id, gear.ordinary.id, name, weapon, 0, holding)
    return Arm(
        holding.item.id,
        gear.ordinary.id,
        name,
        weapon,
        gear.size.steps,
        holding,
        misfit=gear.size.steps - sheet.size.steps,
    )


def _of_nature(natural: NaturalWeapon, size_steps: int) -> Arm:
    name = slug(natural.name)
    weapon = Weapon(
        effort="light",
        types=natural.types or _NATURAL_TYPES.get(name.rpartition("-")[2].removesuffix("s"), ()),
        delivery="projectile" if natural.range else "melee",
        damage=natural.damage,
        threat=natural.threat,
        multiplier=natural.multiplier,
        range=natural.range,
        traits=("touch",) if natural.touch else (),
    )
    key = f"{name}:{natural.routine}" + (":ranged" if natural.range else "")
    return Arm(key, name, natural.name, weapon, size_steps, natural=natural)
