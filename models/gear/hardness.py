"""How hard an item is to break. SRD, "Smashing an Object" and the descriptions of the kinds of magic item."""

from msgspec import Struct
from msgspec.structs import replace

from models.gear.gear import Gear
from models.stats.size import Size

_STEEL, _WOOD = 10, 5
_BLADE = {"light": 2, "one-handed": 5, "two-handed": 10}  # a wooden haft has as many hit points
_METAL_HAFT = {"light": 10, "one-handed": 20, "two-handed": 20}
_SHIELDS = {  # the hit points of a wooden one, and of a steel one
    "buckler": (5, 5),
    "light shield": (7, 10),
    "heavy shield": (15, 20),
    "tower shield": (20, 20),
}
_SUBSTANCES = {"metal": _STEEL, "part metal": _WOOD, "wood": _WOOD, "hide": 2, "": 0}


class Sturdiness(Struct, frozen=True):
    hardness: int
    hit_points: int
    size: Size = Size.TINY  # for its armor class


_BY_CATEGORY = {
    "potion": Sturdiness(1, 1, Size.FINE),
    "ring": Sturdiness(10, 2, Size.FINE),
    "rod": Sturdiness(10, 10, Size.DIMINUTIVE),
    "scroll": Sturdiness(0, 1, Size.DIMINUTIVE),
    "staff": Sturdiness(5, 10),
    "wand": Sturdiness(5, 5),
}


def sturdiness(gear: Gear) -> Sturdiness:
    """Each +1 of enhancement adds 2 to hardness and 10 to hit points."""
    kind = gear.ordinary
    if gear.kind.category in _BY_CATEGORY:
        found = _BY_CATEGORY[gear.kind.category]
    elif kind.armor or kind.weapon:
        found = _of_arms(gear)
        found = replace(found, hit_points=max(1, (found.hit_points << gear.size.rank) >> Size.MEDIUM.rank))
    else:
        found = Sturdiness(_SUBSTANCES[kind.made_of], 5 if kind.made_of else 2)
    hardness, points = found.hardness, found.hit_points
    if (material := gear.material) and material.hardness and max(hardness, material.hardness) >= _STEEL:
        hardness, points = material.hardness, points * material.hit_point_thirds // 3
    return Sturdiness(hardness + 2 * gear.enhancement, points + 10 * gear.enhancement, found.size)


def _of_arms(gear: Gear) -> Sturdiness:
    kind = gear.ordinary
    metal = kind.made_of == "metal"
    if (armor := kind.armor) and armor.is_shield:
        return Sturdiness(
            _STEEL if metal or armor.kind == "buckler" else _WOOD, _SHIELDS[armor.kind][metal], Size.SMALL
        )
    if armor or not kind.weapon:
        return Sturdiness(_SUBSTANCES[kind.made_of], 5 * armor.bonus if armor else 1, Size.MEDIUM)
    effort = kind.weapon.effort
    size = Size.at(gear.size.steps + list(_BLADE).index(effort) - 2)
    if kind.weapon.delivery == "projectile":
        return Sturdiness(_WOOD, 5, size)
    if gear.has_tag("metal-hafted"):
        return Sturdiness(_STEEL, _METAL_HAFT[effort], size)
    return Sturdiness(_STEEL if metal and not gear.has_tag("hafted") else _WOOD, _BLADE[effort], size)


def ignores_hardness(weapon: Gear, struck: Sturdiness) -> bool:
    """SRD, "Adamantine": any that is less than its own."""
    material = weapon.material
    return material is not None and "ignores-hardness" in material.tags and struck.hardness < material.hardness
