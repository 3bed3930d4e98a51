"""What a pool's `refill` can say, and its words for people."""

import re
from random import Random

from models.core.clock import parse_span
from models.core.dice import parse_dice
from models.core.errors import MusterError

DAILY, ENCOUNTER, HITTING, BEING_HIT, LEVEL, NEVER = "day", "encounter", "hitting", "being hit", "level", "never"
EARNED = "earned"  # it has no maximum, and nothing refills it by itself

# Any other refill is a span of time.
OCCASIONS = {
    DAILY: "a day",
    ENCOUNTER: "an encounter",
    HITTING: "on hitting",
    BEING_HIT: "on being hit",
    LEVEL: "a level",
    EARNED: "in hand",
    NEVER: "in all",
}
_DICE = re.compile(r"\b\d{0,3}d\d{1,3}(?:\s*[+-]\s*\d{1,3})?(?=\s+[a-z])", re.IGNORECASE)


def is_rolled(refill: str) -> bool:
    return bool(_DICE.search(refill))


def roll_span(refill: str, dice: Random) -> int:
    """The rounds until it refills, which are at least 1."""
    return max(1, parse_span(_DICE.sub(lambda found: str(max(0, parse_dice(found[0]).roll(dice).total)), refill)))


def check_refill(refill: str) -> None:
    try:
        if refill in OCCASIONS:
            return
        if parse_span(refill):
            parse_span(_DICE.sub(lambda found: str(_most(found[0])), refill))  # so that no roll is past the limit
            return
    except MusterError:
        pass
    named = ", ".join(f'"{occasion}"' for occasion in OCCASIONS)
    raise MusterError(f'"{refill}" is not {named} or a span of time such as "1 week" or "1d4 rounds"')


def _most(text: str) -> int:
    dice = parse_dice(text)
    return max(0, dice.count * dice.sides + dice.bonus)


def when_words(refill: str) -> str:
    if single := re.fullmatch(r"1 ([a-z]+)", refill):
        return "an hour" if single[1] == "hour" else f"a {single[1]}"
    return OCCASIONS.get(refill) or f"every {refill}"


def refill_words(size: object, refill: str, regains: object = 0) -> str:
    """Such as "3 a day", "1 every 1d4 rounds" or "6, regains 3 a round"."""
    when = when_words(refill)
    if refill in (HITTING, BEING_HIT) or (regains and refill not in (NEVER, LEVEL, EARNED)):
        return f"{size}, regains {regains or 'all'} {when}"
    return f"{size} {when}"
