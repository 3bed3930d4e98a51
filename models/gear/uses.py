"""The uses to which an item can be put, and what each takes up on its holder's body."""

from models.content.items import HANDS, Use
from models.gear.gear import Gear
from models.gear.inventory import Holding, Inventory
from models.stats.size import Size

_HANDS_TO_WIELD = {"light": 0, "one-handed": 1, "two-handed": 2}
_RINGS = 2


def needs_both_hands(gear: Gear, wielder: Size) -> bool:
    """SRD, "Inappropriately Sized Weapons": each size too large is one step more of effort."""
    if not gear.weapon or gear.armor:
        return False
    return _HANDS_TO_WIELD[gear.weapon.effort] + gear.size.steps - wielder.steps >= 2


def places(gear: Gear, use: Use) -> set[str]:
    """What the item takes up in this use. Two items that share a place cannot both be in use."""
    if use is not Use.WORN and use not in HANDS:
        return set()
    if gear.armor and gear.is_shield:
        return {"shield"} if gear.armor.kind == "buckler" else {"shield", *_hands(use, Use.OFF_HAND)}
    if use in HANDS:
        return _hands(use, use)
    if gear.armor:
        return {"armor"}
    return {gear.kind.slot} if gear.kind.magic and gear.kind.slot not in ("", "free") else set()


def _hands(use: Use, usual: Use) -> set[str]:
    return {Use.MAIN_HAND, Use.OFF_HAND} if use is Use.BOTH_HANDS else {use if use in HANDS else usual}


def in_the_way(inventory: Inventory, gear: Gear, use: Use, item_id: str = "") -> list[Holding]:
    """What must be put away before an item can have this use. For a third ring, that is the older of the two."""
    wanted = places(gear, use)
    rivals = [h for h in inventory.top if h.item.id != item_id and wanted & places(h.gear, h.item.use)]
    return rivals[: 1 - _RINGS] if wanted == {"ring"} else rivals


def usual_use(gear: Gear, wielder: Size) -> Use:
    """The use in which the item does its work."""
    if gear.armor:
        return Use.OFF_HAND if gear.is_shield and gear.armor.kind != "buckler" else Use.WORN
    if gear.weapon and not gear.kind.consumable:
        return Use.BOTH_HANDS if needs_both_hands(gear, wielder) else Use.MAIN_HAND
    return Use.WORN if gear.kind.slot else Use.CARRIED
