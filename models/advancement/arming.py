"""The weapon that a character fights with, or would."""

from collections.abc import Iterable

from models.advancement.style import Style
from models.content.items import Use
from models.creature.proficiency import knows_weapon
from models.creature.sheet import Sheet
from models.creature.sources import UNARMED


def main_weapon(sheet: Sheet, style: Style) -> str:
    """Its id: what it holds, its natural weapon, what it carries, what its feats name, or else what suits it."""
    owned = [h for h in sheet.fitted.top if h.gear.weapon and not h.gear.armor and h.carried]
    held = (h.gear.ordinary.id for h in sorted(owned, key=lambda h: h.item.use is Use.OFF_HAND) if h.in_hand)
    natural = (arm.id for arm in sheet.arms.values() if arm.natural and sheet.body.attacks)
    if found := next(held, "") or next(natural, ""):
        return found
    feats = sheet.library.feats
    named = (feat.choice for feat in sheet.creature.feats if feats[feat.id].chooses == "weapon")
    granted = (choice for feat, choice in sorted(sheet.feats_in_force) if feats[feat].chooses == "weapon")
    nimble = style.nimble if sheet.modifier("dex") > sheet.modifier("str") else ()
    carried = (holding.gear.ordinary.id for holding in owned)
    anything = (kind.id for kind in sheet.library.items if kind.weapon and kind.weapon.damage and not kind.magic)
    wanted = first_known(sheet, (*carried, *named, *granted, *nimble, *style.weapons))
    return wanted or first_known(sheet, anything) or UNARMED


def first_known(sheet: Sheet, weapon_ids: Iterable[str]) -> str:
    """The first of these weapons that it is proficient with."""
    for weapon_id in weapon_ids:
        kind = sheet.library.items[weapon_id]
        if kind.weapon and not kind.armor and knows_weapon(sheet, weapon_id, kind.weapon, False, sheet.tags):
            return weapon_id
    return ""


def manner(sheet: Sheet, weapon_id: str) -> str:
    """How it is best used: "ranged", "finesse" or "melee"."""
    weapon = sheet.library.items[weapon_id].weapon
    if weapon and weapon.delivery != "melee":
        return "ranged"
    light = not weapon or weapon.effort == "light" or "finesse" in weapon.traits
    return "finesse" if light and sheet.modifier("dex") > sheet.modifier("str") else "melee"
