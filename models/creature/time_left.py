"""How long an effect has to run, in words, wherever that is shown."""

from models.core.clock import span_text
from models.core.words import counted
from models.creature.creature import Effect


def time_left(effect: Effect, now: int) -> str:
    """Such as "2 fights left" or "4 images, 3 rounds left"; nothing for an effect with no set end."""
    span = _span_left(effect, now)
    if effect.left is None:
        return span
    return counted(effect.left, effect.unit) + (f", {span}" if span else " left")


def _span_left(effect: Effect, now: int) -> str:
    if effect.ends is None:
        return ""
    if effect.fights is None:
        return f"{span_text(effect.ends - now)} left" if effect.ends > now else "ends this round"
    return "for the day" if effect.fights == "day" else f"{counted(effect.fights, 'fight')} left"
