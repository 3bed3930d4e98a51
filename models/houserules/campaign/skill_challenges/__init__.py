"""Skill challenges: so many successes before so many failures."""

from msgspec.structs import replace

from models.campaign.ruleset import Ruleset
from models.houserules.campaign.skill_challenges.desk import MOST, desk
from models.houserules.credits import PLAYTEST
from models.houserules.rule import HouseRule, Settings, SettingSpec


def _apply(ruleset: Ruleset, settings: Settings) -> Ruleset:
    return replace(ruleset, desks=(*ruleset.desks, desk(settings)))


RULE = HouseRule(
    id="skill-challenges",
    name="Skill challenges",
    topic="Characters and the campaign",
    help=(
        "The party wins a scene by making so many skill checks before it fails so many, such as 6 before 3, or 4 "
        "before 3. Whoever sits out a round counts as a failure. The Campaign page's Projects tab keeps the score, "
        "and gives the exact chance of winning with the skills chosen."
    ),
    rulings=(
        "Each character rolls once a round, with any skill that they can try, against a DC that the GM may change "
        "for each roll.",
        "One who is dead, down or left out by the GM is not sitting out, and costs no failure.",
    ),
    credit=PLAYTEST,
    settings=(
        SettingSpec("successes", "Successes that a new challenge needs", 6, least=1, most=MOST),
        SettingSpec("failures", "Failures that lose a new challenge", 3, least=1, most=MOST),
        SettingSpec("dc", "The usual DC of a new challenge", 15),
        SettingSpec("sitting-out", "Failures for sitting out a round of a new challenge", 1, most=3),
    ),
    apply=_apply,
)
