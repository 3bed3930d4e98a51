"""What a light source sheds, and how long it has left."""

from models.content.items import Light
from models.core.clock import MINUTE, span_text
from models.gear.item import Item


def reach_text(light: Light) -> str:
    """Such as "bright 20 ft, shadowy 40 ft"."""
    parts = (f"{kind} {feet} ft" for kind, feet in (("bright", light.bright), ("shadowy", light.shadowy)) if feet)
    return ", ".join(parts) + " (cone)" * light.cone


def rounds_left(item: Item, light: Light, now: int) -> int | None:
    """None for a light that never goes out, and 0 for one that must be filled first."""
    if not light.minutes:
        return None
    if item.goes_out is not None:
        return max(0, item.goes_out - now)
    return item.burn_left or (0 if light.fuel else light.minutes * MINUTE)


def state_text(item: Item, light: Light, now: int) -> str:
    """Such as "lit, 40 min left"; nothing for one that is neither lit nor partly burnt."""
    left = rounds_left(item, light, now)
    if left is None:
        return "lit" * item.lit
    return f"{'lit' if item.lit else 'out'}, {span_text(left)} left" if item.lit or item.burn_left else ""
