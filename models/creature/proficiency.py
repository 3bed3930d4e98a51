"""Which weapons and armor a creature knows how to use."""

from __future__ import annotations

from typing import TYPE_CHECKING

from models.content.casing import first_lowered
from models.content.creatures import Monster
from models.content.items import Armor, Weapon
from models.gear.gear import Gear
from models.gear.inventory import Holding
from models.stats.breakdown import Line
from models.stats.modifier import BonusType

if TYPE_CHECKING:
    from models.creature.sheet import Sheet


def is_proficient(sheet: Sheet, subject: str, tags: set[str]) -> bool:
    """For a prerequisite. Everyone is proficient with what is no item, such as a claw, a ray or a grapple."""
    kind = sheet.library.items.by_id.get(subject)
    if kind is None:
        return not subject.endswith(("armor", "shields", "simple", "martial", "exotic"))
    if kind.weapon and not kind.armor:
        return knows_weapon(sheet, kind.id, kind.weapon, two_hands=True, tags=tags)
    return kind.armor is not None and f"has:proficient:{_armor_training(kind.armor)}" in tags


def knows_weapon(sheet: Sheet, weapon_id: str, weapon: Weapon, two_hands: bool, tags: set[str]) -> bool:
    return sheet.rulebook.rules.training(sheet, weapon_id, weapon, two_hands, tags)


def srd_training(sheet: Sheet, weapon_id: str, weapon: Weapon, two_hands: bool, tags: set[str]) -> bool:
    ids = (weapon_id, weapon.family or weapon_id)
    if "unarmed" in weapon.traits or any(f"has:proficient:{name}" in tags for name in (*ids, weapon.proficiency)):
        return True
    martial = any(f"has:martial:{name}" in tags for name in ids) or (
        two_hands and "martial-two-handed" in weapon.traits
    )
    return (martial and "has:proficient:martial" in tags) or _is_described_with(sheet, weapon_id)


def wields_as_trained(weapon: Weapon, tags: set[str]) -> bool:
    """Magic can stand in for proficiency without being it, as bracers of archery do."""
    return any(f"has:wields:{trait}" in tags for trait in weapon.traits)


def knows_armor(sheet: Sheet, gear: Gear) -> bool:
    trained = gear.armor is not None and f"has:proficient:{_armor_training(gear.armor)}" in sheet.tags
    return trained or _is_described_with(sheet, gear.ordinary.id)


def not_proficient(sheet: Sheet, holding: Holding) -> str:
    """An item's own name stays as it was typed."""
    return f"Not proficient with {holding.item.name or first_lowered(holding.name, sheet.library)}"


def unfamiliar_armor(sheet: Sheet) -> list[Line]:
    """The check penalty of armor and a shield worn without proficiency, which reaches attacks and all Str and Dex."""
    return [
        Line(not_proficient(sheet, holding), BonusType.UNTYPED, holding.gear.armor.check_penalty)
        for holding in sheet.inventory.protection
        if holding.gear.armor and not knows_armor(sheet, holding.gear)
    ]


def _armor_training(armor: Armor) -> str:
    if not armor.is_shield:
        return f"{armor.kind}-armor"
    return "tower-shield" if armor.kind == "tower shield" else "shields"


def _is_described_with(sheet: Sheet, item_id: str) -> bool:
    """SRD, the creature types: a monster is proficient with whatever its entry describes it as using."""
    body, items = sheet.body, sheet.library.items
    if not isinstance(body, Monster) or not (body.hit_dice or sheet.creature.stock):
        return False
    return any((items[own.design.item].built_on or own.design).item == item_id for own in body.gear)
