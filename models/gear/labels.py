"""An item's statistics in words."""

from collections.abc import Iterator

from models.content.items import Weapon
from models.core.weight import weight_text
from models.gear.gear import Gear, second_name


def statistics(gear: Gear) -> Iterator[tuple[str, str]]:
    """Labels with their values, for all but weight and price."""
    facts = dict(gear.facts)
    yield from ((label, facts.pop(label, value)) for label, value in _usual(gear))
    yield from facts.items()


def description(gear: Gear) -> list[str]:
    """What its entries say of it: its own, that of the item it is built on, and those of its materials."""
    entries = (gear.kind, gear.ordinary, *(part.material for part in gear.parts))
    return list(dict.fromkeys(entry.summary for entry in entries if entry and entry.summary))


def _usual(gear: Gear) -> Iterator[tuple[str, str]]:
    if armor := gear.armor:
        yield "Shield" if armor.is_shield else f"{armor.kind.title()} armor", f"{armor.bonus + gear.enhancement:+} AC"
        if armor.max_dex is not None:
            yield "Max Dex", f"{armor.max_dex:+}"
        yield "Check penalty", str(armor.check_penalty)
        yield "Spell failure", f"{armor.spell_failure}%"
    elif weapon := gear.weapon:
        yield "Weapon", ", ".join((weapon.proficiency, weapon.effort, *weapon.types))
        if weapon.damage:
            yield "Damage", str(gear.damage)
            yield "Critical", _critical(weapon)
        if weapon.range:
            yield "Range", f"{weapon.range} ft"
    yield from _properties(gear)
    if (other := gear.other) and other.weapon:
        name = second_name(gear.ordinary).capitalize()
        made = [
            f"+{other.enhancement}" if other.enhancement else "masterwork" * other.masterwork,
            other.material.name.lower() if other.material else "",
        ]
        yield (
            name,
            ", ".join(filter(None, (str(other.damage or ""), _critical(other.weapon), *other.weapon.types, *made))),
        )
        yield from ((f"{own} ({name.lower()})", summary) for own, summary in _properties(other))
    if gear.kind.slot not in ("", "free"):
        yield "Worn on", gear.kind.slot
    if gear.capacity is not None:
        yield "Holds", weight_text(gear.capacity)
    if gear.kind.container and gear.kind.container.search:
        yield "To search", gear.kind.container.search
    if gear.kind.charges:
        yield "Charges", str(gear.kind.charges)


def _properties(gear: Gear) -> Iterator[tuple[str, str]]:
    for found, choice in gear.properties:
        yield f"{found.name}: {choice}" if choice else found.name, found.summary


def _critical(weapon: Weapon) -> str:
    return (f"{weapon.threat}–20/" if weapon.threat < 20 else "") + f"×{weapon.multiplier}"
