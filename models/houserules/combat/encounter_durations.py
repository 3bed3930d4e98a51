"""Durations that grow with caster level count fights."""

from functools import partial

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.content.magic import Lasting
from models.core.clock import DAY, HOUR, MINUTE, duration
from models.creature.creature import Effect
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec

_LEVELS = 60  # divisible by the 2, 3, 4 or 5 levels that a duration may grow by
_BANDS = (("round", MINUTE), ("minute", 10 * MINUTE), ("ten-minutes", HOUR))  # each with the growth that it stops at


def _growth(entry: Lasting) -> float:
    """The rounds that each caster level adds."""
    low, high = (duration(entry.duration, level) or 0 for level in (_LEVELS, 2 * _LEVELS))
    return (high - low) / _LEVELS


def _counted(settings: Settings, effect: Effect, entry: Lasting, now: int) -> Effect:
    growth, own = _growth(entry), duration(entry.duration, max(1, effect.level))
    if not 0 < growth < DAY or not own or effect.lasts not in (None, own, 2 * own):
        return effect
    band = next((name for name, below in _BANDS if growth < below), None)
    times = 2 if effect.lasts == 2 * own else 1  # Extend Spell
    ends = now + int(settings["hours"]) * HOUR
    return replace(effect, fights=int(settings[band]) * times if band else "day", ends=ends, count=None)


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return replace(ruleset, timed=partial(_counted, settings))


RULE = HouseRule(
    id="encounter-durations",
    name="Encounter durations",
    topic="Combat",
    help=(
        "Spells last a number of fights, whatever their caster level. A round a level lasts one fight, a minute a "
        "level two, ten minutes a level ten, and an hour a level the whole day. Ending an encounter counts as a fight, "
        "and so does the clock's Fight button."
    ),
    rulings=(
        "The fight in which a spell is cast is its first. A fight counts for everyone, present or not.",
        "A night's rest ends every such effect, whatever it has left. Without a rest it ends after 24 hours.",
        "A rate between two of these counts as the shorter. Extend Spell doubles the number of fights.",
        "A fixed duration, one of days a level, and one that you type in place of the spell's own go by the clock.",
        "An effect runs out as it began, even if the rule is turned on or off meanwhile.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("round", "Fights for a round a level", 1, least=1),
        SettingSpec("minute", "Fights for a minute a level", 2, least=1),
        SettingSpec("ten-minutes", "Fights for ten minutes a level", 10, least=1),
        SettingSpec("hours", "Hours that any lasts at most", 24, least=1, most=1000),
    ),
    replaces=("how long spells last",),
    apply=_apply,
)
