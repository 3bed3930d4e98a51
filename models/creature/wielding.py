"""A weapon in a grip."""

from msgspec import Struct

from models.content.items import Effort, Weapon
from models.creature.arms import Arm
from models.creature.creature import AttackKind, Grip
from models.creature.modifiers import Subject
from models.gear.gear import Gear
from models.gear.inventory import Holding


class Wielding(Struct, frozen=True):
    arm: Arm
    kind: AttackKind
    grip: Grip
    light_off_hand: bool = False
    secondary: bool = False  # a natural weapon that is not the primary one
    sole: bool = False  # the only natural weapon of its routine
    leads: bool = True  # first in its full attack, and so the one that extra attacks are made with
    beside: bool = False  # a natural weapon that follows a weapon in hand
    ammunition: Holding | None = None  # what it shoots, where that is better than ordinary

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
    def gear(self) -> Gear | None:
        """What strikes: the weapon, or its other end. Armor's own make is for armor class, and does not."""
        if not (holding := self.arm.holding):
            return None
        return holding.gear.other if self.other_end or holding.gear.armor else holding.gear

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
        return Subject(
            arm.key, frozenset(tags), self.other_end, ammunition=self.ammunition.item.id if self.ammunition else ""
        )
