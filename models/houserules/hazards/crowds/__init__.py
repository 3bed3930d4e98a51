"""A crowd is terrain that moves: it slows, shelters, entangles, carries and tramples those who are in it."""

from msgspec.structs import replace

from models.campaign.combat import FightParts
from models.campaign.ruleset import Ruleset
from models.core.dice import parse_dice
from models.houserules.credits import ALEXANDER
from models.houserules.hazards.crowds.crowd import Terms
from models.houserules.hazards.crowds.parts import with_crowding
from models.houserules.hazards.crowds.press import STATUSES
from models.houserules.rule import HouseRule, Settings, SettingSpec

DAMAGE = SettingSpec("damage", "Crowd damage of Medium members", "1d6", choices=("1d6", "1d4", "1d8", "1d10", "2d6"))


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    own = {"damage": parse_dice(str(settings["damage"])), "attitude_step": int(settings["attitude"])}
    parts = FightParts(adjustments=((Terms, lambda table, terms: replace(terms, crowds=True, **own)),))
    return with_crowding(ruleset.fighting(parts), with_crowds=True)


RULE = HouseRule(
    id="crowds",
    name="Crowds",
    topic="Crowds and hazards",
    help=(
        "A crowd halves speed and gives +4 AC. Whoever moves in it, or is in it when it moves on initiative 0, makes a "
        "Reflex save, DC 12, or is entangled; it carries the entangled along unless they resist. Size, a heavy crowd, "
        "its flow and its running all change these checks. Once someone is hurt it panics, and tramples the prone. "
        "Diplomacy or Intimidate can direct it."
    ),
    rulings=(
        "Crowd damage was given only for Medium members, as 1d6. Other sizes step as weapons do: 1d3 for Tiny, 1d4 for "
        "Small, 1d8 for Large and 2d6 for Huge.",
        "Each step of attitude from indifferent is worth 5 on a check to direct it. Of two rivals, only the one who "
        "rolls higher can be heeded.",
        "The flow counts when a creature moves or struggles, and not on the save that the crowd's own move forces. A "
        "crowd is no cover against its own saves and attacks. One who is unconscious counts as prone.",
    ),
    credit=ALEXANDER,
    settings=(DAMAGE, SettingSpec("attitude", "For each step of attitude", 5, most=20)),
    apply=_apply,
    content=lambda settings: STATUSES,
)
