"""An item's statistics in words."""

from collections.abc import Iterator

from models.core.dice import parse_dice
from models.core.weight import weight_text
from models.gear.gear import Gear
from models.stats.size import resized


def statistics(gear: Gear) -> Iterator[tuple[str, str]]:
    """Labels with their values, for all but weight and price."""
    if armor := gear.armor:
        yield "Shield" if armor.is_shield else f"{armor.kind.title()} armor", f"{armor.bonus + gear.enhancement:+} AC"
        if armor.max_dex is not None:
            yield "Max Dex", f"{armor.max_dex:+}"
        yield "Check penalty", str(armor.check_penalty)
        yield "Spell failure", f"{armor.spell_failure}%"
    elif weapon := gear.weapon:
        yield "Weapon", ", ".join((weapon.proficiency, weapon.effort, *weapon.types))
        if weapon.damage:
            yield "Damage", str(resized(parse_dice(weapon.damage), gear.size.steps).plus(gear.enhancement))
            yield "Critical", (f"{weapon.threat}–20/" if weapon.threat < 20 else "") + f"×{weapon.multiplier}"
        if weapon.range:
            yield "Range", f"{weapon.range} ft"
    yield from ((found.name, found.summary) for found, _ in gear.properties)
    if gear.kind.slot not in ("", "free"):
        yield "Worn on", gear.kind.slot
    if gear.capacity is not None:
        yield "Holds", weight_text(gear.capacity)
    if gear.kind.container and gear.kind.container.search:
        yield "To search", gear.kind.container.search
    if gear.kind.charges:
        yield "Charges", str(gear.kind.charges)
