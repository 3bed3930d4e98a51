"""What a creature has in its hands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from models.content.items import Use, Weapon
from models.gear.inventory import Holding, Inventory

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def held_weapons(inventory: Inventory) -> list[tuple[Use, Weapon]]:
    return [
        (holding.item.use, weapon)
        for holding in inventory.in_use
        if holding.in_hand and (weapon := holding.gear.weapon) and not holding.gear.armor
        if "unarmed" not in weapon.traits
    ]


def hands_tags(sheet: Sheet) -> frozenset[str]:
    """The `hands:` tags, which a bonus to armor class can ask for.

    A shield or a fist does not make a pair of weapons, but an unarmed strike is on the table of melee weapons.
    """
    held = held_weapons(sheet.inventory)
    double = any(use is Use.BOTH_HANDS and weapon.other_end for use, weapon in held)
    holds = {
        "hands:two weapons": double or {Use.MAIN_HAND, Use.OFF_HAND} <= {use for use, _ in held},
        "hands:melee weapon": not held or any(weapon.delivery == "melee" for _, weapon in held),
    }
    return frozenset(tag for tag, true in holds.items() if true)


def takes_a_hand(holding: Holding) -> bool:
    """A shield takes one however it is borne, but a buckler is strapped on and an animated shield floats."""
    gear = holding.gear
    if gear.armor and gear.is_shield:
        return holding.in_use and gear.armor.kind != "buckler" and not gear.has_tag("animated-shield")
    return holding.in_hand
